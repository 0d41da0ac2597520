//! Showing what is there in data that is cut short or breaks its schema.

use std::fs;

use crate::explain::rows;
use crate::support::*;

/// An order whose `extra` is an `Any` with this type and these bytes.
fn with_any(name: &str, value: &[u8]) -> Vec<u8> {
    let url = field(0x0a, format!("t/{name}").as_bytes());
    [
        b"\x08\x07",
        &field(0x32, &[url, field(0x12, value)].concat())[..],
    ]
    .concat()
}

#[test]
fn explain_goes_on_inside_a_cut_message() {
    let outcome = run(
        &format!("explain --hex {NODE}"),
        "1a0a 0807 1a06 0808 120261",
    );
    let expected = [
        "0 1a 0a child: 10 bytes, with 9 left",
        "2 08 07 id = 7 (1, int32)",
        "4 1a 06 child: 6 bytes, with 5 left",
        "6 08 08 id = 8 (1, int32)",
        "8 12 02 label: 2 bytes, with 1 left",
        "9 ^ truncated data",
    ];
    assert_eq!(rows(outcome.ends(1, &["truncated data"])), expected);
    let outcome = run("explain --hex", "1a0a 0807");
    assert_eq!(
        rows(outcome.ends(1, &[]))[1..],
        ["2 08 07 1 = 7 (VARINT)", "4 ^ truncated data"]
    );
}

#[test]
fn explain_shows_what_a_cut_layer_still_gave() {
    let zipped = gzip(b"\x08\x07\x12\x02hi");
    let inputs: [(&str, &[u8], &str); 6] = [
        ("--hex", b"0807 120", "odd number"),
        ("--base64", b"CAcSA", "middle of a byte"),
        ("--literal", b"b'\\x08\\x07\\x12\\x0", "inside an escape"),
        ("--grpc", b"\0\0\0\0\x09\x08\x07\x12", "3 of 9"),
        ("--kubernetes", b"k8s\0\x12\x09\x08\x07\x12", "envelope"),
        ("", &zipped[..zipped.len() - 4], "cut short"),
    ];
    for (flags, input, problem) in inputs {
        let outcome = run(&format!("explain {flags} {NODE}"), input);
        let rows = rows(outcome.ends(1, &[problem]));
        assert!(rows.iter().any(|row| row.contains("id = 7")), "{flags}");
    }
}

#[test]
fn explain_opens_an_any_of_a_known_type() {
    let last_row = |name, value: &[u8]| {
        rows(run(&format!("explain {ORDER}"), with_any(name, value)).ends(0, &[]))
            .pop()
            .unwrap()
    };
    assert!(last_row("shop.Item", b"\x0a\x01x").ends_with("sku = \"x\" (1, string)"));
    assert!(last_row("shop.Gone", b"\x08\x01").ends_with("value: 2 bytes (2, bytes)"));
    assert!(last_row("shop.Item", b"\x0f\x01").ends_with("value: 2 bytes (2, bytes)"));
}

#[test]
fn keep_going_prints_an_any_of_an_unknown_type() {
    let input = with_any("shop.Gone", b"\x08\x01");
    run(&format!("decode {ORDER}"), &input).ends(1, &["shop.Gone"]);
    let outcome = run(&format!("decode --keep-going {ORDER}"), input);
    let json = r#"{"id":7,"extra":{"@type":"t/shop.Gone","@value":"CAE="}}"#;
    assert_eq!(outcome.ends(1, &["shop.Gone", "1 fault"]).lines(), [json]);
}

#[test]
fn keep_going_prints_a_timestamp_out_of_range() {
    let input = with_any(
        "google.protobuf.Timestamp",
        b"\x08\x80\x80\x80\x80\x80\x80\x01",
    );
    let outcome = run(&format!("decode --keep-going {ORDER}"), input);
    assert!(outcome.ends(1, &["1 fault"]).lines()[0].contains(&(1_u64 << 42).to_string()));
}

#[test]
fn keep_going_tells_each_missing_field_once() {
    let input = "0807 2a021002 2a030a0178 2a021004";
    let decode = |flags| run(&format!("decode --hex --keep-going {flags} {ORDER}"), input);
    decode("").ends(1, &["items[0].sku", "2 faults"]);
    assert_eq!(
        decode("--each items --where count=2").ends(1, &[]).lines(),
        [r#"{"count":2}"#]
    );
    assert_eq!(
        decode("--text --select id").ends(1, &["1 fault"]).lines(),
        ["id: 7"]
    );
    assert_eq!(
        decode("--text").ends(1, &[]).lines()[..3],
        ["id: 7", "items {", "  count: 1"]
    );
    let sound = run(
        &format!("decode --hex --keep-going --select items.count {ORDER}"),
        "2a050a01781002",
    );
    assert_eq!(sound.text(), "{\"items\":[{\"count\":1}]}\n");
}

#[test]
fn keep_going_invents_no_message() {
    let outcome = run(&format!("decode --hex --keep-going {NODE}"), "0f01");
    assert!(outcome.ends(1, &["invalid wire type"]).stdout.is_empty());
}

#[test]
fn keep_going_writes_a_new_file_but_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    for (input, advice) in [("020801 010f", ""), ("020802 010f", "name a new file")] {
        let mut command = command(&format!("decode --hex --delimited --keep-going {NODE} -o"));
        feed(command.arg(&path), input).ends(1, &["frame 1", advice]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"id\":1}\n");
    }
}
