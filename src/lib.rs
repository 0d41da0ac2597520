//! Reads Protocol Buffers straight from the bytes.

#![no_std]

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Lets the derives be used inside this crate.
extern crate self as wireview;

#[cfg(feature = "alloc")]
mod decode;
#[cfg(feature = "reflect")]
#[doc(hidden)]
pub mod descriptor;
mod dynamic;
mod encode;
pub mod encoding;
mod error;
pub mod frame;
#[cfg(feature = "tonic-0_14")]
pub mod grpc;
#[cfg(feature = "json")]
pub mod json;
mod limits;
mod patch;
#[cfg(feature = "prost-0_14")]
mod prost;
pub mod raw;
#[cfg(feature = "reflect")]
pub mod reflect;
mod schema;
mod view;
#[cfg(feature = "alloc")]
pub mod well_known;
mod wire;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

/// The iterators of views.
pub mod iter {
    pub use crate::dynamic::Unknowns;
    pub use crate::view::map::MapIter;
    pub use crate::view::repeated::RepeatedIter;
}

#[cfg(feature = "bytes")]
pub use bytes;
#[cfg(feature = "alloc")]
pub use decode::{Decode, UnknownFields};
pub use dynamic::FieldPath;
pub use encode::{Delimited, Encode, Iter};
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
pub use patch::{Edit, Patch, patch};
pub use schema::{Enum, Open};
#[cfg(feature = "bytes")]
pub use view::Shared;
pub use view::{
    FieldOf, Indexed, Map, Message, OneofViewOf, Repeated, ValueOf, View, ViewOf, error_path,
    reparse,
};
#[cfg(feature = "alloc")]
pub use wireview_macros::Decode;
pub use wireview_macros::{Encode, Enum, View};

/// Includes the code that `wireview-codegen` wrote in `build.rs`.
///
/// With no argument it includes the generator's default output; otherwise the file of that name.
#[macro_export]
macro_rules! include_protos {
    () => {
        $crate::include_protos!("wireview_protos.rs");
    };
    ($file:literal) => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/", $file));
    };
}
