//! Runs each operation on hostile inputs of one size and of ten times that size, prints CPU time and
//! peak heap, and fails if either is out of proportion.
//!
//! In this folder, `cargo run --release --example sizes -- 100` ends at 100 MB. The default is 10.

mod inputs;
mod splits;

use std::error::Error;
use std::fmt::{self, Write};
use std::hint::black_box;
use std::process::ExitCode;

use cpu_time::ThreadTime;
use wireview::{Decode, Encode, ErrorKind, Message, View, json, patch, text};
use wireview_test_support::{Visit, peak_bytes, visit};

use crate::inputs::{Input, Node, Verdict};

/// Quadratic cost grows a hundredfold. Linear cost grows tenfold, or more once it leaves the caches.
const MAX_GROWTH: f64 = 60.0;
/// Below this, a time is mostly noise.
const MIN_SECONDS: f64 = 0.005;
const MAX_SECONDS_PER_BYTE: f64 = 2e-6;
/// Refusing a scattered message takes up to 32 passes, and a walk that goes on meets a refusal at each level.
const SCATTERED_FACTOR: f64 = 8.0;

/// A name, the most heap for each byte of input, and the work.
type Operation = (&'static str, u64, fn(&[u8]) -> Result<(), Box<dyn Error>>);

#[derive(Encode)]
struct Changes {
    #[wire(4)]
    nums: [u32; 1],
}

struct Discard;

impl Write for Discard {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

fn keep<T>(value: T) -> Result<(), Box<dyn Error>> {
    black_box(value);
    Ok(())
}

fn on_wire<M>() -> Vec<Operation>
where
    M: Encode + Decode + for<'a> Message<View<'a>: Message + Visit>,
{
    vec![
        ("accessors", 0, |input| keep(visit(M::View::parse(input)?)?)),
        (
            "validate",
            0,
            |input| Ok(M::View::parse(input)?.validate()?),
        ),
        ("Debug", 0, |input| {
            Ok(write!(Discard, "{:?}", M::View::parse(input)?)?)
        }),
        ("decode", 40, |input| keep(M::decode(input)?)),
        ("decode, encode", 40, |input| {
            keep(M::decode(input)?.encode_to_vec()?)
        }),
        ("patch", 4, |input| {
            keep(patch(M::View::parse(input)?, Changes { nums: [1] }).encode_to_vec()?)
        }),
        ("to JSON", 40, |input| {
            Ok(json::to_writer(std::io::sink(), &M::View::parse(input)?)?)
        }),
        ("to text", 40, |input| {
            let options = text::Options::new().with_indent(0);
            Ok(options.to_writer(std::io::sink(), &M::View::parse(input)?)?)
        }),
    ]
}

const ON_JSON: &[Operation] = &[("from JSON", 40, |input| {
    keep(json::to_wire::<Node>(std::str::from_utf8(input)?)?)
})];

const ON_TEXT: &[Operation] = &[("from text", 40, |input| {
    keep(text::to_wire::<Node>(std::str::from_utf8(input)?)?)
})];

/// Seconds and peak heap. Panics if the input does not get its verdict.
fn measure(input: &Input, bytes: &[u8], operation: &Operation) -> (f64, u64) {
    let start = ThreadTime::now();
    let (outcome, peak) = peak_bytes(|| operation.2(bytes));
    let seconds = start.elapsed().as_secs_f64();
    let is_view_limit = |error: &(dyn Error + 'static)| {
        let kind = error.downcast_ref().map(wireview::Error::kind);
        operation.1 == 0 && kind == Some(ErrorKind::TooManySplits)
    };
    match (outcome, input.verdict) {
        (Ok(()), Verdict::Valid | Verdict::Scattered) => {}
        (Err(error), Verdict::TooDeep) if error.to_string().contains("depth limit") => {}
        (Err(error), Verdict::Scattered) if is_view_limit(&*error) => {}
        (outcome, _) => panic!("{} of {}: {outcome:?}", operation.0, input.name),
    }
    (seconds, peak)
}

/// Prints one row, and says whether it is within the caps.
fn row(input: &Input, [small, large]: &[Vec<u8>; 2], operation: &Operation) -> bool {
    let factor = if matches!(input.verdict, Verdict::Scattered) {
        SCATTERED_FACTOR
    } else {
        1.0
    };
    let attempt = || {
        let (before, (seconds, peak)) = (
            measure(input, small, operation),
            measure(input, large, operation),
        );
        let growth = seconds.max(MIN_SECONDS) / before.0.max(MIN_SECONDS);
        let fits = growth <= MAX_GROWTH
            && seconds <= MAX_SECONDS_PER_BYTE * factor * large.len() as f64
            && peak <= operation.1 * large.len() as u64 + 4096;
        let heap_growth = peak.max(1) as f64 / before.1.max(1) as f64;
        let (ms, megabytes) = (seconds * 1e3, peak as f64 / 1e6);
        (
            fits,
            format!("{ms:.1} | {growth:.1} | {megabytes:.1} | {heap_growth:.1}"),
        )
    };
    // A busy machine can spoil one measurement.
    let (fits, figures) = (0..2)
        .map(|_| attempt())
        .find(|attempt| attempt.0)
        .unwrap_or_else(attempt);
    let verdict = if fits { "ok" } else { "OVER" };
    println!(
        "| {} | {} | {figures} | {verdict} |",
        input.name, operation.0
    );
    fits
}

fn main() -> ExitCode {
    let Ok(megabytes) = std::env::args()
        .nth(1)
        .map_or(Ok(10), |text| text.parse::<usize>())
    else {
        eprintln!("usage: sizes [MEGABYTES]");
        return ExitCode::FAILURE;
    };
    println!(
        "| Input of {megabytes} MB | Operation | ms | Growth | Peak heap, MB | Growth | Caps |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut all_fit = true;
    splits::assert_shapes_are_those_of_the_files();
    for (inputs, operations) in [
        (inputs::WIRE, on_wire::<Node>()),
        (splits::OF_N14, on_wire::<splits::N14>()),
        (splits::OF_N64, on_wire::<splits::N64>()),
        (splits::OF_D, on_wire::<splits::D>()),
        (inputs::JSON, ON_JSON.into()),
        (inputs::TEXT, ON_TEXT.into()),
    ] {
        for input in inputs {
            let both = [100_000, 1_000_000].map(|unit| (input.make)(megabytes * unit));
            for operation in &operations {
                all_fit &= row(input, &both, operation);
            }
        }
    }
    if all_fit {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
