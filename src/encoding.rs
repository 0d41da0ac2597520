//! Markers for the ways in which one Rust type can go on the wire.
//!
//! The options of `#[wire]` choose them. They appear only in the types of lists and maps: a
//! `#[wire(1, sint)] Vec<i32>` is read as a `Repeated<'a, i32, Sint>`.

/// No option: a varint, a float, or a length and a payload.
#[derive(Clone, Copy, Debug)]
pub enum Plain {}

/// `sint`: a zigzag varint.
#[derive(Clone, Copy, Debug)]
pub enum Sint {}

/// `fixed`: four or eight little-endian bytes.
#[derive(Clone, Copy, Debug)]
pub enum Fixed {}

/// `group`: a message between a start tag and an end tag.
#[derive(Clone, Copy, Debug)]
pub enum Group {}

/// `string`: a protobuf string that is read as bytes, with no check for UTF-8.
#[derive(Clone, Copy, Debug)]
pub enum Text {}

/// The encoding `E`, in a list of strings or messages that a [`Validated`](crate::Validated) view gives.
#[derive(Clone, Copy, Debug)]
pub struct Valid<E = Plain>(core::marker::PhantomData<E>);
