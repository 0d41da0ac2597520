//! Each fast path against its plain twin, on seeded inputs at every distance from the buffer's ends.

use std::vec::Vec;

use fastrand::Rng;

use super::packed::{self, Block, Packing};
use super::{Cursor, Raw, Span, VARINT, high_bits, utf8, varint};

/// Runs `check` on buffers of every small size, whose bytes have the high bit now rarely, now often.
fn with_buffers(mut check: impl FnMut(&[u8], Span)) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..if cfg!(miri) { 300 } else { 60_000 } {
        let high = rng.choice([0, 2, 30, 60, 88]).unwrap();
        let len = rng.usize(..200);
        let buffer: Vec<u8> = (0..len)
            .map(|_| rng.u8(..0x80) | if rng.u8(..100) < high { 0x80 } else { 0 })
            .collect();
        let start = rng.usize(..=len);
        let end = if rng.u8(..4) == 0 {
            len
        } else {
            rng.usize(start..=len)
        };
        check(&buffer, Span { start, end });
    }
}

#[test]
fn masks_hold_the_high_bit_of_each_byte() {
    with_buffers(|buffer, span| {
        let plain = |bytes: &[u8]| {
            (0..32)
                .zip(bytes)
                .map(|(i, byte)| u32::from(byte >> 7) << i)
                .sum::<u32>()
        };
        if let Some(window) = buffer.first_chunk() {
            assert_eq!(high_bits::mask(window), plain(window));
            let half = *window.first_chunk().unwrap();
            assert_eq!(high_bits::portable_half_mask(half), plain(&half));
        }
        if let Some(window) = buffer[span.start..].first_chunk::<64>() {
            let expected = u64::from(plain(window)) | (u64::from(plain(&window[32..])) << 32);
            assert_eq!(high_bits::double_mask(window), expected);
        }
    });
}

#[test]
fn the_cursor_reads_varints_as_the_byte_loop_does() {
    with_buffers(|buffer, span| {
        let mut cursor = Cursor::new(buffer, span, 0);
        let read = cursor
            .value(VARINT)
            .map(Raw::bits)
            .filter(|_| cursor.pos() <= span.end);
        let plain = varint::decode(span.of(buffer));
        let mut skipper = Cursor::new(buffer, span, 0);
        let skipped = skipper
            .skip(super::tag(1, VARINT))
            .map(|()| skipper.pos())
            .filter(|&pos| pos <= span.end);
        assert_eq!(skipped, plain.map(|(_, len)| span.start + len));
        assert_eq!(
            read.map(|value| (value, cursor.pos() - span.start)),
            plain,
            "{buffer:x?} {span:?}"
        );
    });
}

#[test]
fn words_encode_as_the_byte_loop_does() {
    for value in
        (0..56).flat_map(|bits| [(1 << bits) - 1, 1 << bits, 0x00a5_5ac3_3c96_69f0 >> bits])
    {
        let ((word, len), (bytes, plain_len)) = (varint::encode_word(value), varint::encode(value));
        assert_eq!(word.to_le_bytes()[..len], bytes[..plain_len]);
        assert_eq!(varint::decode(&bytes), Some((value, len)));
    }
}

#[test]
fn packed_runs_are_checked_counted_and_read_as_one_varint_after_another() {
    with_buffers(|buffer, span| {
        let (mut rest, mut plain) = (span.of(buffer), Vec::new());
        while let Some((value, len)) = varint::decode(rest) {
            plain.push(value);
            rest = &rest[len..];
        }
        assert_eq!(
            packed::is_well_formed(buffer, span, VARINT),
            rest.is_empty(),
            "{buffer:x?} {span:?}"
        );
        if rest.is_empty() {
            assert_eq!(packed::count(buffer, span, VARINT), plain.len());
            let (mut run, mut block, mut read) = (span, Block::new(), Vec::new());
            while run.len() > 0 {
                block.fill(buffer, &mut run, Packing::Varint64);
                read.extend(core::iter::from_fn(|| block.pop(Packing::Varint64)));
            }
            assert_eq!(read, plain);
        } else {
            assert_eq!(
                packed::error(buffer, span, VARINT).offset(),
                span.end - rest.len()
            );
        }
    });
}

#[test]
fn strings_are_checked_as_the_standard_library_does() {
    let agree = |buffer: &[u8], span: Span| {
        let portable = utf8::text::check_portably(buffer, span);
        assert_eq!(portable, utf8::check(buffer, span), "{buffer:x?} {span:?}");
        assert_eq!(
            utf8::check(buffer, span),
            core::str::from_utf8(span.of(buffer)).ok(),
            "{buffer:x?} {span:?}"
        );
    };
    with_buffers(agree);

    // Whole characters at the edges of each range, cut anywhere and with one byte changed.
    let characters = [
        'a',
        '\x7f',
        '\u{80}',
        '\u{7ff}',
        '\u{800}',
        '名',
        'é',
        'ア',
        '\u{d7ff}',
        '\u{e000}',
        '\u{ffff}',
        '\u{10000}',
        '\u{10ffff}',
    ];
    let mut rng = Rng::with_seed(2);
    for _ in 0..if cfg!(miri) { 300 } else { 200_000 } {
        let text: std::string::String = (0..rng.usize(1..40))
            .map(|_| rng.choice(characters).unwrap())
            .collect();
        let mut buffer = text.into_bytes();
        let len = buffer.len();
        if rng.bool() {
            buffer[rng.usize(..len)] = rng.u8(..);
        }
        let start = if rng.bool() { 0 } else { rng.usize(..len) };
        agree(
            &buffer,
            Span {
                start,
                end: if rng.bool() {
                    len
                } else {
                    rng.usize(start..=len)
                },
            },
        );
    }
}

#[test]
fn every_pair_of_bytes_in_a_short_string_is_judged_as_the_standard_library_does() {
    for [first, second] in (0..=u16::MAX)
        .step_by(if cfg!(miri) { 257 } else { 1 })
        .map(u16::to_le_bytes)
    {
        for third in [b'a', 0x80, 0xbf, 0xc3] {
            let mut buffer = [0x80; 40];
            buffer[33..36].copy_from_slice(&[first, second, third]);
            for span in [34, 35, 36].map(|end| Span { start: 33, end }) {
                assert_eq!(
                    utf8::check(&buffer, span),
                    core::str::from_utf8(span.of(&buffer)).ok()
                );
            }
        }
    }
}
