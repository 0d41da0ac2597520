//! Every way of reading a list gives the numbers that were written.

use std::fmt::Debug;

use fastrand::Rng;
use wireview::generic::ItemOf;
use wireview::{Decode, Element, ErrorKind, Repeated, View};
use wireview_test_oracle::shapes::{Lists, ListsView, Tone, TreeView};
use wireview_test_oracle::write::{element, len, number};
use wireview_test_support::allocations;

/// The elements as one run, or as a random mix of runs, single elements and other fields.
fn list(rng: &mut Rng, field: u32, wire_type: u64, all: &[u64]) -> Vec<u8> {
    let (mut out, mut rest, is_one_run) = (Vec::new(), all, rng.bool());
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(if is_one_run {
            rest.len()
        } else {
            rng.usize(..=rest.len())
        });
        if is_one_run || rng.bool() {
            let run = part.iter().flat_map(|&bits| element(wire_type, bits));
            out.extend(len(field, &Vec::from_iter(run)));
        } else {
            out.extend(part.iter().flat_map(|&bits| number(field, wire_type, bits)));
        }
        out.extend(
            len(99, &vec![0xff; rng.usize(..60)])
                .into_iter()
                .filter(|_| !rest.is_empty()),
        );
    }
    out
}

fn check_iterator<T: Copy + Debug + PartialEq>(
    items: impl ExactSizeIterator<Item = T> + Clone,
    expected: &[T],
    rng: &mut Rng,
) {
    assert_eq!(Vec::from_iter(items.clone()), expected);
    let (mut items, mut rest) = (items, expected);
    // The length is first asked for at any point, and must hold from there on.
    while !rest.is_empty() {
        let step = rng.usize(..rest.len().min(200));
        assert_eq!(items.nth(step), Some(rest[step]));
        rest = &rest[step + 1..];
        if rng.bool() {
            assert_eq!(items.size_hint(), (rest.len(), Some(rest.len())));
        }
        let mut folded = Vec::new();
        items.clone().for_each(|item| folded.push(item));
        assert_eq!(folded, rest);
    }
    assert_eq!((items.nth(3), items.len()), (None, 0));
}

fn check_positions<'a, T, E>(list: Repeated<'a, T, E>, expected: &[T], rng: &mut Rng)
where
    T: Element<'a, E> + Debug + PartialEq,
    ItemOf<'a, T, E>: Copy + Debug + PartialEq,
{
    assert_eq!(Result::from_iter(list.try_iter()), Ok(expected.to_vec()));
    let (items, indexed) = (Vec::from_iter(list), list.indexed());
    assert_eq!(list.first(), items.first().copied());
    for position in [0, rng.usize(..=items.len()), items.len(), usize::MAX] {
        assert_eq!(list.get(position), items.get(position).copied());
        let from_the_end = items.iter().nth_back(position).copied();
        assert_eq!(indexed.iter().nth_back(position), from_the_end);
    }
    check_iterator(indexed.iter(), &items, rng);
    assert!(indexed.into_iter().rev().eq(items.into_iter().rev()));
}

macro_rules! every_way {
    ($($name:ident: $field:literal, $wire_type:literal, $meaning:expr;)*) => {$(
        #[test]
        fn $name() {
            let mut rng = Rng::with_seed($field);
            for count in (0..70).chain([127, 128, 129, 500, 1000]) {
                let widest = rng.choice([7, 14, 28, 35, 56, 64]).unwrap();
                let draw = |_| rng.u64(..) >> (64 - rng.u32(1..=widest));
                let all = Vec::from_iter((0..count).map(draw));
                let expected = Vec::from_iter(all.iter().copied().map($meaning));
                let input = list(&mut rng, $field, $wire_type, &all);

                let list = ListsView::parse(&input).unwrap().$name().unwrap();
                check_iterator(list.iter(), &expected, &mut rng);
                check_positions(list, &expected, &mut rng);
                let (copy, made) = allocations(|| list.to_vec());
                assert_eq!((&copy, made), (&expected, u64::from(count > 0)));
                let mut twice = copy;
                list.append_to(&mut twice);
                assert_eq!(twice, expected.repeat(2));

                let mut room = vec![Default::default(); count + 1];
                assert_eq!(allocations(|| list.copy_to_slice(&mut room)), (Ok(count), 0));
                assert_eq!(room[..count], expected);
                if count > 0 {
                    let error = list.copy_to_slice(&mut room[..count - 1]).unwrap_err();
                    assert_eq!((error.kind(), error.field_name()), (ErrorKind::BufferTooSmall, Some(stringify!($name))));
                }
                assert_eq!(Lists::decode(&input).unwrap().$name, expected);
            }
        }
    )*};
}

every_way! {
    uint64s: 2, 0, |bits: u64| bits;
    uint32s: 3, 0, |bits| bits as u32;
    int64s: 4, 0, |bits| bits as i64;
    int32s: 5, 0, |bits| bits as i32;
    sint64s: 6, 0, |bits| (bits >> 1) as i64 ^ -((bits & 1) as i64);
    sint32s: 7, 0, |bits| (bits as u32 >> 1) as i32 ^ -((bits & 1) as i32);
    bools: 8, 0, |bits| bits != 0;
    sfixed32s: 9, 5, |bits| bits as i32;
    sfixed64s: 10, 1, |bits| bits as i64;
}

#[test]
fn undeclared_numbers_of_a_closed_enum_are_neither_counted_nor_copied() {
    let mut rng = Rng::with_seed(1);
    let values = [
        (1, Some(Tone::Sharp)),
        (7, None),
        (300, Some(Tone::High)),
        (u64::MAX, Some(Tone::Flat)),
    ];
    for count in [0, 1, 5, 40, 400] {
        let drawn = Vec::from_iter((0..count).map(|_| rng.choice(values).unwrap()));
        let input = list(
            &mut rng,
            6,
            0,
            &Vec::from_iter(drawn.iter().map(|value| value.0)),
        );
        let expected = Vec::from_iter(drawn.iter().filter_map(|value| value.1));
        let tones = TreeView::parse(&input).unwrap().tones().unwrap();
        check_iterator(tones.iter(), &expected, &mut rng);
        check_positions(tones, &expected, &mut rng);
        assert_eq!(tones.to_vec(), expected);
        let mut room = vec![Tone::Plain; expected.len()];
        assert_eq!(
            (tones.copy_to_slice(&mut room), &room),
            (Ok(expected.len()), &expected)
        );
    }
}

#[test]
fn copying_strings_fails_at_a_malformed_one_and_leaves_the_vec_as_it_was() {
    let good = [len(5, b"a"), len(5, "é".as_bytes())].concat();
    assert_eq!(
        TreeView::parse(&good).unwrap().words().to_vec(),
        Ok(vec!["a", "é"])
    );

    let bad = [good, len(5, b"\xff")].concat();
    let (words, mut out) = (TreeView::parse(&bad).unwrap().words(), vec!["kept"]);
    let error = words.append_to(&mut out).unwrap_err();
    assert_eq!(
        (error.kind(), error.offset(), out),
        (ErrorKind::InvalidUtf8, 9, vec!["kept"])
    );
    assert_eq!(words.copy_to_slice(&mut [""; 3]), Err(error));
}

#[test]
fn a_character_cannot_span_two_strings_of_a_list() {
    for cut in 1..3 {
        let (first, second) = "名".as_bytes().split_at(cut);
        let input = [len(5, first), len(5, second), len(5, &[b'a'; 100])].concat();
        let error = TreeView::parse(&input).unwrap().validate().unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, 2));
    }
}

#[test]
fn get_steps_over_a_malformed_string_and_reports_it_in_its_place() {
    let input = [len(5, b"a"), number(4, 0, 1), len(5, b"\xff"), len(5, b"c")].concat();
    let words = TreeView::parse(&input).unwrap().words();
    assert_eq!((words.get(2), words.get(3)), (Some(Ok("c")), None));
    let error = words.get(1).unwrap().unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, 7));
    assert_eq!(words.indexed().binary_search(&"c"), Err(error));
}

#[test]
fn binary_search_answers_as_a_slice_does() {
    let mut rng = Rng::with_seed(2);
    for count in 0..20 {
        let numbers = Vec::from_iter((0..count).map(|n| 100 + 20 * n));
        let texts = Vec::from_iter(numbers.iter().map(u64::to_string));
        let mut input = list(&mut rng, 4, 0, &numbers);
        input.extend(texts.iter().flat_map(|text| len(5, text.as_bytes())));
        let tree = TreeView::parse(&input).unwrap();
        let (nums, words) = (tree.nums().unwrap().indexed(), tree.words().indexed());
        for sought in (100..520).step_by(10) {
            let (expected, text) = (numbers.binary_search(&sought), sought.to_string());
            assert_eq!(nums.binary_search(&sought), expected);
            assert_eq!(
                words.binary_search_by(|word| Ok(word.cmp(&text))),
                Ok(expected)
            );
        }
    }
}
