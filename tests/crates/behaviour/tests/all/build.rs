//! The bytes that `build!` gives without a base. The long ones come from `protoc --encode`, and the
//! short ones are spelt from the encoding guide. `encodings` also holds each to needing no heap.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use wireview::bytes::Bytes;
use wireview::well_known::{Any, Duration, Empty, Int64Value, StringValue};
use wireview::{Decode, Edit, Encode, EncodeAs, ErrorKind, Iter, Open, Shared, View, build, patch};
use wireview_test_oracle::agree::encodings;
use wireview_test_oracle::shapes::{Choice, ChoiceView, Holder, Part, Tone, Tree};
use wireview_test_support::cases::unhex;
use wireview_test_support::cases2;
use wireview_test_support::cases3::{All, AllView, Color, Node, NodeView, Pick, PickView};

const ALL: &str = "\
    08ffffffffffffffffff011002180320042809300b3d070000004108000000000000004df7ffffff51f6ffff \
    ffffffffff5d0000c03f6100000000000004c068017201737a01628001fdffffffffffffffff018a01020801 \
    9001009a0100a2010b01ffffffffffffffffff01aa01020102b2010401000000ba0108000000000000e03fc2 \
    01020100ca01020105d00101d00102d80102e2010178e20100ea010179f2010312016ef20100c202050a016b \
    1000ca0206080112020802d2020408001001da02050801120174e202050801120176ea021209010000000000 \
    000011000000000000f03f900300";

const PROTO2: &str = "0800800100ca010105b00300e303080118021803e403eb030804ec03eb03ec03";

#[track_caller]
pub fn check(message: impl Encode, expected: &str) {
    assert_eq!(encodings(&message), unhex(expected));
}

/// Checks that each of the values gives these bytes in this field.
macro_rules! alike {
    ($message:ident.$field:ident == $expected:literal: $($value:expr),+ $(,)?) => {
        $(check(build!($message { $field: $value }), $expected);)+
    };
}

#[test]
fn every_kind_of_field_is_written_in_number_order() {
    let all = build!(All {
        pick: PickView::Int32(0),
        map_fixed64_double: [(1, 1.0)],
        f_sfixed64: -10,
        unpacked_enum: [Color::Green],
        f_int32: -1,
        strings: ["x", ""],
        f_uint64: 4,
        map_sint64_bytes: [(-1, b"v")],
        packed_bool: [true, false],
        f_uint32: 3,
        opt_string: "",
        f_sint64: -6,
        map_int32_node: [(1, build!(Node { id: 2 }))],
        f_fixed32: 7,
        packed_sint64: &[-1, 1][..],
        f_fixed64: 8,
        nodes: ["n", ""].map(|label| build!(Node { label })),
        f_sfixed32: -9,
        f_double: -2.5,
        map_bool_string: [(true, "t")],
        f_float: 1.5,
        packed_double: [0.5],
        f_bool: true,
        blobs: [b"y"],
        f_bytes: b"b",
        f_string: "s",
        map_uint32_enum: [(0, Color::Red)],
        node: build!(Node { id: 1 }),
        f_enum: Color::Below,
        opt_int32: 0,
        packed_enum: [Color::Red, Color::Blue],
        packed_int32: [1, -1],
        f_sint32: -5,
        packed_fixed32: [1],
        unpacked_int32: [1, 2],
        map_string_int32: [("k", 0)],
        f_int64: 2,
    });
    check(all, ALL);
}

#[test]
fn what_a_view_gives_and_what_a_struct_owns_is_written_as_it_is() {
    macro_rules! copy {
        ($($field:ident)*) => {
            let bytes = unhex(ALL);
            let (view, owned) = (AllView::parse(&bytes).unwrap(), All::decode(&bytes).unwrap());
            check(build!(All { $($field: view.$field()),* }), ALL);
            check(build!(All { $($field: &owned.$field),* }), ALL);
            check(build!(All { $($field: owned.$field),* }), ALL);
        };
    }
    copy!(
        f_int32 f_int64 f_uint32 f_uint64 f_sint32 f_sint64 f_fixed32 f_fixed64 f_sfixed32
        f_sfixed64 f_float f_double f_bool f_string f_bytes f_enum node opt_int32 opt_string
        packed_int32 packed_sint64 packed_fixed32 packed_double packed_bool packed_enum
        unpacked_int32 unpacked_enum strings blobs nodes map_string_int32 map_int32_node
        map_uint32_enum map_bool_string map_sint64_bytes map_fixed64_double pick
    );
}

#[test]
fn groups_closed_enums_and_required_fields_keep_their_zeros() {
    use cases2::{All, Color, Frame, Needs, Pick, Row};
    let all = build!(All {
        f_int32: 0,
        f_enum: Color::None,
        packed_enum: [Color::Blue],
        pick: Pick::Enum(Color::None),
        frame: build!(Frame {
            width: 1,
            marks: [2, 3]
        }),
        row: [Some(4), None].map(|cell| build!(Row { cell })),
    });
    check(all, PROTO2);
    check(build!(Needs { name: "", id: 0 }), "0800 1200");
    let part = build!(Part { name: "" });
    check(
        build!(Holder {
            tone: Tone::Plain,
            part
        }),
        "0a020a00 1000",
    );
}

#[test]
fn absent_and_implicit_zero_values_are_not_written() {
    check(build!(All {}), "");
    alike!(All.f_int32 == "": 0, Some(0), None, Option::None, Edit::Keep, Edit::Clear, Edit::Set(0));
    alike!(All.f_enum == "": Color::None, Open::Unknown(0), Default::default());
    alike!(All.f_bytes == "": b"", [], &[], vec![], None);
    alike!(All.node == "": None, None::<Node>, wireview::Edit::Keep);
    alike!(All.nodes == "": [], &[], &[][..], vec![], Vec::new(), None, Edit::Clear);
    alike!(All.map_bool_string == "": [], None, Default::default());
    alike!(All.pick == "": None, None::<Pick>, Edit::Keep);
    alike!(All.f_double == "61 0000000000000080": -0.0);
}

#[test]
fn scalars_may_have_any_owner() {
    let text = String::from("a");
    alike!(All.f_string == "720161":
        "a", &text, &&text, text.clone(), text.as_str(), Cow::from("a"), Cow::<str>::Owned(text.clone()),
        Arc::<str>::from("a"), Arc::new(text.clone()), Rc::<str>::from("a"), Box::<str>::from("a"),
        Some("a"), &Some(text.clone()), Edit::Set("a"), "a".into(), "a".chars().collect(),
    );
    alike!(All.opt_string == "9a010161": "a", Some("a".into()), Edit::Append(Some(&text)));
    alike!(All.f_bytes == "7a0161":
        b"a", *b"a", &[97], text.as_bytes(), vec![97], &vec![97], Bytes::from("a"),
        Cow::from(&b"a"[..]), Arc::<[u8]>::from(*b"a"),
    );
    alike!(All.f_uint64 == "2007": 7, &7, Some(&7), Arc::new(7), Cow::<u64>::Owned(7), 7_u8.into());
    alike!(All.f_enum == "800101": Color::Red, &Color::Red, Open::Unknown(1), Color::Red.into());
}

#[test]
fn a_message_may_be_a_struct_a_view_a_patch_or_another_result() {
    fn made(id: i32) -> impl EncodeAs<Node> {
        build!(Node { id })
    }
    let owned = Node::decode(b"\x08\x01").unwrap();
    let (view, shared) = (
        NodeView::parse(b"\x08\x01").unwrap(),
        Shared::<Node>::parse(&b"\x08\x01"[..]).unwrap(),
    );
    alike!(All.node == "8a01020801":
        &owned, owned.clone(), Box::new(owned.clone()), Arc::new(owned.clone()), Cow::Borrowed(&owned),
        &Rc::new(view), view, &view, Some(view), &shared, shared.clone(), Arc::new(shared.clone()),
        patch(NodeView::default(), &owned), build!(Node { id: 1 }), &build!(Node { ..view }), made(1),
        Edit::Set(made(1)), NodeView::parse(b"\x08\x01"),
    );
}

#[test]
fn a_list_may_be_any_collection_or_iterator() {
    let view = NodeView::parse(b"\x20\x01\x20\x02").unwrap();
    alike!(Node.nums == "22020102":
        [1, 2], &[1, 2], &[1, 2][..], [&1, &2], vec![1, 2], &vec![1, 2], Cow::from(&[1, 2][..]),
        Arc::<[i32]>::from([1, 2]), VecDeque::from([1, 2]), BTreeSet::from([2, 1]), 1..3, Iter(1..3),
        [1, 2].iter(), Iter(&[1, 2]), Some(1..3), Edit::Set(1..3), Some(Iter(1..3)),
        Edit::Append([1, 2]), (1..3).collect(),
        view.nums(), view.nums().unwrap(), view.nums().unwrap().iter(),
    );
    let (names, bytes) = ([String::from("a")], unhex("e2010161"));
    let view = AllView::parse(&bytes).unwrap();
    alike!(All.strings == "e2010161":
        &names, names.iter(), HashSet::from(["a"]), view.strings(), view.strings().indexed(),
    );
    alike!(All.map_string_int32 == "c202050a01611001":
        HashMap::from([("a", 1)]), &BTreeMap::from([(names[0].clone(), 1)]), vec![("a", 1)],
        [("a", 1)].iter(), names.iter().zip(1..), Iter(&BTreeMap::from([("a", 1)])),
    );
}

#[test]
fn a_oneof_takes_owned_and_borrowed_members() {
    let owned = Pick::String("a".into());
    alike!(All.pick == "9a030161":
        &owned, owned.clone(), Some(&owned), PickView::String("a"), Edit::Set(PickView::String("a")),
        build!(Pick::String("a")), &build!(Pick::String(Cow::from("a"))), Some(build!(Pick::String("a".into()))),
    );
    alike!(All.pick == "aa03020801":
        build!(Pick::Other(build!(Node { id: 1 }))), PickView::Other(NodeView::parse(b"\x08\x01").unwrap()),
    );
    alike!(Tree.choice == "9301 9401": build!(Choice::Twig(build!(wireview_test_oracle::shapes::Twig {}))));
}

#[test]
fn a_member_takes_its_turn_among_the_fields_between_members() {
    for (choice, expected) in [
        (
            Some(ChoiceView::Tone(Tone::Sharp)),
            "220101 4001 7a00 e01202",
        ),
        (Some(ChoiceView::Text("")), "220101 7a00 8a0100 e01202"),
        (None, "220101 7a00 e01202"),
    ] {
        check(
            build!(Tree {
                last: 2,
                choice,
                blob: b"",
                nums: [1]
            }),
            expected,
        );
    }
}

#[test]
fn a_wrapper_may_be_what_it_wraps() {
    #[derive(View)]
    struct Wrapped {
        #[wire(1)]
        count: Option<Int64Value>,
        #[wire(2)]
        names: Vec<StringValue>,
        #[wire(3)]
        nothing: Option<Empty>,
        #[wire(4, string)]
        unchecked: Vec<u8>,
    }
    alike!(Wrapped.count == "0a020807": 7, Some(&7), Int64Value::from(7), build!(Int64Value { value: 7 }));
    alike!(Wrapped.count == "0a00": 0);
    alike!(Wrapped.names == "12030a0161": ["a"], [String::from("a")].iter(), [Cow::from("a")]);
    alike!(Wrapped.nothing == "1a00": (), build!(Empty {}));
    alike!(Wrapped.unchecked == "220161": "a", b"a");
}

#[test]
fn the_error_of_an_accessor_ends_the_writing() {
    let bytes = unhex("7201ff 9a0101ff e20101ff 9a0301ff");
    let bad = AllView::parse(&bytes).unwrap();
    let text = wireview::Result::<ChoiceView>::Err(bad.f_string().unwrap_err());
    for outcome in [
        build!(All {
            f_string: bad.f_string()
        })
        .encoded_len(),
        build!(All {
            opt_string: bad.opt_string()
        })
        .encoded_len(),
        build!(All {
            strings: bad.strings()
        })
        .encoded_len(),
        build!(All { pick: bad.pick() }).encoded_len(),
        build!(All {
            pick: bad.pick(),
            ..bad
        })
        .encoded_len(),
        build!(Tree {
            choice: text,
            blob: b""
        })
        .encoded_len(),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidUtf8);
    }
}

#[test]
fn any_knows_the_type_of_a_result() {
    let any = Any::pack(&build!(Duration { seconds: 3 })).unwrap();
    assert_eq!(any.type_url, "type.googleapis.com/google.protobuf.Duration");
    assert_eq!(any.value, b"\x08\x03");
}

#[test]
fn a_conversion_gets_the_declared_type() -> Result<(), Box<dyn std::error::Error>> {
    alike!(All.f_uint64 == "2007":
        7_i8.try_into()?, 7_i8.try_into().unwrap(), "7".parse()?, "7".parse().expect("a number"),
        "7".parse().unwrap_or_default(), "7".parse::<u64>()?, [3_u64, 4].iter().sum(), [7_u64].iter().product(),
    );
    alike!(All.opt_string == "9a010161": Some("a".parse()?), "a b".split(' ').next().unwrap());
    Ok(())
}
