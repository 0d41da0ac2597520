//! One input, and what is said about it beside its messages.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::PathBuf;

use super::compression::{Cap, Codec, DEFAULT_CAP};
use super::guess::Sample;
use super::item::{self, Event, Item};
use super::pieces::List;
use super::plan::{Plan, Settings};
use super::reader::{Contents, Reader, TOO_LARGE, buffered, peek, too_large};
use super::source::Source;
use super::{messages, spelling, trailers};
use crate::failure::{Failure, Result};
use crate::schema::Chosen;

/// How much of the start of a stream is kept, to guess from if it turns out to be something else.
const HEAD: usize = 1 << 16;
/// A shorter message is not read in pieces.
const LONG: usize = 4 << 20;

pub struct Input<'s> {
    plan: Plan<'s>,
    /// `None` once it has been read.
    source: Option<Source>,
    /// That of a file that can be read again.
    path: Option<PathBuf>,
    list: Option<&'s List<'s>>,
    /// Whether a short message is read in pieces too, if it is malformed.
    wants_intact_pieces: bool,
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
    pub fn new(source: Source, settings: Settings, chosen: Option<&'s Chosen>) -> Self {
        Self {
            path: source.regular_path(),
            source: Some(source),
            list: None,
            wants_intact_pieces: false,
            plan: Plan::new(settings, chosen),
            kept: RefCell::default(),
            proved: 0,
            has_empty_message: false,
            failed_call: None,
        }
    }

    /// Tells `name` with each fault.
    pub fn named(mut self, name: Option<&'s str>) -> Self {
        self.plan.file = name;
        self
    }

    /// Gives a long message in pieces, each with some elements of `list`.
    pub fn with_pieces(mut self, list: Option<&'s List<'s>>) -> Self {
        let is_bare = self.plan.form == Default::default();
        self.list = list.filter(|list| is_bare && (self.path.is_some() || !list.needs_others()));
        self
    }

    /// Gives the pieces before a fault also of a message that is not long.
    pub fn with_intact_pieces(mut self, is_wanted: bool) -> Self {
        self.wants_intact_pieces = is_wanted;
        self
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
        self.source
            .as_ref()
            .is_some_and(|source| source.size().is_some())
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
        // What `visit` fails with says already where that is.
        let (file, mut is_located) = (self.plan.file, false);
        let mut visit =
            |found: Result<Item<'s, '_>>| visit(found).inspect_err(|_| is_located = true);
        let outcome = self.read(source, &mut |event| match event {
            Event::Message(item) => {
                if proved == 0 && item.piece.is_none() {
                    self.sample(|sample| sample.refuse_ambiguity(item.bytes.is_empty()))?;
                }
                visit(Ok(item))?;
                has_empty |= item.bytes.is_empty();
                proved = proved.saturating_add(item.bytes.len() + 1);
                Ok(())
            }
            Event::Fault(failure) => visit(Err(item::locate(file, failure))),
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
        outcome.map_err(|failure| self.advise(item::locate(file.filter(|_| !is_located), failure)))
    }

    fn read(&self, source: Source, visit: messages::Visit<'_, 's>) -> Result {
        let (plan, kept) = (&self.plan, &self.kept);
        let limit = TOO_LARGE * plan.form.spelling.map_or(1, |_| spelling::MAX_WIDTH);
        if let Some(list) = self.list {
            return self.read_list(list, source, visit);
        }
        if !plan.form.is_stream() && source.reaches(limit) {
            return Err(too_large());
        }
        let reader = plan.unpacked(buffered(source), plan.input_cap())?;
        match plan.form.is_stream() {
            true => messages::of_stream(plan, buffered(Keeping { reader, kept }), visit),
            false => self.read_whole(Contents::read(reader, limit), visit),
        }
    }

    /// Reads a message whose records are in `list`.
    fn read_list(&self, list: &List<'s>, source: Source, visit: messages::Visit<'_, 's>) -> Result {
        let (plan, limits) = (&self.plan, self.plan.limits.of_parser());
        let open = |source: Source| {
            let (head, reader) = peek(buffered(source), |head| head.len() >= LONG)?;
            // Only one field at a time is in memory, so the default cap is on that.
            let asked = plan.limits.max_decompressed.map(Cap::on_input);
            let no_cap = Cap::on_input(u64::MAX);
            let field_cap = Codec::of(&head).map_or(no_cap, |_| asked.unwrap_or(DEFAULT_CAP));
            let reader = plan.unpacked_as(reader, asked.unwrap_or(no_cap), head.len() >= LONG)?;
            Ok::<_, Failure>((reader, field_cap))
        };
        let (mut reader, cap) = open(source)?;
        let mut start = Vec::new();
        let end = (&mut reader).take(LONG as u64).read_to_end(&mut start);
        let is_malformed = || {
            end.is_err()
                || plan
                    .named
                    .is_some_and(|ty| ty.parse_with(&start, limits).is_err())
        };
        let is_short = start.len() < LONG && !(self.wants_intact_pieces && is_malformed());
        let start = Contents {
            bytes: start.into(),
            end: end.map(drop).map_err(Failure::from),
        };
        if is_short {
            return self.read_whole(start, visit);
        }
        let others = match self.path.as_ref().filter(|_| list.needs_others()) {
            Some(path) => list.others(open(Source::open(Some(path))?)?.0, cap, limits)?,
            None => Default::default(),
        };
        let whole = Item {
            bytes: &[],
            ty: plan.named,
            place: None,
            is_cut: false,
            file: plan.file,
            piece: None,
        };
        list.pieces(
            start.into_reader().chain(reader),
            &others,
            (cap, limits),
            &mut |bytes, piece| {
                let piece = Some(piece);
                visit(Event::Message(Item {
                    bytes,
                    piece,
                    ..whole
                }))
            },
        )
    }

    fn read_whole(&self, contents: Contents<'_>, visit: messages::Visit<'_, 's>) -> Result {
        let (plan, kept) = (&self.plan, &self.kept);
        let Contents { bytes, end } = contents;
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

    /// Text and frames can parse as a message by chance. Where a message is in doubt, this gives a hint if that seems
    /// to have happened.
    pub fn doubt(&self) -> Option<String> {
        let is_asked =
            self.kept.borrow().is_whole && !self.plan.form.is_stream() && !self.plan.is_as_is;
        is_asked.then(|| self.sample(|sample| sample.likelier_form()))?
    }

    /// What is wrong although reading gave no error: a failure, or a warning.
    pub fn finish(&self) -> Result<Option<&str>> {
        // When the first message of a pipe came, there may have been too little to judge by.
        if self.has_empty_message {
            (self.sample(|sample| sample.refuse_ambiguity(true)))
                .map_err(|failure| item::locate(self.plan.file, failure))?;
        }
        Ok(self.failed_call.as_deref())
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
