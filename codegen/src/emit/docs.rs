//! From a schema's comments to doc comments.
//!
//! Comments are prose with some Markdown, never Rust. Paragraphs, lists, code spans and web links
//! keep their meaning. Code blocks are marked as text, so that rustdoc does not run them, and
//! whatever else it would take for a link, a tag or a quotation is escaped.

use std::collections::HashMap;

use wireview::reflect::__internal::descriptor::Item;

use wireview::reflect::__internal::is_bidi_control;

/// Markdown takes this much indentation for a code block.
const CODE_INDENT: usize = 4;

/// The lines of the doc comment of `item`.
pub(super) fn of(item: &Item) -> Vec<String> {
    let mut docs = blocks(&plain_lines(&item.comment));
    if item.deprecated {
        note(&mut docs, "The schema marks this as deprecated.");
    }
    docs
}

/// Adds a paragraph.
pub(super) fn note(docs: &mut Vec<String>, text: &str) {
    if !docs.is_empty() {
        docs.push(String::new());
    }
    docs.push(text.into());
}

/// The lines without their common indentation, and without characters that rustc or clippy refuse.
fn plain_lines(comment: &str) -> Vec<String> {
    let invisible = |c: char| {
        c.is_control()
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}')
            || is_bidi_control(c)
            || c.is_whitespace()
    };
    // What `/**` and `///` leave of their markers.
    let comment = comment.strip_prefix('*').unwrap_or(comment);
    let lines = comment.lines().map(|line| {
        let line = line.trim_start_matches('/').replace('\t', "    ");
        line.replace(invisible, " ").trim_end().to_owned()
    });
    let lines: Vec<_> = lines.collect();
    let filled = lines.iter().filter(|line| !line.is_empty());
    let margin = filled.map(|line| indent(line)).min().unwrap_or(0);
    lines
        .iter()
        .map(|line| line.get(margin..).unwrap_or("").into())
        .collect()
}

fn blocks(mut lines: &[String]) -> Vec<String> {
    let mut docs: Vec<String> = Vec::new();
    // For each open list item, the column of its text in the comment and in the output.
    let mut items: Vec<(usize, usize)> = Vec::new();
    while let Some((line, rest)) = lines.split_first() {
        let (column, text) = (indent(line), line.trim_start());
        let after_gap = docs.last().is_none_or(String::is_empty);
        let inside = items
            .iter()
            .take_while(|(start, _)| *start <= column)
            .count();
        let margin = items[..inside].last().map_or(0, |(start, _)| *start);
        if text.is_empty() {
            docs.extend((!after_gap).then(String::new));
            lines = rest;
        } else if let Some(fence) = fence(text) {
            let end = rest
                .iter()
                .position(|line| line.trim_start().starts_with(fence));
            code(&mut docs, &rest[..end.unwrap_or(rest.len())], 0);
            lines = end.map_or(&[], |end| &rest[end + 1..]);
            items.clear();
        } else if after_gap && column >= margin + CODE_INDENT {
            let in_block = |line: &&String| line.is_empty() || indent(line) >= margin + CODE_INDENT;
            let (block, rest) = lines.split_at(lines.iter().take_while(in_block).count());
            code(&mut docs, block, margin + CODE_INDENT);
            lines = rest;
            items.clear();
        } else {
            // Only a bullet or the number 1 can start a list in the middle of a paragraph.
            let marker = list_marker(text).filter(|marker| {
                after_gap
                    || inside < items.len()
                    || matches!(*marker, "-" | "*" | "+" | "1." | "1)")
            });
            if after_gap || marker.is_some() {
                items.truncate(inside);
            }
            let mut output = " ".repeat(items.last().map_or(0, |(_, start)| *start));
            let body = text[marker.map_or(0, str::len)..].trim_start();
            if let Some(marker) = marker {
                output = format!("{output}{marker} ");
                items.push((line.len() - body.len(), output.len()));
            }
            docs.push(output + &prose(body));
            lines = rest;
        }
    }
    docs.truncate(
        docs.iter()
            .rposition(|line| !line.is_empty())
            .map_or(0, |last| last + 1),
    );
    docs
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn backticks(text: &str) -> usize {
    text.len() - text.trim_start_matches('`').len()
}

/// The fence that `text` opens.
fn fence(text: &str) -> Option<&str> {
    let length = match backticks(text) {
        0 => text.len() - text.trim_start_matches('~').len(),
        length if text[length..].contains('`') => 0,
        length => length,
    };
    (length >= 3).then(|| &text[..length])
}

fn list_marker(text: &str) -> Option<&str> {
    let (marker, body) = text.split_once(' ')?;
    let is_number = |digits: &str| {
        (1..=9).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_marker =
        matches!(marker, "-" | "*" | "+") || marker.strip_suffix(['.', ')']).is_some_and(is_number);
    (is_marker && !is_rule(body)).then_some(marker)
}

/// Whether `text` is only the marks that make a rule or underline a heading.
fn is_rule(text: &str) -> bool {
    text.chars().all(|c| " -*+=_".contains(c))
}

fn code(docs: &mut Vec<String>, lines: &[String], margin: usize) {
    let Some(last) = lines.iter().rposition(|line| !line.is_empty()) else {
        return;
    };
    let longest = lines.iter().map(|line| backticks(line.trim_start())).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    docs.extend(
        docs.last()
            .is_some_and(|line| !line.is_empty())
            .then(String::new),
    );
    docs.push(format!("{fence}text"));
    docs.extend(
        lines[..=last]
            .iter()
            .map(|line| line.get(margin..).unwrap_or("").into()),
    );
    docs.extend([fence, String::new()]);
}

/// One line of a paragraph, which must not start a block of its own.
fn prose(text: &str) -> String {
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let (number, rest) = text.split_at(digits);
    let starts_block = match digits {
        0 => is_rule(text) || list_marker(text).is_some() || text.starts_with(['>', '~', '#', '|']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    match rest.split_at_checked(1).filter(|_| starts_block) {
        Some((mark, rest)) => format!("{number}\\{mark}{}", inline(rest)),
        None => inline(text),
    }
}

fn inline(mut text: &str) -> String {
    // For each length, how much of the line is left at the last run of so many backticks.
    let (mut output, mut last_runs, mut rest) = (String::new(), HashMap::new(), text);
    while let Some(start) = rest.find('`') {
        let length = backticks(&rest[start..]);
        last_runs.insert(length, rest.len() - start);
        rest = &rest[start + length..];
    }
    while let Some(first) = text.chars().next() {
        let opening = backticks(text);
        let length = if opening > 0
            && last_runs
                .get(&opening)
                .is_none_or(|&left| left >= text.len())
        {
            output.push_str(&"\\`".repeat(opening));
            opening
        } else if let Some(length) = code_span(text).or_else(|| web_link(text)) {
            output.push_str(&text[..length]);
            length
        } else if let Some(length) = text
            .strip_prefix('<')
            .and_then(url)
            .filter(|&length| text[1 + length..].starts_with('>'))
        {
            output.push_str(&text[..length + 2]);
            length + 2
        } else if let Some(length) = url(text) {
            output.push_str(&format!("<{}>", &text[..length]));
            length
        } else {
            let is_glob = first == '*' && output.ends_with('/');
            let is_stub = text.starts_with("://");
            if is_glob || is_stub || "[]<`\\".contains(first) {
                output.push('\\');
            }
            output.push(first);
            first.len_utf8()
        };
        text = &text[length..];
    }
    output
}

/// The length of the code span at the start of `text`, if it ends on this line.
fn code_span(text: &str) -> Option<usize> {
    let opening = Some(backticks(text)).filter(|&length| length > 0)?;
    let mut end = opening;
    loop {
        end += text[end..].find('`')?;
        let run = backticks(&text[end..]);
        end += run;
        if run == opening {
            return Some(end);
        }
    }
}

/// The length of the `[words](https://...)` at the start of `text`.
fn web_link(text: &str) -> Option<usize> {
    let words = text.strip_prefix('[')?;
    let words = &words[..words.find(['[', ']', '<', '`', '\\'])?];
    let target = text[1 + words.len()..].strip_prefix("](")?;
    let length = url(target).filter(|&length| target[length..].starts_with(')'))?;
    Some(words.len() + length + 4)
}

/// The length of the URL at the start of `text`, without the punctuation that follows it.
fn url(text: &str) -> Option<usize> {
    let address = (text.strip_prefix("https://")).or_else(|| text.strip_prefix("http://"))?;
    let end = address
        .find(|c: char| " <>\"`()[]\\".contains(c))
        .unwrap_or(address.len());
    let length = address[..end]
        .trim_end_matches(['.', ',', ';', ':', '!', '?', '\''])
        .len();
    (length > 0).then_some(text.len() - address.len() + length)
}
