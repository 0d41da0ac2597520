//! Shares out the comments between two declarations, as protoc does.
//!
//! ```text
//! int32 a = 1; // Trails `a`, as would a comment on the next line with a blank line after it.
//!
//! // Detached.
//!
//! // Leads `b`.
//! int32 b = 2;
//! ```

use crate::built_in::locations::Comments;
use crate::built_in::tokens::{BYTE_ORDER_MARK, is_blank};

/// The comments in `gap`. The trailing one belongs to the token before, if `has_previous`. The
/// others belong to the token `next`, which is empty at the end of the file.
pub fn in_gap(gap: &[u8], has_previous: bool, next: &[u8]) -> Comments {
    let mut sorter = Sorter {
        comments: Comments::default(),
        pending: None,
        may_trail: has_previous,
    };
    let mut rest = skip_blanks(gap.strip_prefix(BYTE_ORDER_MARK).unwrap_or(gap));
    if has_previous {
        if let Some(after) = sorter.comment(rest) {
            // One comment between two tokens on a line belongs to neither.
            let is_between = rest.starts_with(b"/*") && after.is_empty() && !next.is_empty();
            sorter.may_trail = !is_between;
            sorter.flush();
            rest = after;
        } else {
            rest = rest.get(1..).unwrap_or_default();
        }
    }
    loop {
        rest = skip_blanks(rest);
        rest = match (sorter.comment(rest), rest) {
            (Some(after), [b'/', b'*', ..]) => after.strip_prefix(b"\n").unwrap_or(after),
            (Some(after), _) => after,
            (None, [_newline, after @ ..]) => {
                sorter.flush();
                sorter.may_trail = false;
                after
            }
            (None, []) => break,
        };
    }
    if matches!(next, b"" | b"}" | b"]" | b")") {
        sorter.flush();
    }
    sorter.comments.leading = sorter.pending.unwrap_or_default().0;
    sorter.comments
}

struct Sorter {
    comments: Comments,
    /// The last comment, and whether it is made of `//` lines, so that another would continue it.
    pending: Option<(Vec<u8>, bool)>,
    may_trail: bool,
}

impl Sorter {
    /// Reads the comment that `text` starts with, if any, and returns what follows.
    fn comment<'a>(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        if let Some(text) = text.strip_prefix(b"//") {
            if !matches!(self.pending, Some((_, true))) {
                self.flush();
            }
            let end = text.iter().position(|&byte| byte == b'\n');
            let (line, after) = text.split_at(end.map_or(text.len(), |end| end + 1));
            self.pending
                .get_or_insert((Vec::new(), true))
                .0
                .extend_from_slice(line);
            return Some(after);
        }
        let text = text.strip_prefix(b"/*")?;
        let end = text.windows(2).position(|pair| pair == b"*/")?;
        let mut lines = text[..end].split_inclusive(|&byte| byte == b'\n');
        let mut content = lines.next().unwrap_or_default().to_vec();
        for line in lines.map(skip_blanks) {
            content.extend_from_slice(line.strip_prefix(b"*").unwrap_or(line));
        }
        self.flush();
        self.pending = Some((content, false));
        Some(skip_blanks(&text[end + 2..]))
    }

    /// Settles that the last comment does not lead the next token.
    fn flush(&mut self) {
        match self.pending.take() {
            Some((text, _)) if self.may_trail => {
                (self.comments.trailing, self.may_trail) = (text, false)
            }
            Some((text, _)) => self.comments.detached.push(text),
            None => {}
        }
    }
}

fn skip_blanks(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text {
        if !is_blank(*first) {
            break;
        }
        text = rest;
    }
    text
}
