//! Other writers' JSON: OTLP, Go's and Python's, and names that clash.

use wireview::json::{self, ErrorKind, Options};
use wireview::well_known::{Any, BytesValue, Duration, Int64Value, Timestamp};
use wireview::{Decode, Encode, View};
use wireview_test_support::cases3::{All, AllView};

use crate::{again, refusal, schema};

#[derive(View, Encode, Decode, Debug, PartialEq)]
struct Span {
    #[wire(1)]
    trace_id: Vec<u8>,
    #[wire(4)]
    parent_span_id: Vec<u8>,
    #[wire(6)]
    kind: wireview::Open<Kind>,
    #[wire(7)]
    bytes_value: Vec<u8>,
}

#[derive(wireview::Enum, Clone, Copy, Debug, PartialEq)]
enum Kind {
    Unspecified = 0,
    Server = 2,
}

#[test]
fn otlp_has_hex_ids_and_enum_numbers_and_skips_new_keys() {
    // The id is the example in OTLP's specification.
    let otlp = Options::new().with_otlp(true);
    let text = r#"{"traceId":"5B8EFFF798038103D269B633813FC60C","new":[{}],"parentSpanId":"","kind":2,"bytesValue":"/w=="}"#;
    let span: Span = otlp.from_str(text).unwrap();
    assert_eq!(
        span.trace_id,
        0x5b8efff798038103d269b633813fc60c_u128.to_be_bytes()
    );
    assert_eq!(
        (&span.bytes_value[..], span.kind),
        (&[0xff][..], Kind::Server.into())
    );
    let printed = r#"{"traceId":"5b8efff798038103d269b633813fc60c","kind":2,"bytesValue":"/w=="}"#;
    assert_eq!(otlp.to_string(&span).unwrap(), printed);
    assert_eq!(
        otlp.to_value(&span).unwrap(),
        printed.parse::<json::Value>().unwrap()
    );
    for id in ["W47/95gDgQPSabYzgT/GDA==", "5b8", "+1", "é"] {
        let error = otlp
            .to_wire::<Span>(&format!(r#"{{"traceId":"{id}"}}"#))
            .unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Data, "traceId"));
    }
}

#[test]
fn enums_can_be_numbers_in_lists_and_maps_too() {
    let bytes = json::to_wire::<All>(
        r#"{"fEnum":"COLOR_RED","packedEnum":["COLOR_RED"],"mapUint32Enum":{"1":"COLOR_RED"}}"#,
    )
    .unwrap();
    assert_eq!(
        Options::new()
            .with_enum_numbers(true)
            .to_string(&AllView::parse(&bytes).unwrap())
            .unwrap(),
        r#"{"fEnum":1,"packedEnum":[1],"mapUint32Enum":{"1":1}}"#
    );
}

#[test]
fn an_any_of_an_unknown_type_can_stay_as_bytes() {
    let options = Options::new().with_opaque_any(true);
    let any = Any {
        type_url: "x/a.B".into(),
        value: vec![0xff],
    };
    assert_eq!(
        options.to_string(&any).unwrap(),
        r#"{"@type":"x/a.B","@value":"/w=="}"#
    );
    assert_eq!(
        options
            .from_str::<Any>(r#"{"@value":"/w==","@type":"x/a.B"}"#)
            .unwrap(),
        any
    );
    let known = r#"{"@type":"x/google.protobuf.Duration","value":"1s"}"#;
    assert_eq!(
        options
            .to_string(&options.from_str::<Any>(known).unwrap())
            .unwrap(),
        known
    );
    for text in [
        r#"{"@type":"x/a.B","id":1}"#,
        r#"{"@type":"x/a.B","@value":"","id":1}"#,
        r#"{"@type":"x/a.B","@value":"","@value":""}"#,
        r#"{"@type":"x/a.B","@value":"","@type":"x/a.B"}"#,
        r#"{"@value":""}"#,
    ] {
        assert!(options.to_wire::<Any>(text).is_err(), "{text}");
    }
}

#[test]
fn what_python_and_go_both_take_is_read() {
    assert_eq!(
        again::<BytesValue>(r#""AAEC\r\nAwQF\r\n""#),
        r#""AAECAwQF""#
    );
    for text in ["-9223372036854775808.0", "-9.223372036854775808e18"] {
        assert_eq!(again::<Int64Value>(text), r#""-9223372036854775808""#);
    }
    assert_eq!(again::<Duration>(r#""+1.5s""#), r#""1.500s""#);
    for (text, seconds) in [
        ("T1:00:00Z", 3600),
        ("T12:00:00+24:00", -43_200),
        ("T12:00:00+00:60", 39_600),
    ] {
        let time: Timestamp = json::from_str(&format!("\"1970-01-01{text}\"")).unwrap();
        assert_eq!(time.seconds, seconds);
    }
    let no_slash = r#"{"@type":"google.protobuf.Duration","value":"1s"}"#;
    assert_eq!(again::<Any>(&no_slash.replace("1s", "1.s")), no_slash);
    assert_eq!(
        again::<All>(r#"{"mapInt32Node":{"+1":{}}}"#),
        r#"{"mapInt32Node":{"1":{}}}"#
    );
}

#[test]
fn an_empty_in_an_any_may_have_gos_value() {
    let text = r#"{"@type":"x/google.protobuf.Empty","value":{}}"#;
    assert_eq!(again::<Any>(text), r#"{"@type":"x/google.protobuf.Empty"}"#);
    assert!(refusal::<Any>(&text.replace("{}", "1")).starts_with("value: expected an object"));
    assert!(
        refusal::<Any>(&text.replace("{}", r#"{"a":1}"#)).starts_with("value: expected a field")
    );
}

#[test]
fn fields_with_one_json_name_get_keys_of_their_own() {
    #[derive(View)]
    struct Twins {
        #[wire(1)]
        foo_bar: Option<i32>,
        #[wire(2, name = "fooBar")]
        second: Option<i32>,
        #[wire(3)]
        other_one: Option<i32>,
    }
    let (bytes, text) = (
        b"\x08\x01\x10\x02\x18\x03",
        r#"{"foo_bar":1,"fooBar":2,"otherOne":3}"#,
    );
    assert_eq!(
        json::to_string(&TwinsView::parse(bytes).unwrap()).unwrap(),
        text
    );
    assert_eq!(json::to_wire::<Twins>(text).unwrap(), bytes);
    let (schema, options) = (schema(), Options::new());
    let loaded = schema.message("legacy.Twins").unwrap();
    assert_eq!(
        loaded.parse(bytes).unwrap().to_json(&options).unwrap(),
        text
    );
    assert_eq!(loaded.json_to_wire(text, &options).unwrap(), bytes);
}

#[test]
fn a_field_named_like_the_type_of_an_any_goes_by_its_own_name_there() {
    #[derive(View, Encode)]
    struct Linked {
        #[wire(1, json_name = "@type")]
        kind: u32,
    }
    let (options, linked) = (Options::new().with_type::<Linked>(), Linked { kind: 1 });
    assert_eq!(options.to_string(&linked).unwrap(), r#"{"@type":1}"#);
    let (any, text) = (
        Any::pack(&linked).unwrap(),
        r#"{"@type":"type.googleapis.com/Linked","kind":1}"#,
    );
    assert_eq!(options.to_string(&any).unwrap(), text);
    assert_eq!(options.from_str::<Any>(text).unwrap(), any);
}
