//! Seeded random inputs, against the naive decoder.

use wireview::{Decode, Encode};
use wireview_test_oracle::agree::{SUBJECTS, Subject, Witness};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::shapes::Tree;
use wireview_test_oracle::{patching, read, write};

/// Runs `check` for each seed. `WIREVIEW_ROUNDS` raises their number.
pub fn rounds(mut check: impl FnMut(&mut Generator<'_>)) -> u64 {
    let count = std::env::var("WIREVIEW_ROUNDS").map_or(150, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut dice = vec![0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut dice);
        check(&mut Generator::new(&dice));
    }
    count
}

#[test]
fn shuffled_split_and_padded_encodings_read_the_same() {
    for subject in SUBJECTS {
        let mut accepted = 0;
        let count = rounds(|dice| {
            let input = dice.input(subject.schema());
            assert!(read::decode(subject.schema(), &input).is_some());
            accepted += u64::from(subject.check(&input));
        });
        assert!(
            accepted > count / 10,
            "{}: {accepted} accepted",
            subject.name
        );
    }
}

#[test]
fn damaged_encodings_get_the_same_verdict() {
    for subject in SUBJECTS {
        let mut refused = 0;
        let count = rounds(|dice| {
            let mut input = dice.input(subject.schema());
            dice.mutate(&mut input);
            refused += u64::from(!subject.check(&input));
        });
        assert!(refused > count / 2, "{}: {refused} refused", subject.name);
    }
}

#[test]
fn concatenation_is_merging() {
    let subject = Subject::named("shapes.Tree");
    rounds(|dice| {
        let parts = [(); 3].map(|()| dice.input(subject.schema()));
        let whole = parts.concat();
        assert!(subject.check(&whole));

        let _witness = Witness("merge", &whole);
        let mut tree = Tree::default();
        parts.iter().for_each(|part| tree.merge(part).unwrap());
        let expected = read::decode(subject.schema(), &whole).unwrap().encode();
        assert_eq!(tree.encode_to_vec(), Ok(expected));
    });
}

#[test]
fn messages_split_inside_splits_read_the_same() {
    let subject = Subject::named("shapes.Tree");
    let ways: [write::Wrap; 6] = [
        |tree| write::len(1, tree),
        |tree| write::len(2, tree),
        |tree| write::len(7, tree),
        |tree| write::group(3, &write::len(1, tree)),
        |tree| write::group(18, &write::len(1, tree)),
        |tree| write::len(9, &write::len(2, tree)),
    ];
    rounds(|dice| {
        let mut trees = [(); 3].map(|()| dice.input(subject.schema()));
        for _ in 0..dice.below(11) {
            let way = ways[dice.below(ways.len())];
            trees =
                trees.map(|tree| [way(&tree), write::number(4, 0, dice.below(99) as u64)].concat());
        }
        assert!(subject.check(&trees.concat()));
    });
}

#[test]
fn patch_equals_decode_edit_encode() {
    rounds(|dice| (0..3).for_each(|_| patching::check(dice)));
}
