//! Hex as people paste it: `0896`, `08 96`, `08:96`, `[0x8, 0x96]`, `"\x08\x96"`.

use std::collections::VecDeque;

use super::digits::Digits;

/// A word is a run of digits. It holds whole bytes, except that a line may wrap inside a long one
/// and that one digit after `0x` is a byte.
#[derive(Default)]
pub struct Hex {
    /// The first digit of a byte.
    high: Option<u8>,
    /// The digits of this word so far.
    digits: u64,
    has_prefix: bool,
    after_backslash: bool,
}

impl Hex {
    fn end_word(&mut self, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        let word = std::mem::take(self);
        match word.high {
            _ if word.after_backslash => return Err("a backslash without `x`".into()),
            None if word.has_prefix && word.digits == 0 => {
                return Err("a prefix without digits".into());
            }
            Some(digit) if word.has_prefix && word.digits == 1 => bytes.push_back(digit),
            Some(_) => return Err("an odd number of digits ends here".into()),
            None => {}
        }
        Ok(())
    }
}

impl Digits for Hex {
    const NAME: &str = "hex";

    fn push(&mut self, c: char, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        match (c, c.to_digit(16)) {
            ('x' | 'X', _) if self.after_backslash || self.high == Some(0) => {
                *self = Self {
                    has_prefix: true,
                    ..Self::default()
                };
            }
            _ if self.after_backslash => self.end_word(bytes)?,
            (_, Some(digit)) => {
                self.digits += 1;
                match self.high.take() {
                    Some(high) => bytes.push_back(high << 4 | digit as u8),
                    None => self.high = Some(digit as u8),
                }
            }
            ('\\', _) => {
                self.end_word(bytes)?;
                self.after_backslash = true;
            }
            ('\n', _) if self.high.is_some() && self.digits > 2 => {}
            (':', _) if self.digits > 2 => {
                return Err(
                    "this looks like the offset of a dump, which must be alone in the input; or give the bytes as `xxd -p` does"
                        .into(),
                );
            }
            (' ' | '\n' | ',' | ';' | ':' | '-' | '"' | '\'' | '[' | ']' | '{' | '}', _) => {
                self.end_word(bytes)?
            }
            ('*', _) => return Err("without offsets, `*` does not say how many lines it stands for; make the dump with -v".into()),
            _ => return Err(format!("{c:?} is not a hex digit")),
        }
        Ok(())
    }

    fn finish(&mut self, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        self.end_word(bytes)
    }
}
