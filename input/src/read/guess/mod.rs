//! What input that makes no sense may really be.
//!
//! A guess is only ever told, never acted on, and it is told only after the input has been read
//! that way and gave messages.

mod foreign;
mod text;
mod trial;

use wireview::frame::Framing;

use self::trial::Score;
use super::compression::Codec;
use super::plan::Plan;
use crate::failure::{Failure, Result};
use crate::form::{Envelope, Form, Layer};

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
        if let Some(capture) = self.capture() {
            return capture;
        }
        match self.better_form() {
            Some(hint) => failure.first_hint(hint),
            None => failure.or_hint(|| self.spelled_in_vain()),
        }
    }

    fn capture(self) -> Option<Failure> {
        let spelled = self
            .plan
            .form
            .spelling
            .and_then(|spelling| self.start().decode(spelling));
        foreign::capture(
            spelled
                .as_ref()
                .map_or(self.bytes, |spelled| &spelled.bytes),
        )
        .map(Failure::data)
    }

    /// Fails if the input can be read as the flags say, but is likely to mean something else. Lines merge
    /// into one message, and the zeros of a wide length are empty messages to a narrow one.
    pub fn refuse_ambiguity(self, has_empty_message: bool) -> Result {
        let is_narrow = matches!(
            self.plan.form.framing,
            Some(Framing::Delimited | Framing::Be16)
        );
        let (problem, hint) = match self.plan.is_as_is {
            true => return Ok(()),
            false if self.has_merged_lines() => (
                "each line or string is a whole message, and together they would merge into one",
                "add --lines to read them one by one".into(),
            ),
            false if has_empty_message && is_narrow => match self.form_without_empty_messages() {
                Some(hint) => ("the empty messages may be the zeros of wider headers", hint),
                None => return self.capture().map_or(Ok(()), Err),
            },
            false => return Ok(()),
        };
        Err(Failure::data(problem).settled(format_args!("{hint}; or add --as-is")))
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

    fn form_without_empty_messages(self) -> Option<String> {
        let (score, form) = self.best()?;
        (!score.has_empty() && form != self.plan.form).then(|| self.advice(form))
    }

    /// Whether text that was read as one message has a whole one on each of several lines.
    fn has_merged_lines(self) -> bool {
        let form = self.plan.form;
        let by_lines = Form {
            has_lines: true,
            ..form
        };
        form.spelling.is_some()
            && !form.is_stream()
            && self.has_several_lines()
            && self.start().score(by_lines).is_some()
            && self.start().score(form).is_some()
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

    /// The forms that bytes may have. Whether they are snappy is found out once, since it copies them.
    fn forms(self) -> impl Iterator<Item = Form> {
        let is_snappy = self.bytes.len() <= TEXT * 4 && Codec::Snappy.can_start(self.bytes);
        inner_forms().filter(move |form| !form.is_snappy || is_snappy || form.is_grpc())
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
