//! Writing. `encodings` checks that every sink gives the same bytes.

use std::collections::HashMap;

use wireview::{Decode, Delimited, Encode, ErrorKind, Iter, Open, View};
use wireview_test_oracle::agree::encodings;
use wireview_test_oracle::shapes::{Tone, Tree, TreeView};
use wireview_test_oracle::write::{group, len, number, varint};
use wireview_test_support::cases::unhex;
use wireview_test_support::{ReadAll, rebuild};

#[test]
#[allow(
    clippy::approx_constant,
    reason = "the other implementation wrote 3.14"
)]
fn a_message_of_another_implementation_goes_both_ways() {
    #[derive(View, Encode, Decode, ReadAll, Debug, PartialEq)]
    struct Inner {
        #[wire(3)]
        value: Option<f64>,
    }
    #[derive(View, Encode, Decode, ReadAll, Debug, PartialEq)]
    struct Outer {
        #[wire(10, required)]
        last: i64,
        #[wire(2)]
        count: Option<i64>,
        #[wire(3)]
        text: Option<String>,
        #[wire(4, unpacked)]
        list: Vec<i64>,
        #[wire(6)]
        inner: Option<Inner>,
    }
    let bytes = unhex("10 05 1a 06 68 65 6c 6c 6f 21 20 0c 32 09 19 1f 85 eb 51 b8 1e 09 40 50 02");
    let inner = Some(Inner { value: Some(3.14) });
    let message = Outer {
        last: 2,
        count: Some(5),
        text: Some("hello!".into()),
        list: vec![12],
        inner,
    };
    assert_eq!(encodings(&message), bytes);
    assert_eq!(Outer::decode(&bytes).as_ref(), Ok(&message));
    assert_eq!(rebuild(&bytes), Ok(message));
}

#[derive(Encode, Clone, Copy, Default)]
struct Nest<'a> {
    #[wire(1)]
    before: &'a [u8],
    #[wire(2)]
    inner: &'a [Nest<'a>],
    #[wire(3)]
    after: u32,
}

impl Nest<'_> {
    fn expected(&self) -> Vec<u8> {
        let before = (!self.before.is_empty()).then(|| len(1, self.before));
        let inner = self.inner.iter().map(|inner| len(2, &inner.expected()));
        let after = (self.after != 0).then(|| number(3, 0, self.after.into()));
        before
            .into_iter()
            .chain(inner)
            .chain(after)
            .collect::<Vec<_>>()
            .concat()
    }
}

#[test]
fn lengths_are_right_on_both_sides_of_each_step_in_size() {
    let bytes: Vec<u8> = (0..=250).cycle().take(1 << 21).collect();
    let near = |step: usize| step - 16..step + 2;
    for size in [128, 2048, 16384]
        .into_iter()
        .flat_map(near)
        .chain([(1 << 21) - 7, (1 << 21) - 6])
    {
        let leaf = Nest {
            before: &bytes[..size],
            inner: &[],
            after: 1,
        };
        let (one, leaves) = ([leaf], [leaf, Nest::default(), leaf]);
        let middle = [
            Nest {
                inner: &one,
                ..Nest::default()
            },
            Nest {
                inner: &leaves,
                ..leaf
            },
        ];
        let root = Nest {
            before: b"x",
            inner: &middle,
            after: 300,
        };
        assert!(encodings(&root) == root.expected(), "{size}");
    }
}

#[test]
fn deep_nesting_grows_every_length() {
    for size in [0, 100, 1900, 16000] {
        let (mut tree, mut expected) = (Tree::default(), len(15, &vec![7; size]));
        tree.blob = Some(vec![7; size].into());
        for level in 0..150 {
            tree = Tree {
                left: Some(Box::new(tree)),
                last: Some(level),
                ..Tree::default()
            };
            expected = [len(1, &expected), number(300, 0, level as u64)].concat();
        }
        assert!(encodings(&tree) == expected, "{size}");
    }
}

#[test]
fn every_slice_that_is_too_short_is_refused() {
    let leaves = [Nest {
        before: &[1; 130],
        inner: &[],
        after: u32::MAX,
    }; 2];
    let root = Nest {
        inner: &leaves,
        ..leaves[0]
    };
    for size in 0..root.expected().len() {
        let error = root.encode_to_slice(&mut vec![0; size]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
        assert!(error.offset() <= size);
        let mut room = vec![0; size];
        assert_eq!(
            root.encode(&mut &mut room[..]).unwrap_err().kind(),
            ErrorKind::BufferTooSmall
        );
        assert!(room.iter().all(|&byte| byte == 0));
    }
}

#[test]
fn members_of_oneofs_go_out_in_number_order() {
    #[derive(Encode, Clone, Copy)]
    enum Outer {
        #[wire(7)]
        High(u32),
        #[wire(1)]
        Low(u32),
        #[wire(4)]
        Middle(u32),
    }
    #[derive(Encode, Clone, Copy)]
    enum Inner {
        #[wire(3)]
        Low(u32),
        #[wire(5)]
        High(u32),
    }
    #[derive(Encode)]
    struct Mixed {
        #[wire(6)]
        six: Option<u32>,
        #[wire(oneof)]
        outer: Option<Outer>,
        #[wire(oneof)]
        inner: Option<Inner>,
        #[wire(2)]
        two: Option<u32>,
    }
    for (a, outer) in [
        (1, Outer::Low(0)),
        (4, Outer::Middle(0)),
        (7, Outer::High(0)),
    ] {
        for (b, inner) in [
            (3, Some(Inner::Low(0))),
            (5, Some(Inner::High(0))),
            (0, None),
        ] {
            let numbers = (1..8).filter(|n| [2, 6, a, b].contains(n));
            let expected: Vec<_> = numbers.flat_map(|n| number(n, 0, 0)).collect();
            assert_eq!(
                encodings(&Mixed {
                    six: Some(0),
                    outer: Some(outer),
                    inner,
                    two: Some(0)
                }),
                expected
            );
        }
    }
}

#[test]
fn borrowed_fields_are_written_as_owned_ones_are() {
    #[derive(Encode)]
    struct Borrowed<'a> {
        #[wire(1, group)]
        group: Option<&'a Nest<'a>>,
        #[wire(2, key = sint, value = fixed)]
        pairs: &'a [(i32, u32)],
        #[wire(3)]
        names: &'a [&'a str],
        #[wire(4)]
        tones: [Open<Tone>; 2],
        #[wire(5)]
        hashed: HashMap<&'a str, f32>,
        #[wire(6)]
        zero: f64,
    }
    let message = Borrowed {
        group: Some(&Nest {
            after: 1,
            ..Nest::default()
        }),
        pairs: &[(-1, 2), (0, 0)],
        names: &["", "a"],
        tones: [Open::Unknown(7), Tone::High.into()],
        hashed: [("k", 1.0)].into(),
        zero: -0.0,
    };
    let expected = "0b 1801 0c  1207 0801 1502000000 1207 0800 1500000000  1a00 1a0161  2203 07ac02
                    2a08 0a016b 150000803f  31 0000000000000080";
    assert_eq!(encodings(&message), unhex(expected));
}

#[derive(Encode)]
struct Holding<T> {
    #[wire(1)]
    value: T,
}

#[test]
fn iterators_are_written_as_lists_and_maps() {
    let written = encodings(&Holding {
        value: Iter(0..200_u32),
    });
    assert_eq!(
        written,
        len(1, &(0..200).flat_map(varint).collect::<Vec<_>>())
    );
    assert_eq!(
        encodings(&Holding {
            value: Iter(0..0_u32)
        }),
        b""
    );
    assert_eq!(
        encodings(&Holding {
            value: Iter(["", "a"].iter())
        }),
        unhex("0a00 0a0161")
    );
    assert_eq!(
        encodings(&Holding {
            value: Iter([(true, "a")])
        }),
        unhex("0a05 0801 120161")
    );
}

#[test]
fn the_first_error_of_an_iterator_ends_the_writing() {
    let input = unhex("2a0161 2a01ff 2a01fe");
    let words = TreeView::parse(&input).unwrap().words();
    let error = words.iter().nth(1).unwrap().unwrap_err();
    let message = Holding {
        value: Holding { value: Iter(words) },
    };
    let mut out = vec![1, 2];
    assert_eq!(message.encoded_len(), Err(error));
    assert_eq!(message.encode_to_slice(&mut [0; 32]), Err(error));
    assert_eq!(message.encode_append(&mut out), Err(error));
    assert_eq!(message.encode(&mut out), Err(error));
    assert_eq!(out, [1, 2]);
}

#[test]
fn a_view_writes_its_bytes_and_a_split_one_its_fragments() {
    let (first, second) = (unhex("a000 8100"), group(99, b""));
    let input = [len(2, &first), number(4, 0, 1), len(2, &second)].concat();
    let view = TreeView::parse(&input).unwrap();
    assert_eq!(encodings(&Holding { value: view }), len(1, &input));
    assert_eq!(
        encodings(&Holding {
            value: view.right().unwrap()
        }),
        len(1, &[first, second].concat())
    );
    assert_eq!(
        encodings(&Holding {
            value: TreeView::default()
        }),
        len(1, b"")
    );
}

#[test]
fn a_length_goes_in_front_on_request() {
    for size in [0, 125, 126, 3000, 20000] {
        let message = Nest {
            before: &vec![3; size],
            ..Nest::default()
        };
        let expected = [varint(message.expected().len() as u64), message.expected()].concat();
        let delimited = Delimited(&message);
        let (mut room, mut twice) = (vec![0; expected.len()], Vec::new());
        assert_eq!(delimited.encoded_len(), Ok(expected.len()));
        assert_eq!(delimited.encode_to_slice(&mut room), Ok(expected.len()));
        assert_eq!(
            (&room, &delimited.encode_to_vec().unwrap()),
            (&expected, &expected)
        );
        delimited.encode_append(&mut twice).unwrap();
        delimited.encode(&mut twice).unwrap();
        assert_eq!(twice, expected.repeat(2));
    }
}
