//! The size limit. These buffers are zeroed pages that nothing touches, so they take no memory.
//! The counting allocator would fill them, which is why these tests have a program of their own.

#![cfg(target_pointer_width = "64")]

use wireview::{Decode, Encode, ErrorKind, Iter, View, raw};

#[test]
fn reading_refuses_them_unread() {
    #[derive(View, Decode, Debug)]
    struct Empty {}

    let input = vec![0; 1 << 31];
    let raw = raw::fields(&input).next().unwrap().map(drop);
    for outcome in [
        EmptyView::parse(&input).map(drop),
        Empty::decode(&input).map(drop),
        raw,
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_eq!(
        EmptyView::parse(&input[1..]).unwrap_err().kind(),
        ErrorKind::InvalidTag
    );
}

#[test]
fn writing_refuses_them_unwritten() {
    #[derive(Encode)]
    struct Holding<T> {
        #[wire(1)]
        value: T,
    }

    // The tag and the length take six bytes.
    let (zeros, mut room) = (vec![0_u8; (1 << 31) - 6], vec![0; 1 << 31]);
    assert_eq!(
        Holding { value: &zeros[1..] }.encoded_len(),
        Ok((1 << 31) - 1)
    );
    let message = Holding { value: &zeros[..] };
    let endless = Holding {
        value: Iter(std::iter::repeat(&zeros[..1 << 20])),
    };
    for outcome in [
        message.encoded_len(),
        message.encode_to_slice(&mut room),
        message.encode_to_vec().map(|_| 0),
        endless.encoded_len(),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
