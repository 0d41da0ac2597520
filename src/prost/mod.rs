//! Views of prost's well-known types.
