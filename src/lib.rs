//! Reads Protocol Buffers straight from the bytes.
//!
//! `#[derive(View)]` turns a struct into a borrowed view: one pass indexes its fields, strings and
//! nested messages are decoded when they are asked for, and nothing is allocated.
//!
//! It gives the same answers as Google's parsers, with a few exceptions that `docs/differences.md` in
//! this package lists. The two that matter most: a view checks only what it reads until you call
//! [`View::validate`], and a `String` must be UTF-8 even in proto2.
//!
//! ```
//! use wireview::{Encode, View};
//!
//! #[derive(View, Encode)]
//! struct User<'a> {
//!     #[wire(1)]
//!     id: i32,
//!     #[wire(2)]
//!     name: &'a str,
//! }
//!
//! let mut buffer = [0; 32];
//! let len = User { id: 7, name: "Ada" }.encode_to_slice(&mut buffer)?;
//!
//! let user = UserView::parse(&buffer[..len])?;
//! assert_eq!(user.id(), 7);
//! assert_eq!(user.name()?, "Ada");
//! # Ok::<(), wireview::Error>(())
//! ```
//!
//! [`derive@View`] lists the field types and every option of `#[wire]`. The crate
//! `wireview-codegen` writes such structs from `.proto` files.
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | read in place | [`trait@View`], [`Repeated`], [`Map`] | |
//! | check once, and then read with no `Result` | [`validated()`] | |
//! | read every field in one pass | [`derive@Visit`], [`Unread`] | |
//! | write | [`build!`], [`trait@Encode`], [`Iter`], [`Delimited`] | |
//! | change a message without decoding it | [`build!`], [`patch()`], [`Edit`] | |
//! | read a list by position, or keep an iterator | [`Indexed`], [`iter`] | |
//! | compare or hash by value | [`ByValue`] | |
//! | read without a schema | [`raw`] | |
//! | split a stream | [`frame`] | `std` for readers and writers, `tokio` for codecs, `tfrecord` (a default) for TensorFlow's records |
//! | own the fields | `Decode`, `UnknownFields`, `well_known` | `alloc` |
//! | read or update by a `FieldMask` | `mask` | `alloc` |
//! | keep a view, or send it to a task | `Shared` | `bytes` |
//! | convert to and from ProtoJSON | `json` | `json` |
//! | convert to and from text format | `text` | `text` |
//! | use serde's formats | `#[wire(serde)]` | `serde` |
//! | load a schema at run time, and query or edit by it | `reflect` | `reflect` |
//! | serve and call gRPC | `grpc` | `tonic-0_14` |
//! | put views on prost's structs | [`derive@View`] | `prost-0_14` |
//!
//! The default feature is `std`, which implies `alloc`. With neither, the crate needs no heap.

#![no_std]
// The few modules that need it say so. ARCHITECTURE.md lists them.
#![deny(unsafe_code)]

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Lets the derives be used inside this crate.
extern crate self as wireview;

mod build;
#[cfg(feature = "alloc")]
mod decode;
#[cfg(feature = "reflect")]
mod descriptor;
mod encode;
pub mod encoding;
mod error;
#[cfg(any(feature = "json", feature = "text"))]
pub mod format;
pub mod frame;
#[cfg(feature = "tonic-0_14")]
pub mod grpc;
mod index;
#[cfg(feature = "json")]
pub mod json;
mod limits;
#[cfg(feature = "alloc")]
pub mod mask;
mod patch;
mod prost;
#[cfg(feature = "alloc")]
mod quoted;
pub mod raw;
mod redact;
#[cfg(feature = "reflect")]
pub mod reflect;
mod schema;
mod source;
#[cfg(feature = "_registry")]
mod spelling;
mod split;
mod table;
#[cfg(feature = "text")]
pub mod text;
mod view;
mod visit;
#[cfg(feature = "alloc")]
pub mod well_known;
mod wire;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

/// The iterators of views, and what [`Iter::once`] holds.
pub mod iter {
    pub use crate::encode::iter::Once;
    pub use crate::table::Unknowns;
    pub use crate::view::{IndexedIter, MapIter, RepeatedIter};
}

pub use build::{Built, EncodeAs};
#[cfg(feature = "bytes")]
pub use bytes;
#[cfg(feature = "alloc")]
pub use decode::{Decode, UnknownFields};
pub use encode::{Abort, Delimited, Encode, Iter};
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
pub use patch::{Changes, Edit, Patch, patch};
pub use redact::RedactedDebug;
pub use schema::{Enum, EnumError, Open};
pub use table::FieldPath;
#[cfg(feature = "bytes")]
pub use view::Shared;
#[cfg(feature = "alloc")]
pub use view::type_url;
pub use view::{
    ByValue, Element, FieldOf, Indexed, Map, Message, OneofViewOf, Repeated, Validated, ValueOf,
    View, ViewOf, error_path, full_name, generic, reparse, validate_with_extensions, validated,
};
pub use visit::{Unread, Visit, VisitedOf};
#[cfg(feature = "alloc")]
/// [`derive@View`] lists the field types and the options.
///
pub use wireview_macros::Decode;
/// [`trait@RedactedDebug`] has an example.
///
pub use wireview_macros::RedactedDebug;
#[doc = include_str!("../docs/fields.md")]
pub use wireview_macros::View;
/// [`Unread`] has an example. The type must derive [`derive@View`] too.
///
pub use wireview_macros::Visit;
/// This reads the output of `protoc-gen-wireview` with the option `file_per_package`, as buf leaves
/// it. The path starts at the crate's `Cargo.toml`. The folder is searched at any depth while the
/// crate compiles, and it is an error if it holds no such file.
///
/// Cargo compiles again when one of those files changes, but does not notice a new one: touch the
/// file that has this macro then.
///
/// ```
/// use wireview::View;
///
/// // This folder holds `shop.v1.rs`. Yours may be `src/gen`.
/// wireview::include_packages!("examples/generated");
///
/// # fn main() -> wireview::Result<()> {
/// assert_eq!(shop::v1::OrderView::parse(b"\x08\x07")?.id(), 7);
/// # Ok(())
/// # }
/// ```
///
pub use wireview_macros::include_packages;
/// [`derive@View`] lists the field types and the options.
///
pub use wireview_macros::{Encode, Enum};
#[doc(no_inline)]
pub use zerocopy::little_endian;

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
