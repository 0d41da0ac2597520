//! The type that the layers of the input share.

use std::io::{self, BufRead, BufReader, Read};

use crate::failure::{Failure, Result};

pub type Reader = Box<dyn BufRead>;

pub fn buffered(reader: impl Read + 'static) -> Reader {
    Box::new(BufReader::with_capacity(1 << 16, reader))
}

/// Reads until the start of the input `is_enough` or the input ends, so that a live stream is not
/// waited for needlessly. Gives that start, and a reader that still begins with it.
pub fn peek(mut reader: Reader, is_enough: fn(&[u8]) -> bool) -> io::Result<(Vec<u8>, Reader)> {
    let mut head = Vec::new();
    while !is_enough(&head) {
        let more = reader.fill_buf()?;
        let len = more.len();
        if len == 0 {
            // A terminal would wait for more if it were read again after its end.
            reader = Box::new(io::empty());
            break;
        }
        head.extend(more);
        reader.consume(len);
    }
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(reader))))
}

/// Reads to the end, or to where it is clear that this is more than one message can be.
pub fn read_whole(reader: impl Read) -> Result<Vec<u8>> {
    const TOO_LARGE: u64 = 1 << 31;
    let mut bytes = Vec::new();
    if reader.take(TOO_LARGE).read_to_end(&mut bytes)? as u64 == TOO_LARGE {
        return Err(Failure::data(wireview::ErrorKind::TooLarge)
            .hint("a stream of messages needs --delimited or --grpc"));
    }
    Ok(bytes)
}
