//! The rows of a table, as messages.

use wireview::reflect::MessageType;
use wireview_arrow::Encoder;
use wireview_input::failure::{Failure, Result};

use super::wrap::Sink;
use crate::args::Encode;
use crate::table::Table;

/// Gives `write` the message of each row.
pub fn each(mut table: Table, ty: MessageType<'_>, args: &Encode, write: Sink<'_>) -> Result {
    let encoder = Encoder::new(ty)
        .with_ignore_unknown(args.json.ignore_unknown)
        .with_limits(args.data.limits.of_parser());
    // The columns must fit also if there are no rows.
    let (mut next, mut row) = (Some(table.empty_batch()), 0_u64);
    while let Some(batch) = next {
        for message in encoder.encode(&batch)? {
            (message.map_err(Failure::from).and_then(&mut *write))
                .map_err(|failure| failure.within(format_args!("row {row}")))?;
            row += 1;
        }
        next = table.next()?;
    }
    Ok(())
}

/// The message of the only row.
pub fn only(table: Table, ty: MessageType<'_>, args: &Encode) -> Result<Vec<u8>> {
    let refusal = |problem| {
        Failure::data(problem).hint("for a message from each row, add --delimited or --grpc")
    };
    let mut only = None;
    each(
        table,
        ty,
        args,
        &mut |message| match only.replace(message) {
            Some(_) => Err(refusal("the table has more than one row")),
            None => Ok(()),
        },
    )?;
    only.ok_or_else(|| refusal("the table has no rows"))
}
