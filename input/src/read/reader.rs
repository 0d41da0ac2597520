//! The type that the layers of the input share.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

use crate::failure::{Failure, Result};

pub type Reader<'a> = Box<dyn BufRead + 'a>;

/// Protobuf allows no message of this length.
pub const TOO_LARGE: u64 = 1 << 31;

pub fn too_large() -> Failure {
    Failure::data(wireview::ErrorKind::TooLarge)
        .hint("a stream of messages needs --delimited, --grpc or --framing; `decode --each` reads one long list from a file")
}

pub fn buffered<'a>(reader: impl Read + 'a) -> Reader<'a> {
    Box::new(BufReader::with_capacity(1 << 16, reader))
}

/// Reads until the start of the input `is_enough` or the input ends, so that a live stream is not
/// waited for needlessly. Gives that start, and a reader that still begins with it.
pub fn peek(
    mut reader: Reader<'_>,
    is_enough: impl Fn(&[u8]) -> bool,
) -> io::Result<(Rc<[u8]>, Reader<'_>)> {
    let mut head = Vec::new();
    while !is_enough(&head) {
        let more = reader.fill_buf()?;
        let len = more.len().min(1 << 16);
        if len == 0 {
            // A terminal would wait for more if it were read again after its end.
            reader = Box::new(io::empty());
            break;
        }
        head.extend(&more[..len]);
        reader.consume(len);
    }
    let head = Rc::<[u8]>::from(head);
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(reader))))
}

/// The bytes that could be read, and why there are no more if that is not the end.
pub struct Contents<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub end: Result,
}

impl<'a> Contents<'a> {
    /// Reads to the end, or to `limit`, where it is clear that this is more than one message can be.
    pub fn read(reader: impl Read, limit: u64) -> Self {
        let mut bytes = Vec::new();
        let end = match reader.take(limit).read_to_end(&mut bytes) {
            Ok(len) if len as u64 == limit => Err(too_large()),
            read => read.map(drop).map_err(Failure::from),
        };
        let bytes = bytes.into();
        Self { bytes, end }
    }

    pub fn whole(self) -> Result<Cow<'a, [u8]>> {
        self.end.map(|()| self.bytes)
    }

    /// A reader that gives the bytes, and then ends in the same way.
    pub fn into_reader(self) -> Reader<'a> {
        Box::new(io::Cursor::new(self.bytes).chain(BufReader::with_capacity(1, End(self.end))))
    }
}

struct End(Result);

impl Read for End {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.clone()?;
        Ok(0)
    }
}

/// All the bytes of one message.
pub fn read_whole(reader: impl Read) -> Result<Vec<u8>> {
    Ok(Contents::read(reader, TOO_LARGE).whole()?.into_owned())
}
