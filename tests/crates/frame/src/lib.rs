//! Runs the examples of the manual's page on streams.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/streams.md")]
struct Manual;
