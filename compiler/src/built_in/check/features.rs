//! Which features, and which of the options that they replace, a field of an edition may set.

use super::Check;
use crate::built_in::model::{Edition, Feature, Field, Type};
use crate::built_in::options::own_features;

const CTYPE: u32 = 1;
const PACKED: u32 = 2;

impl Check<'_> {
    pub(super) fn field_features(&mut self, field: &Field) {
        let (pool, item) = (self.pool, self.item);
        if item.options.number(PACKED).is_some() {
            let fix =
                "lists are packed by default; `features.repeated_field_encoding` changes that";
            self.at_option(&["packed"], "editions have no option `packed`", fix);
        }
        if item.options.number(CTYPE).is_some() && pool.edition(self.id) >= Edition::Of2024 {
            self.at_option(
                &["ctype"],
                "edition 2024 has no option `ctype`",
                "set `features.(pb.cpp).string_type`",
            );
        }
        // The fields of an entry only repeat the features of their map.
        let Some(own) = own_features(item).filter(|_| !pool.items[item.parent].is_map_entry())
        else {
            return;
        };
        let sets = |feature: Feature| own.number(feature.number).is_some();
        let is = |feature: Feature| own.number(feature.number) == Some(feature.value);
        let entry = field.message().filter(|_| pool.is_map(self.id));
        let mut refuse = |name: &str, problem: &str| {
            self.at_option(
                &["features", name],
                &format!("`{name}` {problem}"),
                "remove the feature",
            );
        };

        if sets(Feature::IMPLICIT)
            && (field.oneof.is_some() || field.is_repeated() || field.extendee.is_some())
        {
            refuse(
                "field_presence",
                "is not for members of a oneof, repeated fields or extensions",
            );
        } else if is(Feature::IMPLICIT) && field.ty.is_message() {
            refuse("field_presence", "cannot be `IMPLICIT` for a message");
        }
        if sets(Feature::PACKED) && !field.is_repeated() {
            refuse("repeated_field_encoding", "is only for repeated fields");
        } else if is(Feature::PACKED) && !field.ty.is_packable() {
            refuse(
                "repeated_field_encoding",
                "can be `PACKED` only for numbers, bools and enums",
            );
        }
        let has_string =
            entry.is_some_and(|entry| pool.fields(entry).any(|(_, part)| part.ty == Type::String));
        if sets(Feature::VERIFY_UTF8) && field.ty != Type::String && !has_string {
            refuse("utf8_validation", "is only for strings");
        }
        if sets(Feature::DELIMITED) && (!field.ty.is_message() || entry.is_some()) {
            refuse(
                "message_encoding",
                "is only for message fields, and not for maps",
            );
        }
    }
}
