//! `wireview diff`.

use std::fs;

use crate::support::*;

const ALL: &str = "--proto cases3.proto -m All";

/// Compares a file with standard input.
fn diff(args: &str, first: impl AsRef<[u8]>, second: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first.binpb");
    fs::write(&path, first).unwrap();
    feed(command(&format!("diff {args}")).arg(path).arg("-"), second)
}

#[track_caller]
fn prints(outcome: Outcome, lines: &[&str]) {
    let text = String::from_utf8(outcome.stdout).unwrap();
    assert_eq!(
        (Vec::from_iter(text.lines()), &*outcome.stderr),
        (lines.into(), "")
    );
    assert_eq!(outcome.status, i32::from(!lines.is_empty()));
}

fn encode(schema: &str, json: &str) -> Vec<u8> {
    run(&format!("encode {schema}"), json).bytes().into()
}

#[test]
fn other_encodings_of_the_same_values_do_not_differ() {
    let plain = "0801 1a04 0802 2003 2202 0102 3202 0801 3202 0802 7801 800102";
    let odd = "800102 3202 0802 1a02 2003 2001 1200 088100 1a02 0802 2002 3202 0801 7801";
    prints(diff(&format!("--hex {NODE}"), plain, odd), &[]);
}

#[test]
fn each_path_comes_with_both_values() {
    let first = r#"{"fInt32": -1, "fDouble": 0.5, "fEnum": "COLOR_RED", "node": {"kids": [{"label": "a"}]},
        "optInt32": 0, "packedInt32": [1, 2, 3], "mapStringInt32": {"a": 1, "b": 2, "c": 3}, "pickInt32": 1}"#;
    let second = r#"{"fDouble": -0.0, "fEnum": 9, "node": {"kids": [{"label": "\u001b"}, {"id": 4}]},
        "packedInt32": [1, 5], "mapStringInt32": {"c": 3, "b": 7, "d": 0}, "pickString": "x"}"#;
    prints(
        diff(ALL, encode(ALL, first), encode(ALL, second)),
        &[
            "f_int32: -1 -> 0",
            "f_double: 0.5 -> -0.0",
            "f_enum: COLOR_RED -> 9",
            r#"node.kids[0].label: "a" -> "\x1b""#,
            "node.kids[1]: (absent) -> {id: 4}",
            "opt_int32: 0 -> (absent)",
            "packed_int32[1]: 2 -> 5",
            "packed_int32[2]: 3 -> (absent)",
            r#"map_string_int32["a"]: 1 -> (absent)"#,
            r#"map_string_int32["b"]: 2 -> 7"#,
            r#"map_string_int32["d"]: (absent) -> 0"#,
            "pick_int32: 1 -> (absent)",
            r#"pick_string: (absent) -> "x""#,
        ],
    );
}

#[test]
fn unknown_fields_differ_too() {
    let (first, second) = (
        "4801 4802 5b 0801 5c",
        "1a02 4807 4801 4803 5501000000 5b 0802 5c 63 0801 64",
    );
    prints(
        diff(&format!("--hex {NODE}"), first, second),
        &[
            "child: (absent) -> {9: 7}",
            "9[1]: 2 -> 3",
            "10: (absent) -> 0x00000001",
            "11.1: 1 -> 2",
            "12: (absent) -> {1: 1}",
        ],
    );
}

#[test]
fn without_a_schema_payloads_that_look_like_messages_are_opened() {
    let (first, second) = (
        "0a02 0801 1202 6869 1a02 0801",
        "0a02 0802 1202 686f 1a03 088100",
    );
    let lines = [
        "1.1: 1 -> 2",
        r#"2: "hi" -> "ho""#,
        r#"3: "\x08\x01" -> "\x08\x81\x00""#,
    ];
    prints(diff("--hex", first, second), &lines);

    // The guessing stops at the depth limit.
    let nest =
        |innermost: &[u8]| (0..3000).fold(innermost.to_vec(), |inner, _| field(0x0a, &inner));
    let outcome = diff("", nest(b"\x08\x01"), nest(b"\x08\x02"));
    assert!(
        outcome
            .ends(1, &[])
            .stdout
            .starts_with(format!("{}1: ", "1.".repeat(100)).as_bytes())
    );
}

#[test]
fn an_any_of_a_known_type_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    let schema = r#"syntax = "proto3"; import "google/protobuf/any.proto";
        message Box { google.protobuf.Any any = 1; int32 x = 2; int32 y = 3; }"#;
    fs::write(folder.path().join("box.proto"), schema).unwrap();
    let args = format!("--proto {}", folder.path().join("box.proto").display());
    let boxed = |url: &[u8], payload: &[u8]| {
        field(0x0a, &[field(0x0a, url), field(0x12, payload)].concat())
    };
    let diff = |url, first, second| diff(&args, boxed(url, first), boxed(url, second));
    prints(diff(b"/Box", b"\x10\x01\x18\x02", b"\x18\x02\x10\x01"), &[]);
    prints(diff(b"/Box", b"", b"\x10\x02"), &["any.value.x: 0 -> 2"]);
    prints(
        diff(b"/Box", b"\x10", b"\x10\x02"),
        &[r#"any.value: "\x10" -> "\x10\x02""#],
    );
    prints(
        diff(b"/Other", b"\x10\x01", b"\x10\x02"),
        &[r#"any.value: "\x10\x01" -> "\x10\x02""#],
    );
}

#[test]
fn streams_are_compared_message_by_message() {
    let args = format!("--delimited {NODE}");
    let (short, long) = (b"\x02\x08\x01\x02\x08\x02", b"\x02\x08\x01\x02\x08\x03\x00");
    prints(
        diff(&args, gzip(short), long),
        &["[1].id: 2 -> 3", "[2]: (absent) -> {}"],
    );
    prints(
        diff(&args, long, short),
        &["[1].id: 3 -> 2", "[2]: {} -> (absent)"],
    );
    prints(diff(&args, short.repeat(1000), short.repeat(1000)), &[]);
}

#[test]
fn trouble_gives_status_2_and_names_the_input() {
    let (good, bad) = (&b"\x08\x01"[..], &b"\x1a\x03\x12\x01\xff"[..]);
    diff(NODE, bad, good).ends(2, &["first.binpb: invalid UTF-8 in child.label at byte 4"]);
    diff(NODE, good, bad).ends(2, &["error: standard input: invalid UTF-8"]);
    diff(NODE, bad, bad).ends(2, &["invalid UTF-8"]);
    run("diff - missing.binpb", good).ends(2, &["cannot read missing.binpb"]);
    run("diff - -", good).ends(2, &["only one input"]);
    run("diff -", good).ends(2, &["<B>"]);

    // What came before the fault is shown, and the other input does not hold the command up.
    let (args, long) = (format!("--delimited {NODE}"), b"\x02\x08\x02".repeat(1000));
    let outcome = diff(&args, b"\x02\x08\x01\x05", &long);
    assert_eq!(
        outcome.ends(2, &["first.binpb"]).stdout,
        b"[0].id: 1 -> 2\n"
    );
    diff(&args, long, b"\x02\x08\x01\x05").ends(2, &["error: standard input"]);
}
