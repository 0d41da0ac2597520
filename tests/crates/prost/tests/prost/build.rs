//! `build!` on prost's structs, against prost's own encoder.

use std::collections::HashSet;

use prost::Message as _;
use wireview::{ByValue, Edit, Encode, View, build};

use crate::schemas::known::known::{Typed, Wrapped, WrappedView, wrapped};
use crate::schemas::wire::cases2::{All, AllView, Color, Needs, Node, all};

#[test]
fn proto2_fields_are_written_as_prost_writes_them() -> wireview::Result<()> {
    let node = Node {
        id: Some(0),
        nums: vec![1, 2],
        ..Node::default()
    };
    let mut expected = All {
        f_sint32: Some(-1),
        f_string: Some("a".into()),
        f_enum: Some(Color::Below.into()),
        packed_fixed32: vec![3],
        unpacked_enum: vec![Color::Red.into(), Color::Blue.into()],
        nodes: vec![node.clone()],
        map_string_int32: [("k".into(), 4)].into(),
        pick: Some(all::Pick::PickNode(node)),
        frame: Some(all::Frame {
            width: Some(5),
            ..Default::default()
        }),
        ..All::default()
    };
    let node = build!(Node {
        id: 0,
        nums: [1, 2]
    });
    let built = build!(All {
        frame: build!(all::Frame { width: 5 }),
        pick: build!(all::Pick::PickNode(node)),
        f_sint32: -1,
        f_string: "a",
        f_enum: Some(Color::Below.into()),
        packed_fixed32: &expected.packed_fixed32,
        unpacked_enum: [Color::Red as i32, Color::Blue as i32],
        nodes: [node],
        map_string_int32: &expected.map_string_int32,
    });
    let bytes = built.encode_to_vec()?;
    assert_eq!(bytes, expected.encode_to_vec());

    let view = AllView::parse(&bytes)?;
    let patched = build!(All {
        f_string: None,
        pick: all::PickView::PickInt32(0),
        ..view
    });
    (expected.f_string, expected.pick) = (None, Some(all::Pick::PickInt32(0)));
    assert_eq!(patched.encode_to_vec()?, expected.encode_to_vec());

    let needs = build!(Needs { id: 0, name: "" }).encode_to_vec()?;
    assert_eq!(needs, Needs::default().encode_to_vec());
    Ok(())
}

#[test]
fn wrappers_are_given_as_prost_declares_them() -> wireview::Result<()> {
    let expected = Wrapped {
        flag: Some(false),
        data: Some(vec![1]),
        float: Some(0.5),
        int64: Some(-1),
        text: Some("a".into()),
        empty: Some(()),
        numbers: vec![0, 2],
        names: [(-3, "b".into())].into(),
        choice: Some(wrapped::Choice::Wrapped("c".into())),
        ..Wrapped::default()
    };
    let built = build!(Wrapped {
        flag: false,
        data: &expected.data,
        float: Some(0.5),
        int64: -1,
        text: Some("a".into()),
        empty: (),
        numbers: &expected.numbers,
        names: &expected.names,
        choice: build!(wrapped::Choice::Wrapped("c")),
    });
    let bytes = built.encode_to_vec()?;
    assert_eq!(bytes, expected.encode_to_vec());

    let view = WrappedView::parse(&bytes)?;
    let copy = build!(Wrapped {
        text: view.text(),
        names: view.names(),
        choice: view.choice(),
        ..view
    });
    assert_eq!(copy.encode_to_vec()?, bytes);
    Ok(())
}

#[test]
fn the_messages_of_prost_types_are_values_and_can_be_built() -> wireview::Result<()> {
    let expected = Typed {
        any: Some(prost_types::Any {
            type_url: "a/b".into(),
            value: vec![1],
        }),
        duration: Some(prost_types::Duration {
            seconds: 2,
            nanos: 3,
        }),
        mask: Some(prost_types::FieldMask {
            paths: vec!["c".into()],
        }),
        times: vec![prost_types::Timestamp {
            seconds: 4,
            nanos: 5,
        }],
        ..Typed::default()
    };
    let Typed {
        any,
        duration,
        mask,
        times,
        ..
    } = &expected;
    let bytes = expected.encode_to_vec();
    assert_eq!(
        build!(Typed {
            any,
            duration,
            mask,
            times
        })
        .encode_to_vec()?,
        bytes
    );
    let times = [build!(prost_types::Timestamp {
        seconds: 4,
        nanos: 5
    })];
    assert_eq!(
        build!(Typed {
            any,
            duration,
            mask,
            times
        })
        .encode_to_vec()?,
        bytes
    );
    Ok(())
}

#[derive(prost::Enumeration, Clone, Copy, Debug, PartialEq)]
enum FromZero {
    Zero = 0,
    One = 1,
}

#[derive(prost::Enumeration, Clone, Copy, Debug, PartialEq)]
enum FromOne {
    One = 1,
    Zero = 0,
}

#[derive(prost::Message, View)]
struct Enums {
    #[prost(enumeration = "FromZero", tag = "1")]
    from_zero: i32,
    #[prost(enumeration = "FromOne", tag = "2")]
    from_one: i32,
    #[prost(oneof = "Member", tags = "3, 4")]
    member: Option<Member>,
}

#[derive(prost::Oneof, View)]
enum Member {
    #[prost(enumeration = "FromZero", tag = "3")]
    Kind(i32),
    #[prost(int32, tag = "4", default = "7")]
    Defaulted(i32),
}

#[test]
fn enums_are_written_and_left_out_as_prost_does() -> wireview::Result<()> {
    for number in [0, 1] {
        let expected = Enums {
            from_zero: number,
            from_one: 0,
            member: Some(Member::Kind(number)),
        };
        let built = build!(Enums {
            from_zero: number,
            from_one: 0,
            member: build!(Member::Kind(number))
        });
        assert_eq!(built.encode_to_vec()?, expected.encode_to_vec());
    }
    let base = EnumsView::parse(b"\x08\x01")?;
    let patched = build!(Enums {
        from_zero: Edit::Append(0),
        member: build!(Member::Defaulted(7)),
        ..base
    });
    let patched = Enums::decode(&patched.encode_to_vec()?[..]).unwrap();
    assert_eq!(patched.from_zero, 0);
    assert!(matches!(patched.member, Some(Member::Defaulted(7))));
    Ok(())
}

#[test]
fn by_value_takes_a_zero_enum_for_an_absent_one_where_prost_does() {
    let by_value = |bytes| ByValue(EnumsView::parse(bytes).unwrap());
    let by_prost = |bytes| Enums::decode(bytes).unwrap().encode_to_vec();
    for bytes in [b"\x08\x00", b"\x08\x01", b"\x10\x00", b"\x18\x00"] {
        let pair: [&[u8]; 2] = [b"", bytes];
        let is_equal = by_prost(pair[0]) == by_prost(pair[1]);
        assert_eq!(by_value(pair[0]) == by_value(pair[1]), is_equal);
        assert_eq!(HashSet::from(pair.map(by_value)).len() == 1, is_equal);
    }
}
