//! Fast paths load whole words and 32-byte windows, also across the end of a value. So each value
//! here is read at every kind of distance from the buffer's ends, among bytes of either high bit.

use wireview::{Decode, ErrorKind, View};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::shapes::{Lists, ListsView};
use wireview_test_oracle::write::{len, number, padded, tag};

/// Calls `check` with the view and the decoding of `fields`, and the offset where they end.
fn placed(
    fields: &[u8],
    mut check: impl FnMut(wireview::Result<ListsView<'_>>, wireview::Result<Lists>, usize),
) {
    let filler = |size: usize, byte: u8| {
        if size == 0 {
            Vec::new()
        } else {
            len(14, &vec![byte; size - 2])
        }
    };
    for (before, after, byte) in [
        (0, 0, 0),
        (40, 0, 0xff),
        (0, 2, 0),
        (3, 7, 0xff),
        (0, 40, 0xff),
        (40, 40, 0),
    ] {
        let head = [filler(before, byte), len(1, fields)].concat();
        let input = [&head[..], &filler(after, byte)].concat();
        let _witness = Witness("Lists", &input);
        let root = ListsView::parse(&input).unwrap();
        let owned = Lists::decode(&input).map(|lists| *lists.inner.unwrap());
        assert_eq!(root.validate().err(), owned.as_ref().err().copied());
        check(root.inner().map(Option::unwrap), owned, head.len());
    }
}

#[test]
fn varints_of_every_length_and_padding() {
    for value in (0..64).flat_map(|bit| [1 << bit, u64::MAX >> bit, 0x9e37_79b9_7f4a_7c15 >> bit]) {
        for min_len in [1, 2, 5, 8, 9, 10] {
            placed(
                &[tag(13, 0), padded(value, min_len)].concat(),
                |view, owned, _| {
                    assert_eq!(
                        (view.unwrap().number(), owned.unwrap().number),
                        (Some(value), Some(value))
                    );
                },
            );
        }
    }
}

#[test]
fn varints_that_are_cut_or_too_long() {
    for count in 1..=12 {
        let kind = if count < 10 {
            ErrorKind::Truncated
        } else {
            ErrorKind::InvalidVarint
        };
        placed(
            &[tag(13, 0), vec![0x81; count]].concat(),
            |view, owned, end| {
                let error = view.unwrap_err();
                assert_eq!((error.kind(), error.offset()), (kind, end - count));
                assert_eq!(owned, Err(error));
            },
        );
    }
}

#[test]
fn packed_runs_of_every_mix_of_lengths() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mixes = (1..=10).flat_map(|short| (short..=10).map(move |long| (short, long)));
    for ((short, long), count) in
        mixes.flat_map(|mix| [0, 1, 3, 8, 15, 16, 17, 33, 130].map(|count| (mix, count)))
    {
        let rarity = rng.usize(2..20);
        let lens: Vec<usize> = (0..count)
            .map(|_| {
                if rng.usize(..rarity) == 0 {
                    long
                } else {
                    short
                }
            })
            .collect();
        let values: Vec<_> = lens
            .iter()
            .map(|len| rng.u64(..) >> 64_usize.saturating_sub(7 * len))
            .collect();
        let run: Vec<_> = values
            .iter()
            .zip(lens)
            .flat_map(|(&value, len)| padded(value, len))
            .collect();
        let narrow: Vec<_> = values.iter().map(|&value| value as u32).collect();
        let skip = rng.usize(..=count);

        placed(&[len(3, &run), len(2, &run)].concat(), |view, owned, _| {
            let (list, owned) = (view.unwrap().uint64s().unwrap(), owned.unwrap());
            assert_eq!((list.len(), list.is_empty()), (count, count == 0));
            let mut items = list.iter();
            assert!(std::iter::from_fn(|| items.next()).eq(values.iter().copied()));
            // `fold` takes over wherever `next` has stopped.
            let mut items = list.iter();
            let mut found: Vec<_> = (0..skip).map_while(|_| items.next()).collect();
            items.for_each(|value| found.push(value));
            assert_eq!((&found, &owned.uint64s), (&values, &values));

            let mut found = Vec::new();
            view.unwrap()
                .uint32s()
                .unwrap()
                .iter()
                .for_each(|value| found.push(value));
            assert_eq!((&found, &owned.uint32s), (&narrow, &narrow));
            assert_eq!(list.indexed().get(skip), values.get(skip).copied());
        });
    }
}

#[test]
fn an_overlong_varint_is_found_anywhere_in_a_run() {
    for (before, after) in
        (0..100).flat_map(|before| [0, 1, 12, 22, 23, 60].map(|after| (before, after)))
    {
        let run =
            |continuing| [vec![1; before], vec![0x80; continuing], vec![1; 1 + after]].concat();
        placed(&len(2, &run(9)), |view, _, _| {
            assert_eq!(view.unwrap().uint64s().unwrap().len(), before + 1 + after);
        });
        placed(&len(2, &run(10)), |view, owned, end| {
            let error = view.unwrap().uint64s().unwrap_err();
            assert_eq!(
                (error.kind(), error.offset()),
                (ErrorKind::InvalidVarint, end - after - 11)
            );
            assert_eq!(owned, Err(error));
        });
    }
}

#[test]
fn a_run_that_ends_within_an_element_is_refused() {
    for count in 1..70 {
        let cut = [
            len(2, &[vec![1; count - 1], vec![0x80]].concat()),
            number(13, 0, 1),
        ]
        .concat();
        placed(&cut, |view, owned, end| {
            let error = view.unwrap().uint64s().unwrap_err();
            assert_eq!(
                (error.kind(), error.offset()),
                (ErrorKind::Truncated, end - 3)
            );
            assert_eq!(owned, Err(error));
        });
        placed(&len(10, &vec![0; count]), |view, owned, _| {
            let expected = (count % 8 == 0).then_some(count / 8);
            assert_eq!(
                view.unwrap().sfixed64s().ok().map(|list| list.len()),
                expected
            );
            assert_eq!(owned.ok().map(|lists| lists.sfixed64s.len()), expected);
        });
    }
}

#[test]
fn strings_of_every_length_with_other_bytes_at_every_place() {
    let odd: [&[u8]; 5] = [
        b"\x80",
        b"\xc3",
        b"\xed\xa0\x80",
        "é".as_bytes(),
        "🦀".as_bytes(),
    ];
    for size in (0..=70).chain([127, 128, 129]) {
        for at in 0..=size {
            // The last place is that of no other bytes at all.
            for bytes in [odd[at % 3], odd[3 + at % 2]] {
                let mut text = vec![b'a'; size];
                text.iter_mut()
                    .skip(at)
                    .zip(bytes)
                    .for_each(|(old, new)| *old = *new);
                placed(&len(12, &text), |view, owned, end| {
                    let expected = std::str::from_utf8(&text).map_err(|error| {
                        (ErrorKind::InvalidUtf8, end - size + error.valid_up_to())
                    });
                    let found = view.unwrap().text();
                    assert_eq!(
                        found
                            .map(Option::unwrap)
                            .map_err(|error| (error.kind(), error.offset())),
                        expected
                    );
                    assert_eq!(
                        owned.map(|lists| lists.text),
                        found.map(|text| text.map(String::from))
                    );
                });
            }
        }
    }
}
