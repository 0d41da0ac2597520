//! The test schemas, generated in each style that `build.rs` lists.

#![deny(unused_qualifications)]

/// With the default options.
pub mod owned {
    wireview::include_protos!("owned.rs");
}

/// As views only.
pub mod borrowed {
    wireview::include_protos!("borrowed.rs");
}

/// With `Bytes`, strings as bytes, `BTreeMap`, boxes, pruned imports, no unknown fields and
/// their own well-known types.
pub mod tuned {
    wireview::include_protos!("tuned.rs");
}

/// `cross_package`, with some of its types taken from [`owned`].
pub mod extern_paths {
    wireview::include_protos!("extern_paths.rs");
}

/// `hashed`, with `Eq` and `Hash` derived on every type.
pub mod hashed {
    wireview::include_protos!("hashed.rs");
}
