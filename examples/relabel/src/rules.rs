//! What a relabelling proxy does to each request: it drops some series, sets a label on the others,
//! and shares them out among its upstreams. No series is decoded, and no field number appears.

use wireview::{Encode, Result, View, build};
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use super::prometheus::{Label, LabelView, TimeSeries, WriteRequest, WriteRequestView};

pub struct Rules<'r> {
    /// A series is dropped if its metric's name starts with this.
    pub dropped_prefix: &'r str,
    /// The name and the value of a label that every other series gets, in place of any with that name.
    pub label: (&'r str, &'r str),
}

impl Rules<'_> {
    /// Adds each kept series to one of `shards`, which are requests themselves and must not be none.
    /// The first also gets all else that the request holds, such as metadata.
    ///
    /// After an error the shards hold a part of the request, and must not be sent.
    pub fn apply(&self, request: WriteRequestView<'_>, shards: &mut [Vec<u8>]) -> Result<()> {
        let (new_name, value) = self.label;
        let new_label = build!(Label {
            name: new_name,
            value
        })
        .encode_to_vec()?;
        let new_label = LabelView::parse(&new_label)?;

        let mut labels = Vec::new();
        'series: for series in request.timeseries() {
            let series = series?;
            let (mut metric, mut instance, mut pending) = ("", "", Some(new_label));
            labels.clear();
            for label in series.labels() {
                let label = label?;
                let name = label.name()?;
                if name == "__name__" {
                    metric = label.value()?;
                    if metric.starts_with(self.dropped_prefix) {
                        continue 'series;
                    }
                } else if name == "instance" {
                    instance = label.value()?;
                }
                // Labels are sorted by name, and receivers want them to stay so.
                if pending.is_some() && name.bytes().ge(new_name.bytes()) {
                    labels.extend(pending.take());
                }
                if name != new_name {
                    labels.push(label);
                }
            }
            labels.extend(pending);

            // Requests that follow each other read as one, with the series of all.
            let timeseries = [build!(TimeSeries {
                labels: &labels,
                ..series
            })];
            let shard = shard_of(metric, instance, shards.len());
            build!(WriteRequest { timeseries }).encode_append(&mut shards[shard])?;
        }
        build!(WriteRequest {
            timeseries: None,
            ..request
        })
        .encode_append(&mut shards[0])
    }
}

/// Hashes two labels, so that a series always goes to the same shard.
fn shard_of(metric: &str, instance: &str, shards: usize) -> usize {
    (hash(instance.as_bytes(), hash(metric.as_bytes(), 0)) % shards as u64) as usize
}
