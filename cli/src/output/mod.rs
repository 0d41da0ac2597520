//! Where results go: standard output, or a file that is replaced only on success.

mod name;
pub mod text;

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::rc::Rc;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use atomic_write_file::AtomicWriteFile;
use flate2::write::GzEncoder;
use wireview_input::failure::{Failure, Result};

pub use self::name::{Content, check_name, is_same_file, spare_schema};
use crate::progress::Terminal;

/// A buffered writer. Its clones share the buffer, so that the input can flush it before waiting.
#[derive(Clone)]
pub struct Output {
    writer: Rc<RefCell<BufWriter<Sink>>>,
    name: Rc<str>,
    is_terminal: bool,
    has_colour: bool,
}

enum Sink {
    Direct(Box<dyn Write>),
    Atomic {
        file: AtomicWriteFile,
        replaces: bool,
    },
    Gzip(Box<GzEncoder<Self>>),
}

impl Output {
    /// Lets `work` write to `path`, or to standard output if there is none or it is `-`.
    pub fn with(path: Option<&Path>, work: impl FnOnce(&mut Self) -> Result) -> Result {
        let mut output = Self::open(path.filter(|path| *path != Path::new("-")))?;
        let outcome = work(&mut output);
        // What came before a failure is shown too, ahead of the error.
        outcome.and(output.flush().map_err(Failure::from))?;
        output.commit()
    }

    /// Keeps what has been written although the work fails, unless that would replace a file.
    /// Tells whether it did. Nothing may be written afterwards.
    pub fn keep_if_new(&mut self) -> Result<bool> {
        self.flush()?;
        let replaces = self.writer.borrow().get_ref().replaces();
        if !replaces {
            self.commit()?;
        }
        Ok(!replaces)
    }

    fn commit(&self) -> Result {
        let nowhere = Sink::Direct(Box::new(io::sink()));
        let sink = std::mem::replace(self.writer.borrow_mut().get_mut(), nowhere);
        sink.commit().map_err(|error| self.named(&error).into())
    }

    fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("standard output".into(), Path::to_string_lossy);
        let sink = match path {
            Some(path) => {
                match Sink::open(path).map_err(|error| Failure::io("write", &name, &error))? {
                    sink if name::is_gzip(path) => {
                        Sink::Gzip(Box::new(GzEncoder::new(sink, Default::default())))
                    }
                    sink => sink,
                }
            }
            None if io::stdout().is_terminal() => Sink::Direct(Box::new(Terminal)),
            None => Sink::Direct(standard_output()),
        };
        Ok(Self {
            writer: Rc::new(RefCell::new(BufWriter::with_capacity(1 << 16, sink))),
            name: name.into(),
            is_terminal: path.is_none() && io::stdout().is_terminal(),
            has_colour: path.is_none()
                && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi,
        })
    }

    /// The same output, for work that shows nothing on it until the input has ended.
    pub fn quiet(&self) -> Self {
        Self {
            is_terminal: false,
            ..self.clone()
        }
    }

    /// Whether results appear on a terminal as they come.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// `style` if colour is wanted here, or else the style that prints nothing.
    pub fn style(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    /// `error`, with the name of this output.
    fn named(&self, error: &io::Error) -> io::Error {
        Failure::io("write", &self.name, error).into()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = self.writer.borrow_mut().write_all(bytes);
        written.map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.writer.borrow_mut().flush();
        flushed.map_err(|error| self.named(&error))
    }
}

/// Standard output. Where it can be, it is written as a file, which searches no piece for a line break.
fn standard_output() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(copy));
    }
    Box::new(io::stdout())
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // These name a file that is open already, and may be a regular one.
        let is_open = ["/dev/stdout", "/dev/stderr", "/dev/fd"]
            .iter()
            .any(|name| path.starts_with(name));
        match fs::metadata(path) {
            // A device or a pipe cannot be replaced.
            Ok(found) if is_open || !found.is_file() => Ok(Self::Direct(Box::new(
                File::options().append(true).open(path)?,
            ))),
            Ok(found) if found.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            // A symbolic link stays, and its target is replaced.
            Ok(_) => Self::atomic(&path.canonicalize()?, true),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            // A link to nothing stays too. The system has found that its chain ends.
            Err(_) => match fs::read_link(path) {
                Ok(next) => Self::open(&path.parent().unwrap_or(path).join(next)),
                Err(_) => Self::atomic(path, false),
            },
        }
    }

    fn atomic(path: &Path, replaces: bool) -> io::Result<Self> {
        AtomicWriteFile::open(path).map(|file| Self::Atomic { file, replaces })
    }

    fn replaces(&self) -> bool {
        match self {
            Self::Direct(_) => false,
            Self::Atomic { replaces, .. } => *replaces,
            Self::Gzip(encoder) => encoder.get_ref().replaces(),
        }
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Self::Direct(_) => Ok(()),
            Self::Atomic { file, .. } => file.commit(),
            Self::Gzip(encoder) => encoder.finish()?.commit(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Direct(writer) => writer,
            Self::Atomic { file, .. } => file,
            Self::Gzip(encoder) => encoder,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
