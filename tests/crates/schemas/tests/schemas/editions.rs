//! Edition features, in generated types and in run-time schemas.

use wireview::reflect::{Kind, Label};
use wireview::{Decode, Open, View};

use crate::cases::round_trip;
use crate::dynamic::load;
use crate::owned;
use crate::with;

#[test]
fn edition_2023() {
    use owned::editions_2023::editions_2023::{Closed, Sample, SampleView};
    let sample = with!(Sample {
        tracked: Some(0),
        expanded: vec![1, 2],
        packed: vec![1, 2],
        framed: Some(Box::default()),
        sized: Some(Box::default()),
        open: Open::Unknown(7),
        closed: Some(Closed::Two),
    });
    round_trip(
        sample,
        "1000 1a00 20012002 2a020102 3b1a003c 42021a00 4807 5002",
    );
    assert!(Sample::decode(b"").is_err());
    let view = SampleView::parse(b"\x1a\x00\x50\x03").unwrap();
    assert_eq!((view.tracked_or_default(), view.closed()), (6, None));
}

#[test]
fn edition_2024() {
    use owned::editions_2024::edition2024::*;
    let tree = with!(Tree {
        size: Some(0),
        left: Some(Box::default()),
        right: Some(Box::default()),
        by_size: [(1, with!(Tree { size: Some(1) }))].into(),
        modes: vec![Mode::On],
        pick: Some(tree::Pick::Chosen(Box::default())),
    });
    round_trip(tree, "0800 1314 1a00 2206080112020801 2a0101 3334");
}

#[test]
fn a_loaded_schema_has_the_same_features() {
    let schema = load("editions_2023");
    let sample = schema.message("editions_2023.Sample").unwrap();
    let field = |name| sample.field(name).unwrap();
    let labels = ["plain", "tracked", "must", "sized"].map(|name| field(name).label());
    assert_eq!(
        labels,
        [
            Label::Implicit,
            Label::Optional,
            Label::Required,
            Label::Optional
        ]
    );
    assert_eq!(field("framed").kind(), Kind::Group(sample));
    let check = |bytes| sample.parse(bytes).and_then(|message| message.validate());
    assert_eq!(check(b"\x1a\x00\x32\x01\xff"), Ok(()));
    assert_eq!(check(b"\x1a\x01\xff").unwrap_err().path(), Some("must"));
}

/// The text is what Python's `protobuf` 7.37.1 prints and reads.
#[test]
fn an_enum_value_may_have_a_name_of_its_own_in_json() {
    use crate::owned::editions_2026::mint::Coin;
    use wireview::reflect::{MessageType, Query};

    let (schema, options) = (
        crate::dynamic::load("editions_2026"),
        wireview::json::Options::new(),
    );
    let (bytes, text) = (b"\x0a\x02\x01\x02", r#"{"metals":["t\"in","METAL_ZINC"]}"#);
    for ty in [
        MessageType::of::<Coin>(),
        schema.message("mint.Coin").unwrap(),
    ] {
        let coin = ty.parse(bytes).unwrap();
        assert_eq!(coin.to_json(&options).unwrap(), text);
        for text in [text, r#"{"metals":["METAL_TIN",2]}"#] {
            assert_eq!(ty.json_to_wire(text, &options).unwrap(), bytes);
        }
        assert!(
            coin.to_text(&Default::default())
                .unwrap()
                .contains("METAL_TIN")
        );
        assert_eq!(
            Query::new(ty)
                .filter(r#"metals = "t\"in""#)
                .unwrap()
                .run(bytes)
                .count(),
            1
        );
    }
}
