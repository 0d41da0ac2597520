//! Names, order, and the strings and conversions of times, all without the feature `json`.

use std::time::{self, SystemTime};

use wireview::well_known::{
    Any, AnyView, Duration, DurationView, Struct, Timestamp, TimestampView, Value,
};
use wireview::{Decode, Encode, Open, View, full_name};
use wireview_test_oracle::shapes::{Tone, Tree, TreeView};
use wireview_test_oracle::write::len;

#[test]
fn an_any_is_of_the_type_after_the_last_slash() {
    assert_eq!(
        [full_name::<Tree>(), full_name::<TreeView>()],
        ["shapes.Tree"; 2]
    );
    for (type_url, expected) in [
        ("type.googleapis.com/shapes.Tree", true),
        ("/shapes.Tree", true),
        ("shapes.Tree", false),
        ("a/my.shapes.Tree", false),
        ("a/shapes.Tree/", false),
    ] {
        let any = Any {
            type_url: type_url.into(),
            value: vec![0xff],
        };
        let bytes = any.encode_to_vec().unwrap();
        assert_eq!(any.is::<Tree>(), expected, "{type_url}");
        assert_eq!(AnyView::parse(&bytes).unwrap().is::<Tree>(), Ok(expected));
    }
}

#[test]
fn open_enums_sort_by_number_and_unknown_fields_by_bytes() {
    let mut tones = [
        Tone::High.into(),
        Open::Unknown(7),
        Tone::Flat.into(),
        Open::Unknown(1),
    ];
    tones.sort();
    assert_eq!(tones.map(Open::number), [-1, 1, 7, 300]);
    assert!(Open::Unknown(1).cmp(&Open::Known(Tone::Sharp)).is_eq());

    let unknown = |bytes: &[u8]| Tree::decode(bytes).unwrap().unknown_fields;
    assert!(unknown(b"") < unknown(b"\x60\x01") && unknown(b"\x60\x01") < unknown(b"\x60\x02"));
}

#[test]
fn times_print_with_a_width_and_invalid_ones_say_so() {
    let span = Duration {
        seconds: -1,
        nanos: -500_000_000,
    };
    assert_eq!(format!("{span:>9}|{span:.1}"), "  -1.500s|-1.500s");
    let stamp = Timestamp {
        seconds: 253_402_300_799,
        nanos: 999_999_999,
    };
    assert_eq!(stamp.to_string(), "9999-12-31T23:59:59.999999999Z");

    let text = Timestamp { nanos: -1, ..stamp }.to_string();
    assert_eq!(
        text,
        "invalid Timestamp { seconds: 253402300799, nanos: -1 }"
    );
    assert!(text.parse::<Timestamp>().is_err());
}

#[test]
fn views_of_times_convert_to_the_standard_types() {
    let (bytes, span) = (b"\x08\x05\x10\x07", time::Duration::new(5, 7));
    assert_eq!(DurationView::parse(bytes).unwrap().try_into(), Ok(span));
    let stamp = TimestampView::parse(bytes).unwrap();
    assert_eq!(stamp.try_into(), Ok(SystemTime::UNIX_EPOCH + span));

    let a_whole_second_of_nanos = b"\x10\x80\x94\xeb\xdc\x03";
    assert!(
        time::Duration::try_from(DurationView::parse(a_whole_second_of_nanos).unwrap()).is_err()
    );
    assert!(SystemTime::try_from(TimestampView::parse(a_whole_second_of_nanos).unwrap()).is_err());
}

#[test]
fn values_are_made_of_rusts_own_types() {
    let members = [
        ("a", Value::from(vec![Some(true), None])),
        ("b", Value::from(2)),
        (
            "c",
            Value::from(std::collections::HashMap::from([("d", "e")])),
        ),
    ];
    let member = |key: &[u8], value: &[u8]| len(1, &[len(1, key), len(2, value)].concat());
    let expected = [
        member(b"a", &len(6, b"\x0a\x02\x20\x01\x0a\x02\x08\x00")),
        member(b"b", b"\x11\0\0\0\0\0\0\0\x40"),
        member(b"c", &len(5, &member(b"d", b"\x1a\x01e"))),
    ];
    assert_eq!(
        Struct::from_iter(members).encode_to_vec(),
        Ok(expected.concat())
    );
}

#[test]
fn now_is_the_time_of_the_system() {
    let (before, now, after) = (SystemTime::now(), Timestamp::now(), SystemTime::now());
    assert!((before..=after).contains(&now.try_into().unwrap()));
}
