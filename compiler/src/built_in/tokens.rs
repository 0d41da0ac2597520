//! Splits a source into tokens. Comments are left in the gaps between them.

use wireview::reflect::__internal::spelling::{Escapes, Number, scan, unescape};

use super::report::Report;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TokenKind {
    Word,
    Integer,
    Float,
    String,
    Symbol,
    #[default]
    End,
}

#[derive(Clone, Copy, Default)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
    /// The line and the columns as a descriptor has them: from 0, in bytes, with a tab stop at
    /// every eighth column. No token spans lines.
    pub line: u32,
    pub column: u32,
    pub end_column: u32,
}

/// The tokens of `source`, of which the last is the end, and the offsets of the mistakes in them.
///
/// Of an option's value in braces it keeps only those, since a value can be most of a file, and a token
/// takes many times the room of its text. [`between`] gives the rest.
pub fn tokens(source: &[u8], report: &mut Report) -> (Vec<Token>, Vec<usize>) {
    let start = source
        .strip_prefix(BYTE_ORDER_MARK)
        .map_or(0, |_| BYTE_ORDER_MARK.len());
    let mut lexer = Lexer::new(source, start, report);
    let (mut tokens, mut depth) = (Vec::<Token>::new(), 0_usize);
    loop {
        let (token, was_inside) = (lexer.next(), depth > 0);
        // protoc takes a minus before the brace, and ignores it.
        let follows_equals = || {
            tokens
                .last()
                .is_some_and(|last| b"=-".contains(&source[last.start]))
        };
        match &source[token.start..token.end] {
            b"{" if was_inside || follows_equals() => depth += 1,
            b"}" if was_inside => depth -= 1,
            _ => {}
        }
        if !was_inside || depth == 0 || token.kind == TokenKind::End {
            tokens.push(token);
        }
        if token.kind == TokenKind::End {
            return (tokens, lexer.mistakes);
        }
    }
}

/// Calls `visit` with the tokens in a part of a file that has no bad ones. Lines count from its start.
pub fn between(source: &[u8], part: std::ops::Range<usize>, mut visit: impl FnMut(Token)) {
    let report = &mut Report::default();
    let mut lexer = Lexer {
        counted: part.start,
        ..Lexer::new(&source[..part.end], part.start, report)
    };
    let tokens = std::iter::repeat_with(|| lexer.next());
    tokens
        .take_while(|token| token.kind != TokenKind::End)
        .for_each(&mut visit);
}

/// Whether `byte` is white space within a line.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0x0b | 0x0c)
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

struct Lexer<'a> {
    source: &'a [u8],
    at: usize,
    line: u32,
    /// The column at the offset `counted`, which is in the current line.
    column: u32,
    counted: usize,
    mistakes: Vec<usize>,
    report: &'a mut Report,
}

impl<'a> Lexer<'a> {
    fn new(source: &'a [u8], at: usize, report: &'a mut Report) -> Self {
        Self {
            source,
            at,
            line: 0,
            column: 0,
            counted: 0,
            mistakes: Vec::new(),
            report,
        }
    }

    fn next(&mut self) -> Token {
        self.skip_gap();
        let (start, column) = (self.at, self.column());
        let kind = self.token();
        Token {
            kind,
            start,
            end: self.at,
            line: self.line,
            column,
            end_column: self.column(),
        }
    }

    fn column(&mut self) -> u32 {
        for &byte in &self.source[self.counted..self.at] {
            let width = if byte == b'\t' {
                8 - self.column % 8
            } else {
                1
            };
            self.column = self.column.saturating_add(width);
        }
        self.counted = self.at;
        self.column
    }

    fn newline(&mut self) {
        self.at += 1;
        (self.line, self.column, self.counted) = (self.line.saturating_add(1), 0, self.at);
    }

    fn mistake(&mut self, at: usize, message: &str, fix: &str) {
        self.mistakes.push(at);
        self.report.add(at, message, fix);
    }

    /// Passes the bytes that `wanted` accepts, and says how many they were.
    #[inline]
    fn take(&mut self, wanted: fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.at < self.source.len() && wanted(self.source[self.at]) {
            self.at += 1;
        }
        self.at - start
    }

    fn skip_gap(&mut self) {
        loop {
            self.take(is_blank);
            match self.source[self.at..] {
                [b'\n', ..] => self.newline(),
                [b'/', b'/', ..] => _ = self.take(|byte| byte != b'\n' && byte != 0),
                [b'/', b'*', ..] => self.block_comment(),
                [0..0x20, ..] => {
                    self.mistake(
                        self.at,
                        "a control character cannot stand here",
                        "remove it",
                    );
                    self.take(|byte| byte < 0x20 && byte != b'\n');
                }
                [0x80..=0xff, ..] => {
                    let message = "only strings and comments may hold characters outside ASCII";
                    self.mistake(
                        self.at,
                        message,
                        "use ASCII letters, plain quotes and plain spaces",
                    );
                    self.take(|byte| byte >= 0x80);
                }
                _ => return,
            }
        }
    }

    fn block_comment(&mut self) {
        let start = self.at;
        self.at += 2;
        loop {
            match self.source[self.at..] {
                [] => {
                    return self.mistake(start, "this comment is never closed", "end it with `*/`");
                }
                [b'*', b'/', ..] => return self.at += 2,
                [b'\n', ..] => {
                    self.newline();
                    continue;
                }
                [b'/', b'*', ..] => {
                    let fix = "close the comment before this, or write `/ *`";
                    self.mistake(self.at, "`/*` cannot stand inside a block comment", fix);
                }
                [0, ..] => self.mistake(self.at, "a comment cannot hold a null byte", "remove it"),
                _ => {}
            }
            self.at += 1;
        }
    }

    fn token(&mut self) -> TokenKind {
        match self.source[self.at..] {
            [] => TokenKind::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [quote @ (b'"' | b'\''), ..] => self.string(quote),
            [first, ..] if is_word(first) => {
                self.take(is_word);
                if let [b'.', b'0'..=b'9', ..] = self.source[self.at..] {
                    let message = "a part of a name cannot start with a digit";
                    self.mistake(self.at + 1, message, "put a letter before it, as in `v1`");
                    self.take(|byte| is_word(byte) || byte == b'.');
                }
                TokenKind::Word
            }
            _ => {
                self.at += 1;
                TokenKind::Symbol
            }
        }
    }

    fn number(&mut self) -> TokenKind {
        let start = self.at;
        let fix = match scan(&self.source[start..]) {
            Ok((Number::Float, length))
                if self.source[start + length - 1].eq_ignore_ascii_case(&b'f') =>
            {
                "drop the suffix".into()
            }
            Ok((number, length)) => {
                self.at += length;
                return if number == Number::Float {
                    TokenKind::Float
                } else {
                    TokenKind::Integer
                };
            }
            Err(wanted) => format!("write {wanted}, or start a name with a letter"),
        };
        self.take(|byte| is_word(byte) || byte == b'.');
        let text = self.source[start..self.at].escape_ascii();
        self.mistake(start, &format!("`{text}` is not a number"), &fix);
        TokenKind::Integer
    }

    fn string(&mut self, quote: u8) -> TokenKind {
        let start = self.at;
        self.at += 1;
        loop {
            match &self.source[self.at..] {
                [] | [b'\n' | 0, ..] => {
                    let fix = format!(
                        "close it with {}; strings that follow each other are joined",
                        char::from(quote)
                    );
                    self.mistake(start, "this string does not end on its line", &fix);
                    break;
                }
                [b'\\', escape @ ..] => {
                    match unescape(escape, Escapes::LikeProtoc, &mut Vec::new()) {
                        Ok(length) => self.at += 1 + length,
                        Err(wanted) => {
                            self.mistake(
                                self.at,
                                &format!("expected {wanted}"),
                                r"write `\\` for a backslash",
                            );
                            self.at += 1;
                        }
                    }
                }
                [byte, ..] => {
                    self.at += 1;
                    if *byte == quote {
                        break;
                    }
                }
            }
        }
        TokenKind::String
    }
}
