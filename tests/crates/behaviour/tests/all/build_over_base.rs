//! `build!` with a base.

use std::sync::Arc;

use wireview::{Decode, Edit, Encode, Shared, View, build, patch};
use wireview_test_oracle::agree::{Witness, encodings};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::read;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::shapes::{Choice, ChoiceView, Strict, StrictView, Tone, Tree, TreeView};
use wireview_test_support::cases::unhex;

use crate::build::check;
use crate::properties::rounds;

/// Checks what the fields make of a `Tree`.
macro_rules! over {
    ($input:expr, { $($fields:tt)* }, $expected:expr) => {{
        let input = unhex($input);
        let view = TreeView::parse(&input).unwrap();
        check(build!(Tree { $($fields)*, ..view }), $expected);
    }};
}

#[test]
fn new_fields_take_their_place_in_number_order() {
    let input = "0a00 2001 2a00 7a00";
    over!(input, { nums: [7] }, "0a00 220107 2a00 7a00");
    over!(input, { last: 0, right: build!(Tree {}) }, "0a00 1200 2001 2a00 7a00 e01200");
    over!(input, { words: Edit::Append(["a"]), left: None }, "2001 2a00 2a0161 7a00");
    over!(input, { nums: [], blob: Edit::Clear, words: Edit::Keep }, "0a00 2a00");
}

#[test]
fn other_bytes_are_copied_as_they_are_and_unchecked() {
    let others = "aa00 8100 ff  9b06 2001 9c06  0a01 80";
    over!(&format!("2001 {others} 220102"), { nums: None }, others);
    over!(others, { nums: Edit::Keep }, others);
}

#[test]
fn setting_a_member_drops_its_siblings() {
    let input = "3a00 4001 7a00 8a0100";
    over!(input, { choice: ChoiceView::Tone(Tone::Plain) }, "4000 7a00");
    over!(input, { choice: build!(Choice::Text("a")) }, "7a00 8a010161");
    over!(input, { choice: None }, "7a00");
    over!(input, { choice: Edit::Keep }, input);
    over!(input, { choice: Edit::Append(Choice::Tone(Tone::Plain)) }, "3a00 4001 7a00 8a0100 4000");
}

#[test]
fn nothing_that_could_override_a_new_value_follows_it() {
    over!("2001 2a00 2002", { nums: Edit::Append([3]) }, "2001 2a00 2002 220103");

    // To a reader with the whole schema, field 17 is another member of the same oneof.
    #[derive(View)]
    struct Narrow {
        #[wire(8)]
        tone: Option<Tone>,
    }
    let view = NarrowView::parse(b"\x8a\x01\x00").unwrap();
    check(
        build!(Narrow {
            tone: Tone::Sharp,
            ..view
        }),
        "8a0100 4001",
    );
}

#[test]
fn a_base_may_be_shared_or_behind_a_pointer_and_supplies_required_fields() {
    let shared = Shared::<Strict>::parse(&b"\x08\x01\x12\x02\x08\x02"[..]).unwrap();
    let view: StrictView = shared.view();
    check(build!(Strict { next: None, ..view }), "0801");
    check(
        build!(Strict {
            next: None,
            ..&view
        }),
        "0801",
    );
    check(
        build!(Strict {
            next: None,
            ..&shared
        }),
        "0801",
    );
    check(
        build!(Strict {
            next: None,
            ..Arc::new(shared.clone())
        }),
        "0801",
    );
    check(build!(Strict { id: 0, ..shared }), "0800 12020802");
}

#[test]
fn a_result_serves_as_the_changes_of_a_patch() {
    let view = TreeView::parse(b"\x3a\x00\x20\x01\x2a\x00").unwrap();
    check(
        patch(
            view,
            build!(Tree {
                nums: [2],
                choice: None
            }),
        ),
        "2a00 220102",
    );
}

fn edit<T>(dice: &mut Generator<'_>, value: T) -> Edit<T> {
    match dice.below(4) {
        0 => Edit::Clear,
        1 => Edit::Set(value),
        2 => Edit::Append(value),
        _ => Edit::Keep,
    }
}

/// Does to an owned field what `edit` should, where `append` merges a value into it.
fn apply<F: Default, T: Clone>(field: &mut F, edit: &Edit<T>, append: impl Fn(&mut F, T)) {
    if matches!(edit, Edit::Clear | Edit::Set(_)) {
        *field = F::default();
    }
    if let Edit::Set(value) | Edit::Append(value) = edit {
        append(field, value.clone());
    }
}

/// The tree, and the unknown fields apart from it, but for those that share a number with a change.
fn without_strays(mut tree: Tree) -> (Tree, Vec<u8>) {
    let unknown = std::mem::take(&mut tree.unknown_fields);
    let records = read::records(unknown.as_bytes()).unwrap();
    let others = records
        .iter()
        .filter(|record| ![4, 7, 8, 15, 17, 18].contains(&record.number));
    (
        tree,
        others.flat_map(|record| record.whole).copied().collect(),
    )
}

#[test]
fn it_equals_decode_edit_encode_also_for_a_split_and_shuffled_base() {
    rounds(|dice| {
        let (nums, blob) = (edit(dice, [300, 0]), edit(dice, "new".as_bytes()));
        let member = [Choice::Tone(Tone::Plain), Choice::Text("x".into())][dice.below(2)].clone();
        let choice = edit(dice, member);
        let parts = [(); 2].map(|()| dice.input(Schema::named("shapes.Tree")));
        let input = parts
            .map(|part| wireview_test_oracle::write::len(1, &part))
            .concat();
        let _witness = Witness("a base", &input);

        let mut expected = *Tree::decode(&input).unwrap().left.unwrap();
        let in_order = expected.encode_to_vec().unwrap();
        apply(&mut expected.nums, &nums, Extend::extend);
        apply(&mut expected.blob, &blob, |old, new| {
            *old = Some(new.into())
        });
        apply(&mut expected.choice, &choice, |old, new| *old = Some(new));

        let split = TreeView::parse(&input).unwrap().left().unwrap().unwrap();
        for base in [split, TreeView::parse(&in_order).unwrap()] {
            let bytes = encodings(&build!(Tree {
                blob,
                choice: &choice,
                nums,
                ..base
            }));
            let found = Tree::decode(&bytes).unwrap();
            assert_eq!(without_strays(found), without_strays(expected.clone()));
        }
    });
}
