//! What the commands that read messages do with each one.

use std::io::Write;

use wireview::reflect::MessageType;

use crate::args::Data;
use crate::failure::{self, Result};
use crate::input::{self, Item};
use crate::inspect::Scope;
use crate::output::Output;

/// The message of `item`, as the arguments say to read it.
pub fn scope<'a>(item: &Item<'a>, data: &Data, ty: Option<MessageType<'a>>) -> Scope<'a> {
    Scope::root(item.bytes, ty, data.limits.of_parser())
}

/// Text and frames can parse as a message by chance. Says so, if that seems to have happened.
pub fn doubt(out: &mut Output, item: &Item<'_>, data: &Data) -> Result {
    if item.place.is_none() {
        out.flush()?;
        input::other_format(item.bytes, data.format)
            .iter()
            .for_each(failure::hint);
    }
    Ok(())
}
