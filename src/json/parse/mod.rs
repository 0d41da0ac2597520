//! From JSON to wire bytes.
//!
//! One `Parser` pulls tokens from an `Input`, which is text or a serde deserializer, and writes each
//! field as it comes. If fields or the keys of a map came out of order, a pass over the bytes then
//! sorts them, so that they are those that encoding the owned message would give.

mod any;
mod deserializer;
mod entry_points;
mod field;
mod input;
mod keys;
mod map;
mod number;
mod object;
mod parser;
mod quick;
mod reader;
mod scalar;
mod special;
mod string;
mod token;
