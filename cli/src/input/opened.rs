//! The input of a command, and what is said about it beside its messages.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::Path;

use super::compression::{self, DEFAULT_CAP, Fit};
use super::guess::Sample;
use super::item::{Event, Item};
use super::plan::Plan;
use super::reader::{Contents, Reader, TOO_LARGE, buffered, read_whole, too_large};
use super::source::Source;
use super::{messages, spelling, trailers, unicode};
use crate::args::Data;
use crate::failure::{self, Failure, Result};
use crate::output::Output;
use crate::schema::Chosen;

/// How much of the start of a stream is kept, to guess from if it turns out to be something else.
const HEAD: usize = 1 << 16;

pub struct Input<'s> {
    plan: Plan<'s>,
    /// `None` once it has been read.
    source: Option<Source>,
    /// To be flushed before anything is said.
    output: Output,
    /// All of a single message, or the start of a stream.
    kept: RefCell<Kept>,
    /// How many bytes of messages have been accepted. Far into a stream the flags have proved right.
    proved: usize,
    has_empty_message: bool,
    /// What the end of a call said, unless that was success.
    failed_call: Option<String>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    is_whole: bool,
}

impl<'s> Input<'s> {
    /// Opens the input of a command that writes to `output` as it reads.
    pub fn open(data: &Data, chosen: Option<&'s Chosen>, output: &Output) -> Result<Self> {
        let plan = Plan::new(data, chosen);
        Ok(Self {
            source: Some(open(data, &plan, output)?),
            plan,
            output: output.clone(),
            kept: RefCell::default(),
            proved: 0,
            has_empty_message: false,
            failed_call: None,
        })
    }

    /// Skips the messages of a stream that lack `needle`.
    pub fn containing(mut self, needle: Option<&'s str>) -> Self {
        self.plan.needle = needle;
        self
    }

    /// Gives the start of a message too, if the input ends inside it. Reading then fails.
    pub fn with_cut_messages(mut self, wants_cut: bool) -> Self {
        self.plan.wants_cut = wants_cut;
        self
    }

    /// Whether reading it never waits for a writer.
    pub fn is_file(&self) -> bool {
        self.source.as_ref().is_some_and(Source::is_file)
    }

    /// Calls `visit` with each message, until it or the input fails.
    pub fn each(&mut self, mut visit: impl FnMut(Item<'s, '_>) -> Result) -> Result {
        self.each_or_fault(|found| {
            let item = found?;
            visit(item).map_err(|failure| item.locate(failure))
        })
    }

    /// Calls `visit` with each message, and with each fault after which there may be more.
    pub fn each_or_fault(
        &mut self,
        mut visit: impl FnMut(Result<Item<'s, '_>>) -> Result,
    ) -> Result {
        let (mut proved, mut has_empty, mut status) = (0_usize, false, None);
        let source = self.source.take().expect("it is read once");
        let outcome = self.read(source, &mut |event| match event {
            Event::Message(item) => {
                if proved == 0 {
                    self.sample(|sample| sample.refuse_ambiguity(item.bytes.is_empty()))?;
                }
                visit(Ok(item))?;
                has_empty |= item.bytes.is_empty();
                proved = proved.saturating_add(item.bytes.len() + 1);
                Ok(())
            }
            Event::Fault(failure) => visit(Err(failure)),
            Event::Trailers(text) => {
                status = trailers::failed_call(text).or(status.take());
                Ok(())
            }
        });
        self.proved = if self.plan.form.is_stream() {
            proved
        } else {
            0
        };
        (self.has_empty_message, self.failed_call) = (has_empty, status);
        outcome.map_err(|failure| self.advise(failure))
    }

    fn read(&self, source: Source, visit: messages::Visit<'_, 's>) -> Result {
        let (plan, kept) = (&self.plan, &self.kept);
        let limit = TOO_LARGE * plan.form.spelling.map_or(1, |_| spelling::MAX_WIDTH);
        if !plan.form.is_stream() && source.reaches(limit) {
            return Err(too_large());
        }
        let reader = plan.unpacked(buffered(source), plan.input_cap())?;
        if plan.form.is_stream() {
            return messages::of_stream(plan, buffered(Keeping { reader, kept }), visit);
        }
        let Contents { bytes, end } = Contents::read(reader, limit);
        kept.replace(Kept {
            bytes: bytes.into_owned(),
            is_whole: end.is_ok(),
        });
        match end {
            Ok(()) => messages::of_bytes(plan, &kept.borrow().bytes, visit),
            Err(failure) if failure.is_cut() && plan.wants_cut => {
                // That the message is cut short as well is no news.
                let _ = messages::of_bytes(plan, &kept.borrow().bytes, visit);
                Err(failure)
            }
            failed => failed,
        }
    }

    fn sample<T>(&self, ask: impl FnOnce(Sample<'_, 's>) -> T) -> T {
        let kept = self.kept.borrow();
        // A short pipe has most likely ended, even if that has not been seen.
        let is_whole = kept.is_whole || (self.plan.form.is_stream() && kept.bytes.len() < 4096);
        ask(Sample::new(&self.plan, &kept.bytes, is_whole))
    }

    /// Adds the flags with which the input can be read, if there are any.
    pub fn advise(&self, failure: Failure) -> Failure {
        let is_early =
            self.proved < HEAD && (self.kept.borrow().is_whole || self.plan.form.is_stream());
        match is_early && failure.is_data() {
            true => self.sample(|sample| sample.advise(failure)),
            false => failure,
        }
    }

    /// Text and frames can parse as a message by chance. If the message `is_doubtful` and that seems to
    /// have happened, this says so. It gives the number of warnings.
    pub fn doubt(&mut self, is_doubtful: bool) -> Result<u64> {
        let is_asked = is_doubtful && !self.plan.form.is_stream() && !self.plan.is_as_is;
        let hint = is_asked
            .then(|| self.sample(|sample| sample.likelier_form()))
            .flatten();
        self.output.flush()?;
        Ok(hint.iter().map(failure::hint).count() as u64)
    }

    /// Tells what is wrong although reading gave no error, and gives the number of warnings.
    pub fn finish(&mut self) -> Result<u64> {
        self.output.flush()?;
        // When the first message of a pipe came, there may have been too little to judge by.
        if self.has_empty_message {
            self.sample(|sample| sample.refuse_ambiguity(true))?;
        }
        Ok(self.failed_call.iter().map(failure::warn).count() as u64)
    }
}

/// Keeps the first [`HEAD`] bytes that are read.
struct Keeping<'a> {
    reader: Reader<'a>,
    kept: &'a RefCell<Kept>,
}

impl Read for Keeping<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        let mut kept = self.kept.borrow_mut();
        let room = HEAD - kept.bytes.len();
        kept.bytes.extend(&buffer[..len.min(room)]);
        kept.is_whole = len == 0 && room > 0;
        Ok(len)
    }
}

fn open(data: &Data, plan: &Plan<'_>, output: &Output) -> Result<Source> {
    let mut source = Source::open(data.file.as_deref())?;
    source.read_for(output, plan.form.is_stream());
    Ok(source)
}

/// The input as UTF-8 without a byte order mark. `None` if it is a file of `limit` bytes or more.
pub fn text(data: &Data, limit: u64, output: &Output) -> Result<Option<Reader<'static>>> {
    let plan = Plan::new(data, None);
    let source = open(data, &plan, output)?;
    if source.reaches(limit) {
        return Ok(None);
    }
    let text =
        compression::unpack_if_packed(buffered(source), plan.input_cap(), true, |_| Fit::No)?;
    Ok(Some(unicode::to_utf8(text)))
}

fn whole(path: &Path) -> Result<Reader<'static>> {
    match Source::open(Some(path))? {
        file if file.reaches(TOO_LARGE) => Err(Failure::data(wireview::ErrorKind::TooLarge)),
        file => compression::unpack_if_packed(buffered(file), DEFAULT_CAP, true, |_| Fit::No),
    }
}

/// All of a file that need not be a stream, such as a descriptor set.
pub fn whole_file(path: &Path) -> Result<Vec<u8>> {
    read_whole(whole(path)?)
}

/// All of a file of text.
pub fn whole_text(path: &Path) -> Result<String> {
    Ok(io::read_to_string(unicode::to_utf8(whole(path)?))?)
}
