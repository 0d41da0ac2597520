//! Reading without a schema. `properties` compares `raw::fields` with the naive decoder too.

use wireview::raw::{self, Value};
use wireview::{ErrorKind, Limits};
use wireview_test_oracle::write;
use wireview_test_support::cases::unhex;

#[test]
fn varints_of_every_width_go_both_ways() {
    for value in (0..64).flat_map(|bit| [1 << bit, (1 << bit) - 1, u64::MAX >> bit]) {
        let (expected, mut room) = (write::varint(value), [0; 10]);
        let len = expected.len();
        assert_eq!(
            (raw::encode_varint(value, &mut room), raw::varint_len(value)),
            (Ok(len), len)
        );
        assert_eq!(room[..len], expected);
        assert_eq!(raw::decode_varint(&room), Ok((value, len)));
        assert_eq!(
            raw::decode_varint(&room[..len - 1]).unwrap_err().kind(),
            ErrorKind::Truncated
        );
        assert_eq!(
            raw::encode_varint(value, &mut room[..len - 1])
                .unwrap_err()
                .kind(),
            ErrorKind::BufferTooSmall
        );
    }
    assert_eq!(
        raw::decode_varint(&[0x80; 10]).unwrap_err().kind(),
        ErrorKind::InvalidVarint
    );
}

#[test]
fn zigzag_reaches_the_extremes() {
    for (signed, unsigned) in [
        (i64::MAX, u64::MAX - 1),
        (i64::MIN, u64::MAX),
        (i32::MIN.into(), u32::MAX.into()),
    ] {
        assert_eq!(
            (raw::encode_zigzag(signed), raw::decode_zigzag(unsigned)),
            (unsigned, signed)
        );
    }
}

#[test]
fn fields_end_after_the_first_error() {
    let input = unhex("0801 0f 0802");
    let mut fields = raw::fields(&input);
    assert_eq!(fields.next().unwrap().unwrap().value(), Value::Varint(1));
    assert_eq!(
        fields.next().unwrap().unwrap_err().to_string(),
        "invalid wire type at byte 2"
    );
    assert!(fields.next().is_none());
}

#[test]
fn nested_fields_keep_offsets_and_the_depth_limit() {
    let input = unhex("0b 1202 0801 0c");
    let innermost = |depth| {
        let group = raw::fields_with(&input, Limits::new().with_max_depth(depth))
            .next()
            .unwrap()?;
        let message = group.fields().unwrap().next().unwrap()?;
        message.fields().unwrap().next().unwrap()
    };
    assert_eq!(innermost(2).unwrap().range(), 3..5);
    assert!(innermost(2).unwrap().fields().is_none());
    assert_eq!(innermost(1).unwrap_err().kind(), ErrorKind::TooDeep);
}
