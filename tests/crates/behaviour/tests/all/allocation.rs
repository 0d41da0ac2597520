//! Nothing about a view allocates. The checks of `properties` count on every input too.

use std::fmt::Write;

use wireview::{
    Decode, Delimited, Edit, Encode, ErrorKind, Iter, View, ViewOf, error_path, patch, reparse,
};
use wireview_test_oracle::agree::Discard;
use wireview_test_oracle::shapes::{Tree, TreeView};
use wireview_test_oracle::write::{group, len, number};
use wireview_test_support::{allocations, cases, cases2, visit, with_message};

/// A tree with every kind of field.
fn full_tree() -> Vec<u8> {
    [
        len(1, &len(5, b"nested")),
        group(3, &number(2, 0, 5)),
        len(4, &[1, 0x80, 1]),
        number(4, 0, 3),
        len(5, "wörd".as_bytes()),
        len(6, &[1, 7]),
        len(9, &len(2, &number(300, 0, 1))),
        len(10, &len(17, b"member")),
        len(11, &len(1, b"key")),
        len(15, b"\xff"),
        number(16, 5, 9),
        group(99, &number(1, 1, 0)),
    ]
    .concat()
}

#[test]
fn the_counter_counts() {
    let input = full_tree();
    assert!(allocations(|| Tree::decode(&input)).1 > 5);
}

#[test]
fn every_kind_of_field_is_read_in_place_also_when_split() {
    let whole = full_tree();
    let split = len(2, &whole).repeat(2);
    let counts = allocations(|| {
        let whole = TreeView::parse(&whole).unwrap();
        let split = TreeView::parse(&split).unwrap().right().unwrap().unwrap();
        assert_eq!(split.as_bytes(), None);
        [whole, split].map(|view| {
            view.validate().unwrap();
            write!(
                Discard,
                "{view:?} {view:#?} {:?} {:?}",
                view.kids(),
                view.sides()
            )
            .unwrap();
            reparse::<cases2::EmptyView>(view).unwrap();
            assert!(view.words().index_in(&mut [0; 2]).unwrap().get(0).is_some());
            visit(view).unwrap().values
        })
    });
    // Twice as many values, but for the one `blob`.
    assert_eq!(counts, ([16, 31], 0));
}

#[test]
fn every_wire_case_and_its_error_is_read_in_place() {
    let mut errors = 0;
    for case in cases::all() {
        let ((), count) = allocations(|| {
            with_message!(case.message, M => {
                let outcomes = match ViewOf::<M>::parse(&case.bytes) {
                    Ok(view) => {
                        write!(Discard, "{view:?}").unwrap();
                        [visit(view).err(), view.validate().err()]
                    }
                    Err(error) => [None, Some(error)],
                };
                for error in outcomes.into_iter().flatten() {
                    write!(Discard, "{error} {error:?} {}", error_path::<M>(&case.bytes, error)).unwrap();
                    errors += 1;
                }
            });
        });
        assert_eq!(count, 0, "{}", case.name);
    }
    assert!(errors > 40);
}

#[test]
fn writing_to_a_slice_needs_no_heap() {
    #[derive(Encode)]
    struct Changes<'a, I> {
        #[wire(2)]
        right: TreeView<'a>,
        #[wire(4)]
        nums: Edit<Iter<I>>,
        #[wire(5)]
        words: &'a [&'a str],
    }
    let input = len(1, &full_tree()).repeat(3);
    let mut room = [0; 4096];
    let (outcomes, count) = allocations(|| {
        let split = TreeView::parse(&input).unwrap().left().unwrap().unwrap();
        let changes = Changes {
            right: split,
            nums: Edit::Append(Iter(0..200_u64)),
            words: &["a"],
        };
        let patched = Delimited(patch(split, changes));
        let short = patched.encode_to_slice(&mut room[..100]);
        (
            short,
            patched.encoded_len(),
            patched.encode_to_slice(&mut room),
        )
    });
    assert_eq!(outcomes.0.unwrap_err().kind(), ErrorKind::BufferTooSmall);
    assert_eq!((outcomes.1.unwrap(), count), (outcomes.2.unwrap(), 0));
}
