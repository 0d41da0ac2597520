//! Visitors: what `#[derive(Visit)]` wires together.
//!
//! A visit is the pass of `index::pass` with other steps: each hands its value to a method at once,
//! where a view's would store it. Nothing can be taken back, so the pass cannot leave an unusual
//! message to the table. It reads padded tags itself, and fails if a singular field occurs again.

mod fault;
mod field;
mod map;
mod pass;
mod unread;
mod value;

pub use field::{VisitField, VisitOneof, VisitedOf};
pub use pass::Visiting;
pub use unread::{Unread, Visit};
