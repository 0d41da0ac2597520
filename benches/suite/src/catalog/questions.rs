//! One question about each real schema, for [`Workload::Query`](crate::Workload::Query).

/// How many of the messages at `each` have a value at `path` that passes `test`?
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The path from the root to the records, or empty for the root itself.
    pub each: &'static str,
    /// The path from a record to a field. It may pass through lists.
    pub path: &'static str,
    /// What is asked of the values there.
    pub test: Test,
}

/// A comparison, which no default value passes.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    /// The string is this one.
    Is(&'static str),
    /// The integer or enum is above this.
    Above(i64),
}

impl Question {
    /// The question about the schema with this name, if it has one.
    pub fn about(schema: &str) -> Option<Self> {
        use Test::{Above, Is};
        let (each, path, test) = match schema {
            "message1" => ("", "field2", Above(8)),
            "message2" => ("group1", "field15", Above(i64::MAX)),
            "mvt" => ("layers.features", "type", Above(2)),
            "traces" => (
                "resource_spans.scope_spans.spans",
                "attributes.key",
                Is("url.full"),
            ),
            "logs" => (
                "resource_logs.scope_logs.log_records",
                "severity_number",
                Above(12),
            ),
            "metrics" => ("resource_metrics.scope_metrics.metrics", "unit", Is("By")),
            "descriptors" => ("file.message_type.field", "name", Is("name")),
            "pprof" => ("sample", "value", Above(1_000_000)),
            "onnx" => ("graph.node", "op_type", Is("Conv")),
            "remote_write" => ("timeseries", "labels.name", Is("quantile")),
            "scrape" => ("metric", "label.name", Is("handler")),
            _ => return None,
        };
        Some(Self { each, path, test })
    }
}
