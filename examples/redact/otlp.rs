//! The fields of an OTLP trace request that the rules look at. All others pass through untouched.
//!
//! `tests/crates/schemas/tests/schemas/examples.rs` checks these structs against the real schema.

use wireview::View;

#[derive(View)]
pub struct Request<'a> {
    #[wire(1)]
    pub resource_spans: &'a [ResourceSpans<'a>],
}

#[derive(View)]
pub struct ResourceSpans<'a> {
    #[wire(1)]
    pub resource: Option<Resource<'a>>,
    #[wire(2)]
    pub scope_spans: &'a [ScopeSpans<'a>],
}

#[derive(View)]
pub struct Resource<'a> {
    #[wire(1)]
    pub attributes: &'a [KeyValue<'a>],
}

#[derive(View)]
pub struct ScopeSpans<'a> {
    #[wire(2)]
    pub spans: &'a [Span<'a>],
}

#[derive(View)]
pub struct Span<'a> {
    #[wire(6)]
    pub kind: i32,
    #[wire(9)]
    pub attributes: &'a [KeyValue<'a>],
}

#[derive(View)]
pub struct KeyValue<'a> {
    #[wire(1)]
    pub key: &'a str,
    #[wire(2)]
    pub value: Option<AnyValue<'a>>,
}

#[derive(View)]
pub struct AnyValue<'a> {
    #[wire(1)]
    pub string_value: Option<&'a str>,
}
