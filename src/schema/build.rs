//! Building tables at compile time.

use super::declared::Declared;
use super::shortcut::Shortcuts;
use super::{Field, FieldType, Label, Layout, Link, Table, Type};
use crate::error::ErrorNames;
use crate::index::{SlotId, slot_count};

impl FieldType {
    pub(crate) const fn new(ty: Type, link: Link) -> Self {
        Self {
            ty,
            label: Label::Implicit,
            link,
            value_type: ty,
            default: None,
        }
    }

    /// The same type, as that of a map with such values.
    pub(crate) const fn with_values(self, value_type: Type) -> Self {
        Self {
            value_type,
            ..self.labelled(Label::Map)
        }
    }

    /// The same type, for a field with a default.
    pub const fn with_default(self, default: fn() -> Declared) -> Self {
        Self {
            default: Some(default),
            ..self
        }
    }

    /// The same type. Stops the build unless its values are messages, as a `#[prost]` attribute says.
    pub const fn of_messages(self) -> Self {
        assert!(
            self.value_type.is_message(),
            "this `message` field is a wrapper behind an alias, which a derive cannot see through: \
             write the wrapped type itself, such as `i32`"
        );
        self
    }

    pub(crate) const fn labelled(self, label: Label) -> Self {
        Self { label, ..self }
    }
}

impl<'s> Field<'s> {
    /// The `nth` field of `message` outside any oneof, or a member that [`arrange`] has yet to place.
    pub const fn new(
        message: &'s str,
        field_type: FieldType,
        number: u32,
        nth: u32,
        name: &'s str,
        json_name: &'s str,
    ) -> Self {
        let FieldType {
            ty, label, link, ..
        } = field_type;
        let packed = matches!(label, Label::Repeated) && ty.is_number();
        let names = ErrorNames {
            message,
            field: name,
        };
        Self {
            names,
            json_name,
            link,
            #[cfg(feature = "reflect")]
            default: field_type.default,
            number,
            slot: SlotId::field(nth),
            ty,
            label,
            packed,
            debug_redact: false,
        }
    }

    /// The same field, with a value that `Debug` hides.
    pub const fn debug_redact(self) -> Self {
        Self {
            debug_redact: true,
            ..self
        }
    }

    /// The same field, written with a tag for each element.
    pub const fn unpacked(self) -> Self {
        assert!(
            self.packed,
            "`unpacked` is for a list of numbers or enums: remove it"
        );
        Self {
            packed: false,
            ..self
        }
    }
}

/// Joins a message's own fields, which come in number order, with the members of its oneofs.
pub const fn arrange<const N: usize>(
    message: &'static str,
    own: &[Field<'static>],
    oneofs: &[&[Field<'static>]],
) -> [Field<'static>; N] {
    let mut all = [Field::new("", FieldType::new(Type::Bool, Link::None), 0, 0, "", ""); N];
    let mut len = 0;
    while len < own.len() {
        all[len] = own[len];
        len += 1;
    }
    let mut oneof = 0;
    while oneof < oneofs.len() {
        let (mut members, slot) = (oneofs[oneof], SlotId::Oneof(oneof as u32));
        while let [member, rest @ ..] = members {
            let names = ErrorNames {
                message,
                field: member.names.field,
            };
            all[len] = Field {
                names,
                slot,
                label: Label::Optional,
                ..*member
            };
            len += 1;
            members = rest;
        }
        oneof += 1;
    }
    sorted(all)
}

/// The same fields, with values that `Debug` hides.
pub const fn all_redacted<const N: usize>(mut fields: [Field<'static>; N]) -> [Field<'static>; N] {
    let mut at = 0;
    while at < N {
        fields[at] = fields[at].debug_redact();
        at += 1;
    }
    fields
}

/// Sorts by number, by merging neighbouring runs that are in order until one is left.
const fn sorted<const N: usize>(mut fields: [Field; N]) -> [Field; N] {
    const fn end_of_run(fields: &[Field], start: usize) -> usize {
        let (len, mut end) = (fields.len(), start + 1);
        while end < len && fields[end - 1].number <= fields[end].number {
            end += 1;
        }
        if end < len { end } else { len }
    }

    while end_of_run(&fields, 0) < N {
        let (runs, mut at) = (fields, 0);
        while at < N {
            let middle = end_of_run(&runs, at);
            let (mut left, mut right, end) = (at, middle, end_of_run(&runs, middle));
            while at < end {
                if right == end || (left < middle && runs[left].number <= runs[right].number) {
                    fields[at] = runs[left];
                    left += 1;
                } else {
                    fields[at] = runs[right];
                    right += 1;
                }
                at += 1;
            }
        }
    }
    fields
}

impl Type {
    /// The type of a map's entries. Stops the build unless `self` can be its key.
    pub(crate) const fn entry_with_key(self) -> Self {
        let is_float = matches!(self, Self::Float | Self::Double);
        let is_named = matches!(self, Self::OpenEnum | Self::ClosedEnum) || self.is_message();
        assert!(
            !is_float && !is_named,
            "a map's key must be an integer, a `bool` or a string"
        );
        Self::Message
    }
}

impl<'s> Table<'s> {
    /// The table of a message whose fields are in number order.
    pub const fn new(name: &'s str, fields: &'s [Field<'s>], slots: usize) -> Self {
        let (mut required, mut outside_oneofs, mut oneofs, mut i) = (0, 0, 0, 0);
        let mut required_positions = 0;
        while i < fields.len() {
            let is_required = matches!(fields[i].label, Label::Required);
            required_positions |= (is_required as u64) << if i < 63 { i } else { 63 };
            required += is_required as u32;
            match fields[i].slot {
                SlotId::Field { .. } => outside_oneofs += 1,
                SlotId::Oneof(nth) if nth >= oneofs => oneofs = nth + 1,
                SlotId::Oneof(_) => {}
            }
            i += 1;
        }
        assert!(
            slots >= slot_count(outside_oneofs, oneofs as usize),
            "the index is too small for its fields"
        );
        let names = ErrorNames {
            message: name,
            field: "",
        };
        Self {
            names,
            fields,
            oneofs: &[],
            reserved: &[],
            extends: "",
            extended_by: &[],
            stored_in: None,
            shortcuts: Shortcuts::new(fields),
            required_positions,
            #[cfg(feature = "json")]
            memo: None,
            slots: slots as u32,
            required,
            layout: Layout::Plain,
            named: true,
            enum_starts_at_zero: None,
        }
    }

    /// Whether it has at most eight fields, and no messages or lists among them.
    pub(crate) const fn is_small_leaf(&self) -> bool {
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            if field.ty.is_message() || field.label.is_list() {
                return false;
            }
            fields = rest;
        }
        self.fields.len() <= 8
    }

    /// The same table, knowing the static that it is for.
    pub const fn stored_in(self, place: &'static Table<'static>) -> Self {
        Self {
            stored_in: Some(place),
            ..self
        }
    }

    /// The same table, as extensions of the message of this full name.
    pub const fn extending(self, extends: &'static str) -> Self {
        Self { extends, ..self }
    }

    /// The same table, with the structs whose fields extend its message.
    pub const fn extended_by(
        self,
        extended_by: &'static [fn() -> &'static Table<'static>],
    ) -> Self {
        Self {
            extended_by,
            ..self
        }
    }

    /// The same table, with the names of its oneofs.
    pub const fn with_oneofs(self, oneofs: &'s [&'s str]) -> Self {
        Self { oneofs, ..self }
    }

    /// The same table, with the names that its message reserves.
    pub const fn reserving(self, reserved: &'s [&'s str]) -> Self {
        Self { reserved, ..self }
    }

    /// The same table, as extensions of a MessageSet.
    pub const fn message_set(self) -> Self {
        Self {
            layout: Layout::MessageSet,
            ..self
        }
    }

    /// The same table, marked as having only Rust's names.
    pub const fn unnamed(self) -> Self {
        Self {
            named: false,
            ..self
        }
    }

    /// The same table, with a test for which of prost's enum fields read as zero when absent.
    pub const fn with_enums_at_zero(self, test: fn(u32) -> bool) -> Self {
        Self {
            enum_starts_at_zero: Some(test),
            ..self
        }
    }

    /// The fields of a map entry.
    pub(crate) const fn entry_fields(key: FieldType, value: FieldType) -> [Field<'s>; 2] {
        [
            Field::new("", key, 1, 0, "key", "key"),
            Field::new("", value, 2, 1, "value", "value"),
        ]
    }

    /// The table of a map entry. It has no name, so its errors name the map.
    pub(crate) const fn entry(fields: &'s [Field<'s>; 2]) -> Self {
        Self {
            layout: Layout::MapEntry,
            ..Self::new("", fields, slot_count(2, 0))
        }
    }
}

/// Stops the build if an enum's discriminant is no protobuf number.
pub const fn enum_number(discriminant: i128) -> i32 {
    let number = discriminant as i32;
    assert!(
        number as i128 == discriminant,
        "an enum's number must fit `i32`: choose a smaller one"
    );
    number
}
