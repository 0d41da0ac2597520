//! In `build!`, a wrapper message may be given as what it wraps, and `Empty` as `()`.
//!
//! That is also how prost declares them.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::{
    BoolValue, BytesValue, DoubleValue, Empty, FloatValue, Int32Value, Int64Value, StringValue,
    UInt32Value, UInt64Value,
};
use crate::build;
use crate::build::value::as_message;

as_message!([] () => Empty, |_unit| build!(Empty {}));

macro_rules! wrapped {
    ($($wrapper:ident: $($rust:ty),+;)*) => {$($(
        as_message!([] $rust => $wrapper, |value| build!($wrapper { value }));
    )+)*};
}

wrapped! {
    BoolValue: bool;
    DoubleValue: f64;
    FloatValue: f32;
    Int32Value: i32;
    Int64Value: i64;
    UInt32Value: u32;
    UInt64Value: u64;
    StringValue: &str, String, Box<str>, Rc<str>, Cow<'_, str>;
    BytesValue: &[u8], Vec<u8>, Box<[u8]>, Rc<[u8]>, Cow<'_, [u8]>;
}

#[cfg(target_has_atomic = "ptr")]
wrapped! {
    StringValue: alloc::sync::Arc<str>;
    BytesValue: alloc::sync::Arc<[u8]>;
}

#[cfg(feature = "bytes")]
wrapped! {
    BytesValue: bytes::Bytes;
}

as_message!([const N: usize] [u8; N] => BytesValue, |value| build!(BytesValue { value }));
