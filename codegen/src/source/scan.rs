//! What must be known of a schema, or changed in it, before protox may parse it.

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

/// The source with spaces in place of the options of extension ranges. protox cannot parse all of
/// them, and they have no bearing on the wire format.
pub(super) fn without_range_options(source: &str) -> String {
    let mut bytes = source.as_bytes().to_vec();
    // What has been read of the statement, and where its options start.
    let (mut statement, mut start, mut depth) = (String::new(), 0, 0);
    for (offset, c) in code(source) {
        match c {
            '[' if depth > 0 => depth += 1,
            '[' if is_extension_range(&statement) => (start, depth) = (offset, 1),
            ']' if depth == 1 => {
                let blanked = bytes[start..=offset]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n');
                blanked.for_each(|byte| *byte = b' ');
                depth = 0;
                statement.clear();
            }
            ']' if depth > 1 => depth -= 1,
            _ if depth > 0 => {}
            ';' | '{' | '}' | '[' => statement.clear(),
            _ => statement.push(c),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn is_extension_range(statement: &str) -> bool {
    let mut words = statement.split_whitespace();
    words.next() == Some("extensions")
        && words
            .next()
            .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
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
