//! The file or standard input, and the progress through it.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use crate::failure::{self, Failure, Result};
use crate::output::Output;
use crate::progress::Progress;

pub struct Source {
    reader: Box<dyn Read>,
    name: String,
    /// The size of a regular file.
    len: Option<u64>,
    is_typed: bool,
    progress: Option<Progress>,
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
            return Ok(Self {
                is_typed: io::stdin().is_terminal(),
                ..Self::new(
                    Box::new(io::stdin()),
                    "standard input".into(),
                    len_of_stdin(),
                )
            });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::io("read", &name, &error))?;
        let len = regular_len(file.metadata());
        Ok(Self::new(Box::new(file), name, len))
    }

    fn new(reader: Box<dyn Read>, name: String, len: Option<u64>) -> Self {
        Self {
            reader,
            name,
            len,
            is_typed: false,
            progress: None,
            output: None,
        }
    }

    /// Whether it is known to have this many bytes or more.
    pub fn reaches(&self, limit: u64) -> bool {
        self.len.is_some_and(|len| len >= limit)
    }

    pub fn is_file(&self) -> bool {
        self.len.is_some()
    }

    /// Puts `progress` in the place of its own, if it has any.
    pub fn share(&mut self, progress: Progress) {
        self.progress = self.progress.take().and(Some(progress));
    }

    /// Tells it that results go to `output`, and whether they do while it is still being read.
    pub fn read_for(&mut self, output: &Output, is_stream: bool) {
        if is_stream && (!self.is_file() || io::stdout().is_terminal()) {
            self.output = Some(output.clone());
        }
        // Results that scroll by are progress enough, and so is what somebody types.
        if !(self.is_typed || is_stream && output.is_terminal()) {
            self.progress = Progress::new(self.len);
        }
    }
}

/// The size of the file that standard input is redirected from, where the system tells that.
fn len_of_stdin() -> Option<u64> {
    regular_len(fs::metadata("/dev/stdin")).filter(|_| cfg!(unix))
}

fn regular_len(found: io::Result<Metadata>) -> Option<u64> {
    found
        .ok()
        .filter(Metadata::is_file)
        .map(|found| found.len())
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
        match &self.progress {
            Some(progress) if len > 0 => progress.advance(len),
            _ => self.progress = None,
        }
        Ok(len)
    }
}
