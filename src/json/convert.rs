//! The way from Rust types to tables and bytes.

use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use std::io;

use serde_json::Value;

use super::error::{Error, Result};
use super::options::{Options, table_of};
use super::scope::{Resolver, Scope};
use crate::dynamic::Node;
use crate::encode::field::{EncodeField, Style};
use crate::encode::{Step, Stop, Visitor};
use crate::source::Source;
use crate::view::codec::is_well_formed_at;
use crate::wire::Raw;
use crate::{Decode, Encode, Message, error_path};

impl Options {
    /// [`to_string`](super::to_string) with these options.
    pub fn to_string<M: Message + Encode>(&self, message: &M) -> Result<String> {
        self.print(message, |scope, node| scope.string(node))
    }

    /// [`to_writer`](super::to_writer) with these options.
    pub fn to_writer<M: Message + Encode>(
        &self,
        mut writer: impl io::Write,
        message: &M,
    ) -> Result<()> {
        self.print(message, |scope, node| scope.write(node, &mut writer))
    }

    /// [`to_value`](super::to_value) with these options.
    pub fn to_value<M: Message + Encode>(&self, message: &M) -> Result<Value> {
        self.print(message, |scope, node| scope.value(node))
    }

    /// [`to_wire`](super::to_wire) with these options.
    pub fn to_wire<M: Message>(&self, json: &str) -> Result<Vec<u8>> {
        self.derived().parse_str(table_of::<M>().into(), json)
    }

    /// [`from_str`](super::from_str) with these options.
    pub fn from_str<M: Message + Decode>(&self, json: &str) -> Result<M> {
        self.decode(&self.to_wire::<M>(json)?, json.len())
    }

    /// [`from_value`](super::from_value) with these options.
    pub fn from_value<M: Message + Decode>(&self, value: impl Borrow<Value>) -> Result<M> {
        let bytes = self
            .derived()
            .parse_value(table_of::<M>().into(), value.borrow())?;
        self.decode(&bytes, bytes.len())
    }

    /// Decodes what was read from an input of `input_len` bytes, in the memory that `wire` leaves.
    fn decode<M: Message + Decode>(&self, wire: &[u8], input_len: usize) -> Result<M> {
        let memory = self.limits.max_memory(input_len).saturating_sub(wire.len());
        M::decode_with(wire, self.limits.with_max_memory(memory))
            .map_err(|error| Error::from(error).within(error_path::<M>(wire, error)))
    }

    /// The entry for any schema. `resolver` is asked first for the type in an `Any`.
    pub(crate) fn scope<'s>(&'s self, resolver: Resolver<'s>) -> Scope<'s> {
        Scope {
            options: self,
            resolver,
            is_validated: false,
        }
    }

    fn derived(&self) -> Scope<'_> {
        self.scope(&|_| None)
    }

    /// Runs `print` on the bytes that a view has, or else on the encoded message.
    fn print<M: Message + Encode, T>(
        &self,
        message: &M,
        mut print: impl for<'s> FnMut(Scope<'s>, Node<'s, '_>) -> Result<T>,
    ) -> Result<T> {
        let mut run = |source: Source<'_>| {
            // The generated check is faster than the table's, which is left to explain a failure.
            let is_well_formed = |span| {
                is_well_formed_at::<M::View<'_>>(
                    source.buffer,
                    Raw::from_span(span),
                    source.depth(),
                )
            };
            let scope = Scope {
                is_validated: source.span().is_some_and(is_well_formed),
                ..self.derived()
            };
            print(scope, Node::new(table_of::<M>(), source))
        };
        let mut printed = None;
        let _ = message.__visit(&mut OnView(|source: Source<'_>| {
            printed = Some(run(source))
        }));
        printed.unwrap_or_else(|| run(Source::root(&message.encode_to_vec()?, self.limits)?))
    }
}

/// Calls its function if the message is a view, and stops at the first field of any other.
struct OnView<F>(F);

impl<C: FnMut(Source<'_>)> Visitor for OnView<C> {
    fn field<E, F: EncodeField<E>>(&mut self, _: &F, _: u32, _: Style) -> Step {
        Err(Stop)
    }

    fn encoded(&mut self, _: &[u8]) -> Step {
        Err(Stop)
    }

    fn source(&mut self, source: Source<'_>) -> Step {
        self.0(source);
        Ok(())
    }
}
