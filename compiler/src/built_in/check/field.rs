//! Rules for fields and extensions.

use wireview::reflect::__internal::descriptor::json_name;

use super::Check;
use crate::built_in::model::{Edition, Feature, Field, Id, Label, Reference, Text, Type};
use crate::built_in::parse::entry_name;
use crate::built_in::standard;
use crate::built_in::suggest::value_of_enum;

const PACKED: u32 = 2;
const LAZY: u32 = 5;
const JSTYPE: u32 = 6;
const UNVERIFIED_LAZY: u32 = 15;

/// What proto3 may extend is named by one of these and `Options`.
const OPTION_HOLDERS: [&str; 9] = [
    "File",
    "Message",
    "Field",
    "Oneof",
    "Enum",
    "EnumValue",
    "Service",
    "Method",
    "ExtensionRange",
];

impl Check<'_> {
    pub(super) fn field(&mut self, field: &Field) {
        let (pool, edition) = (self.pool, self.pool.edition(self.id));
        if field.ty == Type::Unresolved {
            return;
        }
        self.support();
        self.field_options(field);
        if edition.has_features() {
            self.field_features(field);
        }
        if let Some(default) = &field.default {
            self.default(field, default);
        }
        if let Some(name) = field
            .json_name
            .as_ref()
            .filter(|name| name.bytes.contains(&0))
        {
            self.report.add(
                name.at,
                "a JSON name cannot hold a null character",
                "remove it",
            );
        }
        if let Some(entry) = field.message().filter(|_| pool.is_map(self.id)) {
            self.map(field, entry);
        }
        let closed = field
            .enumeration()
            .filter(|&id| pool.items[id].features.has(Feature::CLOSED));
        if closed.is_some() && (edition == Edition::Proto3 || pool.has_implicit_presence(self.id)) {
            let (user, fix) = match edition {
                Edition::Proto3 => (
                    "proto3",
                    "declare the enum in proto3, or move this file to an edition",
                ),
                _ => (
                    "a field with implicit presence",
                    "open the enum, or set `features.field_presence = EXPLICIT`",
                ),
            };
            let message = format!(
                "`{}` is a closed enum, which {user} cannot use",
                field.type_name.name
            );
            self.report.add(field.type_name.at, &message, fix);
        }
        match &field.extendee {
            Some(extendee) => self.extension(field, extendee),
            None if pool.items[self.item.parent].is_message_set() => {
                self.report.add(
                    self.item.at,
                    "a MessageSet has no fields",
                    "declare this as an extension",
                );
            }
            None => {}
        }
    }

    fn default(&mut self, field: &Field, default: &Text) {
        let message = if self.pool.edition(self.id) == Edition::Proto3 {
            "proto3 has no defaults but zero"
        } else if field.is_repeated() {
            "a repeated field cannot have a default"
        } else if field.ty.is_message() {
            "a message field cannot have a default"
        } else if self.pool.has_implicit_presence(self.id) {
            "a field with implicit presence cannot have a default"
        } else {
            let name = String::from_utf8_lossy(&default.bytes);
            if let Some(enumeration) = field
                .enumeration()
                .filter(|&id| self.pool.enum_number(id, &name).is_none())
            {
                let message = format!(
                    "`{}` has no value `{name}`",
                    self.pool.full_name(enumeration)
                );
                self.report.add(
                    default.at,
                    &message,
                    &value_of_enum(self.pool, enumeration, &name),
                );
            }
            return;
        };
        self.report.add(default.at, message, "remove the default");
    }

    fn field_options(&mut self, field: &Field) {
        let options = &self.item.options;
        let is_message = field.ty == Type::Message && !self.pool.is_delimited(self.id);
        let is_wide = field
            .ty
            .bounds()
            .is_some_and(|(_, most)| most > u32::MAX.into());
        let rules = [
            (
                PACKED,
                "packed",
                field.is_repeated() && field.ty.is_packable(),
                "repeated numbers, bools and enums",
            ),
            (LAZY, "lazy", is_message, "message fields"),
            (
                UNVERIFIED_LAZY,
                "unverified_lazy",
                is_message && field.extendee.is_none(),
                "message fields that are not extensions",
            ),
            (JSTYPE, "jstype", is_wide, "64-bit integers"),
        ];
        for (number, name, fits, purpose) in rules {
            if options.flag(number) && !fits {
                self.at_option(
                    &[name],
                    &format!("`{name}` is only for {purpose}"),
                    "remove the option",
                );
            }
        }
    }

    fn map(&mut self, field: &Field, entry: Id) {
        let (pool, holder) = (self.pool, &self.pool.items[entry]);
        if !field.is_repeated()
            || holder.name != entry_name(&self.item.name)
            || pool.owner(self.id) != Some(holder.parent)
        {
            let message = format!("`{}` is the entry of another field's map", holder.name);
            self.report
                .add(field.type_name.at, &message, "write `map<Key, Value>`");
        }
        for (_, part) in pool.fields(entry) {
            let is_key = part.ty.bounds().is_some()
                || matches!(part.ty, Type::Bool | Type::String | Type::Unresolved);
            let first = part
                .enumeration()
                .and_then(|id| pool.enum_values(id).next());
            if part.number == 1 && !is_key {
                let message = format!("`{}` cannot be the key of a map", part.type_name.name);
                self.report.add(
                    part.type_name.at,
                    &message,
                    "use an integer, `bool` or `string`",
                );
            } else if first.is_some_and(|(_, number)| number != 0) {
                let message = "an enum in a map must have 0 as its first value";
                self.report.add(
                    part.type_name.at,
                    message,
                    "start the enum with such a value",
                );
            }
        }
    }

    fn extension(&mut self, field: &Field, extendee: &Reference) {
        let Some(target) = extendee.target else {
            return;
        };
        let pool = self.pool;
        if let Some(name) = field
            .json_name
            .as_ref()
            .filter(|name| name.bytes != json_name(&self.item.name).as_bytes())
        {
            self.report.add(
                name.at,
                "an extension cannot have a `json_name`",
                "remove it",
            );
        }
        let is_plain_message = field.ty == Type::Message
            && field.label == Label::Optional
            && !pool.is_delimited(self.id);
        if pool.items[target].is_message_set() && !is_plain_message {
            let message = "an extension of a MessageSet must be an optional message";
            self.report
                .add(field.type_name.at, message, "wrap it in a message");
        }
        if self.is_lite(self.id) && !self.is_lite(target) {
            let message = "a file for the lite runtime cannot extend a message that is not";
            self.report
                .add(extendee.at, message, "remove `optimize_for = LITE_RUNTIME`");
        }
        let name = pool.full_name(target);
        let holder = name
            .strip_prefix("google.protobuf.")
            .or(name.strip_prefix("proto2."));
        let holder = holder.and_then(|name| name.strip_suffix("Options"));
        let is_option = holder.is_some_and(|holder| OPTION_HOLDERS.contains(&holder));
        if pool.edition(self.id) == Edition::Proto3 && !is_option {
            self.report.add(
                extendee.at,
                "proto3 extends only options",
                "move this to a file of proto2 or of an edition",
            );
        }
        if !is_option && pool.files[pool.items[target].file].name != standard::DESCRIPTOR {
            self.agrees_with_declaration(field);
        }
    }
}
