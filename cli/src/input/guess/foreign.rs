//! Inputs that no flag of a reading command can help.

use wireview::{json, text};

use crate::input::plan::Plan;

const CONTAINERS: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ\x00", "xz"),
    (b"BZh", "bzip2"),
    (b"\x04\x22\x4d\x18", "LZ4"),
    (b"\x82SNAPPY\0", "the container of snappy-java"),
    (b"PK\x03\x04", "zip"),
];

/// The advice for `bytes`, whose start is `text` if they are text.
pub fn advice(bytes: &[u8], text: Option<&str>, plan: &Plan<'_>) -> Option<String> {
    let container = CONTAINERS
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic));
    let (what, action) = match (container, text.map(str::trim)) {
        (Some(&(_, name)), _) => (name, "unpack it first"),
        (_, Some(text)) if is_json(text, plan) => ("JSON", "`wireview encode` reads that"),
        (_, Some(text)) if is_text_format(text, plan) => {
            ("text format", "`wireview encode --text` reads that")
        }
        _ => return None,
    };
    Some(format!("the input looks like {what}: {action}"))
}

/// With a schema the text is parsed. Without one, or if it is too long, its start must serve.
fn is_json(text: &str, plan: &Plan<'_>) -> bool {
    let is_object = text
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    let Some(ty) = plan.named.filter(|_| is_whole(text)) else {
        return is_object;
    };
    let options = json::Options::new().with_ignore_unknown(true);
    let first_line = text.lines().next().unwrap_or_default();
    is_object
        && [text, first_line]
            .iter()
            .any(|text| ty.json_to_wire(text, &options).is_ok())
}

fn is_text_format(text: &str, plan: &Plan<'_>) -> bool {
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
    let Some((name, _)) = first.and_then(|line| line.split_once([':', '{', '<'])) else {
        return false;
    };
    match plan.named.filter(|_| is_whole(text)) {
        Some(ty) => ty.text_to_wire(text, &text::Options::new()).is_ok(),
        None => {
            let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.trim_end().chars().all(is_part)
        }
    }
}

/// Only a long input is sampled.
fn is_whole(text: &str) -> bool {
    text.len() < 1 << 15
}
