//! Base64 as people paste it: in either alphabet, wrapped or quoted, with or without padding, and
//! in several padded pieces, as gRPC-Web sends it.

use std::collections::VecDeque;

use ::base64::Engine;
use ::base64::alphabet::STANDARD;
use ::base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::digits::Digits;

/// The last digit may have bits that belong to no byte. They are dropped, as `base64 -d` does.
const ENGINE: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Default)]
pub struct Base64 {
    /// Up to four characters, in the standard alphabet.
    group: Vec<u8>,
}

impl Digits for Base64 {
    const NAME: &str = "base64";

    fn push(&mut self, c: char, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        self.group.push(match c {
            'A'..='Z' | 'a'..='z' | '0'..='9' | '+' | '/' => c as u8,
            '-' => b'+',
            '_' => b'/',
            ' ' | '\n' => return Ok(()),
            // Python prints `b'CJYB'`.
            '"' | '\'' if self.group == b"b" => {
                self.group.clear();
                return Ok(());
            }
            '=' | '"' | '\'' => return self.finish(bytes),
            _ => return Err(format!("{c:?} is not a base64 character")),
        });
        if self.group.len() == 4 {
            self.finish(bytes)
        } else {
            Ok(())
        }
    }

    fn finish(&mut self, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        let mut decoded = [0; 3];
        let len = ENGINE.decode_slice(&self.group, &mut decoded);
        bytes.extend(&decoded[..len.map_err(|_| "it ends in the middle of a byte")?]);
        self.group.clear();
        Ok(())
    }
}
