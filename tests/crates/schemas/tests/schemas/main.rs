//! Generated types and run-time schemas at work. Expected bytes are spelt from the encoding guide,
//! or come from Google's implementations.

mod auto_traits;
mod build;
mod cases;
mod compatibility;
mod declarations;
mod dynamic;
mod edit;
mod editions;
mod extensions;
mod habits;
mod message_set;
mod query;
mod redact;
mod seeded;
mod text;
mod text_against_protoc;
mod wire;

#[cfg(corpus)]
mod corpus;
#[cfg(corpus)]
mod examples;

#[path = "../../src/styles.rs"]
mod styles;

pub use styles::*;

#[cfg(not(corpus))]
#[test]
#[ignore = "needs the corpus"]
fn the_corpus() {
    panic!("set WIREVIEW_CORPUS, so that build.rs generates its schemas");
}
