//! The fast paths for writing to memory that can grow, against the naive writer.

use std::cell::Cell;

use fastrand::Rng;
use wireview::bytes::{BufMut, BytesMut};
use wireview::{Encode, ErrorKind, Iter, View};
use wireview_test_oracle::agree::encodings;
use wireview_test_oracle::shapes::TreeView;
use wireview_test_oracle::write::{len, number, varint};
use wireview_test_support::allocations;

#[derive(Encode)]
struct Pair<A, B> {
    #[wire(1)]
    first: A,
    #[wire(300)]
    second: B,
}

fn pair<A, B>(first: A, second: B) -> Pair<A, B> {
    Pair { first, second }
}

fn noise(rng: &mut Rng, size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    rng.fill(&mut bytes);
    bytes
}

#[test]
fn bytes_of_every_short_length_at_every_distance_from_the_end_of_the_room() {
    let bytes = Vec::from_iter(1..=140);
    for size in 0..bytes.len() {
        let (first, second) = (&bytes[..size], &bytes[bytes.len() - size..]);
        let expected = [len(1, first), len(300, second)].concat();
        let message = pair(Some(first), Some(second));
        assert_eq!(encodings(&message), expected);
        for capacity in expected.len().saturating_sub(20)..expected.len() + 20 {
            let mut out = Vec::with_capacity(capacity);
            let (outcome, count) = allocations(|| message.encode_append(&mut out));
            assert_eq!((outcome, &out), (Ok(()), &expected));
            assert_eq!(count == 0, capacity >= expected.len());
        }
    }
}

#[test]
fn packed_runs_of_every_length_and_mix_of_widths() {
    let mut rng = Rng::with_seed(1);
    for count in (1..100).chain([127, 128, 129, 1000]) {
        for widest in [7, 8, 14, 15, 21, 22, 28, 29, 32, 56, 57, 64] {
            // Powers of two and the numbers just below them are where lengths change.
            let values = Vec::from_iter((0..count).map(|_| {
                let ones = u64::MAX >> (64 - rng.u32(1..=widest));
                [ones, ones / 2 + 1, rng.u64(..=ones)][rng.usize(..3)]
            }));
            let signed = Vec::from_iter(values.iter().map(|&value| value as i32));
            let first = Vec::from_iter(values.iter().flat_map(|&value| varint(value)));
            let second = Vec::from_iter(signed.iter().flat_map(|&value| varint(value as u64)));
            let expected = [len(1, &first), len(300, &second)].concat();
            assert_eq!(encodings(&pair(values, signed)), expected);
        }
    }
}

#[derive(Encode)]
struct Folder {
    #[wire(1)]
    before: Option<Vec<u8>>,
    #[wire(2)]
    folders: Vec<Folder>,
    #[wire(3)]
    after: Option<Vec<u8>>,
}

impl Folder {
    fn random(rng: &mut Rng, depth: u32) -> Self {
        let mut field = || {
            let sizes = [
                0..200,
                2000..2100,
                8100..8300,
                16_300..16_400,
                60_000..70_000,
            ];
            let size = sizes.get(rng.usize(..8)).cloned();
            size.map(|size| rng.usize(size))
                .map(|size| noise(rng, size))
        };
        let (before, after) = (field(), field());
        let count = if depth == 0 { 0 } else { rng.usize(..4) };
        let folders = (0..count).map(|_| Self::random(rng, depth - 1)).collect();
        Self {
            before,
            folders,
            after,
        }
    }

    fn of_files(rng: &mut Rng, sizes: &[usize]) -> Self {
        let folder = |before, folders| Self {
            before,
            folders,
            after: None,
        };
        let files = sizes
            .iter()
            .map(|&size| folder(Some(noise(rng, size)), vec![]));
        folder(None, vec![folder(None, files.collect())])
    }

    fn expected(&self) -> Vec<u8> {
        let before = self.before.iter().map(|bytes| len(1, bytes));
        let folders = self.folders.iter().map(|inner| len(2, &inner.expected()));
        let after = self.after.iter().map(|bytes| len(3, bytes));
        Vec::from_iter(before.chain(folders).chain(after)).concat()
    }
}

#[test]
fn long_fields_among_short_ones_at_any_depth() {
    for seed in 0..100 {
        let folder = Folder::random(&mut Rng::with_seed(seed), 3);
        assert!(encodings(&folder) == folder.expected(), "seed {seed}");
    }
}

#[test]
fn a_length_that_grows_after_a_gap_was_left_for_it() {
    let mut rng = Rng::with_seed(2);
    let many_small = [&[9000][..], &[50; 3000], &[9000]].concat();
    for sizes in [&[9000, 9000, 1 << 21, 3000][..], &many_small] {
        let folder = Folder::of_files(&mut rng, sizes);
        assert!(encodings(&folder) == folder.expected());
    }
}

#[test]
fn a_new_vec_has_little_spare_capacity() {
    let small = pair(7_u32, "text");
    let (bytes, count) = allocations(|| small.encode_to_vec().unwrap());
    let expected = [number(1, 0, 7), len(300, b"text")].concat();
    assert_eq!((count, bytes.capacity()), (1, expected.len()));
    assert_eq!(bytes, expected);

    // A `Vec` that doubled on the way would have room for about 800,000.
    let huge = Folder::of_files(&mut Rng::with_seed(3), &[100_000; 5]);
    assert!(huge.encode_to_vec().unwrap().capacity() < 550_000);
}

#[test]
fn an_iterator_runs_once_before_and_after_huge_fields() {
    let huge = &noise(&mut Rng::with_seed(4), 100_000)[..];
    let items = Cell::new(0);
    let list = || Iter((1..4_u32).inspect(|_| items.set(items.get() + 1)));
    let check = |written: Vec<u8>, expected: &[u8]| {
        assert!(written == expected);
        assert_eq!(items.take(), 3);
    };
    let (early, late) = (pair(list(), huge), pair(huge, pair(list(), huge)));
    let early_bytes = [len(1, &[1, 2, 3]), len(300, huge)].concat();
    let late_bytes = [len(1, huge), len(300, &early_bytes)].concat();
    check(early.encode_to_vec().unwrap(), &early_bytes);
    check(late.encode_to_vec().unwrap(), &late_bytes);
    let mut out = Vec::new();
    late.encode(&mut out).unwrap();
    check(out, &late_bytes);
}

#[test]
fn an_error_after_a_huge_field_leaves_the_buffer_as_it_was() {
    let input = len(5, b"\xff");
    let word = TreeView::parse(&input).unwrap().words().iter().next();
    let error = word.unwrap().unwrap_err();
    let message = pair(pair(vec![1_u8; 100_000], 0_u32), word);
    assert_eq!(message.encode_to_vec(), Err(error));
    for capacity in [2, 1000, 200_000] {
        let mut out = BytesMut::with_capacity(capacity);
        out.put_slice(b"ab");
        assert_eq!(message.encode(&mut out), Err(error));
        assert_eq!(out, b"ab"[..]);
    }
}

#[test]
fn a_buf_mut_with_room_is_written_in_place() {
    let text = "x".repeat(300);
    let inner = [len(1, text.as_bytes()), number(300, 0, 5)].concat();
    let expected = [&b"ab"[..], &len(1, &inner), &len(300, b"end")].concat();
    let message = pair(pair(text, 5_u32), "end");
    for capacity in 2..expected.len() + 20 {
        let mut out = BytesMut::with_capacity(capacity);
        out.put_slice(b"ab");
        let (outcome, count) = allocations(|| message.encode(&mut out));
        assert_eq!((outcome, &out[..]), (Ok(()), &expected[..]));
        assert_eq!(count == 0, capacity >= expected.len());
    }
}

#[test]
fn a_buf_mut_in_pieces_or_with_a_limit_gets_the_whole_message_or_nothing() {
    let message = pair("some text", 5_u32);
    let expected = [len(1, b"some text"), number(300, 0, 5)].concat();
    for size in 0..expected.len() {
        let (mut head, mut rest) = (vec![0; size], Vec::new());
        let mut pieces = (&mut head[..]).chain_mut(&mut rest);
        message.encode(&mut pieces).unwrap();
        assert_eq!([head, rest].concat(), expected);

        let mut limited = Vec::with_capacity(100).limit(size);
        let error = message.encode(&mut limited).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
        assert_eq!(limited.into_inner(), b"");
    }
}

#[test]
fn bytes_after_the_message_stay_in_a_slice_that_is_chained_to_a_vec() {
    let (mut slice, mut vec) = ([0xaa; 64], Vec::new());
    let message = wireview::well_known::StringValue::from(String::from("tea"));
    message
        .encode(&mut (&mut slice[..]).chain_mut(&mut vec))
        .unwrap();
    assert_eq!(slice[..], [&b"\x0a\x03tea"[..], &[0xaa; 59]].concat());
    assert!(vec.is_empty());
}
