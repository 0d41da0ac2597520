//! Writing a map.

use super::input::Input;
use super::parser::{Aim, Parser};
use crate::encode::writer::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn map(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: &Aim<'_>,
    ) -> Result<()> {
        input.open_object()?;
        self.entries(input, writer, aim.target)
    }

    /// Writes the members of the open object as entries.
    pub(super) fn entries(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        map: Target<'_>,
    ) -> Result<()> {
        let entry = map.inner();
        let [key_field, _] = entry.fields() else {
            return Err(Error::data(format_args!(
                "expected a key and a value in {}",
                entry.name()
            )));
        };
        let (ty, value) = (key_field.ty, Aim::at(entry, Plan::of(entry), 1));
        let mut keys = self.stacks.keys.open();
        while let Some(text) = input.key(self.stacks.keys.all.len() == keys.base)? {
            let (key, bits) = self.stacks.keys.note(&mut keys, ty, text, None)?;
            let written = input.value(|input| {
                // Whether an enum's value is ignored must be known before its entry starts.
                let mut enum_bits = None;
                if value.target.field.ty.is_enum() {
                    enum_bits = self.bits(input.token()?, &value)?;
                    if enum_bits.is_none() {
                        return Ok(());
                    }
                }
                writer.message(map, |writer| {
                    match bits {
                        Some(bits) => writer.number(Target::at(entry, 0), bits)?,
                        None => {
                            writer.bytes(Target::at(entry, 0), key.text(&self.stacks.keys.bytes))?
                        }
                    }
                    match enum_bits {
                        Some(bits) => Ok(writer.number(value.target, bits)?),
                        None => self.value(input, writer, value).map(drop),
                    }
                })?;
                self.check_memory(writer, self.stacks.keys.size())
            });
            written.map_err(|error| key.locate(error, ty, &self.stacks.keys.bytes))?;
        }
        self.is_in_order &= self.stacks.keys.close(keys, ty)?;
        Ok(())
    }
}
