//! `Any` and extensions: the types that options carry.

use wireview::json::{self, ErrorKind, Options};
use wireview::well_known::{Any, AnyView, Duration, DurationView};
use wireview::{Decode, Encode, View};
use wireview_test_support::cases2::{Needs, Node, NodeView};

use crate::{again, refusal};

#[derive(View)]
#[wire(extends = "cases2.Node")]
struct Extra {
    #[wire(100, name = "more.weight")]
    weight: Option<i64>,
    #[wire(101, name = "more.tags")]
    tags: Vec<String>,
}

fn holding(name: &str, value: &[u8]) -> Any {
    Any {
        type_url: format!("x/{name}"),
        value: value.into(),
    }
}

#[test]
fn the_type_may_come_last() {
    let options = Options::new().with_type::<Node>();
    let any: Any = options
        .from_str(r#"{"child": {"id": 1}, "@type": "x/cases2.Node"}"#)
        .unwrap();
    assert_eq!(any, holding("cases2.Node", b"\x1a\x02\x08\x01"));
    assert_eq!(
        options.to_string(&any).unwrap(),
        r#"{"@type":"x/cases2.Node","child":{"id":1}}"#
    );
}

#[test]
fn well_known_types_need_no_options() {
    for text in [
        "{}",
        r#"{"@type":"x/google.protobuf.Empty"}"#,
        r#"{"@type":"x/google.protobuf.Duration","value":"0s"}"#,
        r#"{"@type":"x/google.protobuf.Value","value":null}"#,
        r#"{"@type":"x/google.protobuf.Struct","value":{"@type":1}}"#,
        r#"{"@type":"x/google.protobuf.Any","value":{"@type":"x/google.protobuf.BoolValue","value":true}}"#,
    ] {
        assert_eq!(again::<Any>(text), text);
    }
}

#[test]
fn an_unresolved_type_is_an_error_even_when_unknown_keys_are_ignored() {
    let options = Options::new().with_ignore_unknown(true);
    let printing = options.to_string(&holding("cases2.Node", b"")).unwrap_err();
    let reading = options
        .to_wire::<Any>(r#"{"@type": "x/cases2.Node"}"#)
        .unwrap_err();
    for error in [printing, reading] {
        assert_eq!(error.kind(), ErrorKind::UnknownType);
        assert_eq!(error.to_string(), r#"unknown type "cases2.Node" in an Any"#);
    }
}

#[test]
fn a_malformed_any_is_refused() {
    for (text, problem) in [
        (r#"{"value": 1}"#, r#"expected the key "@type" once"#),
        (
            r#"{"@type": "x/google.protobuf.Empty", "@type": "x/google.protobuf.Empty"}"#,
            r#"expected the key "@type" once"#,
        ),
        (r#"{"@type": 1}"#, "@type: expected a type URL, found 1"),
        (r#"{"@type": "x/"}"#, "expected a type URL like"),
        (
            r#"{"@type": "x/google.protobuf.Duration"}"#,
            r#"expected the key "value" once"#,
        ),
        (
            r#"{"@type": "x/google.protobuf.Duration", "value": "1s", "more": 1}"#,
            "expected a field of",
        ),
    ] {
        assert!(refusal::<Any>(text).starts_with(problem), "{text}");
    }
    assert!(
        json::to_string(&Any {
            type_url: String::new(),
            value: vec![8, 1]
        })
        .is_err()
    );
}

#[test]
fn the_payload_is_validated() {
    let options = Options::new().with_type::<Node>().with_type::<Needs>();
    let error = options
        .to_string(&holding("cases2.Node", b"\x12\x01\xff\x12\x00"))
        .unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Wire, "label"));
    let error = options
        .to_string(&holding("cases2.Needs", b""))
        .unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Wire, "id"));
}

#[test]
fn unpacking_tells_another_type_from_bad_bytes() {
    let bad = holding("google.protobuf.Duration", b"\x08");
    assert!(bad.unpack::<Duration>().is_err());
    assert_eq!(bad.unpack::<Node>(), Ok(None));
    let bytes = bad.encode_to_vec().unwrap();
    let view = AnyView::parse(&bytes).unwrap();
    assert!(view.unpack::<DurationView>().is_err());
    assert!(view.unpack::<NodeView>().unwrap().is_none());
}

#[test]
fn extensions_go_by_their_full_names_in_brackets() {
    let bytes = b"\x1a\x07\xa0\x06\x07\xaa\x06\x01a";
    let text = r#"{"child":{"[more.weight]":"7","[more.tags]":["a"]}}"#;
    let options = Options::new()
        .with_extensions::<Extra>()
        .with_extensions::<Extra>();
    assert_eq!(
        options.to_string(&NodeView::parse(bytes).unwrap()).unwrap(),
        text
    );
    assert_eq!(
        options.to_string(&Node::decode(bytes).unwrap()).unwrap(),
        text
    );
    assert_eq!(options.to_wire::<Node>(text).unwrap(), bytes);
    assert_eq!(
        json::to_string(&NodeView::parse(bytes).unwrap()).unwrap(),
        r#"{"child":{}}"#
    );
    assert!(refusal::<Node>(text).ends_with(r#"found the key "[more.weight]""#));
}

#[test]
fn extensions_print_among_the_fields_in_number_order() {
    #[derive(View, Encode)]
    #[wire(name = "Gap")]
    struct Gap {
        #[wire(9)]
        own: Option<u32>,
    }
    #[derive(View)]
    #[wire(extends = "Gap")]
    struct Low {
        #[wire(1)]
        low: Option<u32>,
    }
    #[derive(View)]
    #[wire(extends = "Gap")]
    struct High {
        #[wire(2)]
        high: Option<u32>,
    }

    let view = GapView::parse(b"\x08\x01\x10\x02\x48\x09").unwrap();
    let options = Options::new()
        .with_extensions::<High>()
        .with_extensions::<Low>();
    assert_eq!(
        options.to_string(&view).unwrap(),
        r#"{"[low]":1,"[high]":2,"own":9}"#
    );
}

#[test]
fn a_malformed_extension_is_refused() {
    let view = NodeView::parse(b"\xaa\x06\x01\xff").unwrap();
    let error = Options::new()
        .with_extensions::<Extra>()
        .to_string(&view)
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Wire, "[more.tags][0]")
    );
}
