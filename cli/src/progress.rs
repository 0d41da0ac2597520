//! The line on standard error that shows how much of the input has been read.

use std::fs::Metadata;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// The bar, once it has been drawn. Whatever else writes to the terminal must know of it.
static SHOWN: OnceLock<ProgressBar> = OnceLock::new();

/// The line goes when the last clone is dropped.
#[derive(Clone)]
pub struct Progress(Rc<ProgressBar>);

impl Progress {
    /// For an input of `len` bytes, or a pipe. `None` if standard error is no terminal.
    pub fn new(len: Option<u64>) -> Option<Self> {
        let template = match len {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left",
            None => "{spinner} {bytes} read, {bytes_per_sec}, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden());
        (io::stderr().is_terminal()).then(|| Self(bar.with_style(style).into()))
    }

    /// For all of these files together.
    pub fn of_files<'p>(paths: impl Iterator<Item = &'p Path>) -> Option<Self> {
        let len = |path: &Path| {
            path.metadata()
                .ok()
                .filter(Metadata::is_file)
                .map(|found| found.len())
        };
        Self::new(paths.map(len).sum())
    }

    pub fn advance(&self, bytes: usize) {
        let bar = &*self.0;
        if bar.elapsed() > PATIENCE && SHOWN.set(bar.clone()).is_ok() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(bytes as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) == 1 {
            self.0.finish_and_clear();
        }
    }
}

/// Takes the line off the terminal while `write` runs.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    match SHOWN.get().filter(|bar| !bar.is_finished()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Standard output, when the line of progress may be on the same terminal.
pub struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        aside(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
