//! The derive macros of `wireview`.
