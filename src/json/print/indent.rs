//! Spreading compact JSON over lines, piece by piece.

use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Indenter {
    step: usize,
    /// How many spaces start a line at this level.
    margin: usize,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Between,
    /// After an opening bracket. An empty object or array stays on its line.
    Opened,
    InString,
    InEscape,
}

impl Indenter {
    pub(super) fn new(step: u8) -> Self {
        Self {
            step: step.into(),
            ..Self::default()
        }
    }

    /// Adds a part of `text` to `out`, until that has `enough` bytes, and gives the rest.
    pub(super) fn spread<'t>(
        &mut self,
        mut text: &'t [u8],
        out: &mut Vec<u8>,
        enough: usize,
    ) -> &'t [u8] {
        while out.len() < enough {
            if self.state == State::InString {
                let plain;
                (plain, text) =
                    text.split_at(memchr::memchr2(b'"', b'\\', text).unwrap_or(text.len()));
                out.extend_from_slice(plain);
            }
            let Some((&byte, rest)) = text.split_first() else {
                break;
            };
            text = rest;
            let (before, is_closing) = (self.state, matches!(byte, b'}' | b']'));
            self.state = match (before, byte) {
                (State::InString, b'"') => State::Between,
                (State::InString, _) => State::InEscape,
                (State::InEscape, _) | (_, b'"') => State::InString,
                (_, b'{' | b'[') => State::Opened,
                _ => State::Between,
            };
            if matches!(before, State::InString | State::InEscape) {
                out.push(byte);
                continue;
            }
            if is_closing {
                self.margin -= self.step;
            }
            if (before == State::Opened) != is_closing {
                self.break_line(out);
            }
            out.push(byte);
            match byte {
                b'{' | b'[' => self.margin += self.step,
                b',' => self.break_line(out),
                b':' => out.push(b' '),
                _ => {}
            }
        }
        text
    }

    fn break_line(&self, out: &mut Vec<u8>) {
        out.push(b'\n');
        out.resize(out.len() + self.margin, b' ');
    }
}
