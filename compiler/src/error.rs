//! The one error type.

use std::{fmt, io, path::Path};

use wireview::reflect::__internal::is_bidi_control;

/// How many characters of a line an error shows.
const MAX_WIDTH: usize = 240;

/// Why no descriptor set or no code was made.
///
/// Each mistake in a schema shows its file, line and column, the line itself and a likely fix.
/// `Debug` prints the same text as `Display`, because that is what a build script's `main` shows.
///
/// ```
/// let error = wireview_compiler::compile(&["absent.proto"], &["."]).unwrap_err();
/// assert!(error.to_string().contains("absent.proto"));
/// ```
pub struct Error {
    text: String,
    pub(crate) is_not_found: bool,
}

impl Error {
    /// Whether a file or an import is in none of the include folders.
    pub fn is_not_found(&self) -> bool {
        self.is_not_found
    }

    fn of(text: String) -> Self {
        Self {
            text,
            is_not_found: false,
        }
    }

    /// An error of one line. Control characters, as a path or an option may hold, are escaped.
    pub fn new(message: impl fmt::Display) -> Self {
        let mut line = String::new();
        for c in message.to_string().chars() {
            match c.is_control() || is_bidi_control(c) {
                true => line.extend(c.escape_default()),
                false => line.push(c),
            }
        }
        Self::of(line)
    }

    /// Puts each of `errors` below the one before.
    pub(crate) fn joined(errors: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Vec::from_iter(errors.into_iter().map(|error| error.text)).join("\n"))
    }

    /// An error like "cannot read a.proto: ...", where `action` is "read".
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(format_args!("cannot {action} {}: {error}", path.display()))
    }

    /// A mistake in `source`, the text of the file at `path`. Lines and columns count from 1.
    pub(crate) fn at(path: &Path, source: &str, line: usize, column: usize, message: &str) -> Self {
        let text = source.lines().nth(line.saturating_sub(1)).unwrap_or("");
        // Of a very long line, only the part around the mistake is shown.
        let skipped = if column > MAX_WIDTH {
            column - MAX_WIDTH / 2
        } else {
            0
        };
        let text: String = text.chars().skip(skipped).take(MAX_WIDTH).collect();
        // One space for each control character keeps the caret in place, and terminals safe.
        let text = text.replace(|c: char| c.is_control() || is_bidi_control(c), " ");
        let gutter = " ".repeat(line.to_string().len());
        let lead = " ".repeat((column - skipped).saturating_sub(1).min(text.len()));
        let head = Self::new(format_args!(
            "{}:{line}:{column}: {message}",
            path.display()
        ));
        Self::of(format!("{head}\n {line} | {text}\n {gutter} | {lead}^"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
