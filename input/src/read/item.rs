//! One message of the input, and where it lies.

use std::fmt::{self, Display};

use wireview::reflect::MessageType;

use crate::failure::Failure;
use crate::record::Scope;

#[derive(Clone, Copy)]
pub struct Item<'s, 'a> {
    pub bytes: &'a [u8],
    /// The type that the arguments or the envelope name. `None` without a schema.
    pub ty: Option<MessageType<'s>>,
    /// `None` unless the input is a stream.
    pub place: Option<Place>,
    /// Whether the input ends before the message does.
    pub is_cut: bool,
    /// The name of its file, if that is to be told.
    pub file: Option<&'s str>,
    /// `None` unless it is only a piece of the message.
    pub piece: Option<Piece<'s>>,
}

/// Where a piece starts in its message.
#[derive(Clone, Copy)]
pub struct Piece<'s> {
    /// The name of the list, and how many of its elements lie before the piece.
    pub(super) list: &'s str,
    pub(super) index: u64,
    pub(super) offset: u64,
    /// If other fields of the message were added: where they start in the piece, and perhaps in the message.
    pub(super) added_at: Option<(u32, Option<u64>)>,
}

impl Piece<'_> {
    /// Turns a path and an offset in the piece into those in the message. Gives the offset, if that is known.
    pub fn shift(self, path: &mut String, offset: u64) -> Option<u64> {
        let index =
            (path.strip_prefix(self.list)).and_then(|rest| rest.strip_prefix('[')?.split_once(']'));
        if let Some((Ok(index), rest)) = index.map(|(index, rest)| (index.parse::<u64>(), rest)) {
            *path = format!("{}[{}]{rest}", self.list, self.index + index);
        }
        match self.added_at {
            Some((here, there)) if offset >= here.into() => Some(there? + offset - u64::from(here)),
            _ => Some(self.offset + offset),
        }
    }

    pub fn start(self) -> u64 {
        self.offset
    }

    pub(super) fn locate(self, failure: Failure) -> Failure {
        (failure.shifted(|path, offset| self.shift(path, offset))).unwrap_or_else(|failure| {
            failure.within(format_args!("in or after {}[{}]", self.list, self.index))
        })
    }
}

/// Where in a stream a message lies: on a line, in a frame, or in a frame of a line.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub(super) line: Option<u64>,
    /// Where its string starts, if the line has several.
    pub(super) column: Option<u64>,
    /// What happened to the object, if it is one of a Kubernetes watch.
    pub event: Option<&'static str>,
    /// The index of the frame, and the offset of its payload unless the frame is cut short.
    pub(super) frame: Option<(u64, Option<u64>)>,
}

/// What reading comes upon.
pub enum Event<'s, 'a> {
    Message(Item<'s, 'a>),
    /// A frame or a line that is bad, and after which the next can be found.
    Fault(Failure),
    /// The text that ends a gRPC-Web response.
    Trailers(&'a [u8]),
}

impl<'s, 'a> Item<'s, 'a> {
    pub fn scope(&self, limits: wireview::Limits) -> Scope<'a>
    where
        's: 'a,
    {
        Scope::root(self.bytes, self.ty, limits)
    }

    /// A message of the same type, in the same place.
    pub fn with_bytes<'b>(&self, bytes: &'b [u8]) -> Item<'s, 'b> {
        Item { bytes, ..*self }
    }

    /// Where its payload starts, if it is the frame that comes right after that of `before`, and else like that.
    #[inline]
    pub fn offset_after(&self, before: &Self) -> Option<u64> {
        let (Some(place), Some(earlier)) = (self.place, before.place) else {
            return None;
        };
        let ((index, offset), (earlier_index, _)) = place.frame.zip(earlier.frame)?;
        let is_alike = (self.ty, self.is_cut, self.file.map(str::as_ptr))
            == (before.ty, before.is_cut, before.file.map(str::as_ptr))
            && (place.line, place.event) == (earlier.line, earlier.event);
        offset.filter(|_| is_alike && index == earlier_index + 1)
    }

    /// Becomes the frame for which [`Item::offset_after`] has given `offset`.
    #[inline]
    pub fn advance(&mut self, offset: u64) {
        if let Some(Place {
            frame: Some(frame), ..
        }) = &mut self.place
        {
            *frame = (frame.0 + 1, Some(offset));
        }
    }

    /// Says that `failure` is about this message.
    pub fn locate(&self, failure: Failure) -> Failure {
        let failure = self
            .piece
            .into_iter()
            .fold(failure, |failure, piece| piece.locate(failure));
        locate(self.file, locate(self.place, failure))
    }
}

pub(super) fn locate(place: Option<impl Display>, failure: Failure) -> Failure {
    match place {
        Some(place) => failure.within(place),
        None => failure,
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        let mut part = |text: fmt::Arguments<'_>| {
            write!(f, "{}{text}", std::mem::replace(&mut separator, ", "))
        };
        if let Some(line) = self.line {
            part(format_args!("line {line}"))?;
        }
        if let Some(column) = self.column {
            part(format_args!("column {column}"))?;
        }
        match self.frame {
            Some((index, Some(offset))) => part(format_args!(
                "frame {index} (payload at byte {offset} of the stream)"
            ))?,
            Some((index, None)) => part(format_args!("frame {index} (cut short)"))?,
            None => {}
        }
        self.event
            .map_or(Ok(()), |event| part(format_args!("{event}")))
    }
}
