//! From wire bytes to JSON.
//!
//! One `Printer` walks the message and hands pieces to an `Output`: text, or a serde serializer.
//! It indexes each level and prints the fields in number order (`message`).
//!
//! Writers mostly put fields in number order already. So for text, a short message is first printed
//! in one pass as its fields come (`in_order`), and that text is taken back if they do not.

mod collection;
mod digits;
mod entry_points;
mod in_order;
mod indent;
mod map;
mod message;
mod output;
#[cfg(feature = "reflect")]
mod parts;
mod piece;
mod printer;
mod serializer;
mod special;
mod string;
mod text;
mod value;

pub(super) use piece::Piece;
pub(super) use text::Text;
pub(super) use value::double;
