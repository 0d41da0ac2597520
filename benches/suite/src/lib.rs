//! What is measured: the schemas and payloads, the workloads, and the timed loops that every
//! contestant is run in.

mod case;
mod catalog;
mod entry;
pub mod relabel;
mod term;

pub use case::{Case, Contestant, Job, Messages, Proof, Role, Workload};
pub use catalog::{
    Origin, Payload, Question, Schema, Test, Variation, corpus, repository, schemas,
};
pub use entry::{Entry, load_all};
pub use term::{Term, copied};
