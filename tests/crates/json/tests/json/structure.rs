//! Keys, null, oneofs, maps, and the well-known types that stand for JSON itself.

use wireview::json::{self, Options};
use wireview::well_known::{FieldMask, Int32Value, NullValue, Struct, Value, value::Kind};
use wireview::{Decode, Encode, Open, View};
use wireview_test_support::cases2;
use wireview_test_support::cases3::{All, AllView};

use crate::{again, refusal};

#[derive(View, Encode, Decode)]
struct Nullable {
    #[wire(1)]
    value: Option<Value>,
    #[wire(2)]
    values: Vec<Value>,
    #[wire(3)]
    null: Option<Open<NullValue>>,
    #[wire(4)]
    wrapped: Option<Int32Value>,
}

#[test]
fn both_spellings_are_read_but_only_one_at_a_time() {
    assert_eq!(
        again::<All>(r#"{"f_string": "a", "fInt32": 1}"#),
        r#"{"fInt32":1,"fString":"a"}"#
    );
    for text in [
        r#"{"fInt32": 1, "fInt32": 1}"#,
        r#"{"f_int32": 1, "fInt32": null}"#,
    ] {
        assert!(refusal::<All>(text).ends_with("expected this field only once"));
    }
}

#[test]
fn names_that_cross_read_back_as_they_were_printed() {
    #[derive(View, Encode, Decode, Debug, PartialEq)]
    struct Crossed {
        #[wire(1, json_name = "b")]
        a: u32,
        #[wire(2, json_name = "a")]
        b: u32,
        #[wire(3, json_name = "\"c\"")]
        c: u32,
    }
    let crossed = Crossed { a: 1, b: 2, c: 3 };
    assert_eq!(
        json::to_string(&crossed).unwrap(),
        r#"{"b":1,"a":2,"\"c\"":3}"#
    );
    for options in [Options::new(), Options::new().with_proto_names(true)] {
        let tree = options.to_value(&crossed).unwrap();
        assert_eq!(options.from_value::<Crossed>(tree).unwrap(), crossed);
    }
}

#[test]
fn null_leaves_a_field_unset() {
    let text = r#"{"fInt32": null, "optInt32": null, "node": null, "nodes": null, "mapStringInt32": null}"#;
    assert_eq!(json::to_wire::<All>(text).unwrap(), b"");
    assert_eq!(
        again::<All>(r#"{"pickString": null, "pickInt32": 0}"#),
        r#"{"pickInt32":0}"#
    );
    assert_eq!(
        again::<Nullable>(r#"{"values": null, "wrapped": null}"#),
        "{}"
    );
    for text in [
        "null",
        r#"{"strings": [null]}"#,
        r#"{"packedInt32": [null]}"#,
        r#"{"mapInt32Node": {"1": null}}"#,
    ] {
        assert!(refusal::<All>(text).ends_with("found null"), "{text}");
    }
}

#[test]
fn null_is_a_value_of_two_types() {
    let text = r#"{"value":null,"values":[null],"null":null,"wrapped":0}"#;
    assert_eq!(
        json::to_wire::<Nullable>(text).unwrap(),
        b"\x0a\x02\x08\x00\x12\x02\x08\x00\x18\x00\x22\x00"
    );
    assert_eq!(again::<Nullable>(text), text);
}

#[test]
fn maps_print_the_last_of_each_key_in_key_order() {
    let bytes = b"\xc2\x02\x05\x0a\x01b\x10\x01\xc2\x02\x05\x0a\x01a\x10\x02\xc2\x02\x03\x0a\x01b";
    let text = json::to_string(&AllView::parse(bytes).unwrap()).unwrap();
    assert_eq!(text, r#"{"mapStringInt32":{"a":2,"b":0}}"#);
    assert_eq!(
        again::<All>(
            r#"{"mapSint64Bytes": {"10": "", "9": "", "-1": ""}, "mapBoolString": {"true": "", "false": ""}}"#
        ),
        r#"{"mapBoolString":{"false":"","true":""},"mapSint64Bytes":{"-1":"","9":"","10":""}}"#
    );
}

#[test]
fn map_keys_are_compared_by_value() {
    assert_eq!(
        refusal::<All>(r#"{"mapInt32Node": {"1": {}, "2": {}, "01": {}}}"#),
        "mapInt32Node[1]: expected this key only once"
    );
    assert_eq!(
        refusal::<Struct>(r#"{"a": 1, "\u0061": 2}"#),
        r#"["a"]: expected this key only once"#
    );
}

#[test]
fn empty_lists_write_nothing() {
    assert_eq!(
        json::to_wire::<cases2::All>(r#"{"packedInt32": [], "row": [], "mapStringInt32": {}}"#)
            .unwrap(),
        b""
    );
}

#[test]
fn a_value_holds_any_json() {
    let text =
        r#"{"":[],"$serde_json::private::Number":"1","a":[1,-2.5,-0.0,"NaN",true,null,{"b":{}}]}"#;
    assert_eq!(again::<Value>(text), text);
    assert_eq!(json::to_string(&Value::default()).unwrap(), "null");
    let error = json::to_string(&Value::from(Kind::NumberValue(f64::NAN))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "expected a finite number in a Value, found NaN"
    );
}

#[test]
fn field_masks_change_case_only_where_that_can_be_undone() {
    let mask: FieldMask = json::from_str(r#""user.displayName,photo""#).unwrap();
    assert_eq!(mask.paths, ["user.display_name", "photo"]);
    assert_eq!(json::to_value(&mask).unwrap(), "user.displayName,photo");
    assert_eq!(
        json::from_str::<FieldMask>(r#""""#).unwrap(),
        FieldMask::default()
    );
    for path in ["aB", "a__b", "a_", "a_1", "a,b", ""] {
        assert!(
            json::to_string(&FieldMask {
                paths: vec![path.into()]
            })
            .is_err(),
            "{path}"
        );
    }
    for text in [r#""a_b""#, r#""a,,b""#, "[]"] {
        assert!(refusal::<FieldMask>(text).starts_with("expected paths"));
    }
}

#[test]
fn a_well_known_name_with_other_fields_is_an_ordinary_message() {
    #[derive(View, Encode, Decode)]
    #[wire(name = "google.protobuf.Value")]
    struct Impostor {
        #[wire(1)]
        id: u32,
    }
    assert_eq!(again::<Impostor>(r#"{"id":1}"#), r#"{"id":1}"#);
}

#[test]
fn a_byte_order_mark_and_crlf_are_skipped() {
    assert_eq!(
        again::<All>("\u{feff}{\r\n\t\"fBool\": true\r\n}\r\n"),
        r#"{"fBool":true}"#
    );
}

#[test]
fn a_oneof_is_printed_after_a_message_whose_first_fragment_is_incomplete() {
    #[derive(wireview::View)]
    struct Needs {
        #[wire(1, required)]
        id: u32,
    }
    #[derive(wireview::View)]
    struct Middle {
        #[wire(1)]
        needs: Option<Needs>,
    }
    #[derive(wireview::View)]
    struct Outer {
        #[wire(1)]
        middle: Option<Middle>,
        #[wire(oneof)]
        pick: Option<Pick>,
        #[wire(3)]
        packed: Vec<u32>,
    }
    #[derive(wireview::View)]
    #[allow(dead_code)]
    enum Pick {
        #[wire(2)]
        Count(u32),
    }
    // The empty run comes first, so that the outer message is printed by its index.
    let bytes = b"\x1a\x00\x0a\x06\x0a\x00\x0a\x02\x08\x07\x10\x05";
    let view = <OuterView as wireview::View>::parse(bytes).unwrap();
    assert_eq!(
        wireview::json::to_string(&view).unwrap(),
        r#"{"middle":{"needs":{"id":7}},"count":5}"#
    );
}
