//! How to read an input.

use wireview::frame::{self, Frames, Framing};
use wireview::reflect::MessageType;
use wireview::{ErrorKind, raw};

use super::compression::{self, Cap, Codec, DEFAULT_CAP, Fit};
use super::reader::{Reader, peek};
use super::{spelling, unicode};
use crate::failure::Result;
use crate::form::Form;
use crate::schema::Chosen;

/// What the user says about an input.
#[derive(Clone, Copy)]
pub struct Settings {
    pub form: Form,
    pub limits: Limits,
    /// Whether `form` is right, whatever the input looks like.
    pub is_as_is: bool,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// The largest message in a stream.
    pub max_frame: u64,
    /// The most that compressed input may grow to, if not the default.
    pub max_decompressed: Option<u64>,
    pub max_depth: u16,
}

impl Limits {
    pub(crate) fn of_parser(self) -> wireview::Limits {
        wireview::Limits::new().with_max_depth(self.max_depth)
    }
}

#[derive(Clone, Copy)]
pub struct Plan<'s> {
    pub form: Form,
    pub limits: Limits,
    pub chosen: Option<&'s Chosen>,
    /// The type that the arguments name.
    pub named: Option<MessageType<'s>>,
    /// Only the messages of a stream that contain it are wanted.
    pub needle: Option<&'s str>,
    /// Whether the start of a message is wanted when the input ends inside it.
    pub wants_cut: bool,
    pub is_as_is: bool,
    /// The name of the file, if that is to be told with each fault.
    pub file: Option<&'s str>,
}

impl<'s> Plan<'s> {
    pub fn new(settings: Settings, chosen: Option<&'s Chosen>) -> Self {
        Self {
            form: settings.form,
            limits: settings.limits,
            chosen,
            named: chosen.and_then(Chosen::named_type),
            needle: None,
            wants_cut: false,
            is_as_is: settings.is_as_is,
            file: None,
        }
    }

    /// The cap on the whole input. A stream is not held in memory, so it has none unless asked for.
    pub fn input_cap(&self) -> Cap {
        match self.limits.max_decompressed {
            Some(bytes) => Cap::on_input(bytes),
            None if self.form.is_stream() => Cap::on_input(u64::MAX),
            None => DEFAULT_CAP,
        }
    }

    /// The cap on one message.
    pub fn message_cap(&self) -> Cap {
        let (cap, bytes, flag) = (self.input_cap(), self.limits.max_frame, "--max-frame");
        match self.form.is_stream() && bytes <= cap.bytes {
            true => Cap { bytes, flag },
            false => cap,
        }
    }

    /// Takes gzip, zlib or zstd off bytes that are no text, or are not yet known to be.
    pub fn unpacked<'a>(&self, reader: Reader<'a>, cap: Cap) -> Result<Reader<'a>> {
        self.unpacked_as(reader, cap, self.form.is_stream())
    }

    /// The same, where an input that `is_long` is judged by its start.
    pub fn unpacked_as<'a>(
        &self,
        reader: Reader<'a>,
        cap: Cap,
        is_long: bool,
    ) -> Result<Reader<'a>> {
        let is_snappy = |head: &[u8]| self.form.is_snappy && Codec::of(head) == Some(Codec::Zlib);
        let fit = |head: &[u8]| {
            if is_snappy(head) {
                Fit::Yes
            } else {
                fit(head, self.form.framing)
            }
        };
        compression::unpack_if_packed(reader, cap, is_long, fit)
    }

    /// Takes off all that lies round the frames or the message of an input without lines.
    pub fn body<'a>(&self, input: Reader<'a>) -> Result<Reader<'a>> {
        let cap = self.input_cap();
        match self.form.spelling {
            Some(spelling) => {
                let bytes = spelling::of_text(unicode::to_utf8(input), spelling, self.form, cap)?;
                self.without_snappy(self.unpacked(bytes, cap)?, cap)
            }
            None => self.without_snappy(input, cap),
        }
    }

    pub fn without_snappy<'a>(&self, reader: Reader<'a>, cap: Cap) -> Result<Reader<'a>> {
        if !self.form.is_snappy {
            return Ok(reader);
        }
        let (head, reader) = peek(reader, Codec::is_decided)?;
        // In gRPC it is the frames that are compressed, unless the whole shows that it is.
        match self.form.is_grpc() && Codec::of(&head) != Some(Codec::Snappy) {
            true => Ok(reader),
            false => Codec::Snappy.unpack(reader, cap),
        }
    }
}

/// Whether `head` is a message, or starts with a frame that holds one.
fn fit(head: &[u8], framing: Option<Framing>) -> Fit {
    let fault = |bytes| {
        raw::fields(bytes)
            .find_map(Result::err)
            .map(|error| error.kind())
    };
    let (message, is_whole) =
        match framing.map(|framing| Frames::new(head, framing).with_limit(usize::MAX).next()) {
            None => (head, true),
            Some(Some(Ok(frame))) => (frame.message().unwrap_or(head), true),
            Some(Some(Err(error))) => match error.kind() {
                // The length has a checksum to vouch for it.
                frame::ErrorKind::TruncatedPayload { .. } if framing == Some(Framing::TfRecord) => {
                    return Fit::Yes;
                }
                frame::ErrorKind::TruncatedPayload { received, .. } => {
                    (&head[head.len() - received..], false)
                }
                _ => return Fit::No,
            },
            Some(None) => return Fit::No,
        };
    match fault(message) {
        None if is_whole => Fit::Yes,
        None | Some(ErrorKind::Truncated) => Fit::SoFar,
        Some(_) => Fit::No,
    }
}
