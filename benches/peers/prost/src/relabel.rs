//! The work of the `relabel` example as prost does it: decode, edit, encode.

use anyhow::Result;
use bench_suite::relabel::{DROPPED_PREFIX, LABEL};
use prost::Message;
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use crate::remote_write::{Label, WriteRequest};

pub fn apply(bytes: &[u8], shards: &mut [Vec<u8>]) -> Result<()> {
    let WriteRequest {
        timeseries,
        metadata,
    } = WriteRequest::decode(bytes)?;
    let mut requests = vec![WriteRequest::default(); shards.len()];
    requests[0].metadata = metadata;
    for mut series in timeseries {
        let value_of = |name: &str| {
            let label = series.labels.iter().find(|label| label.name == name);
            label.map_or("", |label| label.value.as_str())
        };
        let metric = value_of("__name__");
        if metric.starts_with(DROPPED_PREFIX) {
            continue;
        }
        let shard = hash(value_of("instance").as_bytes(), hash(metric.as_bytes(), 0));

        let (name, value) = (LABEL.0.to_owned(), LABEL.1.to_owned());
        let is_earlier = |label: &&Label| label.name.bytes().lt(name.bytes());
        let earlier = series.labels.iter().take_while(is_earlier).count();
        series.labels.retain(|label| label.name != name);
        series.labels.insert(earlier, Label { name, value });
        requests[(shard % shards.len() as u64) as usize]
            .timeseries
            .push(series);
    }
    for (request, shard) in requests.iter().zip(shards) {
        request.encode(shard)?;
    }
    Ok(())
}
