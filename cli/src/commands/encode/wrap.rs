//! Putting round a message the layers that the flags ask for.

use std::io::Write;

use wireview::frame::{self, Framing};
use wireview::reflect::MessageType;
use wireview_input::envelope::{confluent, kubernetes};
use wireview_input::failure::{Failure, Result};
use wireview_input::form::Form;
use wireview_input::schema::Chosen;
use wireview_input::words;

use crate::args::Encode;
use crate::output::text::spell;

/// Takes one message of a stream.
pub type Sink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result;

pub struct Wrapper<'s> {
    form: Form,
    max_frame: u64,
    ty: MessageType<'s>,
    confluent_header: Option<Vec<u8>>,
    api_version: Option<&'s str>,
}

impl<'s> Wrapper<'s> {
    pub fn new(args: &'s Encode, chosen: &'s Chosen) -> Result<Self> {
        let header = args
            .schema_id
            .map(|id| confluent::header(id, &args.indexes, chosen));
        let ty = chosen.message_type()?;
        if let Some(version) = args
            .api_version
            .as_ref()
            .filter(|version| !args.data.format.as_is && kubernetes::contradicts(version, ty))
        {
            return Err(Failure::setup(format_args!(
                "--api-version {version} contradicts the type {}",
                ty.name()
            ))
            .hint("correct it, or add --as-is"));
        }
        Ok(Self {
            form: args.data.format.form(),
            max_frame: args.data.limits.max_frame,
            ty,
            confluent_header: header.transpose()?,
            api_version: args.api_version.as_deref(),
        })
    }

    pub fn one(&self, message: Vec<u8>, out: &mut impl Write) -> Result {
        self.body(&self.enveloped(message)?, out)
    }

    /// Writes the messages that `work` gives to its sink.
    pub fn stream(&self, out: &mut impl Write, work: impl FnOnce(Sink<'_>) -> Result) -> Result {
        let Some(framing) = self.form.framing else {
            return work(&mut |message| self.body(&self.payload(message)?, out));
        };
        if self.form.has_lines {
            return work(&mut |message| {
                let mut frame = Vec::new();
                self.frame(message, framing, &mut frame)?;
                self.body(&frame, out)
            });
        }
        let write_frames =
            |out: &mut dyn Write| work(&mut |message| self.frame(message, framing, out));
        spell(self.form.spelling, out, |out| match self.compresses_all() {
            true => {
                let mut packed = snap::write::FrameEncoder::new(out);
                write_frames(&mut packed)?;
                Ok(packed.flush()?)
            }
            false => write_frames(out),
        })
    }

    /// gRPC compresses each frame instead.
    fn compresses_all(&self) -> bool {
        self.form.is_snappy && !self.form.is_grpc()
    }

    fn frame(&self, message: Vec<u8>, framing: Framing, out: &mut dyn Write) -> Result {
        let payload = self.payload(message)?;
        // Snappy's framed format has no bytes at all for an empty message, and gRPC lets any frame be plain.
        if self.compresses_all() || !self.form.is_snappy || payload.is_empty() {
            return Ok(frame::Writer::new(out, framing).write_encoded(&payload)?);
        }
        let mut packed = snap::write::FrameEncoder::new(Vec::new());
        packed.write_all(&payload)?;
        packed.flush()?;
        out.write_all(&[1])?;
        Ok(frame::Writer::new(out, Framing::Be32).write_encoded(packed.get_ref())?)
    }

    /// Writes all of the output, or one line of it.
    fn body(&self, bytes: &[u8], out: &mut impl Write) -> Result {
        let packed = self
            .compresses_all()
            .then(|| snap::raw::Encoder::new().compress_vec(bytes));
        let packed = packed.transpose().map_err(Failure::data)?;
        let bytes = packed.as_deref().unwrap_or(bytes);
        // A blank line would be skipped by whoever reads it.
        if self.form.has_lines && bytes.is_empty() {
            return Ok(writeln!(out, "\"\"")?);
        }
        spell(self.form.spelling, out, |out| Ok(out.write_all(bytes)?))
    }

    fn enveloped(&self, message: Vec<u8>) -> Result<Vec<u8>> {
        match (&self.confluent_header, self.api_version) {
            (Some(header), _) => Ok([&header[..], &message].concat()),
            (_, Some(api_version)) => kubernetes::wrap(&message, api_version, self.ty),
            _ => Ok(message),
        }
    }

    /// Refuses a message that a reader with the same limit would refuse.
    fn payload(&self, message: Vec<u8>) -> Result<Vec<u8>> {
        let payload = self.enveloped(message)?;
        if self.form.framing == Some(Framing::Be16) && u16::try_from(payload.len()).is_err() {
            let len = words::count(payload.len() as u64, "byte");
            return Err(Failure::data(format_args!(
                "a message of {len} is too long for --framing be16"
            )));
        }
        match payload.len() as u64 > self.max_frame {
            true => Err(Failure::above_frame_limit(payload.len(), self.max_frame)),
            false => Ok(payload),
        }
    }
}
