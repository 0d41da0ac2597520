//! Runs the examples of the page on JSON. The other tests are in `tests/json`.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/json.md")]
struct Page;
