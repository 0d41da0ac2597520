//! Messages that hold any JSON.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Decode, Encode, Enum, View, Visit};

/// A JSON object.
///
/// ```
/// use wireview::well_known::{Struct, StructView, value::{Kind, KindView}};
/// use wireview::{Encode, View};
///
/// let object = Struct { fields: [("on".into(), Kind::BoolValue(true).into())].into() };
/// let bytes = object.encode_to_vec()?;
/// let on = StructView::parse(&bytes)?.fields().get("on")?.unwrap();
/// assert!(matches!(on.kind()?, Some(KindView::BoolValue(true))));
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(View, Visit, Encode, Decode, Clone, Debug, Default, PartialEq)]
#[wire(name = "google.protobuf.Struct")]
pub struct Struct {
    /// The members, by key.
    #[wire(1)]
    pub fields: BTreeMap<String, Value>,
}

/// Any JSON value.
///
/// It is made `From` a bool, a string, a number that a double holds exactly, a `Struct` or a `ListValue`, and from
/// an `Option`, a list or a map of those.
///
/// ```
/// use wireview::Decode;
/// use wireview::well_known::{Value, value::Kind};
///
/// assert_eq!(Value::decode(b"\x1a\x02hi")?.kind, Some(Kind::StringValue("hi".into())));
/// assert_eq!(Value::decode(b"\x1a\x02hi")?, Value::from("hi"));
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(View, Visit, Encode, Decode, Clone, Debug, Default, PartialEq)]
#[wire(name = "google.protobuf.Value")]
pub struct Value {
    /// What it holds. `None` prints as `null`.
    #[wire(oneof)]
    pub kind: Option<value::Kind>,
}

/// The oneof of [`Value`].
pub mod value {
    use alloc::string::String;

    use super::{ListValue, NullValue, Struct};
    use crate::{Decode, Encode, Open, View, Visit};

    /// The six kinds of JSON value.
    ///
    /// ```
    /// use wireview::well_known::{Value, value::Kind};
    ///
    /// assert_eq!(Value::from(Kind::NumberValue(1.5)).kind, Some(Kind::NumberValue(1.5)));
    /// ```
    #[derive(View, Visit, Encode, Decode, Clone, Debug, PartialEq)]
    pub enum Kind {
        /// `null`.
        #[wire(1)]
        NullValue(Open<NullValue>),
        /// A number. Only a finite one has a JSON form.
        #[wire(2)]
        NumberValue(f64),
        /// A string.
        #[wire(3)]
        StringValue(String),
        /// `true` or `false`.
        #[wire(4)]
        BoolValue(bool),
        /// An object.
        #[wire(5)]
        StructValue(Struct),
        /// An array.
        #[wire(6)]
        ListValue(ListValue),
    }
}

/// A JSON array.
///
/// ```
/// use wireview::View;
/// use wireview::well_known::ListValueView;
///
/// assert_eq!(ListValueView::parse(b"\x0a\x02\x20\x01\x0a\x02\x08\x00")?.values().len(), 2);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(View, Visit, Encode, Decode, Clone, Debug, Default, PartialEq)]
#[wire(name = "google.protobuf.ListValue")]
pub struct ListValue {
    /// The elements.
    #[wire(1)]
    pub values: Vec<Value>,
}

/// JSON's `null`.
///
/// ```
/// use wireview::Enum;
///
/// assert_eq!(wireview::well_known::NullValue::NullValue.name(), "NULL_VALUE");
/// ```
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[wire(name = "google.protobuf.NullValue")]
pub enum NullValue {
    /// The only value.
    #[default]
    #[wire(name = "NULL_VALUE")]
    NullValue = 0,
}
