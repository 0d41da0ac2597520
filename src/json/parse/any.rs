//! Reading an `Any`. Its key `@type` says what the other keys mean, and may come after them.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::input::Input;
use super::object::{Site, not_once, unknown_key};
use super::parser::{Aim, Parser, levels, skip_value};
use super::reader::Reader;
use super::token::Token;
use crate::encode::writer::{Target, Writer};
use crate::json::error::Result;
use crate::json::plan::Plan;
use crate::json::special::{OPAQUE_KEY, resolve};
use crate::schema::MessageRef;
use crate::table::rewrite::{self, Entries};

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn any(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        any: MessageRef<'_>,
    ) -> Result<()> {
        let start = input.position();
        input.open_object()?;
        match input.key(true)? {
            None => Ok(()),
            Some("@type") if !self.options.own.opaque_any => {
                let type_url = type_url(input)?;
                self.packed(input, writer, any, &type_url, Site::AfterType)
            }
            Some(_) => input.again(start, levels(writer.depth()), |reader| {
                self.looking_ahead(reader, writer, any)
            }),
        }
    }

    /// Reads the object once to find its type, and then again.
    fn looking_ahead(
        &mut self,
        reader: &mut Reader<'_>,
        writer: &mut Writer<'_, '_>,
        any: MessageRef<'_>,
    ) -> Result<()> {
        reader.open_object()?;
        let (mut ahead, mut is_first) = (Reader::new(reader.text, reader.pos), true);
        let (mut found, mut is_opaque) = (None, false);
        while let Some(key) = ahead.key(mem::take(&mut is_first))? {
            is_opaque |= self.options.own.opaque_any && key == OPAQUE_KEY;
            if key != "@type" {
                skip_value(&mut ahead, writer)?;
            } else if found.replace(type_url(&mut ahead)?).is_some() || !self.options.own.opaque_any
            {
                break;
            }
        }
        let type_url = found.ok_or_else(|| not_once("@type"))?;
        if !is_opaque {
            return self.packed(reader, writer, any, &type_url, Site::AroundType);
        }
        writer.bytes(Target::at(any, 0), type_url.as_bytes())?;
        let value = Aim::at(any, Plan::of(any), 1);
        let (mut site, mut is_first) = (Site::AroundType, true);
        while self.find_only(
            reader,
            writer,
            any,
            OPAQUE_KEY,
            &mut site,
            mem::take(&mut is_first),
        )? {
            if !mem::take(&mut is_opaque) {
                return Err(not_once(OPAQUE_KEY));
            }
            self.any_scalar(reader, writer, &value)
                .map_err(|error| error.within(OPAQUE_KEY))?;
        }
        Ok(())
    }

    /// Writes an `Any` whose message has the other members of the open object.
    fn packed(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        any: MessageRef<'_>,
        type_url: &str,
        site: Site,
    ) -> Result<()> {
        let message_type = resolve(any, type_url)?;
        let (plan, was_in_order) = (
            Plan::of(message_type),
            mem::replace(&mut self.is_in_order, true),
        );
        let is_empty = message_type.name() == "google.protobuf.Empty" && plan.members.is_empty();
        let mut payload: Vec<u8> =
            writer.payload(|writer| match plan.special.is_some() || is_empty {
                true => self.wrapped(input, writer, any, message_type, site),
                false => self.members(input, writer, &message_type, plan, site),
            })?;
        if !mem::replace(&mut self.is_in_order, was_in_order) {
            payload = rewrite::sorted(message_type, &payload, writer.depth(), Entries::ByKey)?;
        }
        writer.bytes(Target::at(any, 0), type_url.as_bytes())?;
        Ok(writer.bytes(Target::at(any, 1), &payload)?)
    }

    /// Writes a well-known type, which lies under the key `value`. Only Go puts an `Empty` there too.
    fn wrapped(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        any: MessageRef<'_>,
        message_type: MessageRef<'_>,
        mut site: Site,
    ) -> Result<()> {
        let (plan, mut is_first, mut has_value) =
            (Plan::of(message_type), site == Site::AroundType, false);
        while self.find_only(
            input,
            writer,
            any,
            "value",
            &mut site,
            mem::take(&mut is_first),
        )? {
            if mem::replace(&mut has_value, true) {
                return Err(not_once("value"));
            }
            let ignores = self.options.skips_unknown() && plan.special.is_none();
            match ignores {
                true => skip_value(input, writer),
                false => input.value(|input| self.message(input, writer, message_type, plan)),
            }
            .map_err(|error| error.within("value"))?;
        }
        match has_value || plan.special.is_none() {
            true => Ok(()),
            false => Err(not_once("value")),
        }
    }

    /// Reads up to the next key that is `wanted`, the only one beside `@type`, and says whether it came.
    fn find_only(
        &self,
        input: &mut impl Input,
        writer: &Writer<'_, '_>,
        any: MessageRef<'_>,
        wanted: &str,
        site: &mut Site,
        mut is_first: bool,
    ) -> Result<bool> {
        while let Some(key) = input.key(mem::take(&mut is_first))? {
            match key {
                "@type" => site.pass_type()?,
                _ if key == wanted => return Ok(true),
                _ if self.options.skips_unknown() => {}
                _ => return Err(unknown_key(any, key)),
            }
            skip_value(input, writer)?;
        }
        Ok(false)
    }
}

/// Reads the value after the key `@type`.
fn type_url(input: &mut impl Input) -> Result<String> {
    let mut type_url = String::new();
    input.value(|input| match input.token()? {
        Token::Str(text) => {
            type_url.push_str(text);
            Ok(())
        }
        other => Err(other.instead_of("a type URL").within("@type")),
    })?;
    Ok(type_url)
}
