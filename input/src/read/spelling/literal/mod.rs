//! Bytes as programs print them: an escaped string, or a list of numbers.
//!
//! What stands round the literal is passed over, be it `[]byte{`, `bytearray(` or the start of a
//! line of a log. But there must be only one, or it would be a guess which is meant.

mod list;
mod string;

use crate::failure::{Failure, Result};

/// What is wrong, and the text from there on.
struct Fault<'a> {
    problem: String,
    at: &'a str,
}

fn fault(at: &str, problem: impl Into<String>) -> Fault<'_> {
    let problem = problem.into();
    Fault { problem, at }
}

/// A literal that has been found, and the text from its start on.
struct Found<'a> {
    at: &'a str,
    bytes: Vec<u8>,
    /// The text after it, or why it does not end well.
    end: Result<&'a str, Fault<'a>>,
}

/// Appends the bytes of the literal in `text`, which starts at line `first`.
pub fn decode(text: &str, first: u64, bytes: &mut Vec<u8>) -> Result {
    let end = only(text).and_then(|found| {
        bytes.extend(found.bytes);
        found.end.map(drop)
    });
    end.map_err(|Fault { problem, at }| {
        let before = &text[..text.trim_end_matches(['\r', '\n']).len() - at.len()];
        let line = first + before.matches('\n').count() as u64;
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        let message = format!("invalid literal at line {line}, column {column}: {problem}");
        match at.is_empty() {
            true => Failure::cut(message),
            false => Failure::data(message),
        }
    })
}

fn only(text: &str) -> Result<Found<'_>, Fault<'_>> {
    let text = text.trim_end_matches(['\r', '\n']);
    let mut found = Vec::new();
    let mut rest = list::skip_space(text);
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let literal = match c {
            '"' | '\'' => Some(string::quoted(rest, &text[..text.len() - rest.len()])),
            '[' | '{' | '(' | '<' => list::bracketed(rest),
            '\\' => return Ok(string::bare(text)),
            _ => None,
        };
        rest = list::skip_space(match &literal {
            Some(Found { end: Ok(end), .. }) => end,
            Some(_) => "",
            None => after,
        });
        found.extend(literal);
    }
    // `[]` and `[37]` are types and sizes too, as in `[]byte{8, 1}`.
    let is_short_list = |found: &Found<'_>| {
        !found.at.starts_with(['"', '\'']) && found.end.is_ok() && found.bytes.len() < 2
    };
    if let Some(last) = found.pop() {
        found.retain(|found| !is_short_list(found));
        if found.is_empty() || !is_short_list(&last) {
            found.push(last);
        }
    }
    let mut found = found.into_iter();
    match (found.next(), found.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(second)) => Err(fault(second.at, "a second literal starts here")),
        (None, _) => list::bare(text)
            .ok_or_else(|| fault(text, "expected a quoted string or a list of numbers")),
    }
}
