//! Numbers, strings, bytes and enums.

use wireview::json::{self, ErrorKind};
use wireview::well_known::*;
use wireview::{Message, View};
use wireview_test_support::cases3::All;

use crate::{again, refusal};

fn refuses<M: Message>(texts: &[&str]) {
    for text in texts {
        let error = json::to_wire::<M>(text).expect_err(text);
        assert_eq!(error.kind(), ErrorKind::Data, "{text}");
    }
}

#[test]
fn integers_take_any_exact_notation() {
    for text in [
        "100",
        "1e2",
        "100.0",
        "\"100\"",
        "\"1E+2\"",
        "\"0.1e3\"",
        "\"10000e-2\"",
        "\"\\u003100\"",
    ] {
        assert_eq!(again::<Int32Value>(text), "100", "{text}");
    }
    for text in ["-0", "\"-0\"", "\"0.0e999\""] {
        assert_eq!(again::<UInt32Value>(text), "0", "{text}");
    }
    refuses::<Int32Value>(&[
        "0.5", "\"1e-1\"", "\"\"", "\" 1\"", "\"1 \"", "\"+1\"", "\"1.\"", "\"0x1\"", "\"NaN\"",
        "true", "[]",
    ]);
}

#[test]
fn integers_keep_to_their_range() {
    refuses::<Int32Value>(&["2147483648", "-2147483649", "\"1e10\""]);
    refuses::<UInt32Value>(&["4294967296", "-1"]);
    refuses::<Int64Value>(&[
        "9223372036854775808",
        "-9223372036854775809",
        "\"-9223372036854775809\"",
        "1e300",
    ]);
    refuses::<UInt64Value>(&[
        "18446744073709551616",
        "\"18446744073709551616\"",
        "\"1e9223372036854775807\"",
    ]);
    assert_eq!(
        again::<Int64Value>("-9223372036854775808"),
        "\"-9223372036854775808\""
    );
    assert_eq!(
        again::<Int64Value>("\"9007199254740993.0\""),
        "\"9007199254740993\""
    );
    assert_eq!(
        again::<UInt64Value>("18446744073709551615"),
        "\"18446744073709551615\""
    );
}

#[test]
fn integers_print_as_the_standard_library_does() {
    let numbers: Vec<i32> = (-10..11_000).chain([i32::MIN, i32::MAX]).collect();
    let expected = format!("{{\"packedInt32\":{numbers:?}}}").replace(' ', "");
    let all = All {
        packed_int32: numbers,
        ..All::default()
    };
    assert_eq!(json::to_string(&all).unwrap(), expected);

    #[derive(View, wireview::Encode)]
    struct Unsigned {
        #[wire(1, unpacked)]
        all: Vec<u32>,
    }
    let all = vec![u32::MAX, 0];
    assert_eq!(
        json::to_string(&Unsigned { all }).unwrap(),
        r#"{"all":[4294967295,0]}"#
    );
}

#[test]
fn floats_have_three_names() {
    for name in ["\"NaN\"", "\"Infinity\"", "\"-Infinity\""] {
        assert_eq!(
            (&*again::<FloatValue>(name), &*again::<DoubleValue>(name)),
            (name, name)
        );
    }
    refuses::<DoubleValue>(&["\"nan\"", "\"inf\"", "\"1e999\"", "\"\"", "\"1.5x\""]);
    refuses::<FloatValue>(&["3.5e38", "-3.5e38"]);
}

#[test]
fn floats_keep_their_bits() {
    // The digits of the first, read as a double, lie halfway between two floats.
    for value in [7.038531e-26, f32::MAX, f32::MIN_POSITIVE, 1e-45, -0.0, 0.1] {
        let text = json::to_string(&FloatValue { value }).unwrap();
        let tree = json::to_value(&FloatValue { value }).unwrap();
        let back: [FloatValue; 2] = [
            json::from_str(&text).unwrap(),
            json::from_value(tree).unwrap(),
        ];
        assert_eq!(
            back.map(|back| back.value.to_bits()),
            [value.to_bits(); 2],
            "{text}"
        );
    }
    assert_eq!(json::to_value(&FloatValue { value: 0.1 }).unwrap(), 0.1);
    assert_eq!(
        again::<All>(r#"{"fFloat": 0, "fDouble": -0.0}"#),
        r#"{"fDouble":-0.0}"#
    );
}

#[test]
fn base64_comes_in_both_alphabets_with_or_without_padding() {
    for text in ["\"+/8=\"", "\"+/8\"", "\"-_8=\"", "\"-_8\""] {
        assert_eq!(
            json::from_str::<BytesValue>(text).unwrap().value,
            [0xfb, 0xff]
        );
        assert_eq!(again::<BytesValue>(text), "\"+/8=\"");
    }
    refuses::<BytesValue>(&["\"A\"", "\"A A=\"", "\"+_8=\"", "\"é\"", "1"]);
}

#[test]
fn strings_are_escaped_as_serde_json_does_at_every_length_and_place() {
    for len in 0..20 {
        for at in 0..=len {
            for odd in ('\0'..='~').chain(['é', '😀']) {
                let mut value = "x".repeat(len);
                value.insert(at, odd);
                let expected = serde_json::to_string(&value).unwrap();
                assert_eq!(json::to_string(&StringValue { value }).unwrap(), expected);
            }
        }
    }
}

#[test]
fn every_control_character_is_escaped() {
    let text = r#""a\u001b\u007f\u0080é\u009fz""#;
    assert_eq!(again::<StringValue>(text), text);
    assert_eq!(again::<StringValue>(r#""\u007f""#), r#""\u007f""#);
    assert!(json::to_wire::<StringValue>(r#""\ud800""#).is_err());
}

#[test]
fn unchecked_strings_must_be_utf8_to_be_printed() {
    #[derive(View)]
    struct Note {
        #[wire(1, string)]
        text: Vec<u8>,
    }
    assert_eq!(
        json::to_string(&NoteView::parse(b"\x0a\x02hi").unwrap()).unwrap(),
        r#"{"text":"hi"}"#
    );
    let error = json::to_string(&NoteView::parse(b"\x0a\x01\xff").unwrap()).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Data, "text"));
}

#[test]
fn enums_come_by_name_or_number() {
    assert_eq!(
        again::<All>(r#"{"packedEnum": ["COLOR_BELOW", 1, "2", 77]}"#),
        r#"{"packedEnum":["COLOR_BELOW","COLOR_RED","COLOR_GREEN",77]}"#
    );
    assert_eq!(
        refusal::<wireview_test_support::cases2::All>(r#"{"fEnum": 77}"#),
        "fEnum: expected a value of cases2.Color, found 77"
    );
}

#[test]
fn an_alias_is_read_but_not_printed() {
    #[derive(wireview::Enum, Clone, Copy)]
    enum State {
        #[wire(name = "ON", alias = "RUNNING")]
        On = 1,
    }
    #[derive(View, wireview::Encode, wireview::Decode)]
    struct Job {
        #[wire(1)]
        state: Option<State>,
    }
    assert_eq!(again::<Job>(r#"{"state":"RUNNING"}"#), r#"{"state":"ON"}"#);
}
