//! Field masks. `masks_python.rs` confirms the examples with Google's Python package.

use wireview::mask::Mask;
use wireview::well_known::FieldMaskView;
use wireview::{ErrorKind, View};
use wireview_test_oracle::shapes::{Tree, TreeView};
use wireview_test_oracle::write::{len, number};
use wireview_test_support::cases3::{All, AllView};

/// An update of a `cases3.All`, and its results without and with both options to replace.
pub struct Example {
    pub paths: &'static [&'static str],
    pub destination: Vec<u8>,
    pub source: Vec<u8>,
    pub merged: Vec<u8>,
    pub replaced: Vec<u8>,
}

#[rustfmt::skip]
pub fn examples() -> Vec<Example> {
    let int = |field, value| number(field, 0, value);
    let label = || len(2, b"a");
    let node = |fields: &[Vec<u8>]| len(17, &fields.concat());
    let entry = |key, value| len(40, &[len(1, key), int(2, value)].concat());
    let example = |paths, sides: [&[Vec<u8>]; 4]| {
        let [destination, source, merged, replaced] = sides.map(<[_]>::concat);
        Example { paths, destination, source, merged, replaced }
    };
    let either_way = |paths, [destination, source, result]: [&[Vec<u8>]; 3]| {
        example(paths, [destination, source, result, result])
    };
    vec![
        // Scalars are set or cleared, and all else stays.
        either_way(&["f_int32", "f_int64", "opt_int32"], [
            &[int(1, 1), int(2, 2), int(3, 3), int(18, 4), int(90, 5)],
            &[int(1, 6), int(3, 7), int(91, 8)],
            &[int(1, 6), int(3, 3), int(90, 5)],
        ]),
        // A zero that the source spells out does not override in a merge.
        example(&["node", "node.id"], [
            &[node(&[int(1, 1)])], &[node(&[int(1, 0), label()])],
            &[node(&[int(1, 1), label()])], &[node(&[int(1, 0), label()])],
        ]),
        example(&["node"], [&[node(&[label()])], &[], &[node(&[label()])], &[]]),
        example(&["packed_int32"], [
            &[len(20, &[1])], &[int(20, 2)], &[len(20, &[1, 2])], &[len(20, &[2])],
        ]),
        example(&["map_string_int32"], [
            &[entry(b"a", 1), entry(b"b", 2)], &[entry(b"a", 3)],
            &[entry(b"a", 3), entry(b"b", 2)], &[entry(b"a", 3)],
        ]),
        // A path through a message acts only if the source has that message.
        either_way(&["node.label"], [&[node(&[label()])], &[], &[node(&[label()])]]),
        either_way(&["node.label"], [&[node(&[label()])], &[node(&[])], &[node(&[])]]),
        either_way(&["node.label"], [&[], &[node(&[int(1, 1)])], &[node(&[])]]),
        either_way(&["node.nums"], [&[], &[node(&[])], &[node(&[])]]),
        example(&["node.child"], [&[], &[node(&[])], &[], &[node(&[])]]),
        // A member of a oneof replaces the others, and clearing one brings back none that it hid.
        either_way(&["pick_int32"], [&[len(51, b"a")], &[int(50, 0)], &[int(50, 0)]]),
        either_way(&["pick_int32"], [&[len(51, b"a")], &[], &[len(51, b"a")]]),
        either_way(&["pick_int32"], [&[len(51, b"a"), int(50, 1)], &[], &[]]),
        either_way(&["pick_node.id"], [
            &[len(53, &label())], &[len(52, &int(1, 1))], &[len(52, &int(1, 1))],
        ]),
    ]
}

#[test]
fn updates_merge_or_replace() {
    for example in examples() {
        let mask = Mask::<All>::new(example.paths).unwrap();
        let [old, new] =
            [&example.destination, &example.source].map(|input| AllView::parse(input).unwrap());
        assert_eq!(
            mask.update(old, new).unwrap(),
            example.merged,
            "{:?}",
            example.paths
        );
        let mask = mask.with_replace_messages(true).with_replace_repeated(true);
        assert_eq!(
            mask.update(old, new).unwrap(),
            example.replaced,
            "{:?}",
            example.paths
        );
    }
}

#[test]
fn a_projection_holds_no_byte_of_a_field_that_is_not_selected() {
    let (secret, kept) = (len(5, b"secret"), len(15, b"kept"));
    let inner = [
        &secret[..],
        &len(15, b"hidden"),
        &kept,
        &len(90, b"unknown"),
    ]
    .concat();
    let input = [
        len(1, &inner),
        len(1, &secret),
        len(2, &kept),
        len(91, b"unknown"),
    ]
    .concat();
    let (mask, tree) = (
        Mask::<Tree>::new(["left.blob"]).unwrap(),
        TreeView::parse(&input).unwrap(),
    );
    assert_eq!(mask.project(tree), Ok(len(1, &kept)));
    assert_eq!(
        Mask::<Tree>::new([""; 0]).unwrap().project(tree),
        Ok(vec![])
    );
}

#[test]
fn a_message_that_is_updated_again_and_again_does_not_grow() {
    let inner = [
        len(1, &len(15, b"a")),
        len(11, &[len(1, b"k"), number(2, 0, 1)].concat()),
    ];
    let (sent, mask) = (
        len(1, &inner.concat()),
        Mask::<Tree>::new(["left"]).unwrap(),
    );
    let stored = (0..10).fold(Vec::new(), |stored, _| {
        let [old, new] = [&stored, &sent].map(|input| TreeView::parse(input).unwrap());
        mask.update(old, new).unwrap()
    });
    assert_eq!(stored, sent);
}

#[test]
fn errors_name_the_path_and_the_position() {
    for (path, offset, problem) in [
        ("left.rihgt", 5, "shapes.Tree has no field \"rihgt\""),
        ("choice", 0, "shapes.Tree has no field \"choice\""),
        ("*", 0, "shapes.Tree has no field \"*\""),
        ("", 0, "expected the name of a field"),
        ("left..left", 5, "expected the name of a field"),
        ("left.", 5, "expected the name of a field"),
        (
            "kids.left",
            5,
            "shapes.Tree.kids is a list, so a path must end there",
        ),
        (
            "named.a",
            6,
            "shapes.Tree.named is a map, so a path must end there",
        ),
        (
            "limb.tree",
            5,
            "shapes.Tree.limb is a group, so a path must end there",
        ),
    ] {
        // The first path covers some of these, which are checked all the same.
        let error = Mask::<Tree>::new(["left", path]).unwrap_err();
        assert_eq!(
            (error.index(), error.path(), error.position()),
            (1, path, offset)
        );
        assert_eq!(
            error.to_string(),
            format!("{problem}, in paths[1] {path:?} at byte {offset}")
        );
    }
    let error = Mask::<All>::new(["fInt32"]).unwrap_err().to_string();
    assert!(error.contains("outside JSON it is \"f_int32\""), "{error}");

    let paths = [len(1, b"left"), len(1, b"\xff")].concat();
    let error = Mask::<Tree>::try_from(FieldMaskView::parse(&paths).unwrap()).unwrap_err();
    assert!(
        error.index() == 1 && error.to_string().starts_with("invalid UTF-8"),
        "{error}"
    );
}

#[test]
fn malformed_data_is_an_error_where_it_is_read() {
    let input = [len(1, &len(4, b"\x80")), len(15, b"a")].concat();
    let (bad, empty) = (TreeView::parse(&input).unwrap(), TreeView::default());
    let error = Mask::<Tree>::new(["left.nums"])
        .unwrap()
        .project(bad)
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.field_name()),
        (ErrorKind::Truncated, Some("nums"))
    );

    let mask = Mask::<Tree>::new(["blob"]).unwrap();
    assert_eq!(mask.project(bad), Ok(len(15, b"a")));
    assert_eq!(
        [mask.update(bad, empty), mask.update(empty, bad)],
        [Err(error), Err(error)]
    );
}

#[test]
fn a_path_of_any_length_goes_only_as_deep_as_the_message() {
    let mask = Mask::<Tree>::new(["left.".repeat(50_000) + "blob"]).unwrap();
    let nest = |levels| (0..levels).fold(len(15, b"a"), |inner, _| len(1, &inner));
    assert_eq!(
        mask.project(TreeView::parse(&nest(100)).unwrap()),
        Ok(vec![])
    );
    let error = mask
        .project(TreeView::parse(&nest(101)).unwrap())
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
}
