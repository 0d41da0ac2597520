//! The way from Rust types to tables and bytes.

use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use std::io;

use serde_json::Value;

use super::error::Result;
use super::options::Options;
use crate::convert::{Printable, table_of};
use crate::{Decode, Encode, Message};

impl Options {
    /// [`to_string`](super::to_string) with these options.
    pub fn to_string<M: Message + Encode>(&self, message: &M) -> Result<String> {
        Printable::of(message, self.limits, |message| self.print_string(message))
    }

    /// [`to_writer`](super::to_writer) with these options.
    pub fn to_writer<M: Message + Encode>(
        &self,
        mut writer: impl io::Write,
        message: &M,
    ) -> Result<()> {
        Printable::of(message, self.limits, |message| {
            self.print_to(message, &mut writer)
        })
    }

    /// [`to_value`](super::to_value) with these options.
    pub fn to_value<M: Message + Encode>(&self, message: &M) -> Result<Value> {
        Printable::of(message, self.limits, |message| self.print_value(message))
    }

    /// [`to_wire`](super::to_wire) with these options.
    pub fn to_wire<M: Message>(&self, json: &str) -> Result<Vec<u8>> {
        self.parse_str(table_of::<M>().into(), json)
    }

    /// [`from_str`](super::from_str) with these options.
    pub fn from_str<M: Message + Decode>(&self, json: &str) -> Result<M> {
        self.read_text(table_of::<M>().into(), json, |written| {
            written.decode(json.len())
        })
    }

    /// [`from_value`](super::from_value) with these options.
    pub fn from_value<M: Message + Decode>(&self, value: impl Borrow<Value>) -> Result<M> {
        self.read_value(table_of::<M>().into(), value.borrow(), |written| {
            written.decode(0)
        })
    }
}
