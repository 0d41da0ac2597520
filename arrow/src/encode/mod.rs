//! From record batches to messages. `columns` matches a batch's columns with fields, and `cells` reads one value.

mod cells;
mod columns;

use arrow_array::RecordBatch;
use wireview::Limits;
use wireview::reflect::MessageType;

use crate::Error;

/// Turns each row of a batch into a message.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Encoder<'s> {
    message_type: MessageType<'s>,
    ignore_unknown: bool,
    limits: Limits,
}

impl<'s> Encoder<'s> {
    /// The messages will have this type.
    pub fn new(message_type: MessageType<'s>) -> Self {
        Self {
            message_type,
            ignore_unknown: false,
            limits: Limits::new(),
        }
    }

    /// Whether a column that matches no field is skipped. By default it is an error.
    pub fn with_ignore_unknown(self, ignore_unknown: bool) -> Self {
        Self {
            ignore_unknown,
            ..self
        }
    }

    /// The limit on the depth of a message.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The message of each row in turn, with its fields in number order, or why that row has none.
    ///
    /// It fails at once if a column matches no field, or has a type whose values cannot fit its field.
    pub fn encode<'b>(
        &self,
        batch: &'b RecordBatch,
    ) -> Result<impl ExactSizeIterator<Item = Result<Vec<u8>, Error>> + Send + use<'s, 'b>, Error>
    {
        let Self {
            message_type,
            limits,
            ..
        } = *self;
        let columns = self.columns(message_type, batch.schema_ref().fields(), batch.columns())?;
        let mut last_len = 0;
        Ok((0..batch.num_rows()).map(move |row| {
            let mut bytes = Vec::with_capacity(64 + last_len.min(4096));
            message_type.write(&mut bytes, limits, |writer| columns.write(row, writer))?;
            last_len = bytes.len();
            Ok(bytes)
        }))
    }
}
