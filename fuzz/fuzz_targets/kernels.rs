//! Packed runs and strings through each fast path, at every distance from the buffer's end.

#![no_main]

use std::fmt::Debug;

use wireview::{Decode, View, raw};
use wireview_test_oracle::shapes::{Lists, ListsView};
use wireview_test_oracle::write;

/// No fast path asks for more bytes than this after a field.
const MARGIN: usize = 100;
const TEXT: u32 = 12;

/// The varints of a run, one at a time, unless it is malformed.
fn varints(mut run: &[u8]) -> Option<Vec<u64>> {
    let mut values = Vec::new();
    while !run.is_empty() {
        let (value, len) = raw::decode_varint(run).ok()?;
        values.push(value);
        run = &run[len..];
    }
    Some(values)
}

/// Calls `check` with messages in whose field `inner` is this field, and then more and more bytes.
///
/// They make an unknown field of `filler`, which a kernel may load but must not heed. No field takes
/// just one byte.
fn at_every_distance(number: u32, payload: &[u8], filler: u8, check: impl Fn(&[u8])) {
    let field = write::len(1, &write::len(number, payload));
    check(&field);
    for len in 0..MARGIN {
        check(&[&field[..], &write::len(14, &vec![filler; len])].concat());
    }
}

fn inner(buffer: &[u8]) -> ListsView<'_> {
    ListsView::parse(buffer).unwrap().inner().unwrap().unwrap()
}

/// `validate` and `decode` must give the verdict, and `field` of what was decoded the value.
fn check_whole<T: PartialEq + Debug>(buffer: &[u8], expected: Option<&T>, field: fn(Lists) -> T) {
    let is_valid = ListsView::parse(buffer).unwrap().validate().is_ok();
    assert_eq!(is_valid, expected.is_some());
    let decoded = Lists::decode(buffer).map(|lists| field(*lists.inner.unwrap()));
    assert_eq!(decoded.ok().as_ref(), expected);
}

/// Checks the list `$field`, whose elements `$convert` makes from varints as the specification says.
macro_rules! check_run {
    ($run:expr, $filler:expr, $number:literal, $field:ident, $convert:expr) => {{
        let expected = varints($run).map(|all| all.into_iter().map($convert).collect::<Vec<_>>());
        at_every_distance($number, $run, $filler, |buffer| {
            check_whole(buffer, expected.as_ref(), |lists| lists.$field);
            let list = inner(buffer).$field();
            assert_eq!(list.is_ok(), expected.is_some());
            let (Ok(list), Some(expected)) = (list, &expected) else {
                return;
            };
            assert_eq!((list.len(), &list.to_vec()), (expected.len(), expected));

            // `for` takes the first elements, and `fold` the rest.
            for by_next in [0, usize::from($filler), usize::MAX] {
                let (mut elements, mut found) = (list.iter(), Vec::new());
                for element in elements.by_ref().take(by_next) {
                    found.push(element);
                }
                let found = elements.fold(found, |mut found, element| {
                    found.push(element);
                    found
                });
                assert_eq!(&found, expected);
            }

            let mut room = vec![Default::default(); expected.len()];
            assert_eq!(list.copy_to_slice(&mut room), Ok(expected.len()));
            assert_eq!(&room, expected);
            assert!(room.pop().is_none() || list.copy_to_slice(&mut room).is_err());
        });
    }};
}

fn check_string(bytes: &[u8], filler: u8) {
    let expected = std::str::from_utf8(bytes).ok();
    let owned = expected.map(|text| Some(text.to_owned()));
    at_every_distance(TEXT, bytes, filler, |buffer| {
        assert_eq!(inner(buffer).text().ok(), expected.map(Some));
        check_whole(buffer, owned.as_ref(), |lists| lists.text);
    });
}

/// Valid text with characters of every length, but for the byte that `damage` replaces.
fn text(bytes: &[u8], damage: Option<(u8, u8)>) -> Vec<u8> {
    const BLOCKS: [u32; 8] = [0, 0x20, 0x40, 0x60, 0x7f0, 0xd7e0, 0xfff0, 0x10_ffe0];
    let letter = |byte: &u8| char::from_u32(BLOCKS[usize::from(byte >> 5)] + u32::from(byte & 31));
    let mut text = String::from_iter(bytes.iter().flat_map(letter)).into_bytes();
    if let Some((at, byte)) = damage.filter(|&(at, _)| usize::from(at) < text.len()) {
        text[usize::from(at)] = byte;
    }
    text
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[pick, filler, at, ref bytes @ ..] = data else {
        return;
    };
    // Repeats make runs that fill several blocks.
    let run = &bytes.repeat(1 + usize::from(pick >> 6));
    match (pick & 63) % 10 {
        0 => check_run!(run, filler, 2, uint64s, |bits| bits),
        1 => check_run!(run, filler, 3, uint32s, |bits| bits as u32),
        2 => check_run!(run, filler, 4, int64s, |bits| bits as i64),
        3 => check_run!(run, filler, 5, int32s, |bits| bits as i32),
        4 => check_run!(run, filler, 6, sint64s, |bits| (bits >> 1) as i64
            ^ -((bits & 1) as i64)),
        5 => check_run!(run, filler, 7, sint32s, |bits| (bits as u32 >> 1) as i32
            ^ -((bits & 1) as i32)),
        6 => check_run!(run, filler, 8, bools, |bits| bits != 0),
        7 => check_string(run, filler),
        8 => check_string(&text(bytes, None), filler),
        _ => check_string(&text(bytes, Some((at, filler))), filler),
    }
});
