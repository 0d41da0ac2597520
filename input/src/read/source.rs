//! A file, or standard input.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

pub struct Source {
    reader: Box<dyn Read>,
    /// `None` for standard input.
    path: Option<PathBuf>,
    size: Option<u64>,
    watcher: Option<Box<dyn Watcher>>,
}

/// Hears of each read.
pub trait Watcher {
    fn before_read(&mut self) -> io::Result<()>;

    /// At the end `len` is zero.
    fn after_read(&mut self, len: usize);
}

impl Source {
    /// Opens `path`, or standard input if there is none or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let (size, reader): (_, Box<dyn Read>) = match path {
            Some(path) => {
                let file = File::open(path)
                    .map_err(|error| Failure::io("read", path.display(), &error))?;
                (regular_len(file.metadata()), Box::new(file))
            }
            None => (len_of_stdin(), Box::new(io::stdin())),
        };
        Ok(Self {
            reader,
            path: path.map(Into::into),
            size,
            watcher: None,
        })
    }

    pub fn watched_by(self, watcher: impl Watcher + 'static) -> Self {
        Self {
            watcher: Some(Box::new(watcher)),
            ..self
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.path.is_none()
    }

    /// That of a regular file, whose reading never waits for a writer.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether it is known to have this many bytes or more.
    pub fn reaches(&self, limit: u64) -> bool {
        self.size.is_some_and(|len| len >= limit)
    }

    /// Where it can be read again.
    pub(super) fn regular_path(&self) -> Option<PathBuf> {
        self.size.and(self.path.clone())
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
        if let Some(watcher) = &mut self.watcher {
            watcher.before_read()?;
        }
        let name = self.path.as_deref().unwrap_or("standard input".as_ref());
        let len = self
            .reader
            .read(buffer)
            .map_err(|error| match error.kind() {
                io::ErrorKind::Interrupted => error,
                _ => Failure::io("read", name.display(), &error).into(),
            })?;
        if let Some(watcher) = &mut self.watcher {
            watcher.after_read(len);
        }
        Ok(len)
    }
}
