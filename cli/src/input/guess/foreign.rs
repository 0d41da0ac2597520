//! Inputs that no flag of a reading command can help.

use crate::input::plan::Plan;

const CONTAINERS: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ\x00", "xz"),
    (b"BZh", "bzip2"),
    (b"\x04\x22\x4d\x18", "LZ4"),
    (b"\x82SNAPPY\0", "the container of snappy-java"),
    (b"PK\x03\x04", "zip"),
];

/// The advice for `bytes`, whose start is `text` if they are text.
pub fn advice(bytes: &[u8], text: Option<&str>, _plan: &Plan<'_>) -> Option<String> {
    let container = CONTAINERS
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic));
    let (what, action) = match (container, text.map(str::trim_start)) {
        (Some(&(_, name)), _) => (name, "unpack it first"),
        (_, Some(text)) if text.starts_with('{') && text.contains(['"', '}']) => {
            ("JSON", "`wireview encode` reads that")
        }
        _ => return None,
    };
    Some(format!("the input looks like {what}: {action}"))
}
