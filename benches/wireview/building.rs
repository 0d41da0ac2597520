//! `build!` against hand-written structs that derive `Encode`. Both write a remote-write request
//! from a program's own types.

use bench_suite::{Case, Contestant, Entry, Role, Workload};
use wireview::{Encode, Iter, Result, View, build};

use crate::WIREVIEW;
use crate::remote_write::{Label, Sample, TimeSeries, WriteRequest, WriteRequestView};

const DERIVED: Contestant = Contestant {
    name: "derived-struct",
    role: Role::Peer,
};

struct Series<'a> {
    labels: Vec<(&'a str, &'a str)>,
    samples: Vec<(f64, i64)>,
}

pub fn enter(cases: &mut Vec<Case>) {
    Entry::new(cases, "remote_write", WIREVIEW)
        .write(Workload::Build, load, |all, out| Ok(by_name(all, out)?));
    Entry::new(cases, "remote_write", DERIVED)
        .write(Workload::Build, load, |all, out| Ok(by_number(all, out)?));
}

fn load(bytes: &[u8]) -> Result<Vec<Series<'_>>> {
    let mut all = Vec::new();
    for series in WriteRequestView::parse(bytes)?.timeseries() {
        let (series, mut labels, mut samples) = (series?, Vec::new(), Vec::new());
        for label in series.labels() {
            labels.push((label?.name()?, label?.value()?));
        }
        for sample in series.samples() {
            samples.push((sample?.value(), sample?.timestamp()));
        }
        all.push(Series { labels, samples });
    }
    Ok(all)
}

/// The fields are not in number order, so that any cost of sorting them shows.
fn by_name(all: &[Series], out: &mut Vec<u8>) -> Result<()> {
    let timeseries = all.iter().map(|series| {
        let labels = series
            .labels
            .iter()
            .map(|&(name, value)| build!(Label { name, value }));
        let samples =
            (series.samples.iter()).map(|&(value, timestamp)| build!(Sample { timestamp, value }));
        build!(TimeSeries {
            samples: Iter(samples),
            labels: Iter(labels)
        })
    });
    build!(WriteRequest {
        timeseries: Iter(timeseries)
    })
    .encode_append(out)
}

fn by_number(all: &[Series], out: &mut Vec<u8>) -> Result<()> {
    #[derive(Encode)]
    struct WriteRequest<I> {
        #[wire(1)]
        timeseries: Iter<I>,
    }

    #[derive(Encode)]
    struct TimeSeries<L, S> {
        #[wire(1)]
        labels: Iter<L>,
        #[wire(2)]
        samples: Iter<S>,
    }

    #[derive(Encode)]
    struct Label<'a> {
        #[wire(1)]
        name: &'a str,
        #[wire(2)]
        value: &'a str,
    }

    #[derive(Encode)]
    struct Sample {
        #[wire(1)]
        value: f64,
        #[wire(2)]
        timestamp: i64,
    }

    let timeseries = Iter(all.iter().map(|series| {
        TimeSeries {
            labels: Iter(
                series
                    .labels
                    .iter()
                    .map(|&(name, value)| Label { name, value }),
            ),
            samples: Iter(
                (series.samples.iter()).map(|&(value, timestamp)| Sample { value, timestamp }),
            ),
        }
    }));
    WriteRequest { timeseries }.encode_append(out)
}
