//! The questions of the query workload, written by hand on generated views.

use bench_suite::{Contestant, Role};

pub const VIEWS: Contestant = Contestant {
    name: "views",
    role: Role::Views,
};

/// Whether any element of a list of messages passes a test.
#[allow(dead_code, reason = "only the real schemas have questions")]
#[inline]
pub fn any<V>(
    list: impl IntoIterator<Item = wireview::Result<V>>,
    test: impl Fn(V) -> wireview::Result<bool>,
) -> wireview::Result<bool> {
    for element in list {
        if test(element?)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Enters the answer for one schema, if that has a question.
macro_rules! answer {
    (@ $cases:expr, $schema:ident, [$($list:ident)*] |$record:ident| $test:expr) => {
        Entry::new($cases, stringify!($schema), by_hand::VIEWS).read(
            Workload::Query,
            walkers::$schema::view::Root::parse,
            |$record| {
                let mut count = 0;
                answer!(@each $record [$($list)*] count += u64::from($test));
                Ok::<_, wireview::Error>(count)
            },
        )
    };
    (@each $record:ident [] $body:expr) => {
        $body
    };
    (@each $record:ident [graph $($further:ident)*] $body:expr) => {
        if let Some($record) = $record.graph()? {
            answer!(@each $record [$($further)*] $body);
        }
    };
    (@each $record:ident [$list:ident $($further:ident)*] $body:expr) => {
        for $record in $record.$list() {
            let $record = $record?;
            answer!(@each $record [$($further)*] $body);
        }
    };

    ($cases:expr, message1) => {
        answer!(@ $cases, message1, [] |root| root.field2() > 8)
    };
    ($cases:expr, message2) => {
        answer!(@ $cases, message2, [group1] |group| group.field15() > i64::MAX as u64)
    };
    ($cases:expr, mvt) => {
        answer!(@ $cases, mvt, [layers features] |feature| feature.r#type().is_some_and(|kind| kind as i32 > 2))
    };
    ($cases:expr, traces) => {
        answer!(@ $cases, traces, [resource_spans scope_spans spans] |span| {
            by_hand::any(span.attributes(), |attribute| Ok(attribute.key()? == "url.full"))?
        })
    };
    ($cases:expr, logs) => {
        answer!(@ $cases, logs, [resource_logs scope_logs log_records] |log| log.severity_number().number() > 12)
    };
    ($cases:expr, metrics) => {
        answer!(@ $cases, metrics, [resource_metrics scope_metrics metrics] |metric| metric.unit()? == "By")
    };
    ($cases:expr, descriptors) => {
        answer!(@ $cases, descriptors, [file message_type field] |field| field.name()? == Some("name"))
    };
    ($cases:expr, pprof) => {
        answer!(@ $cases, pprof, [sample] |sample| sample.value()?.iter().any(|value| value > 1_000_000))
    };
    ($cases:expr, onnx) => {
        answer!(@ $cases, onnx, [graph node] |node| node.op_type()? == Some("Conv"))
    };
    ($cases:expr, remote_write) => {
        answer!(@ $cases, remote_write, [timeseries] |series| {
            by_hand::any(series.labels(), |label| Ok(label.name()? == "quantile"))?
        })
    };
    ($cases:expr, scrape) => {
        answer!(@ $cases, scrape, [metric] |metric| {
            by_hand::any(metric.label(), |label| Ok(label.name()? == Some("handler")))?
        })
    };
    ($cases:expr, $schema:ident) => {};
}
