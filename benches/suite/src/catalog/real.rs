//! The schemas and payloads of the corpus.

use super::Variation::{Redrawn, Shuffled};
use super::{Origin, Payload, Schema};

const fn real(name: &'static str, origin: Origin) -> Payload {
    Payload {
        name,
        origin,
        counted: true,
    }
}

const fn file(name: &'static str, path: &'static str) -> Payload {
    real(name, Origin::Message(path, Shuffled))
}

pub const SCHEMAS: &[Schema] = &[
    Schema {
        name: "message1",
        include: Some("google_message1"),
        file: "benchmark_message1_proto2.proto",
        root: "GoogleMessage1",
        few: &["field2", "field9", "field15.field1"],
        packed: &[],
        payloads: &[real(
            "google-message1",
            Origin::Message("google_message1/google_message1_proto2.binpb", Redrawn),
        )],
    },
    Schema {
        name: "message2",
        include: Some("google_message2"),
        file: "benchmark_message2.proto",
        root: "GoogleMessage2",
        few: &["field3", "group1.field11", "group1.field15"],
        packed: &[],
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
        packed: &["layers.features.tags", "layers.features.geometry"],
        payloads: &[
            real(
                "tile-city",
                Origin::Stream("sets/city_tiles.delimited", Shuffled),
            ),
            real(
                "tile-dense",
                Origin::Stream("sets/dense_tiles.delimited", Shuffled),
            ),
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
        packed: &[],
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
        packed: &[],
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
        packed: &[
            "resource_metrics.scope_metrics.metrics.histogram.data_points.bucket_counts",
            "resource_metrics.scope_metrics.metrics.histogram.data_points.explicit_bounds",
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
        packed: &[
            "file.source_code_info.location.path",
            "file.source_code_info.location.span",
        ],
        payloads: &[file("descriptors", "descriptor/wkt_otlp.binpb")],
    },
    Schema {
        name: "pprof",
        include: Some("pprof"),
        file: "profile.proto",
        root: "Profile",
        few: &["duration_nanos", "sample.value"],
        packed: &["sample.location_id", "sample.value"],
        payloads: &[real(
            "pprof",
            Origin::Stream("sets/profiles.delimited", Shuffled),
        )],
    },
    Schema {
        name: "onnx",
        include: Some("onnx"),
        file: "onnx.proto",
        root: "ModelProto",
        few: &["graph.node.op_type", "graph.initializer.dims"],
        packed: &[],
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
        packed: &[],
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
        packed: &[],
        payloads: &[real(
            "prometheus-scrape",
            Origin::Stream("prometheus_stream/metric_families.delimited", Redrawn),
        )],
    },
];
