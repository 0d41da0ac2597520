//! What `json` and `text` share: their options, their error, and the conversions of Rust types.
//!
//! Each of those modules has names for its own kind, such as `json::Options` for `Options<Json>`. Only code
//! that serves both formats needs this module.

mod error;
mod options;
mod printable;
mod types;

use alloc::{string::String, vec::Vec};
use std::io;

pub use error::{Error, ErrorKind};
pub use options::Options;
pub(crate) use printable::Printable;
#[cfg(feature = "json")]
pub(crate) use printable::validate;
pub(crate) use types::{find_type, require_names};

use crate::schema::MessageRef;
use crate::view::table_of;
use crate::{Decode, Encode, Message};

/// A form of messages as text: `json::Json` or `text::Text`. No other type can implement it.
#[allow(private_bounds, reason = "it is sealed")]
pub trait Format: Convert {}

/// How a format prints and reads by a table, so that neither is compiled for each Rust type.
pub(crate) trait Convert: Sized {
    fn print_string(
        options: &Options<Self>,
        message: Printable<'_, '_>,
    ) -> Result<String, Error<Self>>;

    fn print_to(
        options: &Options<Self>,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<(), Error<Self>>;

    fn to_wire(
        options: &Options<Self>,
        message_type: MessageRef<'_>,
        text: &str,
    ) -> Result<Vec<u8>, Error<Self>>;

    fn decode<M: Message + Decode>(options: &Options<Self>, text: &str) -> Result<M, Error<Self>> {
        options.decode(
            &Self::to_wire(options, table_of::<M>().into(), text)?,
            text.len(),
        )
    }
}

impl<F: Format> Options<F> {
    /// Prints a view, a `Shared` or an owned message, as the format's function `to_string` does.
    pub fn to_string<M: Message + Encode>(&self, message: &M) -> Result<String, Error<F>> {
        Printable::of(message, self.limits, |message| {
            F::print_string(self, message)
        })
    }

    /// As [`to_string`](Self::to_string), in pieces, as the format's function `to_writer` does.
    pub fn to_writer<M: Message + Encode>(
        &self,
        mut writer: impl io::Write,
        message: &M,
    ) -> Result<(), Error<F>> {
        Printable::of(message, self.limits, |message| {
            F::print_to(self, message, &mut writer)
        })
    }

    /// Converts text to the wire bytes of an `M`, as the format's function `to_wire` does.
    pub fn to_wire<M: Message>(&self, text: &str) -> Result<Vec<u8>, Error<F>> {
        F::to_wire(self, table_of::<M>().into(), text)
    }

    /// Reads an owned message, as the format's function `from_str` does.
    pub fn from_str<M: Message + Decode>(&self, text: &str) -> Result<M, Error<F>> {
        F::decode(self, text)
    }
}

impl<F> Options<F> {
    /// Decodes what was read from a text of `input_len` bytes, in the memory that `wire` leaves.
    pub(crate) fn decode<M: Message + Decode>(
        &self,
        wire: &[u8],
        input_len: usize,
    ) -> Result<M, Error<F>> {
        let memory = self.limits.max_memory(input_len).saturating_sub(wire.len());
        (M::decode_with(wire, self.limits.with_max_memory(memory)))
            .map_err(|error| Error::from(error).within(crate::error_path::<M>(wire, error)))
    }
}
