//! The batches of a stream of frames.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use wireview::frame;

use super::Decoder;

/// An iterator of batches, from [`ReaderBuilder::build`](super::ReaderBuilder::build). It ends at the first error,
/// which names the frame. To go on past bad records, use a [`Decoder`].
pub struct Reader<'s, R> {
    decoder: Decoder<'s>,
    /// `None` once they have ended.
    frames: Option<frame::Reader<R>>,
    /// One message can fill several.
    full: VecDeque<RecordBatch>,
}

impl<'s, R: Read> Reader<'s, R> {
    pub(super) fn new(decoder: Decoder<'s>, frames: frame::Reader<R>) -> Self {
        Self {
            decoder,
            frames: Some(frames),
            full: VecDeque::new(),
        }
    }

    /// See [`Decoder::incomplete_rows`].
    pub fn incomplete_rows(&self) -> u64 {
        self.decoder.incomplete_rows()
    }

    fn read(&mut self) -> Result<Option<RecordBatch>, ArrowError> {
        while let (Some(frames), true) = (&mut self.frames, self.full.is_empty()) {
            let frame = if self.decoder.is_done() {
                None
            } else {
                frames.read_frame()?
            };
            let Some(frame) = frame else {
                self.frames = None;
                return Ok(self.decoder.flush());
            };
            if frame.trailers().is_some() {
                continue;
            }
            let message = frame
                .message()
                .map_err(|error| ArrowError::ExternalError(error.into()))?;
            for batch in self.decoder.decode(message) {
                let (index, start) = (frame.index(), frame.payload_offset());
                self.full.push_back(batch.map_err(|error| {
                    ArrowError::ParseError(format!(
                        "frame {index} (payload at byte {start}): {error}"
                    ))
                })?);
            }
        }
        Ok(self.full.pop_front())
    }
}

impl<R: Read> Iterator for Reader<'_, R> {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = self.read();
        if batch.is_err() {
            (self.frames, self.full) = (None, VecDeque::new());
        }
        batch.transpose()
    }
}

impl<R: Read> RecordBatchReader for Reader<'_, R> {
    fn schema(&self) -> SchemaRef {
        self.decoder.schema()
    }
}

impl<R> fmt::Debug for Reader<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reader").field(&self.decoder).finish()
    }
}
