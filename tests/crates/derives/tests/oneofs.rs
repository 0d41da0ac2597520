//! The enum of a oneof's view, whether its payloads are spelled out, named or found by traits.

#![deny(warnings)]

use wireview::{Decode, Encode, Enum, Open, View};

/// It has neither `Debug` nor `PartialEq`.
#[derive(Enum, Clone, Copy)]
enum Bare {
    First = 0,
}

#[derive(View)]
struct Leaf {
    #[wire(1)]
    id: u32,
}

#[derive(View)]
struct Comparable {
    #[wire(1)]
    id: u32,
}

impl PartialEq for ComparableView<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

#[derive(View)]
#[rustfmt::skip]
enum Numbers {
    #[wire(1)] Small(u32),
    #[wire(2)] Large(u32),
}

#[derive(View)]
#[rustfmt::skip]
enum Mixed {
    #[wire(3)] Kind(Open<Bare>),
    #[wire(4)] Text(String),
    #[wire(5)] Closed(Bare),
    #[wire(6)] Found(Leaf),
    #[wire(7)] FoundAgain(Leaf),
    #[wire(8, view = self::LeafView)] Named(Box<Leaf>),
}

#[derive(View)]
#[rustfmt::skip]
enum Equal {
    #[wire(9)] Found(Comparable),
    #[wire(10, view = ComparableView)] Named(Comparable),
}

#[derive(View)]
#[rustfmt::skip]
struct Root {
    #[wire(oneof)] numbers: Option<Numbers>,
    #[wire(oneof)] mixed: Option<Mixed>,
    #[wire(oneof)] equal: Option<Equal>,
}

fn root(bytes: &[u8]) -> RootView<'_> {
    RootView::parse(bytes).unwrap()
}

#[test]
fn every_kind_of_payload_is_covariant() {
    fn shorten<'a>(view: MixedView<'static>, _: &'a ()) -> MixedView<'a> {
        view
    }

    let id = |bytes| match shorten(root(bytes).mixed().unwrap().unwrap(), &()) {
        MixedView::Found(leaf) => (6, leaf.id()),
        MixedView::FoundAgain(leaf) => (7, leaf.id()),
        MixedView::Named(leaf) => (8, leaf.id()),
        MixedView::Kind(_) | MixedView::Text(_) | MixedView::Closed(_) => (0, 0),
    };
    assert_eq!(id(b"\x32\x02\x08\x01"), (6, 1));
    assert_eq!(id(b"\x3a\x02\x08\x02"), (7, 2));
    assert_eq!(id(b"\x42\x02\x08\x03"), (8, 3));
}

#[test]
fn views_compare_where_their_payloads_do() {
    let equal = |bytes| root(bytes).equal().unwrap().unwrap();
    let named = equal(b"\x52\x02\x08\x01");
    assert_eq!(named, equal(b"\x52\x03\x08\x81\x00"));
    assert_ne!(named, equal(b"\x52\x02\x08\x02"));
    assert_ne!(named, equal(b"\x4a\x02\x08\x01"));
}

#[test]
fn a_constant_is_a_pattern_and_prints_as_a_tuple_variant() {
    const SEVEN: NumbersView<'static> = NumbersView::Large(7);
    assert!(matches!(root(b"\x10\x07").numbers(), Ok(Some(SEVEN))));
    assert!(!matches!(root(b"\x08\x07").numbers(), Ok(Some(SEVEN))));
    assert_eq!(format!("{SEVEN:?}"), "Large(7)");
}

#[test]
#[rustfmt::skip]
fn interleaved_oneofs_are_found_by_number() {
    #[derive(View, Encode, Decode)]
    enum Late { #[wire(9)] I(u32), #[wire(4)] D(u32) }
    #[derive(View, Encode, Decode)]
    enum Middle { #[wire(3)] C(u32), #[wire(7)] G(u32) }
    #[derive(View, Encode, Decode)]
    enum Early { #[wire(1)] A(u32), #[wire(6)] F(u32) }
    #[derive(View, Encode, Decode)]
    #[wire(has_view)]
    struct Woven {
        #[wire(oneof)] late: Option<Late>,
        #[wire(8)] h: Option<u32>,
        #[wire(oneof)] middle: Option<Middle>,
        #[wire(oneof)] early: Option<Early>,
        #[wire(5)] e: Option<u32>,
        #[wire(2)] b: Option<u32>,
    }

    for (number, name) in (1..).zip('a'..='i') {
        let bytes = [number << 3, 1];
        assert_eq!(format!("{:?}", WovenView::parse(&bytes).unwrap()), format!("Woven {{ {name}: 1 }}"));
    }
    let bytes = b"\x08\x01\x10\x01\x20\x01\x28\x01\x38\x01\x40\x01";
    assert_eq!(Woven::decode(bytes).unwrap().encode_to_vec().unwrap(), bytes);
}
