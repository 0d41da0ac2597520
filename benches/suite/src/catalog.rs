//! The schemas and payloads. To measure another kind of message, add it to `real` or `seeded`.

mod questions;
mod real;
mod seeded;

use std::path::{Path, PathBuf};

pub use questions::{Question, Test};

/// A root message, and the payloads that hold it.
#[derive(Debug)]
pub struct Schema {
    /// The protobuf package and Rust module that the schema is compiled into.
    pub name: &'static str,
    /// The folder that imports start from: in the corpus, or `None` for `benches/protos`.
    pub include: Option<&'static str>,
    /// The file that declares the root message.
    pub file: &'static str,
    /// The name of the root message, without its package.
    pub root: &'static str,
    /// The paths of the fields that a program with one question to answer would read.
    pub few: &'static [&'static str],
    /// The paths of the packed fields that hold most of its numbers, if any do.
    pub packed: &'static [&'static str],
    /// The payloads.
    pub payloads: &'static [Payload],
}

/// One input: a batch of different messages.
#[derive(Debug)]
pub struct Payload {
    /// The name on the command line and in the report.
    pub name: &'static str,
    /// Where the bytes come from.
    pub origin: Origin,
    /// Whether it enters means and minima. One that is mostly huge bytes fields does not.
    pub counted: bool,
}

/// Where a payload's bytes come from.
#[derive(Debug)]
pub enum Origin {
    /// Made from a fixed seed.
    Seeded,
    /// A file of the corpus that is one message.
    Message(&'static str, Variation),
    /// A file of the corpus that is a stream of length-prefixed messages.
    Stream(&'static str, Variation),
}

/// How more messages are made from those of a file that is too small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    /// The elements of every list change places.
    Shuffled,
    /// Values, lengths and presence change too: for messages with hardly any lists.
    Redrawn,
}

const CORPUS: &str = match option_env!("WIREVIEW_CORPUS") {
    Some(folder) => folder,
    None => "",
};

/// The root of the repository.
pub fn repository() -> &'static Path {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR"));
    suite
        .ancestors()
        .nth(2)
        .expect("this crate is two folders below the root")
}

/// The folder that `WIREVIEW_CORPUS` named at build time, absolute or from the repository's root.
pub fn corpus() -> Option<PathBuf> {
    (!CORPUS.is_empty()).then(|| repository().join(CORPUS))
}

/// The schemas at hand: all of them with a corpus, the seeded ones without.
pub fn schemas() -> impl Iterator<Item = &'static Schema> {
    let real = corpus().map(|_| real::SCHEMAS);
    seeded::SCHEMAS.iter().chain(real.unwrap_or_default())
}
