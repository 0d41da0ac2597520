//! Errors say where, and what was expected.

use std::error::Error as _;
use std::io;

use wireview::View;
use wireview::json::{self, ErrorKind};
use wireview::well_known::Timestamp;
use wireview_test_support::cases2::Needs;
use wireview_test_support::cases3::{All, AllView};

use crate::refusal;

#[test]
fn a_mismatch_names_the_path_as_the_input_spells_it() {
    for (text, message) in [
        ("[]", "expected an object, found an array"),
        (
            r#"{"f_bool": "true"}"#,
            r#"f_bool: expected true or false, found "true""#,
        ),
        (
            r#"{"nodes": [{}, {"kids": [{"label": 5}]}]}"#,
            "nodes[1].kids[0].label: expected a string, found 5",
        ),
        (
            r#"{"mapStringInt32": {"a.b": 0.5}}"#,
            r#"mapStringInt32["a.b"]: expected a signed 32-bit integer, found 0.5"#,
        ),
        (
            r#"{"mapInt32Node": {"7": {"nums": 1}}}"#,
            "mapInt32Node[7].nums: expected an array, found 1",
        ),
        (
            r#"{"mapBoolString": {"1": ""}}"#,
            r#"mapBoolString: expected true or false as a key, found "1""#,
        ),
        (
            r#"{"node": {"lable": ""}}"#,
            r#"node: expected a field of cases3.Node, found the key "lable""#,
        ),
        (
            r#"{"fEnum": "RED"}"#,
            r#"fEnum: expected a value of cases3.Color, found "RED""#,
        ),
        (
            r#"{"pickInt32": 1, "pickNode": {}}"#,
            r#"expected one member of a oneof, found "pickInt32" and "pickNode""#,
        ),
    ] {
        assert_eq!(refusal::<All>(text), message);
    }
}

#[test]
fn a_required_field_must_be_set() {
    let text = r#"{"id": 1, "name": "", "next": {"id": 0, "name": null}}"#;
    assert_eq!(refusal::<Needs>(text), "next.name: missing required field");
}

#[test]
fn bad_syntax_has_a_path_a_line_and_a_column() {
    let error = json::to_wire::<All>("{\"nodes\": [{},\n{\"id\": ?}]}").unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Syntax, "nodes[1].id")
    );
    assert!(error.to_string().ends_with("at line 2 column 8"), "{error}");
    for text in ["", "{", "{} {}", r#"{"id": 1,}"#, "{id: 1}"] {
        assert_eq!(
            json::to_wire::<All>(text).unwrap_err().kind(),
            ErrorKind::Syntax,
            "{text}"
        );
    }
}

#[test]
fn quoted_input_is_short_and_free_of_control_characters() {
    let hostile = "\\u001b\\u009bé".repeat(1000);
    for text in [
        format!(r#"{{"{hostile}": 1}}"#),
        format!(r#"{{"{hostile}": ?}}"#),
        format!(r#"{{"fInt32": "{hostile}"}}"#),
        format!(r#"{{"mapStringInt32": {{"{hostile}": true}}}}"#),
    ] {
        let message = refusal::<All>(&text);
        assert!(
            message.len() < 1000 && !message.contains(char::is_control),
            "{message}"
        );
    }
}

#[test]
fn malformed_bytes_have_a_path_from_the_view_and_an_offset_in_the_buffer() {
    let all = AllView::parse(b"\x8a\x01\x07\x2a\x00\x2a\x03\x12\x01\xff").unwrap();
    let error = json::to_string(&all).unwrap_err();
    assert_eq!(
        error.to_string(),
        "node.kids[1].label: invalid UTF-8 in cases3.Node.label at byte 9"
    );
    let error = json::to_string(&all.node().unwrap().unwrap()).unwrap_err();
    let source = error
        .source()
        .unwrap()
        .downcast_ref::<wireview::Error>()
        .unwrap();
    assert_eq!((error.path(), source.offset()), ("kids[1].label", 9));
}

#[test]
fn a_value_with_no_json_form_has_a_path() {
    #[derive(View, wireview::Encode)]
    struct Log {
        #[wire(1)]
        seen_at: Vec<Timestamp>,
    }
    let seen_at = vec![
        Timestamp::default(),
        Timestamp {
            seconds: i64::MAX,
            nanos: 0,
        },
    ];
    let error = json::to_string(&Log { seen_at }).unwrap_err();
    assert_eq!(
        error.to_string(),
        "seenAt[1]: timestamp outside the years 1 to 9999"
    );
}

#[test]
fn the_error_of_a_writer_comes_back() {
    let all = All {
        f_bool: true,
        ..All::default()
    };
    let error = json::to_writer(&mut [0_u8; 4][..], &all).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::WriteZero);
}
