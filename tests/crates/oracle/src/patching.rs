//! Holds `patch` to decoding, editing and encoding.

use wireview::{Decode, Edit, Encode, UnknownFields, View, patch};

use crate::agree::{Witness, encodings};
use crate::generate::Generator;
use crate::schema::Schema;
use crate::shapes::{Choice, Tone, Tree, TreeView};
use crate::{read, write};

/// Changes to a `Tree`. They reach the members of its oneof one by one.
#[derive(Encode, Debug, Default)]
#[wire(patches = Tree)]
struct Changes<L> {
    #[wire(1)]
    left: Edit<L>,
    #[wire(4)]
    nums: Edit<Vec<u64>>,
    #[wire(5)]
    words: Edit<Vec<String>>,
    #[wire(7)]
    branch: Edit<Tree>,
    #[wire(8)]
    tone: Edit<Tone>,
    #[wire(17)]
    text: Edit<String>,
    #[wire(300)]
    last: Edit<i64>,
}

fn edit<T>(dice: &mut Generator<'_>, value: T) -> Edit<T> {
    match dice.below(5) {
        2 => Edit::Clear,
        3 => Edit::Set(value),
        4 => Edit::Append(value),
        _ => Edit::Keep,
    }
}

fn apply_to_list<T: Clone>(list: &mut Vec<T>, edit: &Edit<Vec<T>>) {
    if matches!(edit, Edit::Clear | Edit::Set(_)) {
        list.clear();
    }
    if let Edit::Set(more) | Edit::Append(more) = edit {
        list.extend_from_slice(more);
    }
}

impl<L> Changes<L> {
    /// Random changes to every field but `left`. At most one of them writes to the oneof.
    fn random(dice: &mut Generator<'_>, left: Edit<L>) -> Self {
        let (len, writer) = (dice.below(3), dice.below(4));
        let branch = Tree {
            nums: vec![9],
            ..Tree::default()
        };
        let mut changes = Self {
            left,
            nums: edit(dice, vec![300; len]),
            words: edit(dice, vec!["new".into(); len]),
            branch: edit(dice, branch),
            tone: edit(dice, Tone::Plain),
            text: edit(dice, "x".repeat(len)),
            last: edit(dice, -(len as i64)),
        };
        fn mute<T>(edit: &mut Edit<T>, is_writer: bool) {
            if !is_writer && matches!(edit, Edit::Set(_) | Edit::Append(_)) {
                *edit = Edit::Keep;
            }
        }
        mute(&mut changes.branch, writer == 0);
        mute(&mut changes.tone, writer == 1);
        mute(&mut changes.text, writer == 2);
        changes
    }

    /// Does to an owned tree what the patch should, but for `left`.
    fn apply(&self, tree: &mut Tree) {
        apply_to_list(&mut tree.nums, &self.nums);
        apply_to_list(&mut tree.words, &self.words);
        tree.last = match self.last {
            Edit::Clear => None,
            Edit::Set(last) | Edit::Append(last) => Some(last),
            _ => tree.last,
        };
        tree.choice = match (tree.choice.take(), &self.branch, &self.tone, &self.text) {
            (Some(Choice::Branch(mut old)), Edit::Append(more), ..) => {
                old.nums.extend(&more.nums);
                Some(Choice::Branch(old))
            }
            (_, Edit::Set(new) | Edit::Append(new), ..) => {
                Some(Choice::Branch(Box::new(new.clone())))
            }
            (_, _, Edit::Set(new) | Edit::Append(new), _) => Some(Choice::Tone(*new)),
            (.., Edit::Set(new) | Edit::Append(new)) => Some(Choice::Text(new.clone())),
            (Some(Choice::Branch(_)), Edit::Clear, ..)
            | (Some(Choice::Tone(_)), _, Edit::Clear, _)
            | (Some(Choice::Text(_)), .., Edit::Clear) => None,
            (kept, ..) => kept,
        };
    }
}

/// Drops the unknown fields that share a number with a change or its oneof, as a patch may.
fn forget_strays(tree: &mut Tree) {
    let records = read::records(tree.unknown_fields.as_bytes()).unwrap();
    let others = records
        .iter()
        .filter(|record| ![1, 4, 5, 7, 8, 17, 18, 300].contains(&record.number));
    let bytes: Vec<u8> = others.flat_map(|record| record.whole).copied().collect();
    tree.unknown_fields = UnknownFields::new();
    tree.unknown_fields
        .append(&TreeView::parse(&bytes).unwrap())
        .unwrap();
}

/// A few members of the oneof, which hide, reset and extend each other.
fn members(dice: &mut Generator<'_>) -> Vec<u8> {
    let member = |at| match dice.below(4) {
        0 => write::number(8, 0, 1),
        1 => write::len(17, b"old"),
        _ => write::len(7, &write::number(4, 0, at)),
    };
    let all: Vec<_> = (0..4).map(member).collect();
    all[..dice.below(5)].concat()
}

/// Patches a random tree and its `left` child, which may be split.
pub fn check(dice: &mut Generator<'_>) {
    // The input comes last, as it may use up the dice.
    let inner = Changes::<Tree>::random(dice, Edit::Keep);
    let mut outer = Changes::random(dice, Edit::Clear);
    let members = members(dice);
    let input = [dice.input(Schema::named("shapes.Tree")), members].concat();
    let _witness = Witness("a patch", &input);
    let (view, mut expected) = (
        TreeView::parse(&input).unwrap(),
        Tree::decode(&input).unwrap(),
    );

    let left = view.left().unwrap().map(|left| patch(left, &inner));
    outer.left = left.map_or(Edit::Clear, Edit::Set);
    let mut found = Tree::decode(&encodings(&patch(view, &outer))).unwrap();

    outer.apply(&mut expected);
    expected.left.iter_mut().for_each(|left| inner.apply(left));
    for tree in [&mut found, &mut expected] {
        forget_strays(tree);
        tree.left.iter_mut().for_each(|left| forget_strays(left));
    }
    assert_eq!(found, expected, "{outer:?}");
}
