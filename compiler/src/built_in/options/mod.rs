//! Gives options their meaning.
//!
//! An option is a field of a message such as `google.protobuf.FieldOptions`. Each is encoded on its
//! own, and the item's options are what a parser makes of all those bytes together. The standard
//! options of a file come first, because they set the features by which custom ones are encoded.

mod aggregate;
mod encode;
mod features;
mod merge;
mod name;
mod scalar;
mod schema;
mod support;
mod usage;

use std::collections::{HashMap, HashSet};
use std::mem;

use wireview::raw;

pub use aggregate::Schemas;
pub use encode::{is_kept, write};
pub use features::own_features;
pub use support::Support;

use super::link::Visible;
use super::model::{Id, Kind, Pool, Values, WrittenOption};
use super::report::Report;
use super::wire::Writer;

/// How deep the messages of an option may nest, as in Google's parsers.
const MAX_DEPTH: usize = 100;

/// How `descriptor.proto` treats the options of one kind of item.
#[derive(Clone, Copy)]
struct Target {
    /// The full name of the message that holds them.
    message: &'static str,
    /// The number of `features` in that message.
    features: u32,
    /// The value of `FieldOptions.OptionTargetType`.
    number: u64,
}

impl Target {
    fn of(kind: &Kind) -> Self {
        let (message, features, number) = match kind {
            Kind::File | Kind::Package => ("google.protobuf.FileOptions", 50, 1),
            Kind::ExtensionRange(_) => ("google.protobuf.ExtensionRangeOptions", 50, 2),
            Kind::Message(_) => ("google.protobuf.MessageOptions", 12, 3),
            Kind::Field(_) => ("google.protobuf.FieldOptions", 21, 4),
            Kind::Oneof => ("google.protobuf.OneofOptions", 1, 5),
            Kind::Enum(_) => ("google.protobuf.EnumOptions", 7, 6),
            Kind::EnumValue { .. } => ("google.protobuf.EnumValueOptions", 2, 7),
            Kind::Service => ("google.protobuf.ServiceOptions", 34, 8),
            Kind::Method(_) => ("google.protobuf.MethodOptions", 35, 9),
        };
        Self {
            message,
            features,
            number,
        }
    }
}

/// One option that has been understood.
struct Encoded {
    item: Id,
    /// Its position among the item's written options.
    position: usize,
    /// The message that it is a field of.
    message: Id,
    /// The field that each part of its name means.
    fields: Vec<Id>,
    /// The field numbers, and for a repeated field the position of this value.
    steps: Vec<u32>,
    bytes: Vec<u8>,
}

struct Interpreter<'a> {
    pool: &'a Pool,
    visible: &'a Visible,
    schemas: &'a mut Schemas,
    report: &'a mut Report,
}

/// Fills in the options and the features of a file's items. The messages that hold options are
/// sought under each of the outermost packages `tops` in turn.
pub fn interpret(
    pool: &mut Pool,
    visible: &Visible,
    tops: [Id; 2],
    schemas: &mut Schemas,
    report: &mut Report,
) {
    let items = pool.files[visible.file].items.clone();
    let mut understood = Vec::new();
    for is_custom in [false, true] {
        for id in items.clone() {
            if !pool.items[id]
                .written_options
                .iter()
                .any(|option| option.is_custom() == is_custom)
            {
                continue;
            }
            let name = Target::of(&pool.items[id].kind).message;
            let holder = |&top: &Id| {
                pool.member(top, name)
                    .filter(|&id| pool.items[id].is_message())
            };
            let Some(message) = tops.iter().find_map(holder) else {
                continue;
            };
            let mut values = mem::take(&mut pool.items[id].options);
            let mut interpreter = Interpreter {
                pool,
                visible,
                schemas,
                report,
            };
            interpreter.item(id, message, is_custom, &mut values, &mut understood);
            pool.items[id].options = values;
        }
        if !is_custom {
            items
                .clone()
                .for_each(|id| features::resolve(pool, id, report));
        }
    }
    for option in &understood {
        usage::check(pool, option, report);
        settle_location(pool, option);
    }
}

impl Interpreter<'_> {
    /// Adds either the standard or the custom options of `item` to `values`.
    fn item(
        &mut self,
        item: Id,
        message: Id,
        is_custom: bool,
        values: &mut Values,
        understood: &mut Vec<Encoded>,
    ) {
        let (pool, first) = (self.pool, understood.len());
        let mut counts: HashMap<Vec<u32>, u32> = HashMap::new();
        // The first option whose name starts with some field numbers. Only that one can have set more.
        let mut firsts: HashMap<Vec<u32>, usize> = HashMap::new();
        for (position, option) in pool.items[item].written_options.iter().enumerate() {
            if option.is_custom() != is_custom {
                continue;
            }
            let Some(fields) = self.fields_of_name(item, message, option) else {
                continue;
            };
            let Some(bytes) = self.encode(&fields, option) else {
                continue;
            };
            let mut numbered = fields.iter().filter_map(|&id| pool.items[id].field());
            let mut steps: Vec<u32> = numbered.clone().map(|field| field.number as u32).collect();
            if numbered
                .next_back()
                .is_some_and(|field| field.is_repeated())
            {
                let count = counts.entry(steps.clone()).or_insert(0);
                steps.push(*count);
                *count += 1;
            } else if let Some(earlier) = (1..=steps.len())
                .filter_map(|len| Some(&understood[*firsts.get(&steps[..len])?]))
                .find(|earlier| is_set(&earlier.bytes, &steps))
            {
                let earlier = pool.items[item].written_options[earlier.position].at();
                let problem = self.report.add(
                    option.at(),
                    "this option is set twice",
                    "remove one of them",
                );
                problem.note(self.visible.file, earlier, "the other one is here");
                continue;
            }
            match merge::merge(pool, message, &bytes, values, MAX_DEPTH) {
                Ok(()) => {}
                Err(merge::Fault::TooDeep) => self.too_deep(option),
                // An extension in another file took the number first, and has another type.
                Err(merge::Fault::Malformed) => values.unknown.extend_from_slice(&bytes),
            }
            for len in 1..=steps.len() {
                firsts
                    .entry(steps[..len].into())
                    .or_insert(understood.len());
            }
            understood.push(Encoded {
                item,
                position,
                message,
                fields,
                steps,
                bytes,
            });
        }
        if is_custom && pool.files[self.visible.file].is_requested {
            // A whole value was checked when it was parsed.
            let mut seen = HashSet::new();
            for option in &understood[first..] {
                if option.fields.len() > 1 && seen.insert(option.fields[0]) {
                    usage::check_required(pool, option, values, self.report);
                }
            }
        }
    }

    /// The option as a field of the outermost message.
    fn encode(&mut self, fields: &[Id], option: &WrittenOption) -> Option<Vec<u8>> {
        let (&last, outer) = fields.split_last()?;
        let mut out = Writer::default();
        match self.pool.items[last].field()?.message() {
            Some(message) => {
                encode::nested(self.pool, last, &self.aggregate(message, option)?, &mut out)
            }
            None => self.scalar(last, option, &mut out)?,
        }
        for &field in outer.iter().rev() {
            encode::nested(self.pool, field, &mem::take(&mut out).0, &mut out);
        }
        Some(out.0)
    }

    fn too_deep(&mut self, option: &WrittenOption) {
        let message = format!("this option is nested more than {MAX_DEPTH} deep");
        self.report.add(option.at(), &message, "flatten it");
    }
}

/// Whether the encoded message has the field that `numbers` lead to.
fn is_set(encoded: &[u8], numbers: &[u32]) -> bool {
    let Some((&number, rest)) = numbers.split_first() else {
        return true;
    };
    raw::fields(encoded)
        .flatten()
        .any(|field| match field.value() {
            _ if field.number() != number => false,
            raw::Value::Len(inner) | raw::Value::Group(inner) => is_set(inner, rest),
            _ => rest.is_empty(),
        })
}

/// Points the location of an option at its field, or drops it if the descriptor will not have that.
fn settle_location(pool: &mut Pool, option: &Encoded) {
    let item = &pool.items[option.item];
    let Some((place, outer)) = item.written_options[option.position].places else {
        return;
    };
    // protoc leaves the contents of groups alone.
    let group = option
        .fields
        .iter()
        .position(|&field| pool.is_delimited(field));
    let mut reached = option
        .fields
        .iter()
        .take(group.map_or(usize::MAX, |group| group + 1));
    let is_dropped = reached.any(|&field| encode::is_for_source_only(pool, field));
    let are_all_dropped = is_dropped && !is_kept(pool, &item.options);
    let locations = &mut pool.files[item.file].locations;
    locations.descend(place, &option.steps);
    if is_dropped {
        locations.drop_place(place);
    }
    if are_all_dropped {
        locations.drop_place(outer);
    }
}
