//! Schemas loaded at run time.
