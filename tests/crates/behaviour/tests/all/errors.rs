//! What an error says: its kind, its offset, its field and the path to it.

use wireview::ErrorKind::{self, *};
use wireview::{Decode, Error, Limits, View, error_path};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::shapes::{Huge, HugeView, Strict, StrictView, Tree, TreeView};
use wireview_test_oracle::write::{Wrap, group, len, number};
use wireview_test_support::cases::unhex;
use wireview_test_support::{fill, rebuild, visit};

/// Malformed trees: the bytes, the kind, the offset, the field's name and its step in a path.
const FAULTS: &[(&str, ErrorKind, usize, Option<&str>, &str)] = &[
    ("2001 00", InvalidTag, 2, None, ""),
    ("2001 8880808080 00 01", InvalidTag, 2, None, ""),
    ("8880808010 01", InvalidTag, 0, None, ""),
    ("2001 e0", Truncated, 2, None, ""),
    ("2001 26", InvalidWireType, 2, Some("nums"), "nums"),
    ("2001 9f06", InvalidWireType, 2, None, "99"),
    ("2001 1c", UnmatchedEndGroup, 2, Some("limb"), "limb"),
    (
        "e012 8080808080808080808001",
        InvalidVarint,
        2,
        Some("last"),
        "last",
    ),
    ("e012 80", Truncated, 2, Some("last"), "last"),
    ("8501 000000", Truncated, 2, Some("stamps"), "stamps"),
    ("7a 05 6162", Truncated, 1, Some("blob"), "blob"),
    ("7a 8080808008", InvalidLength, 1, Some("blob"), "blob"),
    ("7a 808080808000", InvalidLength, 1, Some("blob"), "blob"),
    ("22 02 01 80", Truncated, 3, Some("nums"), "nums"),
    ("8201 05 0000000000", Truncated, 7, Some("stamps"), "stamps"),
    (
        "2a00 2001 2a 03 6162ff",
        InvalidUtf8,
        8,
        Some("words"),
        "words[1]",
    ),
    ("8a01 01 c0", InvalidUtf8, 3, Some("text"), "text"),
    (
        "5a00 5a 03 0a01ff",
        InvalidUtf8,
        6,
        Some("named"),
        "named[1].key",
    ),
    ("5a 01 10", Truncated, 2, Some("named"), "named[0].value"),
    ("9b06 0801", Truncated, 0, None, "99"),
];

/// Ways to put a tree inside a tree: the path, and how many bytes follow the inner one.
const WRAPS: &[(&str, usize, Wrap)] = &[
    ("", 0, <[u8]>::to_vec),
    ("left.", 2, |tree| [len(1, tree), number(4, 0, 1)].concat()),
    ("right.", 0, |tree| [len(2, b""), len(2, tree)].concat()),
    ("branch.", 0, |tree| len(7, tree)),
    ("limb.tree.", 1, |tree| group(3, &len(1, tree))),
    ("kids[2].", 0, |tree| {
        [len(10, b"").repeat(2), len(10, tree)].concat()
    }),
    ("knot[0].tree.", 3, |tree| group(2050, &len(1, tree))),
    ("sides[0].value.", 0, |tree| len(9, &len(2, tree))),
    ("left.kids[1].", 0, |tree| {
        [len(1, &len(10, b"")), len(1, &len(10, tree))].concat()
    }),
];

#[test]
fn every_way_of_reading_says_what_and_where_at_any_depth() {
    for &(hex, kind, offset, field, step) in FAULTS {
        for (outer, inner) in WRAPS
            .iter()
            .flat_map(|outer| WRAPS.iter().map(move |inner| (outer, inner)))
        {
            let fault = unhex(hex);
            let input = outer.2(&inner.2(&fault));
            let _witness = Witness(hex, &input);
            let offset = input.len() - outer.1 - inner.1 - fault.len() + offset;
            let path = format!("{}{}{step}", outer.0, inner.0);

            let is_split = path.contains("right.") || path.contains("left.kids[1].");

            let view = TreeView::parse(&input);
            for error in [
                view.and_then(|view| view.validate()).err(),
                view.and_then(visit).err(),
                view.and_then(Tree::try_from).err(),
                rebuild::<Tree>(&input).err(),
                Tree::decode(&input).err(),
                Tree::default().merge(&input).err(),
                // A visit ends earlier, at a message that is split.
                match fill::<Tree>(&input) {
                    Err(error) if error.kind() == OccursAgain && is_split => {
                        Tree::decode(&input).err()
                    }
                    outcome => outcome.err(),
                },
            ] {
                let error = error.unwrap();
                assert_eq!((error.kind(), error.offset()), (kind, offset));
                assert_eq!(
                    (error.message_name(), error.field_name()),
                    (Some("shapes.Tree"), field)
                );
                assert_eq!(
                    error_path::<Tree>(&input, error).to_string(),
                    path.trim_end_matches('.')
                );
            }
        }
    }
}

#[test]
fn a_missing_field_is_named_wherever_its_message_lies() {
    for (hex, message, offset, path) in [
        ("", "Strict.id", 0, "id"),
        ("0801 1200", "Strict.id", 4, "next.id"),
        ("0801 1a020801 1a00", "Strict.id", 8, "list[1].id"),
        ("0801 2a00", "Strict.id", 4, "inner.id"),
        ("0801 2202 1200", "Strict.id", 6, "by_key[0].value.id"),
        ("0801 2202 0807", "Strict.id", 4, "by_key[0].value.id"),
        ("0801 3a02 1000", "Holder.part", 4, "holder.part"),
        ("0801 3a04 0a00 1000", "Part.name", 6, "holder.part.name"),
        ("0801 3a06 0a020a00 1007", "Holder.tone", 4, "holder.tone"),
    ] {
        let input = unhex(hex);
        let view = StrictView::parse(&input);
        for outcome in [
            view.and_then(|view| view.validate()),
            view.and_then(visit).map(drop),
            Strict::decode(&input).map(drop),
            fill::<Strict>(&input).map(drop),
        ] {
            let error = outcome.unwrap_err();
            assert_eq!(
                error.to_string(),
                format!("missing required field in shapes.{message} at byte {offset}")
            );
            assert_eq!(
                error_path::<Strict>(&input, error).to_string(),
                path,
                "{hex}"
            );
        }
    }
}

#[test]
fn a_required_field_beyond_the_first_word_of_presence_bits_is_missed() {
    let input = number(2, 0, 1);
    assert_eq!(
        HugeView::parse(&input).unwrap_err().field_name(),
        Some("f66")
    );
    assert_eq!(Huge::decode(&input).unwrap_err().field_name(), Some("f66"));
}

#[test]
fn messages_groups_and_map_entries_count_towards_the_depth_limit() {
    let ways: [(u16, Wrap); 5] = [
        (1, |tree| len(1, tree)),
        (1, |tree| len(10, tree)),
        (1, |tree| group(99, tree)),
        (2, |tree| group(3, &len(1, tree))),
        (2, |tree| len(9, &len(2, tree))),
    ];
    for (levels, way) in ways {
        for depth in [2, 100, 120] {
            let input = (0..depth / levels).fold(Vec::new(), |tree, _| way(&tree));
            let outcomes = |limits| {
                let view = TreeView::parse_with(&input, limits);
                [
                    view.and_then(|view| view.validate()),
                    view.and_then(visit).map(drop),
                    view.and_then(Tree::try_from).map(drop),
                    Tree::decode_with(&input, limits).map(drop),
                    Tree::default().merge_with(&input, limits),
                ]
                .map(|outcome| outcome.map_err(|error| error.kind()))
            };
            assert_eq!(outcomes(Limits::new().with_max_depth(depth)), [Ok(()); 5]);
            assert_eq!(
                outcomes(Limits::new().with_max_depth(depth - 1)),
                [Err(TooDeep); 5]
            );
            assert_eq!(outcomes(Limits::new())[0].is_ok(), depth <= 100);
        }
    }
}

#[test]
fn a_million_open_groups_do_not_overflow_the_stack() {
    for tag in [&b"\x1b"[..], b"\x0b", b"\x9b\x06"] {
        let input = tag.repeat(1_000_000);
        let error = TreeView::parse(&input).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (TooDeep, 100 * tag.len()));
        assert_eq!(Tree::decode(&input), Err(error));
        assert!(!error_path::<Tree>(&input, error).to_string().is_empty());
    }
}

#[test]
fn only_views_limit_splits_inside_splits() {
    let split = |levels| {
        (0..levels)
            .fold(number(4, 0, 1), |tree, _| len(1, &tree))
            .repeat(5)
    };
    assert_eq!(
        rebuild::<Tree>(&split(8)),
        Ok(Tree::decode(&split(8)).unwrap())
    );
    let input = split(9);
    let view = TreeView::parse(&input).unwrap();
    let error = view.validate().unwrap_err();
    assert_eq!(
        (error.kind(), error.field_name()),
        (TooManySplits, Some("left"))
    );
    assert_eq!(visit(view), Err(error));
    assert_eq!(Tree::try_from(view), Ok(Tree::decode(&input).unwrap()));
}

#[test]
fn only_views_limit_how_often_the_fields_around_split_messages_are_read() {
    fn tree(depth: u32) -> Vec<u8> {
        let below = depth.checked_sub(1).map(tree);
        below.map_or(Vec::new(), |below| {
            [len(1, &below), len(2, &below)].concat()
        })
    }
    // A full binary tree of 15, 31, 63 or 255 messages, in five pieces. The first also has many numbers.
    for (depth, numbers, fits) in [
        (7, 0, true),
        (3, 10_000, true),
        (4, 10_000, true),
        (5, 10_000, false),
        (7, 10_000, false),
    ] {
        let first = [tree(depth), number(4, 0, 1).repeat(numbers)].concat();
        let input = [len(1, &first), len(1, &tree(depth)).repeat(4)].concat();
        let view = TreeView::parse(&input).unwrap();
        let expected = if fits { Ok(()) } else { Err(TooManySplits) };
        for outcome in [
            view.validate(),
            visit(view).map(drop),
            view.left().map(drop),
        ] {
            assert_eq!(outcome.map_err(|error| error.kind()), expected, "{depth}");
        }
        assert_eq!(Tree::try_from(view), Ok(Tree::decode(&input).unwrap()));
    }
}

#[test]
fn an_error_is_small_and_a_path_survives_the_wrong_buffer() {
    assert!(size_of::<Error>() <= 16);
    let error = Strict::decode(&unhex("0801 3a02 1000")).unwrap_err();
    assert_eq!(error_path::<Tree>(b"", error).to_string(), "");
    assert_eq!(
        std::io::Error::from(error).kind(),
        std::io::ErrorKind::InvalidData
    );
}
