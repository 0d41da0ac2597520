//! `ByValue`, against decoding by the naive implementation.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use wireview::{ByValue, Limits, Message, Shared, View};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::shapes::{self, Tree, TreeView};
use wireview_test_oracle::write::{group, len, number};
use wireview_test_oracle::{equality, read};
use wireview_test_support::{allocations, cases2, cases3};

/// All that a hasher is given, so that a collision is never luck.
#[derive(Default, PartialEq)]
struct Transcript(Vec<Vec<u8>>);

impl Hasher for Transcript {
    fn write(&mut self, bytes: &[u8]) {
        self.0.push(bytes.into());
    }

    fn finish(&self) -> u64 {
        unreachable!("only the transcript is compared")
    }
}

/// Whether two inputs are equal, after checking that symmetry and the hashes agree.
fn same<M: Message>(left: &[u8], right: &[u8]) -> bool {
    let _witnesses = [Witness("left", left), Witness("right", right)];
    let [left, right] = [left, right].map(|input| ByValue(M::View::parse(input).unwrap()));
    let [one, other] = [left, right].map(|view| {
        let mut transcript = Transcript::default();
        view.hash(&mut transcript);
        transcript
    });
    let is_equal = left == right;
    assert_eq!((right == left, one == other), (is_equal, is_equal));
    is_equal
}

/// Counts the pairs of different encodings that were found unequal, and equal.
fn agrees<M: Message>(name: &str) -> [u64; 2] {
    let (schema, mut verdicts) = (Schema::named(name), [0; 2]);
    let rounds = std::env::var("WIREVIEW_ROUNDS").map_or(0_u64, |count| count.parse().unwrap());
    // Fewer seeds would give too few equal pairs.
    for seed in 0..rounds.max(100) {
        let (mut rng, mut dice) = (Rng::with_seed(seed), vec![0; 8192]);
        rng.fill(&mut dice);
        let mut dice = Generator::new(&dice);
        let input = dice.input(schema);
        let decoded = read::decode(schema, &input).unwrap();
        let mut damaged = input.clone();
        dice.mutate(&mut damaged);
        let mut nudged = decoded.encode();
        if let Some(byte) = rng.choice(&mut nudged) {
            *byte ^= 1 << rng.u8(..8);
        }
        let again = equality::reencode(&decoded, &mut dice);
        let inputs = [input.repeat(2), decoded.encode(), again, damaged, nudged];

        // What a view refuses is the same only as its own bytes.
        let meaning = |input: &[u8]| {
            M::View::parse(input).ok()?;
            let message = read::decode(schema, input)
                .filter(|message| message.is_complete_for_views() && message.is_shallow_enough());
            if message
                .as_ref()
                .is_some_and(|message| !message.fits_views())
            {
                return None;
            }
            Some(message.map(equality::normal_form).ok_or(input.to_vec()))
        };
        for other in inputs.iter().filter(|other| **other != input) {
            if let (Some(left), Some(right)) = (meaning(&input), meaning(other)) {
                let is_equal = same::<M>(&input, other);
                assert_eq!(is_equal, left == right, "{name}, seed {seed}");
                verdicts[usize::from(is_equal)] += 1;
            }
        }
    }
    verdicts
}

#[test]
fn encodings_are_equal_exactly_if_they_decode_alike() {
    for verdicts in [
        agrees::<Tree>("shapes.Tree"),
        agrees::<shapes::Strict>("shapes.Strict"),
        agrees::<shapes::Lists>("shapes.Lists"),
        agrees::<shapes::Huge>("shapes.Huge"),
        agrees::<cases2::All>("cases2.All"),
        agrees::<cases3::All>("cases3.All"),
        agrees::<cases3::Node>("cases3.Node"),
        agrees::<cases3::Empty>("cases3.Empty"),
    ] {
        assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    }
}

#[test]
fn every_nan_is_the_same_and_the_zeros_differ() {
    let double = |value: f64| number(12, 1, value.to_bits());
    let float = |value: f32| number(11, 5, value.to_bits().into());
    assert!(same::<cases3::All>(&double(f64::NAN), &double(-f64::NAN)));
    assert!(same::<cases3::All>(&float(f32::NAN), &float(-f32::NAN)));
    assert!(!same::<cases3::All>(
        &double(f64::NAN),
        &double(f64::INFINITY)
    ));
    assert!(!same::<cases3::All>(&double(0.0), &double(-0.0)));
    assert!(same::<cases3::All>(&double(0.0), b""));
    assert!(!same::<cases3::All>(&float(-0.0), b""));
}

#[test]
fn unknown_fields_keep_their_order_only_within_a_tag() {
    let (one, two, text) = (number(90, 0, 1), number(90, 0, 2), len(91, b"a"));
    let same = |left: &[&[u8]], right: &[&[u8]]| same::<Tree>(&left.concat(), &right.concat());
    assert!(same(&[&one, &text, &two], &[&text, &one, &two]));
    assert!(!same(&[&one, &two], &[&two, &one]));
    assert!(!same(&[&one], &[&number(90, 1, 1)]));
    assert!(!same(&[&number(90, 0, 0)], &[]));
    let (forwards, backwards) = ([&one[..], &text].concat(), [text, one].concat());
    assert!(same(&[&group(92, &forwards)], &[&group(92, &backwards)]));
    assert!(!same(&[&len(92, &forwards)], &[&len(92, &backwards)]));
}

#[test]
fn malformed_messages_equal_only_their_own_bytes() {
    let (bad, number) = (len(5, b"\xff"), number(4, 0, 1));
    let (forwards, backwards) = ([&bad[..], &number].concat(), [number, bad].concat());
    assert!(same::<Tree>(&forwards, &forwards.clone()));
    assert!(!same::<Tree>(&forwards, &backwards));

    // The same bytes are valid under one limit and not under another.
    let nested = len(1, &len(1, b""));
    let [deep, shallow, shallower] = [2, 1, 0].map(|depth| {
        ByValue(TreeView::parse_with(&nested, Limits::new().with_max_depth(depth)).unwrap())
    });
    assert!(deep != shallow && shallow == shallower);
    assert_eq!(HashSet::from([deep, shallow, shallower]).len(), 2);
}

#[test]
fn a_split_message_equals_its_merge_also_when_shared() {
    let parts = [number(4, 0, 1), len(5, b"a"), number(4, 0, 2)];
    for copies in [1, 3] {
        let split = parts.each_ref().map(|part| len(1, part)).concat();
        let parent = Shared::<Tree>::parse(split.repeat(copies)).unwrap();
        let inner = parent.share(parent.view().left().unwrap().unwrap());
        let whole = Shared::<Tree>::parse(parts.concat().repeat(copies)).unwrap();
        assert_eq!(ByValue(&inner), ByValue(&whole));
        #[allow(
            clippy::mutable_key_type,
            reason = "the contents of `Bytes` do not change"
        )]
        let distinct = HashSet::from([inner, whole, parent].map(ByValue));
        assert_eq!(distinct.len(), 2);
    }
}

/// The same fields in two random orders.
fn shuffled(count: u64, field: impl Fn(u64) -> Vec<u8>) -> [Vec<u8>; 2] {
    let (mut rng, mut fields) = (Rng::with_seed(count), Vec::from_iter((0..count).map(field)));
    [(); 2].map(|()| {
        rng.shuffle(&mut fields);
        fields.concat()
    })
}

#[test]
fn only_large_maps_and_crowds_of_unknown_fields_allocate() {
    let entry = |key| len(6, &number(1, 0, key));
    let unknown = |nth| number(100 + nth as u32, 0, nth);
    let element = |_| len(5, &[len(2, b"a"), number(4, 0, 1)].concat());
    for (inputs, expected) in [
        (shuffled(32, entry), 0),
        (shuffled(33, entry), 3),
        (shuffled(1024, unknown), 0),
        (shuffled(1025, unknown), 3),
        (
            shuffled(3000, |nth| {
                [element(nth), number(1, 0, 0)][nth as usize % 2].clone()
            }),
            0,
        ),
    ] {
        let [left, right] = inputs
            .each_ref()
            .map(|input| ByValue(cases3::NodeView::parse(input).unwrap()));
        let mut hasher = std::hash::DefaultHasher::new();
        let outcome = allocations(|| (left == right, left.hash(&mut hasher)));
        assert_eq!(outcome, ((true, ()), expected));
    }
}
