//! The one error type.

use std::{fmt, io, path::Path};

/// Why no code was generated.
///
/// A mistake in a schema shows its file, line and column, and the line itself. `Debug` prints the
/// same text as `Display`, because that is what a build script's `main` shows.
///
/// ```
/// let error = wireview_codegen::descriptor_set(&["absent.proto"], &["."]).unwrap_err();
/// assert!(error.to_string().contains("absent.proto"));
/// ```
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {action} {}: {error}", path.display()))
    }

    /// A mistake in `source`, the text of the file at `path`. Lines and columns count from 1.
    pub(crate) fn at(path: &Path, source: &str, line: usize, column: usize, message: &str) -> Self {
        let text = source.lines().nth(line.saturating_sub(1)).unwrap_or("");
        // One space for each control character keeps the caret in place, and terminals safe.
        let text = text.replace(char::is_control, " ");
        let gutter = " ".repeat(line.to_string().len());
        let lead = " ".repeat(column.saturating_sub(1).min(text.len()));
        Self(format!(
            "{}:{line}:{column}: {message}\n {line} | {text}\n {gutter} | {lead}^",
            path.display()
        ))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
