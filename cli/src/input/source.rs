//! The file or standard input, and the progress through it.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::failure::{self, Failure, Result};
use crate::output::Output;

/// Work that is over sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Source {
    reader: Box<dyn Read>,
    name: String,
    /// The size of a regular file.
    len: Option<u64>,
    progress: Option<ProgressBar>,
    /// Flushed before each read, so that a live stream shows each message as it comes.
    output: Option<Output>,
}

impl Source {
    /// Opens `path`, or standard input if there is none or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) {
                    "Ctrl-Z and Enter"
                } else {
                    "Ctrl-D"
                };
                failure::hint(format_args!("reading standard input; end it with {key}"));
            }
            return Ok(Self::new(
                Box::new(io::stdin()),
                "standard input".into(),
                None,
            ));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::io("read", &name, &error))?;
        let len = file
            .metadata()
            .ok()
            .filter(|found| found.is_file())
            .map(|found| found.len());
        Ok(Self::new(Box::new(file), name, len))
    }

    fn new(reader: Box<dyn Read>, name: String, len: Option<u64>) -> Self {
        Self {
            reader,
            name,
            len,
            progress: None,
            output: None,
        }
    }

    /// Tells it that results go to `output` while it is still being read.
    pub fn stream_to(&mut self, output: &Output) {
        match self.len {
            None => self.output = Some(output.clone()),
            // Results that scroll by are progress enough, and would tear the bar.
            Some(_) if output.is_terminal() || !io::stderr().is_terminal() => {}
            Some(len) => self.progress = Some(hidden_bar(len)),
        }
    }
}

fn hidden_bar(len: u64) -> ProgressBar {
    let template = "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left";
    ProgressBar::with_draw_target(Some(len), ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(output) = &mut self.output {
            output.flush()?;
        }
        let len = self
            .reader
            .read(buffer)
            .map_err(|error| match error.kind() {
                io::ErrorKind::Interrupted => error,
                _ => Failure::io("read", &self.name, &error).into(),
            })?;
        if let Some(bar) = &self.progress {
            if bar.is_hidden() && bar.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(len as u64);
        }
        Ok(len)
    }
}
