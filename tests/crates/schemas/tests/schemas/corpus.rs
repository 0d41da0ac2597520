//! Real payloads, against the JSON that `expected_json.py` has written to `WIREVIEW_EXPECTED_JSON`.

use std::path::PathBuf;
use std::{env, fs};

use wireview::json::{self, Options, Value};
use wireview::{Decode, Encode, Message, View, ViewOf, raw};
use wireview_test_support::{Tally, Visit, allocations, visit};

use crate::dynamic::{difference, load, read_all};
use crate::{borrowed, owned, tuned};

/// One message of a payload, and what Google's Python package makes of it.
struct Sample {
    file: String,
    schema: String,
    message: String,
    bytes: Vec<u8>,
    json: Value,
}

impl Sample {
    #[track_caller]
    fn expect(&self, ours: json::Result<Value>) {
        assert_eq!(
            difference(&ours.unwrap(), &self.json),
            None,
            "{}",
            self.file
        );
    }
}

fn samples() -> Vec<Sample> {
    let folder =
        |name| PathBuf::from(env::var_os(name).unwrap_or_else(|| panic!("{name} is not set")));
    let (corpus, expected) = (folder("WIREVIEW_CORPUS"), folder("WIREVIEW_EXPECTED_JSON"));
    let mut samples = Vec::new();
    for row in fs::read_to_string(corpus.join("MANIFEST.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let [file, schema, _, message, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}");
        };
        let payload = fs::read(corpus.join(file)).unwrap();
        let values = fs::read(expected.join(format!("{file}.json"))).unwrap();
        let mut rest = &payload[..];
        for json in serde_json::from_slice::<Vec<Value>>(&values).unwrap() {
            let (length, prefix) = match file.ends_with(".delimited") {
                true => raw::decode_varint(rest).unwrap(),
                false => (rest.len() as u64, 0),
            };
            let bytes;
            (bytes, rest) = rest[prefix..].split_at(length as usize);
            let (file, schema, message) = (file.into(), schema.into(), message.into());
            samples.push(Sample {
                file,
                schema,
                message,
                bytes: bytes.into(),
                json,
            });
        }
        assert!(rest.is_empty() && !payload.is_empty(), "{file}");
    }
    assert!(!samples.is_empty());
    samples
}

/// Validates and reads all of the sample with no allocation, and compares its JSON.
fn check_view<M: Message>(sample: &Sample) -> Tally
where
    for<'a> ViewOf<'a, M>: Visit + Message + Encode,
{
    let (tally, count) = allocations(|| {
        let view = ViewOf::<M>::parse(&sample.bytes)?;
        view.validate()?;
        visit(view)
    });
    assert_eq!(count, 0, "{}", sample.file);
    sample.expect(json::to_value(&ViewOf::<M>::parse(&sample.bytes).unwrap()));
    tally.unwrap()
}

fn check_owned<M: Message + Decode + Encode>(sample: &Sample) {
    sample.expect(json::to_value(&M::decode(&sample.bytes).unwrap()));
    sample.expect(json::to_value(
        &json::from_value::<M>(&sample.json).unwrap(),
    ));
}

macro_rules! check_styles {
    ($sample:expr; $($name:literal => $($path:ident)::+,)*) => {
        match $sample.message.as_str() {
            $($name => {
                check_owned::<owned::$($path)::+>($sample);
                check_owned::<tuned::$($path)::+>($sample);
                [
                    check_view::<owned::$($path)::+>($sample),
                    check_view::<borrowed::$($path)::+>($sample),
                    check_view::<tuned::$($path)::+>($sample),
                ]
            })*
            other => panic!("add {other} to this list"),
        }
    };
}

#[test]
#[ignore = "needs the corpus and its JSON from Python"]
fn generated_types_read_the_corpus_as_google_does() {
    for sample in &samples() {
        let [first, others @ ..] = check_styles! { sample;
            "benchmarks.proto2.GoogleMessage1" => google_message1::benchmarks::proto2::GoogleMessage1,
            "benchmarks.proto3.GoogleMessage1" => google_message1::benchmarks::proto3::GoogleMessage1,
            "benchmarks.proto2.GoogleMessage2" => google_message2::benchmarks::proto2::GoogleMessage2,
            "google.protobuf.FileDescriptorSet" => descriptor::google::protobuf::FileDescriptorSet,
            "io.prometheus.client.MetricFamily" => prometheus_stream::io::prometheus::client::MetricFamily,
            "onnx.ModelProto" => onnx::onnx::ModelProto,
            "opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest"
                => otlp::opentelemetry::proto::collector::logs::v1::ExportLogsServiceRequest,
            "opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest"
                => otlp::opentelemetry::proto::collector::metrics::v1::ExportMetricsServiceRequest,
            "opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest"
                => otlp::opentelemetry::proto::collector::trace::v1::ExportTraceServiceRequest,
            "perftools.profiles.Profile" => pprof::perftools::profiles::Profile,
            "prometheus.WriteRequest" => prometheus_remote_write::prometheus::WriteRequest,
            "vector_tile.Tile" => mvt::vector_tile::Tile,
        };
        assert!(
            first.values > 0 && others.iter().all(|other| other.values == first.values),
            "{}",
            sample.file
        );
    }
}

#[test]
#[ignore = "needs the corpus and its JSON from Python"]
fn loaded_schemas_read_the_corpus_as_google_does() {
    let options = Options::new();
    for sample in samples() {
        let schema = load(&sample.schema);
        let ty = schema.message(&sample.message).unwrap();
        let (message, again) = (
            ty.parse(&sample.bytes).unwrap(),
            ty.json_value_to_wire(&sample.json, &options).unwrap(),
        );
        assert_eq!(
            allocations(|| message.validate()),
            (Ok(()), 0),
            "{}",
            sample.file
        );
        sample.expect(message.to_json_value(&options));

        let again = ty.parse(&again).unwrap();
        sample.expect(again.to_json_value(&options));
        assert_eq!(
            read_all(&message).unwrap(),
            read_all(&again).unwrap(),
            "{}",
            sample.file
        );
    }
}
