//! Inputs that no flag of a reading command can help.

use wireview::{json, text};

use crate::read::plan::Plan;

const CONTAINERS: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ\x00", "xz"),
    (b"BZh", "bzip2"),
    (b"\x04\x22\x4d\x18", "LZ4"),
    (b"\x82SNAPPY\0", "the container of snappy-java"),
    (b"PK\x03\x04", "zip"),
];

/// What to say of a capture of network traffic, in which the messages lie among other things.
pub fn capture(bytes: &[u8]) -> Option<&'static str> {
    const PCAP: &str = "the input is a pcap capture, not protobuf: export the gRPC bodies with Wireshark or tshark";
    const HTTP2: &str = "the input is raw HTTP/2, not protobuf: give --grpc the contents of one stream's DATA frames";
    match bytes {
        [0xd4, 0xc3, 0xb2, 0xa1, ..]
        | [0x4d, 0x3c, 0xb2, 0xa1, ..]
        | [0xa1, 0xb2, 0xc3, 0xd4, ..]
        | [0xa1, 0xb2, 0x3c, 0x4d, ..] => Some(PCAP),
        [0x0a, 0x0d, 0x0d, 0x0a, _, _, _, _, order @ ..]
            if order.starts_with(b"\x4d\x3c\x2b\x1a") || order.starts_with(b"\x1a\x2b\x3c\x4d") =>
        {
            Some(PCAP)
        }
        // A server starts with its settings, of six bytes each.
        [0, 0, len, 4, 0, 0, 0, 0, 0, ..] if len % 6 == 0 => Some(HTTP2),
        _ => bytes.starts_with(b"PRI * HTTP/2.0\r\n").then_some(HTTP2),
    }
}

/// The advice for `bytes`, whose start is `text` if they are text.
pub fn advice(bytes: &[u8], text: Option<&str>, plan: &Plan<'_>) -> Option<String> {
    let container = CONTAINERS
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic));
    let (what, action) = match (container, text.map(str::trim)) {
        _ if bytes.starts_with(b"PAR1") || bytes.starts_with(b"ARROW1") => {
            ("a table", "`wireview encode` reads that")
        }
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
