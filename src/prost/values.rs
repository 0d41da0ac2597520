//! In `build!`, the common messages of prost-types are values, though they do not implement `Encode`.
//!
//! With that trait, `encode_to_vec` would be ambiguous wherever prost's own is in scope too.

use crate::build;
use crate::build::value::as_message;
use crate::well_known::{Any, Duration, FieldMask, Timestamp};

as_message!([] prost_types::Any => Any, |any| build!(Any { type_url: &any.type_url, value: &any.value }));
as_message!([] prost_types::Duration => Duration, |time| build!(Duration { seconds: time.seconds, nanos: time.nanos }));
as_message!([] prost_types::FieldMask => FieldMask, |mask| build!(FieldMask { paths: &mask.paths }));
as_message!([] prost_types::Timestamp => Timestamp, |time| build!(Timestamp { seconds: time.seconds, nanos: time.nanos }));
