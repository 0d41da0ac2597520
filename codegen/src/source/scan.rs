//! What must be known of a schema before protox may parse it.

/// protox parses nested declarations and option values by recursion, with no limit of its own.
pub(super) const MAX_NESTING: usize = 64;

/// Whether the file's first statement is `edition`.
pub(super) fn uses_editions(source: &str) -> bool {
    let first = code(source).find(|(_, c)| !c.is_whitespace());
    first.is_some_and(|(offset, _)| source[offset..].starts_with("edition"))
}

/// The offset of the first brace that nests deeper than [`MAX_NESTING`].
pub(super) fn too_deep(source: &str) -> Option<usize> {
    let mut depth = 0_usize;
    code(source).find_map(|(offset, c)| {
        match c {
            '{' | '<' | '[' => depth += 1,
            '}' | '>' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth > MAX_NESTING).then_some(offset)
    })
}

/// The characters outside comments and string literals, with their offsets.
fn code(source: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    source.char_indices().filter(move |&(offset, c)| {
        if offset < resume {
            return false;
        }
        let rest = &source[offset..];
        let length = if rest.starts_with("//") {
            rest.find('\n')
        } else if let Some(body) = rest.strip_prefix("/*") {
            body.find("*/").map(|end| end + 4)
        } else if c == '"' || c == '\'' {
            let mut escaped = true;
            let end = rest.find(|next| {
                let closes = !escaped && (next == c || next == '\n');
                escaped = !escaped && next == '\\';
                closes
            });
            end.map(|end| end + 1)
        } else {
            return true;
        };
        resume = offset + length.unwrap_or(rest.len());
        false
    })
}
