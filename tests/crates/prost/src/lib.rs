//! Runs the examples of the manual's page on prost.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/prost.md")]
struct Manual;
