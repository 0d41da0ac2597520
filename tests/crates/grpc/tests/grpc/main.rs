//! The codec and the generated clients and servers, with tonic-prost at the other end.

mod build;
mod client;
mod codec;
mod reflection;

/// What tonic-prost-build makes of the schema, with `View` added to every type.
mod theirs {
    wireview::include_protos!("notes/mod.rs");
}
