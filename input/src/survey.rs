//! Finds where valid data disagrees with its schema: what a parser passes over in silence.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wireview::Limits;
use wireview::raw::Value;
use wireview::reflect::{Field, Kind, Label, MessageType, Schema};

use super::record::{Record, Scope};
use super::scalar;
use crate::read::Item;
use crate::schema::Chosen;

/// Bounds the memory and the output. Disagreements of further kinds are only counted.
const MAX_FINDINGS: usize = 100;

/// What a survey looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The fields that a parser takes for unknown ones, and that JSON so leaves out.
    Dropped,
    /// Those, and enum values without a name: all that hints at the wrong schema or the wrong flags.
    Misfits,
    /// Those, and values that a parser cuts short or replaces.
    All,
}

/// One finding for each field of each message type, however often it occurs.
#[derive(Clone)]
pub struct Survey<'s> {
    aim: Aim,
    /// Where the type in an `Any` is sought.
    schema: Option<&'s Schema>,
    findings: Vec<Finding<'s>>,
    positions: HashMap<Id<'s>, usize>,
    unlisted: u64,
    /// How many more occurrences it looks at.
    budget: u64,
}

/// A message's name, the number of a field, and what is wrong with that.
type Id<'s> = (&'s str, u32, Problem);

#[derive(Clone)]
struct Finding<'s> {
    id: Id<'s>,
    first: String,
    count: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Problem {
    Unknown,
    WireType,
    EnumNumber,
    TooWide,
    Twice,
    Payload,
}

/// The way to a message: each step is a field, and which of its occurrences it is.
struct Walk<'w, 's> {
    survey: &'w mut Survey<'s>,
    item: Item<'s, 'w>,
    /// Each enclosing message, and the offset of the record that leads on from it.
    steps: Vec<(Scope<'w>, Field<'w>, usize)>,
}

impl<'s> Survey<'s> {
    /// A survey that stops after `budget` occurrences of fields.
    pub fn new(aim: Aim, chosen: Option<&'s Chosen>, budget: u64) -> Self {
        Self {
            aim,
            schema: chosen.map(Chosen::schema),
            findings: Vec::new(),
            positions: HashMap::new(),
            unlisted: 0,
            budget,
        }
    }

    /// Looks through a message, as far as it is well formed.
    pub fn add(&mut self, item: &Item<'s, '_>, limits: Limits) {
        if let Some(ty) = item.ty.filter(|_| !self.is_spent()) {
            Walk {
                survey: self,
                item: *item,
                steps: Vec::new(),
            }
            .message(ty, item.scope(limits));
        }
    }

    /// Moves the findings of a survey of later messages here.
    pub fn take_over(&mut self, later: &mut Self) {
        later.positions.clear();
        self.unlisted += std::mem::take(&mut later.unlisted);
        for Finding { id, first, count } in later.findings.drain(..) {
            self.count(id, count, || first);
        }
    }

    /// `describe` is called for the first of its kind.
    fn count(&mut self, id: Id<'s>, count: u64, describe: impl FnOnce() -> String) {
        if let Some(&position) = self.positions.get(&id) {
            self.findings[position].count += count;
        } else if self.findings.len() == MAX_FINDINGS {
            self.unlisted += count;
        } else {
            self.positions.insert(id, self.findings.len());
            self.findings.push(Finding {
                id,
                first: describe(),
                count,
            });
        }
    }

    /// Whether it looks at no more.
    fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// How many occurrences disagree with the schema.
    pub fn total(&self) -> u64 {
        self.unlisted
            + self
                .findings
                .iter()
                .map(|finding| finding.count)
                .sum::<u64>()
    }

    /// One sentence for each finding.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let listed = self
            .findings
            .iter()
            .map(|Finding { first, count, .. }| match count - 1 {
                0 => first.clone(),
                repeats => format!("{first} (and {repeats} more like it)"),
            });
        listed.chain((self.unlisted > 0).then(|| format!("{} more in other fields", self.unlisted)))
    }
}

impl<'w, 's: 'w> Walk<'w, 's> {
    fn message(&mut self, ty: MessageType<'s>, scope: Scope<'w>) {
        let mut seen = Seen::default();
        for record in scope.records() {
            let Some(budget) = self.survey.budget.checked_sub(1) else {
                return;
            };
            self.survey.budget = budget;
            let (number, wire_type) = (record.key.number, record.wire_type());
            if let Some((field, range)) = scope.item(&record) {
                if let Some(Kind::Message(inner_ty)) =
                    ty.field_by_number(field.number()).map(Field::kind)
                {
                    self.descend(scope, field, &record, range, inner_ty);
                }
                continue;
            }
            let Some(field) = ty.field_by_number(number) else {
                self.note(ty, &record, Problem::Unknown, |path, at| {
                    let place = path.strip_suffix('.').map_or(String::new(), |path| format!(" in {path}"));
                    format!("unknown field {number} ({wire_type}){place} at byte {at}: {} does not declare it", ty.name())
                });
                continue;
            };
            let (kind, name) = (field.kind(), field.name());
            if !field.accepts(record.value) {
                self.note(ty, &record, Problem::WireType, |path, at| {
                    format!("wrong wire type in {path}{name} at byte {at}: field {number} is {kind} in the schema, but {wire_type} in the data")
                });
                continue;
            }
            if let Some(what) = (self.survey.aim == Aim::All)
                .then(|| seen.again(field, scope, &record))
                .flatten()
            {
                self.note(ty, &record, Problem::Twice, |path, at| {
                    format!("{path}{name} at byte {at} {what}")
                });
            }
            match kind {
                Kind::Message(inner_ty) | Kind::Group(inner_ty) => {
                    self.descend(scope, field, &record, scope.payload(&record), inner_ty);
                }
                Kind::Bytes => self.payload_of_any(ty, scope, field, &record),
                Kind::Enum(_) => self.numbers(ty, field, &record),
                Kind::Int32 | Kind::Uint32 | Kind::Sint32 | Kind::Bool
                    if self.survey.aim == Aim::All =>
                {
                    self.numbers(ty, field, &record)
                }
                _ => {}
            }
        }
    }

    /// Looks at the varints in one occurrence of `field`.
    fn numbers(&mut self, ty: MessageType<'s>, field: Field<'s>, record: &Record<'_>) {
        let (kind, name, aim) = (field.kind(), field.name(), self.survey.aim);
        let run = if let Value::Len(run) = record.value {
            run
        } else {
            &[]
        };
        let packed = scalar::packed(kind, run).map(|(bits, _)| bits);
        for bits in scalar::bits(record.value).into_iter().chain(packed) {
            let fits = match kind {
                Kind::Bool => bits <= 1,
                Kind::Uint32 | Kind::Sint32 => u32::try_from(bits).is_ok(),
                _ => i32::try_from(bits as i64).is_ok(),
            };
            if !fits && aim == Aim::All {
                self.note(ty, record, Problem::TooWide, |path, at| {
                    format!("number too wide in {path}{name} at byte {at}: {} is no {kind}, and reads as {}", bits as i64, scalar::Typed(kind, bits))
                });
            }
            let Kind::Enum(values) = kind else { continue };
            if (aim != Aim::Dropped || values.is_closed())
                && values.value_name(bits as i32).is_none()
            {
                self.note(ty, record, Problem::EnumNumber, |path, at| {
                    format!("unknown enum value {} in {path}{name} at byte {at}: {} does not declare it", bits as i32, values.name())
                });
            }
        }
    }

    /// Looks through the message in `record`, if that is the payload of an `Any` whose type is known.
    fn payload_of_any(
        &mut self,
        ty: MessageType<'s>,
        scope: Scope<'w>,
        field: Field<'w>,
        record: &Record<'_>,
    ) {
        let Some(inner_ty) = self
            .survey
            .schema
            .and_then(|schema| scope.type_in_any(record.key, schema))
        else {
            return;
        };
        let payload = scope.payload(record);
        let fault = (self.survey.aim == Aim::All)
            .then(|| scope.fault_below(payload.clone(), inner_ty))
            .flatten();
        if let Some(fault) = fault {
            self.note(ty, record, Problem::Payload, |path, at| {
                format!(
                    "{path}value at byte {at} is no valid {}: {} inside it",
                    inner_ty.name(),
                    fault.failure
                )
            });
        }
        self.descend(scope, field, record, payload, inner_ty);
    }

    /// Looks through the message of type `ty` in `range`, to which `record` leads.
    fn descend(
        &mut self,
        scope: Scope<'w>,
        field: Field<'w>,
        record: &Record<'_>,
        range: Range<usize>,
        ty: MessageType<'s>,
    ) {
        if let Some(inner) = scope.below(range, Some(ty)) {
            self.steps.push((scope, field, record.range.start));
            self.message(ty, inner);
            self.steps.pop();
        }
    }

    /// Counts a disagreement. `describe` gets the path and the offset of the first of its kind.
    #[cold]
    fn note(
        &mut self,
        ty: MessageType<'s>,
        record: &Record<'_>,
        problem: Problem,
        describe: impl FnOnce(&str, u64) -> String,
    ) {
        let Self {
            survey,
            item,
            steps,
        } = self;
        survey.count((ty.name(), record.key.number, problem), 1, || {
            let file = item.file.map_or(String::new(), |file| format!("{file}: "));
            let place = item
                .place
                .map_or(String::new(), |place| format!("{place}: "));
            let (mut path, mut offset) = (Self::path(steps), record.range.start as u64);
            if let Some(piece) = item.piece {
                offset = piece.shift(&mut path, offset).unwrap_or(piece.start());
            }
            file + &place + &describe(&path, offset)
        });
    }

    /// `layers[3].features[17].`, or nothing at the root. It costs a pass over each enclosing message.
    fn path(steps: &[(Scope<'_>, Field<'_>, usize)]) -> String {
        let step = |&(scope, field, at): &(Scope<'_>, Field<'_>, usize)| match field.label() {
            Label::Repeated | Label::Map => {
                let earlier = scope.records().take_while(|record| record.range.start < at);
                let index = earlier
                    .filter(|record| record.field() == Some(field))
                    .count();
                format!("{}[{index}].", field.name())
            }
            _ => format!("{}.", field.name()),
        };
        steps.iter().map(step).collect()
    }
}

/// What has occurred in one message.
#[derive(Default)]
struct Seen<'a> {
    /// The numbers of the singular fields, in order.
    singular: Vec<u32>,
    oneofs: HashMap<&'a str, &'a str>,
    /// The number of a map, and one of its keys: a number, or a string.
    keys: HashSet<(u32, u64, &'a [u8])>,
}

impl<'a> Seen<'a> {
    /// Notes an occurrence, and says what it does to an earlier one.
    fn again(&mut self, field: Field<'a>, scope: Scope<'a>, record: &Record<'a>) -> Option<String> {
        let number = field.number();
        match field.label() {
            Label::Repeated => return None,
            Label::Map => {
                let keys = scope
                    .inside(record)?
                    .records()
                    .filter(|part| part.key.number == 1);
                let key = match keys.last().map(|key| key.value) {
                    Some(Value::Len(text)) => (number, 0, text),
                    other => (number, other.and_then(scalar::bits).unwrap_or(0), &[][..]),
                };
                return (!self.keys.insert(key))
                    .then(|| "has the key of an earlier entry, and replaces that".into());
            }
            _ => {}
        }
        let rival = field
            .oneof()
            .and_then(|oneof| self.oneofs.insert(oneof, field.name()));
        if let Some(rival) = rival.filter(|rival| *rival != field.name()) {
            return Some(format!("replaces {rival}, which is in the same oneof"));
        }
        match self.singular.binary_search(&number) {
            Ok(_) if matches!(field.kind(), Kind::Message(_) | Kind::Group(_)) => {
                Some("occurs again, and merges with the earlier one".into())
            }
            Ok(_) => Some("occurs again, and replaces the earlier value".into()),
            Err(at) => {
                self.singular.insert(at, number);
                None
            }
        }
    }
}
