//! From a file to messages, through a stack of readers:
//! `source`, `gzip`, then for text `unicode`, `digits` and `gzip` again, and last `messages`.

mod base64;
mod digits;
mod guess;
mod gzip;
mod hex;
mod layers;
mod messages;
mod reader;
mod source;
mod unicode;

pub use guess::other_format;
pub use layers::{text, whole_file};
pub use messages::{Item, each_message};
pub use reader::{Reader, read_whole};
