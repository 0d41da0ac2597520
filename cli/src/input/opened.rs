//! The input of a command, and what is said about it beside its messages.

use std::io::{self, Read, Write};
use std::path::Path;

use wireview::frame::Framing;

use super::compression::{self, DEFAULT_CAP};
use super::guess::Sample;
use super::item::{Event, Item};
use super::plan::Plan;
use super::reader::{Contents, Reader, TOO_LARGE, buffered, read_whole};
use super::source::Source;
use super::{messages, spelling, unicode};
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
    kept: Kept,
    /// How many bytes of messages have been accepted. Far into a stream the flags have proved right.
    proved: usize,
    has_empty_message: bool,
    /// What gRPC-Web's trailers said, unless that was success.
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
            kept: Kept::default(),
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
        let outcome = self.read(&mut |event| match event {
            Event::Message(item) => {
                visit(Ok(item))?;
                has_empty |= item.bytes.is_empty();
                proved = proved.saturating_add(item.bytes.len() + 1);
                Ok(())
            }
            Event::Fault(failure) => visit(Err(failure)),
            Event::Trailers(text) => {
                status = failed_call(text).or(status.take());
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

    fn read(&mut self, visit: messages::Visit<'_, 's>) -> Result {
        let (plan, source) = (&self.plan, self.source.take().expect("it is read once"));
        let reader = plan.unpacked(buffered(source), plan.input_cap())?;
        if plan.form.is_stream() {
            let kept = &mut self.kept;
            return messages::of_stream(plan, buffered(Keeping { reader, kept }), visit);
        }
        let width = plan.form.spelling.map_or(1, |_| spelling::MAX_WIDTH);
        let Contents { bytes, end } = Contents::read(reader, TOO_LARGE * width);
        (self.kept.bytes, self.kept.is_whole) = (bytes.into_owned(), end.is_ok());
        match end {
            Ok(()) => messages::of_bytes(plan, &self.kept.bytes, visit),
            Err(failure) if failure.is_cut() && plan.wants_cut => {
                // That the message is cut short as well is no news.
                let _ = messages::of_bytes(plan, &self.kept.bytes, visit);
                Err(failure)
            }
            failed => failed,
        }
    }

    fn sample(&self) -> Sample<'_, 's> {
        // A short pipe has most likely ended, even if that has not been seen.
        let is_whole =
            self.kept.is_whole || (self.plan.form.is_stream() && self.kept.bytes.len() < 4096);
        Sample::new(&self.plan, &self.kept.bytes, is_whole)
    }

    /// Adds the flags with which the input can be read, if there are any.
    pub fn advise(&self, failure: Failure) -> Failure {
        let is_early = self.proved < HEAD && (self.kept.is_whole || self.plan.form.is_stream());
        match is_early && failure.is_data() {
            true => self.sample().advise(failure),
            false => failure,
        }
    }

    /// Text and frames can parse as a message by chance. Says so, if that seems to have happened.
    pub fn doubt(&mut self) -> Result {
        if self.plan.form.is_stream() || self.sample().has_merged_lines() {
            return Ok(());
        }
        if let Some(hint) = self.sample().likelier_form() {
            self.output.flush()?;
            failure::hint(hint);
        }
        Ok(())
    }

    /// Tells what is wrong although reading gave no error. Lines merge into one message, and the
    /// zeros of a wide length are empty messages to a narrow one.
    pub fn warn(&mut self) -> Result {
        self.output.flush()?;
        self.failed_call.iter().for_each(failure::warn);
        let is_narrow = matches!(
            self.plan.form.framing,
            Some(Framing::Delimited | Framing::Be16)
        );
        if self.sample().has_merged_lines() {
            failure::warn("each line is a whole message, and they were merged into one");
            failure::hint("add --lines to read them one by one");
        } else if self.has_empty_message && is_narrow {
            if let Some(hint) = self.sample().form_without_empty_messages() {
                failure::warn("the empty messages may be the zeros of wider headers");
                failure::hint(hint);
            }
        }
        Ok(())
    }
}

/// What gRPC-Web's trailers say, unless that is success.
fn failed_call(trailers: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(trailers);
    let value = |wanted: &str| {
        let mut headers = text.lines().filter_map(|line| line.split_once(':'));
        headers.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then(|| value.trim()))
    };
    let status = value("grpc-status").filter(|status| *status != "0")?;
    let message = value("grpc-message").map_or(String::new(), |text| format!(": {text}"));
    Some(format!("the call ended with grpc-status {status}{message}"))
}

/// Keeps the first [`HEAD`] bytes that are read.
struct Keeping<'a> {
    reader: Reader<'a>,
    kept: &'a mut Kept,
}

impl Read for Keeping<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        let room = HEAD - self.kept.bytes.len();
        self.kept.bytes.extend(&buffer[..len.min(room)]);
        self.kept.is_whole = len == 0 && room > 0;
        Ok(len)
    }
}

fn open(data: &Data, plan: &Plan<'_>, output: &Output) -> Result<Source> {
    let mut source = Source::open(data.file.as_deref())?;
    source.read_for(output, plan.form.is_stream());
    Ok(source)
}

/// The input as UTF-8 without a byte order mark.
pub fn text(data: &Data, output: &Output) -> Result<Reader<'static>> {
    let plan = Plan::new(data, None);
    let source = buffered(open(data, &plan, output)?);
    let text = compression::unpack_if_packed(source, plan.input_cap(), |_| false)?;
    Ok(unicode::to_utf8(text)?)
}

/// All of a file that need not be a stream, such as a descriptor set.
pub fn whole_file(path: &Path) -> Result<Vec<u8>> {
    let file = buffered(Source::open(Some(path))?);
    read_whole(compression::unpack_if_packed(file, DEFAULT_CAP, |_| false)?)
}
