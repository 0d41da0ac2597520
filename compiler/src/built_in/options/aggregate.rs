//! Options whose value is a message in braces. That is text format, so `wireview::text` reads it.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use wireview::reflect::__internal;
use wireview::text;

use super::Interpreter;
use super::schema::{Bracketed, Excerpt};
use crate::built_in::literal;
use crate::built_in::model::{Id, Literal, WrittenOption};
use crate::built_in::tokens::{self, Token, TokenKind};

/// The schemas by which values have been read, for each type of value.
#[derive(Default)]
pub struct Schemas(HashMap<Id, Option<Excerpt>>);

impl Interpreter<'_> {
    /// The value of `option`, encoded as a `message`.
    pub(super) fn aggregate(&mut self, message: Id, option: &WrittenOption) -> Option<Vec<u8>> {
        let (pool, visible) = (self.pool, self.visible);
        let Literal::Aggregate(extent) = &option.value else {
            let problem = format!(
                "this option is a message of the type `{}`",
                pool.full_name(message)
            );
            self.report.add(
                option.value_at,
                &problem,
                "write its fields in braces, as in `{ name: 1 }`",
            );
            return None;
        };
        let source = &pool.files[visible.file].source;
        let mut names = bracketed(source, extent.clone());
        if let Some(url) = names
            .iter()
            .find(|name| name.name.contains('/') && name.type_name().is_none())
        {
            let problem = "an option cannot hold a type from this URL";
            self.report.add(
                url.extent.start,
                problem,
                "start it with `type.googleapis.com/`",
            );
            return None;
        }
        // What a name in brackets means depends on the file, so such a schema serves only once.
        let single_use;
        let excerpt = if names.is_empty() {
            &*(self.schemas.0.entry(message))
                .or_insert_with(|| Excerpt::new(pool, visible, message, &mut []))
        } else {
            single_use = Excerpt::new(pool, visible, message, &mut names);
            &single_use
        };
        let excerpt = excerpt.as_ref()?;

        let text = as_text(source, extent.clone(), &names, |_, _| {});
        let error = match __internal::option_to_wire(excerpt.root()?, &text) {
            Ok(encoded) => return Some(encoded),
            Err(error) => error,
        };
        let (offset, problem) = (error.offset().unwrap_or(0), error.problem());
        let mut culprit = extent.end..extent.end + 1;
        if offset < text.len() {
            as_text(source, extent.clone(), &names, |token, start| {
                if start <= offset {
                    culprit = token.start..token.end;
                }
            });
        }
        let is_name = names.iter().any(|name| name.extent.start == culprit.start);
        let fix = match &source[culprit.clone()] {
            _ if is_name && visible.lacks_import => return None,
            _ if is_name => "check its full name, and import the file that declares it".into(),
            _ if error.kind() == text::ErrorKind::TooDeep => {
                self.too_deep(option);
                return None;
            }
            b"[" => "give one value, since only a repeated field takes a list".into(),
            b"=" => "write `:`, since this is text format".into(),
            word => (excerpt.guess(&String::from_utf8_lossy(word))).unwrap_or_else(|| {
                format!(
                    "give each field of `{}` once, as `name: value`",
                    pool.full_name(message)
                )
            }),
        };
        let problem = problem.to_string().replace("the end of the text", "`}`");
        self.report.add(culprit.start, &problem, &fix);
        None
    }
}

/// The names of extensions and the URLs of types in a part of `source`.
fn bracketed(source: &[u8], part: Range<usize>) -> Vec<Bracketed> {
    let (mut names, mut open, mut follows_colon) = (Vec::new(), None::<(usize, String)>, false);
    tokens::between(source, part, |token| {
        match (source[token.start], open.take()) {
            // A list of names follows a colon.
            (b'[', _) if !follows_colon => open = Some((token.start, String::new())),
            (b']', Some((start, name))) if !name.is_empty() => names.push(Bracketed {
                spelling: format!("[{name}]"),
                name,
                extent: start..token.end,
            }),
            (b'[' | b']' | b'{' | b'<' | b'#', _) | (_, None) => {}
            (_, Some((start, name))) => {
                open = Some((
                    start,
                    name + &String::from_utf8_lossy(&source[token.start..token.end]),
                ));
            }
        }
        follows_colon = source[token.start] == b':';
    });
    names
}

/// A part of `source` without its comments. `note` hears of each token, and where the text has it.
fn as_text(
    source: &[u8],
    part: Range<usize>,
    names: &[Bracketed],
    mut note: impl FnMut(Token, usize),
) -> String {
    let (mut text, mut line) = (String::with_capacity(part.len()), 0);
    let mut names = names.iter().peekable();
    tokens::between(source, part, |token| {
        // To text format, a `#` starts a comment that ends with its line.
        text.push(if mem::replace(&mut line, token.line) < token.line {
            '\n'
        } else {
            ' '
        });
        note(token, text.len());
        let written = &source[token.start..token.end];
        names.next_if(|name| name.extent.end <= token.start);
        if let Some(name) = names
            .peek()
            .filter(|name| name.extent.contains(&token.start))
        {
            if name.extent.start == token.start {
                text += &name.spelling;
            }
        } else if token.kind == TokenKind::String {
            // Text format has fewer escapes than a `.proto` file, and must be UTF-8.
            let mut bytes = Vec::new();
            literal::unquote(written, &mut bytes);
            text += &format!("\"{}\"", literal::escaped(&bytes));
        } else {
            text += &String::from_utf8_lossy(written);
        }
    });
    text
}
