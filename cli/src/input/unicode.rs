//! Text as editors and shells save it: with a byte order mark, or in UTF-16 (Windows PowerShell).

use std::io::{self, BufRead, Read};

use super::reader::{Reader, buffered, peek};
use crate::failure::Failure;

/// Drops a byte order mark, and turns UTF-16 into UTF-8.
pub fn to_utf8(reader: Reader<'_>) -> io::Result<Reader<'_>> {
    let (head, mut reader) = peek(reader, |head| head.len() >= 3)?;
    // All our texts start with ASCII, so a zero byte gives away UTF-16 that has no mark.
    let (mark, unit): (u64, Option<Unit>) = match head[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [1..0x80, 0, ..] => (0, Some(u16::from_le_bytes)),
        [0, 1..0x80, ..] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    io::copy(&mut reader.by_ref().take(mark), &mut io::sink())?;
    Ok(match unit {
        Some(unit) => buffered(Utf16 {
            reader,
            unit,
            offset: mark,
            ready: Default::default(),
        }),
        None => reader,
    })
}

type Unit = fn([u8; 2]) -> u16;

/// Refuses a stray surrogate, where a decoder for the web would put U+FFFD in the user's data.
struct Utf16<'a> {
    reader: Reader<'a>,
    unit: Unit,
    offset: u64,
    ready: std::collections::VecDeque<u8>,
}

impl Utf16<'_> {
    fn next_unit(&mut self) -> io::Result<u16> {
        let mut bytes = [0; 2];
        match self.reader.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(self.invalid()),
            read => read.map(|()| (self.unit)(bytes)),
        }
    }

    fn next_char(&mut self) -> io::Result<char> {
        let first = self.next_unit()?;
        let second = match first {
            0xd800..0xdc00 => Some(self.next_unit()?),
            _ => None,
        };
        let decoded = char::decode_utf16([first].into_iter().chain(second)).next();
        decoded.and_then(Result::ok).ok_or_else(|| self.invalid())
    }

    fn invalid(&self) -> io::Error {
        Failure::data(format_args!("invalid UTF-16 at byte {}", self.offset)).into()
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() {
            let end = self.offset + self.reader.fill_buf()?.len() as u64;
            while self.offset < end {
                let c = self.next_char()?;
                self.offset += 2 * c.len_utf16() as u64;
                self.ready.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        self.ready.read(buffer)
    }
}
