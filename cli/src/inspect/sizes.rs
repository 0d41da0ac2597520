//! Which field paths take the space, summed over any number of messages.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use wireview_input::record::Scope;
use wireview_input::words;

use crate::output::Output;

/// How many cells the bar of the whole takes.
const BAR: usize = 20;
/// Paths that take less than one part in this many share a row.
const SMALL: u64 = 200;
/// Bounds the memory that a stream of ever new paths can take. Further ones count in their parents.
const MAX_PATHS: usize = 100_000;

#[derive(Default)]
pub struct Sizes {
    root: Path,
    paths: usize,
}

#[derive(Default)]
struct Path {
    name: String,
    /// Tags, lengths and all that lies below included.
    bytes: u64,
    count: u64,
    /// By field number, and whether the schema claims the occurrence.
    below: BTreeMap<(u32, bool), Box<Path>>,
}

impl Sizes {
    /// Counts a message that has been validated.
    pub fn add(&mut self, scope: Scope<'_>) {
        self.root
            .add(scope.buffer.len(), Some(scope), &mut self.paths);
    }

    pub fn print(&self, out: &mut Output) -> io::Result<()> {
        let bold = out.style(Style::new().bold());
        writeln!(
            out,
            "{bold}{:>10}  {:>6}  {:BAR$}  {:>8}  field{bold:#}",
            "bytes", "share", "", "count"
        )?;
        self.row(out, self.root.bytes, self.root.count, "(all)")?;
        self.rows(out, &self.root, "")?;
        if self.paths == MAX_PATHS {
            writeln!(out, "Only the first {MAX_PATHS} paths are told apart.")?;
        }
        Ok(())
    }

    fn rows(&self, out: &mut Output, parent: &Path, prefix: &str) -> io::Result<()> {
        let mut paths: Vec<_> = parent.below.values().collect();
        paths.sort_by_key(|path| Reverse(path.bytes));
        let large = paths.partition_point(|path| path.bytes * SMALL >= self.root.bytes);
        // One small path alone may as well have its name.
        let (named, rest) = paths.split_at(if large + 1 == paths.len() {
            large + 1
        } else {
            large
        });
        for (rank, path) in named.iter().enumerate() {
            let name = format!("{prefix}{}", path.name);
            self.row(out, path.bytes, path.count, &name)?;
            if rank < large {
                self.rows(out, path, &format!("{name}."))?;
            }
        }
        if !rest.is_empty() {
            let name = format!(
                "{prefix}({})",
                words::count(rest.len() as u64, "small field")
            );
            let sum = |part: fn(&Path) -> u64| rest.iter().map(|path| part(path)).sum();
            self.row(out, sum(|path| path.bytes), sum(|path| path.count), &name)?;
        }
        Ok(())
    }

    fn row(&self, out: &mut Output, bytes: u64, count: u64, name: &str) -> io::Result<()> {
        let share = bytes as f64 / self.root.bytes.max(1) as f64;
        let eighths = (share * (8 * BAR) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let (cyan, percent) = (out.style(AnsiColor::Cyan.on_default()), 100.0 * share);
        writeln!(
            out,
            "{bytes:>10}  {percent:>5.1}%  {cyan}{bar:BAR$}{cyan:#}  {count:>8}  {name}"
        )
    }
}

impl Path {
    fn add(&mut self, bytes: usize, inside: Option<Scope<'_>>, paths: &mut usize) {
        self.bytes += bytes as u64;
        self.count += 1;
        let Some(scope) = inside else { return };
        for record in scope.records() {
            let key = record.effective_key();
            let id = (key.number, key.declared.is_some());
            if *paths == MAX_PATHS && !self.below.contains_key(&id) {
                continue;
            }
            let path = self.below.entry(id).or_insert_with(|| {
                *paths += 1;
                Box::new(Self {
                    name: key.to_string(),
                    ..Self::default()
                })
            });
            path.add(record.range.len(), scope.inside(&record), paths);
        }
    }
}
