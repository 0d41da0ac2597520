//! A case is one contestant doing one workload on one schema.

use std::time::{Duration, Instant};

use anyhow::Result;

/// The messages of a payload. They live as long as the process, so a job can hold views of them.
pub type Messages = &'static [&'static [u8]];

/// The work done on each message of a payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Parse, and add every field at every depth to the checksum.
    ReadAll,
    /// Parse, and add the fields of [`Schema::few`](crate::Schema::few) to the checksum.
    ReadFew,
    /// Add every field of a message that has been validated beforehand to the checksum.
    ReadValidated,
    /// As `ReadAll`, by a schema that is loaded at run time. The peer only decodes.
    ReadLoaded,
    /// Count the records that pass a [`Question`](crate::Question), by a loaded schema.
    Query,
    /// Parse, and get each field of [`Schema::packed`](crate::Schema::packed) into a `Vec`.
    CopyPacked,
    /// Check the whole message and read nothing. Peers do so by decoding it.
    Validate,
    /// Decode to a message that borrows nothing, and drop it.
    Decode,
    /// Encode a struct into a reused `Vec`.
    Encode,
    /// Encode a struct into a new `Vec`, and drop that.
    EncodeToVec,
    /// Encode a struct into a reused buffer that is known only as a `BufMut`.
    EncodeToBuf,
    /// Go from bytes to bytes, making the edit of the `redact` example.
    Patch,
    /// Go from bytes to the bytes of several shards, as the `relabel` example does.
    Relabel,
    /// Encode data that is borrowed from the program's own types, into a reused `Vec`.
    Build,
    /// Go from bytes to ProtoJSON in a reused buffer.
    Json,
    /// Go from ProtoJSON to a message that borrows nothing, and drop it. The payload is JSON text.
    ReadJson,
}

impl Workload {
    /// Every workload, in the order of the report.
    pub const ALL: [Self; 16] = [
        Self::ReadAll,
        Self::ReadFew,
        Self::ReadLoaded,
        Self::Query,
        Self::CopyPacked,
        Self::Validate,
        Self::ReadValidated,
        Self::Decode,
        Self::Encode,
        Self::EncodeToVec,
        Self::EncodeToBuf,
        Self::Patch,
        Self::Relabel,
        Self::Build,
        Self::Json,
        Self::ReadJson,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The heading in the report.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ReadAll => ("read-all", "Read every field"),
            Self::ReadFew => ("read-few", "Read a few fields"),
            Self::ReadLoaded => ("read-loaded", "Read by a loaded schema"),
            Self::Query => ("query", "Query by a loaded schema"),
            Self::CopyPacked => ("copy-packed", "Copy packed fields"),
            Self::Validate => ("validate", "Parse and validate"),
            Self::ReadValidated => ("read-validated", "Validated views against plain ones"),
            Self::Decode => ("decode", "Owned decode"),
            Self::Encode => ("encode", "Encode"),
            Self::EncodeToVec => ("encode-to-vec", "Encode to a new Vec"),
            Self::EncodeToBuf => ("encode-to-buf", "Encode to a BufMut"),
            Self::Patch => ("patch", "Patch"),
            Self::Relabel => ("relabel", "Relabel and shard"),
            Self::Build => ("build", "build! against a derived struct"),
            Self::Json => ("json", "Wire to JSON"),
            Self::ReadJson => ("read-json", "JSON to a struct"),
        }
    }
}

/// The part that a contestant plays in the report, in the order of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// wireview.
    Subject,
    /// wireview's derived visitors, where the subject reads by views.
    Visitor,
    /// A Rust protobuf library. Ratios are to the fastest of these.
    Peer,
    /// wireview's generated views, where the subject has only a loaded schema.
    Views,
    /// One of Google's parsers, which parses and reads nothing.
    Google,
    /// The same data in another format.
    Format,
    /// The cost of touching the bytes at all.
    Limit,
}

/// One way of using one library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contestant {
    /// The name on the command line and in the report.
    pub name: &'static str,
    /// Its part in the report.
    pub role: Role,
}

/// One contestant doing one workload on one schema.
pub struct Case {
    /// The [name](crate::Schema::name) of the schema.
    pub schema: &'static str,
    /// What is done.
    pub workload: Workload,
    /// Who does it.
    pub contestant: Contestant,
    /// Does all that is not to be timed.
    pub prepare: Box<dyn Fn(Messages) -> Result<Job>>,
}

/// What a job made of its payload, to be compared with what the other contestants made of it.
#[derive(Clone)]
pub enum Proof {
    /// The checksum of the values read.
    Sum(u64),
    /// The messages written, as protobuf or, in [`Workload::Json`], as JSON.
    Output(Vec<Vec<u8>>),
}

/// A case that is ready to be timed on a payload.
pub struct Job {
    /// The outcome of one pass over the payload.
    pub proof: Proof,
    /// The size of the payload in this contestant's format, if that is not protobuf.
    pub own_size: Option<usize>,
    /// Makes the given number of passes over the payload and says how long they took.
    pub time: Box<dyn FnMut(u64) -> Result<Duration>>,
}

impl Job {
    /// A job that is timed in this process.
    pub fn new(proof: Proof, mut pass: impl FnMut() -> Result<()> + 'static) -> Self {
        let time = Box::new(move |passes| {
            let start = Instant::now();
            for _ in 0..passes {
                pass()?;
            }
            Ok(start.elapsed())
        });
        Self {
            proof,
            own_size: None,
            time,
        }
    }
}
