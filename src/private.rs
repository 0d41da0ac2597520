//! What generated code calls. None of it is public API.

pub use core::convert::identity;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, i32, u32, u64, usize};
pub use core::result::Result::Ok;

pub use wireview_macros::build;

pub use crate::build::base::{NoBase, Over};
pub use crate::build::check::subject;
pub use crate::build::entries::Entry;
pub use crate::build::oneof::{Member, Variant, show_member};
pub use crate::build::required::Needs;
pub use crate::build::spec::{Choice, ItemSpec, Numbered, OneofSpec, ProstEnumSpec, UnknownSpec};
pub use crate::build::value::{Empty, Nothing};
#[cfg(feature = "alloc")]
pub use crate::decode::{
    Decoder,
    field::{DecodeField, DecodeOneof, never_merged, required_type, step_member, step_required},
    from_view,
    pass::{end_round, take_items},
    unknown::Keeper,
    value::DecodeValue,
};
pub use crate::encode::field::{EncodeField, Style};
pub use crate::encode::item::InItem;
pub use crate::encode::oneof::{EncodeOneof, NONE, OneofField, next_member};
pub use crate::encode::value::EncodeValue;
pub use crate::encode::{Sink, Step, Visitor, goes_on, step};
pub use crate::index::{Pass, Slot, Slots};
pub use crate::patch::check::{assert_patches, assert_patches_oneof};
pub use crate::prost::wrappers::{MessageOrWrapped, NoMessage, Probe};
pub use crate::redact::{
    DebugProbe, Payload, Redacted, WithoutDebug, assert_redacts, redacted_unknown,
};
pub use crate::schema::build::{all_redacted, arrange, enum_number};
pub use crate::schema::declared::Declare;

pub use crate::schema::disjoint::{claim_numbers, count_numbers, enter_numbers};
pub use crate::schema::{FieldType, HoldsOneof, Number, Type, enum_by_name, enum_by_number};
pub use crate::source::Source;
pub use crate::view::codec::{FieldRef, Numeric, Readable};
pub use crate::view::field::{At, OrDefault, Required, ViewField};
pub use crate::view::oneof::{
    Oneof, debug_member, get_member, get_valid_member, member_is_well_formed, member_type,
    oneof_slots, scan_member,
};
pub use crate::view::validated::{HasAccessors, trust};
pub use crate::view::{debug, foreign, valid_with_absent_value, with_absent_value};
pub use crate::visit::{VisitField, VisitOneof, Visiting};
pub use crate::wire::{Cursor, Raw, Span};

/// The table of a derived message.
pub type Table = crate::schema::Table<'static>;
/// One of its fields.
pub type Field = crate::schema::Field<'static>;
/// The table of a derived enum.
pub type EnumTable = crate::schema::EnumTable<'static>;

/// Runs some of a wide message's steps. In a debug build, their temporaries are gone afterwards.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_own_frame<R>(steps: impl FnOnce() -> R) -> R {
    steps()
}

/// Keeps its items only if this crate has the feature `alloc`, which a derive cannot see.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($with)* };
}

/// Keeps its items only if this crate has the feature `alloc`, which a derive cannot see.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($without)* };
}

#[cfg(feature = "serde")]
pub use serde;

/// Keeps its first items only if this crate has the feature `serde`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($with)* };
}

/// Keeps its first items only if this crate has the feature `serde`.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($without)* };
}

#[cfg(all(fuzzing, feature = "std"))]
pub use crate::wire::steps::take_steps;
