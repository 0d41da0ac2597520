//! Whether a sample is text, and what that text may spell.

use std::io::Read;

use wireview::frame::Framing;

use super::trial::{self, Score};
use super::{Sample, TEXT, inner_forms};
use crate::form::{Form, Spelling};
use crate::read::reader::Contents;
use crate::read::{lines, unicode};

impl Sample<'_, '_> {
    pub(super) fn scores_of_text(self, spelling: Spelling) -> Vec<(Score, Form)> {
        let spelled = |form| Form {
            spelling: Some(spelling),
            ..form
        };
        let mut scored = Vec::new();
        // The text is decoded once for all that may lie inside.
        if let Some(bytes) = self.decode(spelling) {
            let inner = Sample {
                bytes: &bytes.bytes,
                is_whole: self.is_whole && bytes.end.is_ok(),
                ..self
            };
            scored.extend(
                inner
                    .forms()
                    .filter_map(|form| Some((inner.score_inside(form, true)?, spelled(form)))),
            );
        }
        if self.has_several_lines() {
            let by_lines = inner_forms().map(|form| Form {
                has_lines: true,
                ..spelled(form)
            });
            for (score, form) in by_lines.filter_map(|form| Some((self.score(form)?, form))) {
                // Lines that are each a message merge into one too, but frames need no lines.
                scored.insert(
                    if form.framing.is_none() {
                        0
                    } else {
                        scored.len()
                    },
                    (score, form),
                );
            }
        }
        scored
    }

    /// What the text spells, unless it has a fault before its end.
    pub(super) fn decode(self, spelling: Spelling) -> Option<Contents<'static>> {
        let form = Form {
            spelling: Some(spelling),
            has_lines: false,
            is_snappy: false,
            // Only a stream may be several dumps.
            framing: self.plan.form.framing.or(Some(Framing::Delimited)),
            ..self.plan.form
        };
        let plan = trial::plan(self.plan, form);
        let contents = Contents::read(plan.body(Box::new(self.bytes)).ok()?, u64::MAX);
        let is_sound = contents
            .end
            .as_ref()
            .err()
            .is_none_or(|failure| failure.is_cut() && !self.is_whole);
        (is_sound && !contents.bytes.is_empty()).then_some(contents)
    }

    /// The spellings that are worth trying, the likelier first.
    pub(super) fn spellings(self) -> Vec<Spelling> {
        let Some(text) = self.as_text() else {
            return Vec::new();
        };
        let is_hex = text
            .chars()
            .all(|c| c.is_ascii_hexdigit() || c.is_whitespace());
        // Words are base64 too, but base64 that is set in groups has them of equal length.
        let is_prose = text.lines().any(|line| {
            let mut words = line.split_whitespace().map(str::len);
            let first = words.next();
            words.rev().skip(1).any(|len| Some(len) != first)
        });
        match text.contains(['\\', '[', '{', '<', ',']) {
            true => vec![Spelling::Literal, Spelling::Hex, Spelling::Base64],
            false if is_hex || is_prose => vec![Spelling::Hex, Spelling::Literal],
            false => vec![Spelling::Hex, Spelling::Base64, Spelling::Literal],
        }
    }

    /// For hex that spells no message. The flag is named only to a command that shows a part of one.
    pub(super) fn spelled_in_vain(self) -> Option<String> {
        let is_hex =
            self.plan.form.spelling.is_none() && self.start().decode(Spelling::Hex).is_some();
        let advice = match self.plan.wants_cut {
            true => "; --hex shows what there is",
            false => "",
        };
        is_hex.then(|| format!("the input looks like hex, but the bytes that it spells are no whole message either{advice}"))
    }

    pub(super) fn start(self) -> Self {
        Self {
            bytes: &self.bytes[..self.bytes.len().min(TEXT)],
            is_whole: self.is_whole && self.bytes.len() <= TEXT,
            ..self
        }
    }

    /// Whether `--lines` would find several messages.
    pub(super) fn has_several_lines(self) -> bool {
        let text = self.as_text().unwrap_or_default();
        let mut lines = text
            .split(['\n', '\r'])
            .flat_map(|line| lines::pieces(line.as_bytes(), Spelling::Hex));
        lines.nth(1).is_some()
    }

    /// The start of the input, if that is text.
    pub(super) fn as_text(self) -> Option<String> {
        let (mut text, reader) = (Vec::new(), unicode::to_utf8(Box::new(self.start().bytes)));
        let end = reader.take(TEXT as u64).read_to_end(&mut text);
        // The sample may end inside a character.
        let is_text = end.is_ok()
            || (!self.start().is_whole && 2 * text.len() + 8 > self.start().bytes.len());
        let is_plain = |c: char| !c.is_control() || c.is_whitespace();
        let text = text.utf8_chunks().next()?.valid();
        (is_text && text.chars().all(is_plain)).then(|| text.into())
    }
}
