//! Text as editors and shells save it: UTF-8, or UTF-16 after a byte order mark (Windows PowerShell).

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult};

use super::reader::{Reader, buffered};
use crate::failure::Failure;

/// The text as UTF-8 without a byte order mark.
pub fn to_utf8(bytes: Reader<'_>) -> Reader<'_> {
    let decoder = encoding_rs::UTF_8.new_decoder();
    // The outer buffer passes on no request that is too small for a character.
    buffered(Text {
        bytes,
        decoder,
        offset: 0,
        end: None,
    })
}

/// Refuses what is no text, where a reader for the web would put U+FFFD in the user's data.
struct Text<'a> {
    bytes: Reader<'a>,
    decoder: Decoder,
    offset: u64,
    /// It is told once the text before it has been read.
    end: Option<Result<(), Failure>>,
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.end.is_none() {
            let bytes = self.bytes.fill_buf()?;
            let is_last = bytes.is_empty();
            let (result, read, written) = self
                .decoder
                .decode_to_utf8_without_replacement(bytes, buffer, is_last);
            self.bytes.consume(read);
            self.offset += read as u64;
            self.end = match result {
                DecoderResult::Malformed(bad, after) => {
                    let (name, at) = (
                        self.decoder.encoding().name(),
                        self.offset - u64::from(bad + after),
                    );
                    Some(Err(Failure::data(format_args!(
                        "invalid {name} at byte {at}"
                    ))
                    .hint("save the input as UTF-8")))
                }
                _ => is_last.then_some(Ok(())),
            };
            if written > 0 {
                return Ok(written);
            }
        }
        self.end.clone().transpose()?;
        Ok(0)
    }
}
