//! Reading a sample in one form, and judging what comes out.

use wireview::ErrorKind;
use wireview::frame::Framing;

use super::Sample;
use crate::failure::{Failure, Result};
use crate::form::Form;
use crate::read::item::{Event, Item};
use crate::read::messages;
use crate::read::plan::Plan;
use crate::survey::{Aim, Survey};

/// A stream that gives this many messages, or bytes of them, has proved itself.
const ENOUGH_MESSAGES: u64 = 1000;
const ENOUGH_BYTES: usize = 1 << 20;
const MAX_DECOMPRESSED: u64 = 64 << 20;
const SURVEYED_FIELDS: u64 = 1000;

/// How badly a form fits. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    is_cut: bool,
    /// Whether the schema lacks fields of the data, or gives them another wire type.
    disagrees: bool,
    empty: u64,
}

impl Score {
    pub fn has_empty(self) -> bool {
        self.empty > 0
    }
}

/// The plan of a trial: all messages are wanted, and memory is bounded.
pub fn plan<'s>(given: &Plan<'s>, form: Form) -> Plan<'s> {
    let mut plan = Plan {
        form,
        needle: None,
        wants_cut: false,
        ..*given
    };
    plan.limits.max_frame = plan.limits.max_frame.max(MAX_DECOMPRESSED);
    plan.limits.max_decompressed = Some(MAX_DECOMPRESSED);
    plan
}

#[derive(Default)]
struct Tally {
    filled: u64,
    empty: u64,
    bytes: usize,
    has_trailers: bool,
    /// Whether a message ended too soon.
    is_cut: bool,
    is_enough: bool,
}

impl Sample<'_, '_> {
    /// `None` if the sample cannot be read in this form.
    pub(super) fn score(self, form: Form) -> Option<Score> {
        self.score_inside(form, form.spelling.is_some())
    }

    /// As [`score`](Self::score), for bytes that may have been decoded from text.
    pub(super) fn score_inside(self, form: Form, is_from_text: bool) -> Option<Score> {
        let plan = plan(self.plan, form);
        let (mut tally, mut survey) = (
            Tally::default(),
            Survey::new(Aim::Misfits, None, SURVEYED_FIELDS),
        );
        // The end of a sample's last line may be missing.
        let last_line = self.bytes.iter().rposition(|&byte| byte == b'\n');
        let len = last_line.filter(|_| form.has_lines && !self.is_whole);
        let bytes = &self.bytes[..len.unwrap_or(self.bytes.len())];
        let outcome = messages::of_bytes(&plan, bytes, &mut |event| match event {
            Event::Message(item) => {
                tally.add(&item, &plan, is_from_text)?;
                survey.add(&item, plan.limits.of_parser());
                tally.is_enough = tally.filled > 1
                    && (tally.filled > ENOUGH_MESSAGES || tally.bytes > ENOUGH_BYTES);
                match tally.is_enough {
                    true => Err(Failure::data("enough")),
                    false => Ok(()),
                }
            }
            Event::Fault(failure) => Err(failure),
            Event::Trailers(_) => {
                tally.has_trailers = true;
                Ok(())
            }
        });
        // gRPC and TFRecord have headers that hardly occur by chance.
        let is_marked = matches!(form.framing, Some(Framing::GrpcWeb | Framing::TfRecord));
        let is_cut = match outcome {
            _ if tally.is_enough => false,
            Ok(()) => false,
            Err(_) if tally.is_cut && !form.is_stream() && !self.is_whole => {
                tally.filled += 1;
                false
            }
            // The last frame may be cut short, if others vouch for the form.
            Err(failure)
                if failure.is_cut()
                    && !form.has_lines
                    && tally.filled >= if is_marked { 1 } else { 2 } =>
            {
                self.is_whole
            }
            Err(_) => return None,
        };
        let has_content = tally.filled > 0
            || tally.has_trailers
            || (tally.empty > 0 && (is_marked || form.envelope.is_some()));
        // Zeros are empty messages in every framing that is not marked.
        let is_padding = !is_marked
            && form.envelope.is_none()
            && tally.empty > 2 * tally.filled
            && form != self.plan.form;
        (has_content && !is_padding).then_some(Score {
            is_cut,
            disagrees: survey.total() > 0,
            empty: tally.empty,
        })
    }
}

impl Tally {
    fn add(&mut self, item: &Item<'_, '_>, plan: &Plan<'_>, is_from_text: bool) -> Result {
        let scope = item.scope(plan.limits.of_parser());
        // Real data lacks required fields, and the form is right all the same.
        if let Some(fault) = scope
            .fault()
            .filter(|fault| fault.kind != ErrorKind::MissingRequired)
        {
            // Any bytes can pass for a long field that is cut short, so something else must vouch.
            let is_vouched =
                is_from_text || plan.form.envelope.is_some() || fault.offset > item.bytes.len() / 2;
            self.is_cut = fault.kind == ErrorKind::Truncated && is_vouched;
            return Err(fault.failure);
        }
        // A missing field hides what else is wrong.
        item.scope(plan.limits.of_parser()).untyped().validate()?;
        *(if item.bytes.is_empty() {
            &mut self.empty
        } else {
            &mut self.filled
        }) += 1;
        self.bytes += item.bytes.len();
        Ok(())
    }
}
