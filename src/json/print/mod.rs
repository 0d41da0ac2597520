//! From wire bytes to JSON.
//!
//! The message is validated, and then each level is indexed and its fields printed in number order.
//! The indexes of the open levels share one stack, so a message costs no allocation of its own.

mod collection;
mod entry_points;
mod escape;
mod message;
mod output;
mod printer;
mod special;
mod text;
mod tree;
mod value;
