//! Ending a write with an error of the program's own.

use std::cell::Cell;
use std::num::{IntErrorKind, ParseIntError};

use wireview::{Abort, Encode, ErrorKind, Iter, build};
use wireview_test_support::cases3::Node;

#[derive(Debug, PartialEq)]
enum Failure {
    Number(IntErrorKind),
    Wire(ErrorKind),
}

impl From<ParseIntError> for Failure {
    fn from(error: ParseIntError) -> Self {
        Self::Number(*error.kind())
    }
}

impl From<wireview::Error> for Failure {
    fn from(error: wireview::Error) -> Self {
        Self::Wire(error.kind())
    }
}

#[test]
fn the_first_error_comes_out_of_any_depth_and_the_output_is_as_it_was() {
    let (abort, parsed) = (Abort::new(), Cell::new(0));
    let nums = Iter(["1", "", "x"].iter().map(|text| {
        parsed.set(parsed.get() + 1);
        abort.check(text.parse::<i32>())
    }));
    let mut out = vec![7];
    let outcome = build!(Node {
        kids: [build!(Node { nums })]
    })
    .encode_append(&mut out);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Aborted);
    assert_eq!(
        abort.finish(outcome),
        Err(Failure::Number(IntErrorKind::Empty))
    );
    assert_eq!((out, parsed.get(), abort.take()), (vec![7], 2, None));
}

#[test]
fn other_outcomes_pass_through_also_from_a_derived_struct() {
    #[derive(Encode)]
    struct Row<I> {
        #[wire(1)]
        cells: Iter<I>,
    }
    let abort = Abort::new();
    let write = |text: &str, room: &mut [u8]| {
        let cells = Iter(text.split(',').map(|cell| abort.check(cell.parse::<u32>())));
        abort.finish(Row { cells }.encode_to_slice(room))
    };
    let invalid = Failure::Number(IntErrorKind::InvalidDigit);
    assert_eq!(write("1,x", &mut [0; 4]), Err(invalid));
    assert_eq!(write("1,2", &mut [0; 4]), Ok(4));
    assert_eq!(
        write("1,2", &mut [0; 3]),
        Err(Failure::Wire(ErrorKind::BufferTooSmall))
    );
}

#[test]
fn an_iterator_that_mutates_runs_once_by_any_way_to_write() {
    use wireview::{Delimited, Encode, ErrorKind, Iter, build};
    use wireview_test_oracle::shapes::Tree;
    use wireview_test_oracle::write::len;

    // A huge field that comes early makes some writers size the output first.
    let word = "w".repeat(1 << 20);
    let expected = len(
        1,
        &[
            len(5, word.as_bytes()),
            b"\x85\x01\x01\0\0\0\x85\x01\x02\0\0\0".into(),
        ]
        .concat(),
    );
    for way in 0..5 {
        let mut calls = 0_u32;
        let stamps = Iter::once((0..2).map(|_| {
            calls += 1;
            calls
        }));
        let tree = build!(Tree {
            left: build!(Tree {
                words: [&word],
                stamps
            })
        });
        let mut out = Vec::new();
        match way {
            0 => out = tree.encode_to_vec().unwrap(),
            1 => tree.encode_append(&mut out).unwrap(),
            2 => tree.encode(&mut out).unwrap(),
            3 => out = Delimited(&tree).encode_to_vec().unwrap().split_off(3),
            _ => {
                out.resize(expected.len(), 0);
                tree.encode_to_slice(&mut out).unwrap();
            }
        }
        assert!(out == expected, "way {way}");
        assert_eq!(tree.encoded_len().unwrap_err().kind(), ErrorKind::IterSpent);
        assert_eq!(calls, 2);
    }
}
