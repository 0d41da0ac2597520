//! Files of tables: Parquet, and Arrow's own format.

mod read;
mod write;

use std::path::Path;

pub use read::{Table, is_decided, starts_table};
pub use write::{Part, Parts, Plan, Writer};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Parquet,
    Arrow,
}

impl Format {
    /// The one that the name of an output asks for.
    pub fn of_name(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "parquet" => Some(Self::Parquet),
            "arrow" | "feather" => Some(Self::Arrow),
            _ => None,
        }
    }
}
