//! Numbers that serde_json hands over in other ways once its `arbitrary_precision` is on.
//! `.ci/steps/80-features` runs this crate with that feature too.

use wireview::json::{self, ErrorKind, Options, Value};
use wireview::well_known::{self, DoubleValue, ListValue};
use wireview_test_support::cases3::Node;

/// The `number_value` of a `google.protobuf.Value`: field 2, a double.
fn number_value(number: f64) -> Vec<u8> {
    [&[0x11][..], &number.to_le_bytes()].concat()
}

#[test]
fn a_number_is_the_nearest_double_in_text_and_in_a_dictionary() {
    for (text, expected) in [
        ("100000000000000000000", 1e20),
        ("-100000000000000000000", -1e20),
        ("1000000000000000000000000000000000000000000", 1e42),
        ("1.50", 1.5),
        ("1E2", 100.0),
        ("1e-999", 0.0),
        ("-0", -0.0),
        ("0", 0.0_f64),
    ] {
        let wire = json::to_wire::<well_known::Value>(text).unwrap();
        assert_eq!(wire, number_value(expected), "{text}");
        let read: DoubleValue = json::from_value(text.parse::<Value>().unwrap()).unwrap();
        assert_eq!(read.value.to_bits(), expected.to_bits(), "{text}");
    }
}

#[test]
fn a_number_beyond_a_double_is_refused() {
    for text in ["[1e999]", "[-1e999]"] {
        let error = json::to_wire::<well_known::Value>(text).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Syntax, "[0]"));
        assert!(
            error.to_string().contains("out of range at line 1"),
            "{error}"
        );
        // Only with the feature can a dictionary hold it.
        if let Ok(value) = text.parse::<Value>() {
            assert!(json::from_value::<well_known::Value>(value).is_err());
        }
    }
}

#[test]
fn an_object_with_serde_jsons_private_key_stays_an_object() {
    let value = serde_json::json!({"$serde_json::private::Number": "1.5"});
    let text = value.to_string();
    let from_text: well_known::Value = json::from_str(&text).unwrap();
    assert_eq!(json::to_string(&from_text).unwrap(), text);
    assert_eq!(
        json::from_value::<well_known::Value>(value).unwrap(),
        from_text
    );
}

#[test]
fn a_number_is_no_level_of_nesting() {
    let options = Options::new().with_limits(wireview::Limits::new().with_max_depth(0));
    assert_eq!(
        options.to_wire::<Node>(r#"{"nums": [1.0]}"#).unwrap(),
        b"\x22\x01\x01"
    );
}

#[test]
fn a_long_list_of_numbers_loses_none() {
    let text = format!("[{}0.50]", "0.50,".repeat(9_999));
    let element = [&[0x0a, 9][..], &number_value(0.5)].concat();
    assert!(json::to_wire::<ListValue>(&text).unwrap() == element.repeat(10_000));
}
