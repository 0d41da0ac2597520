//! Reads Protocol Buffers straight from the bytes.
