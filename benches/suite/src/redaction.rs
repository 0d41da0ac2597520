//! The edit that the patch workload makes to OTLP traces.

/// Spans of this kind (`SPAN_KIND_INTERNAL`) are dropped.
pub const DROPPED_KIND: i32 = 1;
/// The span attribute whose value is replaced.
pub const SECRET_KEY: &str = "db.query.text";
/// What replaces it.
pub const REDACTED: &str = "[redacted]";
/// The key of the attribute appended to each resource.
pub const STAMP_KEY: &str = "gateway.name";
/// The value of that attribute.
pub const STAMP_VALUE: &str = "edge-1";
