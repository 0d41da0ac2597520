//! Reading fields by name, and what errors say.

use wireview::reflect::{Schema, Value};
use wireview::{ErrorKind, Limits};

use crate::descriptor::*;

/// `message Node { optional Node child = 1; repeated Node kids = 2; optional string label = 3; }`
/// with an extension `note`, in proto2 or in an edition that checks strings.
fn tree(file: Proto) -> Schema {
    let node = named("Node")
        .field(field("child", 1, OPTIONAL, MESSAGE).of_type(".Node"))
        .field(field("kids", 2, REPEATED, MESSAGE).of_type(".Node"))
        .field(field("short_label", 3, OPTIONAL, STRING));
    load(
        file.message(node)
            .bytes(7, field("note", 100, OPTIONAL, INT32).bytes(2, ".Node")),
    )
    .unwrap()
}

#[test]
fn an_error_met_while_reading_has_its_path_from_the_root() {
    let schema = tree(file().edition(1000));
    let bad = Proto::default().bytes(3, b"\xff");
    let bytes = Proto::default().bytes(1, Proto::default().bytes(2, "").bytes(2, bad));
    let root = schema.message("Node").unwrap().parse(&bytes.0).unwrap();
    let Some(Value::Message(child)) = root.get("child").unwrap() else {
        panic!("no child")
    };
    let Some(Value::List(kids)) = child.get("kids").unwrap() else {
        panic!("no kids")
    };
    let Value::Message(second) = kids.iter().nth(1).unwrap().unwrap() else {
        panic!("no message")
    };

    let error = second.get("short_label").unwrap_err();
    assert_eq!(
        error.to_string(),
        "invalid UTF-8 in child.kids[1].short_label at byte 8"
    );
    assert_eq!(root.validate(), Err(error));
}

#[test]
fn a_proto2_string_that_is_not_utf8_reads_as_bytes() {
    let schema = tree(file());
    let node = schema.message("Node").unwrap();
    let (text, bytes) = (
        node.parse(b"\x1a\x01a").unwrap(),
        node.parse(b"\x1a\x01\xff").unwrap(),
    );
    assert!(matches!(
        text.get("shortLabel"),
        Ok(Some(Value::String("a")))
    ));
    assert!(matches!(
        bytes.get("short_label"),
        Ok(Some(Value::Bytes(b"\xff")))
    ));
    assert_eq!(bytes.validate(), Ok(()));
}

#[test]
fn absent_and_misspelt_fields_differ() {
    let schema = tree(file());
    let empty = schema.message("Node").unwrap().parse(b"").unwrap();
    assert!(matches!(empty.get("child"), Ok(None)));
    assert!(matches!(empty.get("kids"), Ok(Some(Value::List(list))) if list.iter().count() == 0));
    assert_eq!(
        empty.get("chlid").unwrap_err().to_string(),
        "Node has no field named `chlid`"
    );
}

#[test]
fn extensions_are_fields_with_names_in_brackets() {
    let schema = tree(file());
    let bytes = Proto::default().number(100, 5).number(101, 6);
    let node = schema.message("Node").unwrap().parse(&bytes.0).unwrap();
    assert!(matches!(node.get("[note]"), Ok(Some(Value::I32(5)))));
    let unknown: Vec<_> = node
        .unknown_fields()
        .map(|field| field.unwrap().number())
        .collect();
    assert_eq!(unknown, [101]);
}

#[test]
fn the_depth_limit_can_be_set() {
    let schema = tree(file());
    let bytes = (0..150).fold(Proto::default(), |inner, _| {
        Proto::default().bytes(1, inner)
    });
    let node = schema.message("Node").unwrap();
    let check = |limits| node.parse_with(&bytes.0, limits).unwrap().validate();
    let error = check(Limits::new()).unwrap_err();
    assert_eq!(error.kind(), Some(ErrorKind::TooDeep));
    assert_eq!(error.path(), Some(&*["child"; 101].join(".")));
    assert_eq!(check(Limits::new().with_max_depth(150)), Ok(()));
}

#[test]
fn a_wide_message_keeps_its_fields_apart() {
    // 70 oneofs of two members, then 70 plain fields: both cross the presence words of an index.
    let member = |number: i64| field(&format!("f{number}"), number, OPTIONAL, INT32);
    let oneofs = (0..70).fold(named("Wide"), |message, at| {
        let members = [1, 2].map(|nth| member(2 * at + nth).in_oneof(at));
        members
            .into_iter()
            .fold(message.oneof(&format!("o{at}")), Proto::field)
    });
    let schema = load(file().message((141..=210).map(member).fold(oneofs, Proto::field))).unwrap();
    let bytes = (1..=210).fold(Proto::default(), |bytes, n| {
        bytes.number(n, 1000 + n as i64)
    });
    let wide = schema.message("Wide").unwrap().parse(&bytes.0).unwrap();
    for number in 1..=210 {
        let is_overridden = number <= 140 && number % 2 == 1;
        match wide.get(&format!("f{number}")).unwrap() {
            None => assert!(is_overridden, "{number}"),
            Some(value) => {
                assert!(!is_overridden && matches!(value, Value::I32(n) if n == 1000 + number))
            }
        }
    }
    assert_eq!(
        wide.message_type().field("f140").unwrap().oneof(),
        Some("o69")
    );
}
