//! Generated types and run-time schemas at work. Expected bytes are spelt from the encoding guide,
//! or come from Google's implementations.

mod build;
mod cases;
mod dynamic;
mod extensions;
mod message_set;
mod query;
mod redact;
mod wire;

#[cfg(corpus)]
mod corpus;
#[cfg(editions)]
mod editions;

#[cfg(not(all(corpus, editions)))]
#[test]
#[ignore = "needs protoc and the corpus"]
fn editions_and_the_corpus() {
    panic!("set PROTOC and WIREVIEW_CORPUS, so that build.rs generates their schemas");
}
