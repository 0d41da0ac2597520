//! What input that makes no sense may really be.
//!
//! A guess is only ever told, never acted on, and it is told only after the input has been read
//! that way and gave messages.

mod foreign;
mod trial;

use std::io::Read;

use wireview::frame::Framing;

use self::trial::Score;
use super::compression::Codec;
use super::plan::Plan;
use super::reader::Contents;
use crate::failure::Failure;
use crate::form::{Envelope, Form, Layer, Spelling};

/// The more that a header holds, the less likely it fits by chance, and the earlier it comes.
const FRAMINGS: [Option<Framing>; 7] = [
    None,
    Some(Framing::TfRecord),
    Some(Framing::GrpcWeb),
    Some(Framing::Be32),
    Some(Framing::Le32),
    Some(Framing::Be16),
    Some(Framing::Delimited),
];
const ENVELOPES: [Option<Envelope>; 3] =
    [None, Some(Envelope::Kubernetes), Some(Envelope::Confluent)];

/// How much of a text is tried. Decoding it takes memory, where bytes are tried in place.
const TEXT: usize = 4 << 20;

/// An input or its start, and how it was read.
#[derive(Clone, Copy)]
pub struct Sample<'a, 's> {
    plan: &'a Plan<'s>,
    bytes: &'a [u8],
    is_whole: bool,
}

impl<'a, 's> Sample<'a, 's> {
    pub fn new(plan: &'a Plan<'s>, bytes: &'a [u8], is_whole: bool) -> Self {
        Self {
            plan,
            bytes,
            is_whole,
        }
    }

    /// Gives `failure` the hint of the form that fits best, if that is not the one that failed.
    pub fn advise(self, failure: Failure) -> Failure {
        match self.better_form() {
            Some(hint) => failure.first_hint(hint),
            None => failure.or_hint(|| self.spelled_in_vain()),
        }
    }

    /// The hint for an input that has parsed, but perhaps by chance.
    pub fn likelier_form(self) -> Option<String> {
        self.better_form().or_else(|| self.spelled_in_vain())
    }

    fn better_form(self) -> Option<String> {
        match self.best() {
            Some((_, form)) if form != self.plan.form => Some(self.advice(form)),
            _ => foreign::advice(self.bytes, self.as_text().as_deref(), self.plan),
        }
    }

    pub fn form_without_empty_messages(self) -> Option<String> {
        let (score, form) = self.best()?;
        (!score.has_empty() && form != self.plan.form).then(|| self.advice(form))
    }

    /// Whether text that was read as one message has a whole one on each of several lines.
    pub fn has_merged_lines(self) -> bool {
        let form = self.plan.form;
        let by_lines = Form {
            has_lines: true,
            ..form
        };
        form.spelling.is_some()
            && !form.is_stream()
            && self.has_several_lines()
            && self.start().score(by_lines).is_some()
    }

    /// The form that gives the best messages. The given one wins a tie, and then the earlier.
    fn best(self) -> Option<(Score, Form)> {
        let given = self.plan.form;
        let mut scored = Vec::from_iter(
            self.forms()
                .filter_map(|form| Some((self.score(form)?, form))),
        );
        for spelling in self.spellings() {
            let mut of_text = self.start().scores_of_text(spelling);
            // Text that spells a message is hardly one as it stands.
            if !of_text.is_empty() {
                scored.retain(|(_, form)| form.spelling.is_some());
            }
            scored.append(&mut of_text);
        }
        scored.sort_by_key(|&(score, form)| (score, form != given));
        // What a text spells can depend on the flags for what lies inside.
        let is_confirmed = |(_, form): &(Score, Form)| {
            form.spelling.is_none() || self.start().score(*form).is_some()
        };
        scored.into_iter().find(is_confirmed)
    }

    fn scores_of_text(self, spelling: Spelling) -> Vec<(Score, Form)> {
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

    /// The forms that bytes may have. Whether they are snappy is found out once, since it copies them.
    fn forms(self) -> impl Iterator<Item = Form> {
        let is_snappy = self.bytes.len() <= TEXT * 4 && Codec::Snappy.can_start(self.bytes);
        inner_forms().filter(move |form| !form.is_snappy || is_snappy || form.is_grpc())
    }

    /// What the text spells, unless it has a fault before its end.
    fn decode(self, spelling: Spelling) -> Option<Contents<'static>> {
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
    fn spellings(self) -> Vec<Spelling> {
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
            true => vec![Spelling::Literal, Spelling::Hex],
            false if is_hex || is_prose => vec![Spelling::Hex, Spelling::Literal],
            false => vec![Spelling::Hex, Spelling::Base64, Spelling::Literal],
        }
    }

    /// For hex that spells no message. The flag is named only to a command that shows a part of one.
    fn spelled_in_vain(self) -> Option<String> {
        let is_hex =
            self.plan.form.spelling.is_none() && self.start().decode(Spelling::Hex).is_some();
        let advice = match self.plan.wants_cut {
            true => "; --hex shows what there is",
            false => "",
        };
        is_hex.then(|| format!("the input looks like hex, but the bytes that it spells are no whole message either{advice}"))
    }

    fn start(self) -> Self {
        Self {
            bytes: &self.bytes[..self.bytes.len().min(TEXT)],
            is_whole: self.is_whole && self.bytes.len() <= TEXT,
            ..self
        }
    }

    fn has_several_lines(self) -> bool {
        let text = self.as_text().unwrap_or_default();
        text.trim().contains(['\n', '\r'])
    }

    /// The start of the input, if that is text.
    fn as_text(self) -> Option<String> {
        let mut utf8 = Vec::new();
        let reader = super::unicode::to_utf8(Box::new(self.bytes)).ok()?;
        reader.take(TEXT as u64).read_to_end(&mut utf8).ok()?;
        // The sample may end inside a character.
        let text = utf8.utf8_chunks().next()?.valid();
        let is_plain = |c: char| !c.is_control() || c.is_whitespace();
        let is_text =
            text.len() == utf8.len() || (!self.start().is_whole && text.len() + 4 > utf8.len());
        (is_text && text.chars().all(is_plain)).then(|| text.into())
    }

    /// What `form` is, and how the flags must change to read it.
    fn advice(self, form: Form) -> String {
        let lacking = |one: Form, other: Form| {
            let only = one
                .layers()
                .filter(|layer| other.layers().all(|known| known != *layer));
            Vec::from_iter(only)
        };
        let (added, removed) = (lacking(form, self.plan.form), lacking(self.plan.form, form));
        let flags =
            |layers: &[Layer]| Vec::from_iter(layers.iter().map(|layer| layer.flag)).join(" ");
        let named = if added.is_empty() {
            Vec::from_iter(form.layers())
        } else {
            added.clone()
        };
        let what = match Vec::from_iter(named.iter().map(|layer| layer.name)) {
            names if names.is_empty() => "one bare message".into(),
            names => names.join(", holding "),
        };
        let action = match (&added[..], &removed[..]) {
            (_, []) => format!("add {}", flags(&added)),
            ([], _) => format!("leave out {}", flags(&removed)),
            _ => format!("use {} instead", flags(&Vec::from_iter(form.layers()))),
        };
        format!("the input looks like {what}: {action}")
    }
}

/// Every form of bytes that are no text.
fn inner_forms() -> impl Iterator<Item = Form> {
    let with_snappy = |is_snappy| {
        ENVELOPES.into_iter().flat_map(move |envelope| {
            FRAMINGS.map(|framing| Form {
                is_snappy,
                framing,
                envelope,
                ..Form::default()
            })
        })
    };
    [false, true].into_iter().flat_map(with_snappy)
}
