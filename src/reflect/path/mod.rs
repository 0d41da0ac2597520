//! Paths to fields, which queries and edits share: `items[2].labels["team"]`.

mod follow;
mod key;
mod parse;
mod scanner;

use super::{Field, Kind, MessageType};
use crate::schema::{self, Label};

pub(super) use follow::Children;
pub(super) use key::MapKey;
pub(super) use parse::{MAX_STEPS, enter_list, enter_struct, parse};
pub(super) use scanner::{Literal, Scanner};

/// A field, and which of its values are meant.
#[derive(Clone, Debug)]
pub(super) struct Step<'s> {
    pub(super) field: Field<'s>,
    /// The field as its table has it.
    pub(super) entry: &'s schema::Field<'s>,
    pub(super) pick: Pick,
    /// Whether the text leaves it out, as the step from a `google.protobuf.Value` to its `Struct`.
    pub(super) enters_struct: bool,
    /// Where the step starts in the text.
    pub(super) position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pick {
    /// The field as it is named, with no brackets. A path goes on through each element of a list.
    Whole,
    /// Each element of a list or value of a map, written `[*]`.
    Every,
    Nth(usize),
    Key(MapKey),
}

impl Pick {
    /// Whether the `nth` element of a list is meant.
    #[inline]
    pub(super) fn takes(&self, nth: usize) -> bool {
        !matches!(*self, Self::Nth(wanted) if wanted != nth)
    }
}

impl<'s> Step<'s> {
    /// The field that describes the values that the step leads to. Of a map it is the entry's `value`.
    pub(super) fn value_field(&self) -> Field<'s> {
        match self.entry.label {
            Label::Map => self.field.entry_field(1),
            _ => self.field,
        }
    }

    /// The type of those values, if they are messages.
    pub(super) fn message_type(&self) -> Option<MessageType<'s>> {
        let field = self.value_field();
        field.entry().ty.is_message().then(|| field.message_type())
    }

    /// Whether it goes through all the elements of a list, or all the values of a map.
    pub(super) fn leads_to_many(&self) -> bool {
        self.entry.label.is_list() && matches!(self.pick, Pick::Whole | Pick::Every)
    }

    /// Whether it picks an element of a list by its [key](key_field).
    pub(super) fn picks_by_key_in_list(&self) -> bool {
        self.entry.label == Label::Repeated && matches!(self.pick, Pick::Key(_))
    }

    /// Whether it names a map, and none of its values.
    pub(super) fn is_whole_map(&self) -> bool {
        self.entry.label == Label::Map && self.pick == Pick::Whole
    }
}

/// The field by which the elements of a list can be picked as the values of a map are, as OTLP's attributes
/// and Prometheus's labels need.
fn key_field(list: Field<'_>) -> Option<Field<'_>> {
    let ty = (list.entry().ty.is_message()).then(|| list.message_type())?;
    let field = ty.field("key").or_else(|| ty.field("name"))?;
    (field.kind() == Kind::String && !field.entry().label.is_list()).then_some(field)
}
