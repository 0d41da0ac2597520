//! The schemas and payloads. To measure another kind of message, add it to [`SCHEMAS`].

use std::path::{Path, PathBuf};

/// A root message, and the payloads that hold it.
#[derive(Debug)]
pub struct Schema {
    /// The protobuf package and Rust module that the schema is compiled into.
    pub name: &'static str,
    /// The folder that imports start from: in the corpus, or `None` for `benches/protos`.
    pub include: Option<&'static str>,
    /// The file that declares the root message.
    pub file: &'static str,
    /// The name of the root message, without its package.
    pub root: &'static str,
    /// The paths of the fields that a program with one question to answer would read.
    pub few: &'static [&'static str],
    /// The payloads.
    pub payloads: &'static [Payload],
}

/// One input: a message, or a batch of them.
#[derive(Debug)]
pub struct Payload {
    /// The name on the command line and in the report.
    pub name: &'static str,
    /// Where the bytes come from.
    pub origin: Origin,
    /// Whether it enters means and minima. One that is mostly a single bytes field does not.
    pub counted: bool,
}

/// Where a payload's bytes come from.
#[derive(Debug)]
pub enum Origin {
    /// Made from a fixed seed.
    Seeded,
    /// A file of the corpus that is one message.
    Message(&'static str),
    /// A file of the corpus that is a stream of length-prefixed messages.
    Stream(&'static str),
}

/// The root of the repository.
pub fn repository() -> &'static Path {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR"));
    suite
        .ancestors()
        .nth(2)
        .expect("this crate is two folders below the root")
}

/// The folder that `WIREVIEW_CORPUS` named at build time, absolute or from the repository's root.
pub fn corpus() -> Option<PathBuf> {
    let folder = option_env!("WIREVIEW_CORPUS").filter(|folder| !folder.is_empty())?;
    Some(repository().join(folder))
}

/// The schemas at hand: all of them with a corpus, the seeded ones without.
pub fn schemas() -> impl Iterator<Item = &'static Schema> {
    SCHEMAS
        .iter()
        .filter(|schema| schema.include.is_none() || corpus().is_some())
}

const fn counted(name: &'static str, origin: Origin) -> Payload {
    Payload {
        name,
        origin,
        counted: true,
    }
}

const fn file(name: &'static str, path: &'static str) -> Payload {
    counted(name, Origin::Message(path))
}

const SCHEMAS: &[Schema] = &[
    Schema {
        name: "packet",
        include: None,
        file: "packet.proto",
        root: "Packet",
        few: &["id", "timestamp"],
        payloads: &[counted("packets", Origin::Seeded)],
    },
    Schema {
        name: "user",
        include: None,
        file: "user.proto",
        root: "User",
        few: &["user_id", "email"],
        payloads: &[counted("users", Origin::Seeded)],
    },
    Schema {
        name: "say_hi",
        include: None,
        file: "say_hi.proto",
        root: "SayHi",
        few: &["id"],
        payloads: &[counted("say-hi", Origin::Seeded)],
    },
    Schema {
        name: "message1",
        include: Some("google_message1"),
        file: "benchmark_message1_proto2.proto",
        root: "GoogleMessage1",
        few: &["field2", "field9", "field15.field1"],
        payloads: &[file(
            "google-message1",
            "google_message1/google_message1_proto2.binpb",
        )],
    },
    Schema {
        name: "message2",
        include: Some("google_message2"),
        file: "benchmark_message2.proto",
        root: "GoogleMessage2",
        few: &["field3", "group1.field11", "group1.field15"],
        payloads: &[file(
            "google-message2",
            "google_message2/google_message2.binpb",
        )],
    },
    Schema {
        name: "mvt",
        include: Some("mvt"),
        file: "vector_tile.proto",
        root: "Tile",
        few: &["layers.name", "layers.features.type"],
        payloads: &[
            file("tile-streets", "mvt/mapbox-streets-v6-14-8714-8017.binpb"),
            file("tile-sanfrancisco", "mvt/sanfrancisco-15-5239-12667.binpb"),
        ],
    },
    Schema {
        name: "traces",
        include: Some("otlp"),
        file: "opentelemetry/proto/collector/trace/v1/trace_service.proto",
        root: "ExportTraceServiceRequest",
        few: &[
            "resource_spans.scope_spans.spans.name",
            "resource_spans.scope_spans.spans.start_time_unix_nano",
            "resource_spans.scope_spans.spans.end_time_unix_nano",
        ],
        payloads: &[file("otlp-traces", "otlp/traces.binpb")],
    },
    Schema {
        name: "logs",
        include: Some("otlp"),
        file: "opentelemetry/proto/collector/logs/v1/logs_service.proto",
        root: "ExportLogsServiceRequest",
        few: &[
            "resource_logs.scope_logs.log_records.time_unix_nano",
            "resource_logs.scope_logs.log_records.severity_number",
            "resource_logs.scope_logs.log_records.body.string_value",
        ],
        payloads: &[file("otlp-logs", "otlp/logs.binpb")],
    },
    Schema {
        name: "metrics",
        include: Some("otlp"),
        file: "opentelemetry/proto/collector/metrics/v1/metrics_service.proto",
        root: "ExportMetricsServiceRequest",
        few: &[
            "resource_metrics.scope_metrics.metrics.name",
            "resource_metrics.scope_metrics.metrics.sum.data_points.as_int",
            "resource_metrics.scope_metrics.metrics.histogram.data_points.count",
        ],
        payloads: &[file("otlp-metrics", "otlp/metrics.binpb")],
    },
    Schema {
        name: "descriptors",
        include: Some("descriptor"),
        file: "google/protobuf/descriptor.proto",
        root: "FileDescriptorSet",
        few: &[
            "file.name",
            "file.message_type.name",
            "file.message_type.field.name",
        ],
        payloads: &[file("descriptors", "descriptor/wkt_otlp.binpb")],
    },
    Schema {
        name: "pprof",
        include: Some("pprof"),
        file: "profile.proto",
        root: "Profile",
        few: &["duration_nanos", "sample.value"],
        payloads: &[file("pprof", "pprof/parca_labels.binpb")],
    },
    Schema {
        name: "onnx",
        include: Some("onnx"),
        file: "onnx.proto",
        root: "ModelProto",
        few: &["graph.node.op_type", "graph.initializer.dims"],
        payloads: &[
            file("onnx-densenet", "onnx/light_densenet121.binpb"),
            Payload {
                counted: false,
                ..file("onnx-weights", "onnx/byte_sb_bidi_lstm.binpb")
            },
        ],
    },
    Schema {
        name: "remote_write",
        include: Some("prometheus_remote_write"),
        file: "remote.proto",
        root: "WriteRequest",
        few: &["timeseries.samples.value", "timeseries.samples.timestamp"],
        payloads: &[file(
            "prometheus-write",
            "prometheus_remote_write/write_request.binpb",
        )],
    },
    Schema {
        name: "scrape",
        include: Some("prometheus_stream"),
        file: "io/prometheus/client/metrics.proto",
        root: "MetricFamily",
        few: &["name", "metric.counter.value"],
        payloads: &[counted(
            "prometheus-scrape",
            Origin::Stream("prometheus_stream/metric_families.delimited"),
        )],
    },
];
