//! The work on split and on wide messages, counted in tags read.

use std::boxed::Box;
use std::format;
use std::vec::Vec;

use crate::wire::steps::take_steps;
use crate::{Decode, ErrorKind, Result, View};

macro_rules! tree {
    ($($number:literal $name:ident)*) => {
        #[derive(View, Decode)]
        struct Tree {
            $(#[wire($number)] $name: Option<Box<Tree>>,)*
            #[wire(15)]
            filler: i32,
        }

        /// What a user's program does: it opens every message once. Gives how many there are.
        fn walk(tree: TreeView<'_>) -> Result<usize> {
            let mut count = 1;
            for child in [$(tree.$name()?),*].into_iter().flatten() {
                count += walk(child)?;
            }
            Ok(count)
        }
    };
}
tree!(1 a 2 b 3 c 4 d 5 e 6 f 7 g 8 h 9 i 10 j 11 k 12 l);

/// A tree with so many children at each level.
fn tree(ways: &[u8]) -> Vec<u8> {
    let Some((&count, below)) = ways.split_first() else {
        return Vec::new();
    };
    let child = tree(below);
    let len = [child.len() as u8 | 0x80, (child.len() >> 7) as u8];
    (1..=count)
        .flat_map(|number| [&[number << 3 | 2][..], &len, &child].concat())
        .collect()
}

/// Copies of a wide and deep tree, with small fields between them.
fn copies(count: usize, fillers: usize) -> Vec<u8> {
    std::vec![tree(&[12, 12, 1, 1, 1, 1, 1, 1, 1, 1]); count].join(&b"\x78\x01".repeat(fillers)[..])
}

fn steps_per_byte<T>(input: &[u8], work: impl FnOnce() -> T) -> (T, u64) {
    take_steps();
    (work(), take_steps().div_ceil(input.len() as u64))
}

#[test]
fn up_to_four_fragments_are_read_without_the_fields_between_them() {
    for (count, most) in [(2, 3), (3, 16), (4, 16)] {
        let input = copies(count, 20_000);
        let view = TreeView::parse(&input).unwrap();
        let (verdict, validating) = steps_per_byte(&input, || view.validate());
        let (messages, walking) = steps_per_byte(&input, || walk(view));
        let (_, showing) = steps_per_byte(&input, || format!("{view:?}"));
        assert_eq!((verdict, messages), (Ok(()), Ok(1 + 12 + 9 * 144)));
        assert!(
            validating.max(walking).max(showing) <= most,
            "{validating} {walking} {showing}"
        );
    }
}

#[test]
fn every_walk_over_scattered_messages_is_linear_or_refused() {
    let scattered =
        |fillers| std::vec![tree(&[12, 12, 1, 1, 1]); 5].join(&b"\x78\x01".repeat(fillers)[..]);
    for (fillers, is_accepted) in [(0, true), (2_000, false), (50_000, false)] {
        let input = scattered(fillers);
        let view = TreeView::parse(&input).unwrap();
        let (verdict, validating) = steps_per_byte(&input, || view.validate());
        let (messages, walking) = steps_per_byte(&input, || walk(view));
        assert!(validating.max(walking) <= 40, "{validating} {walking}");
        // `Debug` goes on after an error, to each of the twelve fields.
        let (_, showing) = steps_per_byte(&input, || format!("{view:?}"));
        assert!(showing <= 12 * 40, "{showing}");
        let kind = |error: crate::Error| error.kind();
        let expected = match is_accepted {
            true => (Ok(()), Ok(1 + 12 + 4 * 144)),
            false => (Err(ErrorKind::TooManySplits), Err(ErrorKind::TooManySplits)),
        };
        assert_eq!((verdict.map_err(kind), messages.map_err(kind)), expected);
        let (decoded, decoding) = steps_per_byte(&input, || Tree::decode(&input).is_ok());
        assert_eq!((decoded, decoding), (true, 1));
    }
}

#[test]
fn reading_a_scattered_message_as_a_wider_type_checks_it_again() {
    #[derive(View)]
    struct Outer {
        #[wire(1)]
        inner: Option<Narrow>,
    }
    #[derive(View)]
    struct Narrow {}

    let input = std::vec![tree(&[1, 12, 12]); 5].join(&b"\x78\x01".repeat(2_000)[..]);
    let narrow = OuterView::parse(&input).unwrap().inner().unwrap().unwrap();
    let error = crate::reparse::<TreeView<'_>>(narrow).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManySplits);
}

#[test]
fn debug_reads_a_message_once_however_many_fields_it_declares() {
    let input = b"\x78\x01".repeat(10_000);
    let view = TreeView::parse(&input).unwrap();
    assert_eq!(
        steps_per_byte(&input, || format!("{view:?}")),
        ("Tree { filler: 1 }".into(), 1)
    );
}

#[test]
fn many_copies_of_a_wide_message_are_accepted_also_beside_large_bytes() {
    let mut input = tree(&[12, 1]).repeat(500);
    input.extend(
        [0x6a, 0x80, 0x80, 0x40]
            .into_iter()
            .chain(std::vec![0; 1 << 20]),
    );
    let view = TreeView::parse(&input).unwrap();
    assert_eq!((view.validate(), walk(view)), (Ok(()), Ok(25)));
    assert_eq!(view.a().unwrap().unwrap().validate(), Ok(()));
}

#[test]
fn a_padded_tag_in_nested_groups_makes_no_level_read_twice() {
    #[derive(View)]
    struct Nest {
        #[wire(1, group)]
        inner: Vec<Nest>,
        #[wire(2)]
        number: u32,
    }

    let input = [
        b"\x0b".repeat(99),
        b"\x10\x01".repeat(5000),
        b"\x90\x00\x01\x0c".repeat(99),
    ]
    .concat();
    let (view, parsing) = steps_per_byte(&input, || NestView::parse(&input));
    assert_eq!((view.map(|view| view.inner().len()), parsing), (Ok(1), 1));
}
