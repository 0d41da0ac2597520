//! Any bytes where a varint belongs: alone, as a tag, a length, a value and a packed run.

#![no_main]

use wireview::raw;
use wireview_test_oracle::agree::Subject;
use wireview_test_oracle::{read, write};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[place, trailing, ref bytes @ ..] = data else {
        return;
    };
    let mut rest = bytes;
    let expected = read::varint(&mut rest, 10).map(|value| (value, bytes.len() - rest.len()));
    assert_eq!(raw::decode_varint(bytes).ok(), expected);
    if let Some((value, _)) = expected {
        let mut room = [0; 10];
        let len = raw::encode_varint(value, &mut room).unwrap();
        assert_eq!(
            (&room[..len], len),
            (&write::varint(value)[..], raw::varint_len(value))
        );
        assert_eq!(raw::encode_zigzag(raw::decode_zigzag(value)), value);
    }

    // The fields 2 to 8 of `Lists` are lists of each type of varint, and 14 is unknown.
    let list = 2 + u32::from(place / 8) % 7;
    let first = &bytes[..expected.map_or(bytes.len(), |(_, len)| len)];
    let fields = match place % 8 {
        0 => [first, &[1]].concat(),
        1 => [&write::tag(12, 2), bytes].concat(),
        2 => [&write::tag(13, 0), first].concat(),
        3 => [&write::tag(14, 0), first].concat(),
        4 => [&write::tag(list, 0), first].concat(),
        _ => write::len(list, bytes),
    };
    // What follows decides whether a whole word or window can be loaded, and what it holds.
    let after = match trailing % 48 {
        0 => Vec::new(),
        len => write::len(14, &vec![trailing; usize::from(len) - 1]),
    };
    Subject::named("shapes.Lists").check(&[write::len(1, &fields), after].concat());
});
