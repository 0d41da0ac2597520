//! `build!` on prost's structs, against prost's own encoder.

use prost::Message as _;
use wireview::{Encode, View, build};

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
