//! Prints the results, and writes them into the manual.

mod chart;
mod markdown;
mod tables;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use bench_suite::repository;

use crate::heat::Heat;
use crate::measure::TURN;
use crate::options::Options;

const BEGIN: &str = "<!-- begin benchmark results -->";
const END: &str = "<!-- end benchmark results -->";
const HEAD: &str = "# Results by payload

`cargo bench -- --write` writes this page. [docs/performance.md](../docs/performance.md) has the method, the machine and the
summary of the same run, and [README.md](README.md) the payloads.
";

pub fn publish(heats: &[Heat], options: &Options) -> Result<()> {
    let conditions = conditions(options.rounds);
    let (summary, details) = (tables::summary(heats), tables::details(heats));
    print!("{conditions}{summary}{details}");
    if options.write {
        let page = repository().join("docs/performance.md");
        let old =
            fs::read_to_string(&page).with_context(|| format!("reading {}", page.display()))?;
        let new = splice(&old, &(conditions + &summary)).with_context(|| {
            format!(
                "{} needs the line {BEGIN} and, after it, {END}",
                page.display()
            )
        })?;
        fs::write(&page, new)?;
        fs::write(page.with_extension("svg"), chart::draw(heats)?)?;
        fs::write(
            repository().join("benches/RESULTS.md"),
            [HEAD, &details].concat(),
        )?;
    }
    Ok(())
}

/// Replaces what stands between the markers.
fn splice(page: &str, text: &str) -> Option<String> {
    let (before, rest) = page.split_once(BEGIN)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{BEGIN}\n\n{text}\n{END}{after}"))
}

fn conditions(rounds: u32) -> String {
    let processor = processor().unwrap_or_else(|| "an unnamed processor".to_owned());
    let compiler = compiler().unwrap_or_else(|| "an unknown rustc".to_owned());
    format!(
        "Measured on one core of {processor} ({}) with {compiler}: the best sample of {rounds} \
         interleaved turns of at least {TURN:?}.\n",
        std::env::consts::ARCH,
    )
}

fn processor() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let value = |key: &str| {
        let mut pairs = info.lines().filter_map(|line| line.split_once(':'));
        pairs
            .find(|(name, _)| name.trim() == key)
            .map(|(_, value)| value.trim())
    };
    Some(format!(
        "{}, family {} model {}",
        value("model name")?,
        value("cpu family")?,
        value("model")?
    ))
}

fn compiler() -> Option<String> {
    let output = Command::new("rustc").arg("--version").output().ok()?;
    Some(
        String::from_utf8(output.stdout)
            .ok()?
            .split(" (")
            .next()?
            .trim()
            .to_owned(),
    )
}
