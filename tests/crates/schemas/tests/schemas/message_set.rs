//! The extensions of a MessageSet. The expected values are those of `protoc --encode` and `--decode`.

use std::collections::HashSet;

use wireview::{ByValue, Decode, ErrorKind, View, json};
use wireview_test_support::cases::unhex;

use crate::cases::round_trip;
use crate::owned::legacy::legacy::{self, Bag, BagExtensions, Toy, Twins, toy};
use crate::with;

pub const TOY: &str = "0b 1080d293ad03 1a030a0161 0c";

/// The JSON of a `Bag`, which the generated types and the loaded schema must agree on.
fn json_of(hex: &str) -> String {
    let (bytes, schema) = (unhex(hex), crate::dynamic::load("legacy"));
    let options = json::Options::new().with_proto_names(true);
    let loaded = schema.message("legacy.Bag").unwrap().parse(&bytes).unwrap();
    let text = loaded.to_json(&options).unwrap();
    let options =
        (options.with_extensions::<BagExtensions>()).with_extensions::<toy::BagExtensions>();
    let view = legacy::BagView::parse(&bytes).unwrap();
    assert_eq!(options.to_string(&view).unwrap(), text);
    text
}

#[test]
fn an_extension_is_written_and_read_as_an_item() {
    let twins = Twins::decode(b"\x08\x01").ok();
    round_trip(BagExtensions { twins }, "0b 1004 1a020801 0c");
    let toy = Some(with!(Toy {
        name: Some("a".into())
    }));
    round_trip(toy::BagExtensions { toy }, TOY);

    let text = r#"{"[legacy.Toy.toy]":{"name":"a"}}"#;
    assert_eq!(json_of(TOY), text);
    let options = json::Options::new().with_extensions::<toy::BagExtensions>();
    assert_eq!(options.to_wire::<Bag>(text).unwrap(), unhex(TOY));
}

#[test]
fn items_merge_with_their_parts_in_any_order() {
    let hex = "0b 1a020801 1004 0c  0b 1004 1a021002 0c";
    assert_eq!(
        json_of(hex),
        r#"{"[legacy.twins]":{"foo_bar":1,"fooBar":2}}"#
    );
    let (bytes, merged) = (unhex(hex), Twins::decode(b"\x08\x01\x10\x02").ok());
    assert_eq!(BagExtensions::decode(&bytes).unwrap().twins, merged);
    let view = legacy::BagExtensionsView::parse(&bytes).unwrap();
    assert_eq!(BagExtensions::try_from(view).unwrap().twins, merged);
    assert_eq!(view.twins().unwrap().unwrap().foo_bar(), Some(1));
}

#[test]
fn only_a_view_refuses_three_items_of_one_extension() {
    let hex = "0b 1004 1a020801 0c  0b 1004 1a021002 0c  0b 1004 1a020803 0c";
    assert_eq!(
        json_of(hex),
        r#"{"[legacy.twins]":{"foo_bar":3,"fooBar":2}}"#
    );
    let bytes = unhex(hex);
    let twins = BagExtensions::decode(&bytes).unwrap().twins.unwrap();
    assert_eq!(twins.foo_bar, Some(3));
    let view = legacy::BagExtensionsView::parse(&bytes).unwrap();
    assert_eq!(view.twins().unwrap_err().kind(), ErrorKind::TooManySplits);
}

#[test]
fn an_ordinary_field_counts_too_and_an_unfit_item_does_not() {
    assert_eq!(json_of("22020801"), r#"{"[legacy.twins]":{"foo_bar":1}}"#);
    let unfit = "0b 1005 1a020801 0c  0b 1004 0c";
    assert_eq!(json_of(unfit), "{}");
    assert_eq!(BagExtensions::decode(&unhex(unfit)).unwrap().twins, None);
}

#[test]
fn a_malformed_item_is_refused_by_name() {
    let bytes = unhex("0b 1004 1a0108 0c");
    assert!(BagExtensions::decode(&bytes).is_err());
    assert!(wireview::validate_with_extensions(legacy::BagView::parse(&bytes).unwrap()).is_err());
    let schema = crate::dynamic::load("legacy");
    let bag = schema.message("legacy.Bag").unwrap().parse(&bytes).unwrap();
    let error = bag.validate().unwrap_err().to_string();
    assert!(error.contains("[legacy.twins].foo_bar"), "{error}");
}

#[test]
fn by_value_minds_the_order_of_items_only_within_one_extension() {
    let (one, two) = ("0b 1004 1a020801 0c", "0b 1004 1a020802 0c");
    let bytes = [[one, TOY, two], [TOY, one, two], [two, TOY, one]].map(|hex| unhex(&hex.concat()));
    let bags = [0, 1, 2].map(|nth| ByValue(legacy::BagView::parse(&bytes[nth]).unwrap()));
    assert_eq!(bags[0], bags[1]);
    assert_ne!(bags[0], bags[2]);
    assert_eq!(HashSet::from(bags).len(), 2);

    // To any other message the same bytes are a list of groups.
    let others = [0, 1].map(|nth| ByValue(legacy::ToyView::parse(&bytes[nth]).unwrap()));
    assert_ne!(others[0], others[1]);
}

#[test]
fn a_visitor_gets_the_message_of_each_item() {
    use crate::borrowed::legacy::legacy::{BagExtensions, BagExtensionsVisitor, Twins};

    struct Found<'a>(&'a [u8]);
    impl<'a> BagExtensionsVisitor<'a> for Found<'a> {
        fn twins(&mut self, twins: wireview::Unread<'a, Twins>) -> wireview::Result<()> {
            self.0 = twins.as_bytes();
            Ok(())
        }
    }

    let bytes = unhex(&format!("{TOY} 0b 1a020801 1004 0c"));
    let (twice, mut found) = (bytes.repeat(2), Found(b""));
    let bag = |bytes| {
        wireview::Unread::<Bag>::new(bytes)
            .unwrap()
            .cast::<BagExtensions>()
    };
    assert_eq!(
        (bag(&bytes).visit(&mut found), found.0),
        (Ok(()), &b"\x08\x01"[..])
    );
    assert_eq!(
        bag(&twice).visit(&mut found).unwrap_err().kind(),
        ErrorKind::OccursAgain
    );
}
