//! How to read an input.

use wireview::frame::{Frames, Framing};
use wireview::raw;
use wireview::reflect::MessageType;

use super::compression::{self, Cap, Codec, DEFAULT_CAP};
use super::reader::{Reader, peek};
use super::{spelling, unicode};
use crate::args::{Data, Limits};
use crate::failure::Result;
use crate::form::Form;
use crate::schema::Chosen;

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
}

impl<'s> Plan<'s> {
    pub fn new(data: &Data, chosen: Option<&'s Chosen>) -> Self {
        Self {
            form: data.format.form(),
            limits: data.limits,
            chosen,
            named: chosen.and_then(Chosen::named_type),
            needle: None,
            wants_cut: false,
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

    /// Takes gzip or zstd off bytes that are no text, or are not yet known to be.
    pub fn unpacked<'a>(&self, reader: Reader<'a>, cap: Cap) -> Result<Reader<'a>> {
        compression::unpack_if_packed(reader, cap, |head| starts_well(head, self.form.framing))
    }

    /// Takes off all that lies round the frames or the message of an input without lines.
    pub fn body<'a>(&self, input: Reader<'a>) -> Result<Reader<'a>> {
        let cap = self.input_cap();
        match self.form.spelling {
            Some(spelling) => {
                let bytes = spelling::of_text(unicode::to_utf8(input)?, spelling, self.form, cap)?;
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
fn starts_well(head: &[u8], framing: Option<Framing>) -> bool {
    let is_message = |bytes| raw::fields(bytes).all(|field| field.is_ok());
    let Some(framing) = framing else {
        return is_message(head);
    };
    match Frames::new(head, framing).with_limit(usize::MAX).next() {
        Some(Ok(frame)) => frame.message().is_ok_and(is_message),
        // A length that is too long for `head` may have a checksum to vouch for it.
        Some(Err(error)) => {
            framing == Framing::TfRecord
                && matches!(
                    error.kind(),
                    wireview::frame::ErrorKind::TruncatedPayload { .. }
                )
        }
        None => false,
    }
}
