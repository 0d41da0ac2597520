//! Options whose value is a message in braces. That is text format, so `wireview::text` reads it.

use std::collections::HashMap;

use wireview::text;

use super::Interpreter;
use super::schema::{Bracketed, Excerpt};
use crate::compiler::literal;
use crate::compiler::model::{Id, Literal, WrittenOption};
use crate::compiler::tokens::{Token, TokenKind};

/// The schemas by which values have been read, for each type of value.
#[derive(Default)]
pub struct Schemas(HashMap<Id, Option<Excerpt>>);

impl Interpreter<'_> {
    /// The value of `option`, encoded as a `message`.
    pub(super) fn aggregate(&mut self, message: Id, option: &WrittenOption) -> Option<Vec<u8>> {
        let (pool, visible) = (self.pool, self.visible);
        let Literal::Aggregate(tokens) = &option.value else {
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
        let (closing, tokens) = tokens[1..].split_last()?;
        let mut names = bracketed(source, tokens);
        if let Some(url) = names
            .iter()
            .find(|name| name.name.contains('/') && name.type_name().is_none())
        {
            let problem = "an option cannot hold a type from this URL";
            self.report.add(
                tokens[url.tokens.start].start,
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

        let (text, starts) = as_text(source, tokens, &names);
        let error = match excerpt
            .root()?
            .text_to_wire(&text, &text::Options::new().__with_zero_as_absent())
        {
            Ok(encoded) => return Some(encoded),
            Err(error) => error,
        };
        let (offset, problem) = error.__parts();
        let offset = offset.unwrap_or(0);
        let position = starts
            .partition_point(|&start| start <= offset)
            .saturating_sub(1);
        let token = tokens
            .get(position)
            .filter(|_| offset < text.len())
            .unwrap_or(closing);
        let is_name = names.iter().any(|name| name.tokens.start == position);
        let fix = match &source[token.start..token.end] {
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
        self.report.add(token.start, &problem, &fix);
        None
    }
}

/// The names of extensions and the URLs of types among `tokens`.
fn bracketed(source: &[u8], tokens: &[Token]) -> Vec<Bracketed> {
    let mut names = Vec::new();
    let mut open = None;
    for (position, token) in tokens.iter().enumerate() {
        match (source[token.start], open) {
            // A list of names follows a colon.
            (b'[', _) if position == 0 || source[tokens[position - 1].start] != b':' => {
                open = Some(position + 1)
            }
            (b']', Some(first)) if first < position => {
                let mut name = String::new();
                for token in &tokens[first..position] {
                    name += &String::from_utf8_lossy(&source[token.start..token.end]);
                }
                names.push(Bracketed {
                    spelling: format!("[{name}]"),
                    name,
                    tokens: first - 1..position + 1,
                });
                open = None;
            }
            (b'[' | b']' | b'{' | b'<' | b'#', _) => open = None,
            _ => {}
        }
    }
    names
}

/// The tokens on one line, without comments, and the offset of each in that line.
fn as_text(source: &[u8], tokens: &[Token], names: &[Bracketed]) -> (String, Vec<usize>) {
    let (mut text, mut starts) = (String::new(), Vec::new());
    let mut names = names.iter().peekable();
    for (position, token) in tokens.iter().enumerate() {
        starts.push(text.len());
        let written = &source[token.start..token.end];
        names.next_if(|name| name.tokens.end == position);
        if let Some(name) = names.peek().filter(|name| name.tokens.contains(&position)) {
            if name.tokens.start == position {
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
        text.push(' ');
    }
    (text, starts)
}
