//! Reads, queries and edits messages by a schema that is loaded at run time.
//!
//! A [`Schema`] comes from an encoded `FileDescriptorSet`, as `protoc --include_imports -o` and
//! `wireview_codegen::descriptor_set` write it. Its messages are read by the same code, and under
//! the same rules, as derived ones.
//!
//! The examples of this module load the following schema.
//!
//! ```proto
//! syntax = "proto3";
//! enum Role { GUEST = 0; ADMIN = 1; }
//! message User {
//!   int32 id = 1;
//!   repeated string tags = 2;
//!   Role role = 3;
//!   map<string, int32> scores = 4;
//! }
//! service Users { rpc Find(User) returns (stream User); }
//! ```
//!
//! ```
#![doc = include_str!("example.md")]
//! let schema = Schema::load(descriptor_set)?;
//! let user_type = schema.message("User").unwrap();
//!
//! let user = user_type.parse(b"\x08\x07\x12\x02ok\x12\x01\xff")?;
//! assert!(matches!(user.get("id")?, Some(Value::I32(7))));
//! assert_eq!(
//!     user.validate().unwrap_err().to_string(),
//!     "invalid UTF-8 in tags[1] at byte 8",
//! );
//! # Ok::<(), wireview::reflect::Error>(())
//! ```

#[doc(hidden)]
#[path = "internal.rs"]
pub mod __internal;
mod collection;
mod compatibility;
mod derived;
mod diff;
mod edit;
mod enum_type;
mod error;
mod field;
mod file;
mod fit;
mod holder;
#[cfg(feature = "json")]
mod json;
mod load;
mod mask;
mod message;
mod numbers;
mod options;
mod path;
mod query;
mod schema;
mod service;
#[cfg(feature = "text")]
mod text;
mod unread;
mod value;
mod visit;
mod visitor;
mod write;

pub use collection::{List, ListIter, Map, MapIter};
pub use compatibility::{Incompatibility, Mismatch, incompatibilities};
pub use diff::{DiffValue, Difference};
pub use edit::Editor;
pub use enum_type::EnumType;
pub use error::Error;
pub use field::{Field, Kind, Label};
pub use file::File;
pub use mask::Mask;
pub use message::Message;
pub use numbers::Numbers;
pub use query::{NamedValues, Query, Record, Records, Selected};
pub use schema::{MessageType, Schema};
pub use service::{Method, Service};
pub use unread::Unread;
pub use value::Value;
pub use visitor::Visitor;
pub use write::Writer;
