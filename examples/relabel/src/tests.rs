//! The rules on small requests. The benchmark compares them with prost on a real one.

use wireview::{Encode, ErrorKind, View, build};

use crate::prometheus::{Label, TimeSeries, TimeSeriesView, WriteRequest, WriteRequestView};
use crate::rules::Rules;

const RULES: Rules = Rules {
    dropped_prefix: "go_",
    label: ("region", "eu"),
};

/// A sample of a series, and metadata of a request. The schema here declares neither.
const SAMPLE: &[u8] = b"\x12\x02\x10\x07";
const METADATA: &[u8] = b"\x1a\x02\x08\x01";

/// A request with a series for each text of the form `name=value,name=value`.
fn request(series: &[&str]) -> Vec<u8> {
    let sample = TimeSeriesView::parse(SAMPLE).unwrap();
    let timeseries = series.iter().map(|text| {
        let pairs = text.split(',').filter_map(|label| label.split_once('='));
        let labels = pairs.map(|(name, value)| build!(Label { name, value }));
        build!(TimeSeries { labels, ..sample })
    });
    build!(WriteRequest { timeseries }).encode_to_vec().unwrap()
}

fn relabel<const N: usize>(request: &[u8]) -> wireview::Result<[Vec<u8>; N]> {
    let mut shards = [const { Vec::new() }; N];
    RULES.apply(WriteRequestView::parse(request)?, &mut shards)?;
    Ok(shards)
}

#[test]
fn series_are_dropped_or_labelled_in_order_and_all_else_passes_through() {
    let input = request(&[
        "__name__=up,zone=a",
        "__name__=go_threads",
        "job=b,region=us",
        "",
    ]);
    let output = request(&[
        "__name__=up,region=eu,zone=a",
        "job=b,region=eu",
        "region=eu",
    ]);
    let found = relabel(&[METADATA, &input].concat());
    assert_eq!(found, Ok([[&output, METADATA].concat()]));
}

#[test]
fn a_series_always_goes_to_one_shard_and_the_shards_share_the_load() {
    let mut counts = [0; 4];
    for host in 0..100 {
        let series = [1, 2].map(|cpu| format!("__name__=up,cpu={cpu},instance={host}"));
        let shards = relabel::<4>(&request(&[&series[0], &series[1]])).unwrap();
        let lens = shards.map(|shard| WriteRequestView::parse(&shard).unwrap().timeseries().len());
        counts[lens.iter().position(|&len| len == 2).unwrap()] += 1;
        assert_eq!(lens.iter().sum::<usize>(), 2);
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn a_malformed_label_is_an_error() {
    let error = relabel::<1>(b"\x0a\x05\x0a\x03\x0a\x01\xff").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, 6));
}
