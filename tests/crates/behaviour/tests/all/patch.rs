//! The bytes that a patch gives. `properties` compares its values with decoding and editing.

use wireview::{Edit, Encode, Iter, View, patch};
use wireview_test_oracle::agree::encodings;
use wireview_test_oracle::shapes::{Choice, Tone, Tree, TreeView};
use wireview_test_support::cases::unhex;
use wireview_test_support::cases3;

fn check(input: &str, changes: impl Encode, expected: &str) {
    let input = unhex(input);
    assert_eq!(
        encodings(&patch(TreeView::parse(&input).unwrap(), changes)),
        unhex(expected)
    );
}

#[derive(Encode)]
struct Nums<T> {
    #[wire(4)]
    nums: T,
}

#[test]
fn other_bytes_are_copied_as_they_are_and_unchecked() {
    let others = "aa00 8100 ff  9b06 2001 9c06  0a01 80";
    check(
        &format!("2001 {others} 220102"),
        Nums { nums: [7_u64] },
        &format!("{others} 220107"),
    );
}

#[test]
fn an_edit_keeps_clears_sets_or_appends() {
    for (nums, expected) in [
        (Edit::Keep, "2001 2a00 2002"),
        (Edit::Clear, "2a00"),
        (Edit::Set(vec![]), "2a00"),
        (Edit::Set(vec![7_u64]), "2a00 220107"),
        (Edit::Append(vec![7]), "2001 2a00 2002 220107"),
    ] {
        check("2001 2a00 2002", Nums { nums }, expected);
    }
}

#[test]
fn no_changes_copy_the_message() {
    let view = TreeView::parse(b"\x20\x81\x00").unwrap();
    assert_eq!(encodings(&patch(view, None::<Nums<u64>>)), b"\x20\x81\x00");
}

#[test]
fn a_zero_is_written_where_it_differs_from_absence() {
    #[derive(Encode)]
    #[wire(patches = cases3::All)]
    struct Zeros {
        #[wire(1)]
        implicit: i32,
        #[wire(2)]
        appended: Edit<i64>,
        #[wire(18)]
        optional: i32,
        #[wire(50)]
        member: i32,
    }
    let input = unhex("0801 1001 900101 9a0300");
    let changes = Zeros {
        implicit: 0,
        appended: Edit::Append(0),
        optional: 0,
        member: 0,
    };
    let patched = patch(cases3::AllView::parse(&input).unwrap(), changes);
    assert_eq!(encodings(&patched), unhex("1001 1000 900100 900300"));
}

#[test]
fn a_whole_oneof_is_kept_cleared_or_set() {
    #[derive(Encode)]
    #[wire(patches = Tree)]
    struct Whole {
        #[wire(oneof)]
        choice: Edit<Choice>,
    }
    let input = "3a00 2001 8a0100";
    check(input, Whole { choice: Edit::Keep }, input);
    check(
        input,
        Whole {
            choice: Edit::Clear,
        },
        "2001",
    );
    check(
        input,
        Whole {
            choice: Edit::Set(Choice::Tone(Tone::Plain)),
        },
        "2001 4000",
    );
}

#[test]
fn clearing_a_member_brings_back_nothing_that_it_hid() {
    #[derive(Encode)]
    struct NoTone {
        #[wire(8)]
        tone: Option<Tone>,
    }
    check("3a022001 4001", NoTone { tone: None }, "");
    check("3a022001 4001 3a022002", NoTone { tone: None }, "3a022002");
}

#[test]
fn patches_nest_through_lists_and_split_messages() {
    #[derive(Encode)]
    struct Outer<L, I> {
        #[wire(1)]
        left: Option<L>,
        #[wire(10)]
        kids: Iter<I>,
    }
    let input = unhex("0a022001 52022002 0a022a00 5200");
    let view = TreeView::parse(&input).unwrap();
    let stamp = |tree| patch(tree, Nums { nums: [9_u64] });
    let changes = Outer {
        left: view.left().unwrap().map(stamp),
        kids: Iter(view.kids().iter().map(|kid| kid.map(stamp))),
    };
    assert_eq!(
        encodings(&patch(view, changes)),
        unhex("0a05 2a00 220109 5203 220109 5203 220109")
    );
}
