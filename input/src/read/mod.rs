//! From a file to messages.
//!
//! The bytes pass through `source` and `compression`, then for text through `unicode`, `spelling`
//! and `compression` again. `messages` stacks those layers and takes off frames and envelopes.
//! When that fails, `guess` runs it again in other forms.

mod compression;
mod frames;
mod guess;
mod item;
mod lines;
mod messages;
mod opened;
mod pieces;
mod plan;
mod reader;
mod source;
mod spelling;
mod trailers;
mod unicode;
mod whole;

pub use item::Item;
pub use lines::Lines;
pub use opened::Input;
pub use pieces::List;
pub use plan::{Limits, Settings};
pub use reader::{Reader, peek, read_whole};
pub use source::{Source, Watcher};
pub use unicode::to_utf8;
pub use whole::{unpacked, whole_file, whole_text};
