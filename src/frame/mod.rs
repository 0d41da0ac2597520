//! Splitting streams into messages.
