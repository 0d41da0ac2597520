//! Finds where valid data disagrees with its schema: what a parser passes over in silence.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use wireview::raw::Value;
use wireview::reflect::{EnumType, Field, Kind, Label, MessageType};

use super::record::{Record, Scope};
use super::scalar;

/// Bounds the memory and the output. Disagreements of further kinds are only counted.
const MAX_FINDINGS: usize = 100;

/// One finding for each field of each message type, however often it occurs.
pub struct Survey<'s> {
    findings: Vec<Finding>,
    positions: HashMap<(&'s str, u32, Problem), usize>,
    unlisted: u64,
    /// How many more occurrences it looks at.
    budget: u64,
}

struct Finding {
    first: String,
    repeats: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Problem {
    Unknown,
    WireType,
    EnumNumber,
}

/// The way to a message: each step is a field, and which of its occurrences it is.
struct Walk<'w, 's> {
    survey: &'w mut Survey<'s>,
    place: Option<&'w dyn Display>,
    /// Each enclosing message, and the offset of the record that leads on from it.
    steps: Vec<(Scope<'w>, Field<'w>, usize)>,
}

impl<'s> Survey<'s> {
    /// A survey that stops after `budget` occurrences of fields.
    pub fn new(budget: u64) -> Self {
        Self {
            findings: Vec::new(),
            positions: HashMap::new(),
            unlisted: 0,
            budget,
        }
    }

    /// Looks through `scope`, a message of the type `ty`, as far as it is well formed.
    pub fn add(&mut self, ty: MessageType<'s>, scope: Scope<'_>, place: Option<&dyn Display>) {
        Walk {
            survey: self,
            place,
            steps: Vec::new(),
        }
        .message(ty, scope);
    }

    /// Whether it looks at no more.
    pub fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// How many occurrences disagree with the schema.
    pub fn total(&self) -> u64 {
        self.unlisted
            + self
                .findings
                .iter()
                .map(|finding| finding.repeats + 1)
                .sum::<u64>()
    }

    /// One sentence for each finding.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let listed = self
            .findings
            .iter()
            .map(|Finding { first, repeats }| match repeats {
                0 => first.clone(),
                _ => format!("{first} (and {repeats} more like it)"),
            });
        listed.chain((self.unlisted > 0).then(|| format!("{} more in other fields", self.unlisted)))
    }
}

impl<'w, 's: 'w> Walk<'w, 's> {
    fn message(&mut self, ty: MessageType<'s>, scope: Scope<'w>) {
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
            match field.kind() {
                kind if !field.accepts(record.value) => self.note(ty, &record, Problem::WireType, |path, at| {
                    format!("wrong wire type in {path}{} at byte {at}: field {number} is {kind} in the schema, but {wire_type} in the data", field.name())
                }),
                Kind::Message(inner_ty) | Kind::Group(inner_ty) => {
                    self.descend(scope, field, &record, scope.payload(&record), inner_ty);
                }
                Kind::Enum(values) => {
                    for value in undeclared(values, record.value) {
                        self.note(ty, &record, Problem::EnumNumber, |path, at| {
                            format!("unknown enum value {value} in {path}{} at byte {at}: {} does not declare it", field.name(), values.name())
                        });
                    }
                }
                _ => {}
            }
        }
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
        describe: impl FnOnce(&str, usize) -> String,
    ) {
        let id = (ty.name(), record.key.number, problem);
        if let Some(&position) = self.survey.positions.get(&id) {
            self.survey.findings[position].repeats += 1;
        } else if self.survey.findings.len() == MAX_FINDINGS {
            self.survey.unlisted += 1;
        } else {
            let place = self
                .place
                .map_or(String::new(), |place| format!("{place}: "));
            let first = place + &describe(&self.path(), record.range.start);
            self.survey.positions.insert(id, self.survey.findings.len());
            self.survey.findings.push(Finding { first, repeats: 0 });
        }
    }

    /// `layers[3].features[17].`, or nothing at the root. It costs a pass over each enclosing message.
    fn path(&self) -> String {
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
        self.steps.iter().map(step).collect()
    }
}

/// The numbers in one occurrence of an enum field that have no name.
fn undeclared<'a>(values: EnumType<'a>, value: Value<'a>) -> impl Iterator<Item = i32> {
    let run = if let Value::Len(run) = value {
        run
    } else {
        &[]
    };
    let packed = scalar::packed(Kind::Enum(values), run).map(|(bits, _)| bits);
    let numbers = scalar::bits(value)
        .into_iter()
        .chain(packed)
        .map(|bits| bits as i32);
    numbers.filter(move |&number| values.value_name(number).is_none())
}
