//! Expected values come from the naive decoder, from the encoding guide, or from the table of types in the manual.

mod columns;
mod faults;
mod judge;
mod rows;
mod seeded;
mod support;
