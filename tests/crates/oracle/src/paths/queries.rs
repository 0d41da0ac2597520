//! What a query should find.

use std::cmp::Ordering;

use wireview::Limits;
use wireview::reflect::{MessageType, Query};

use super::{
    Meaning, Step, canonical, default_of, inside, meaning, random_input, random_path, spell,
    spell_path,
};
use crate::generate::Generator;
use crate::model::{Message, Value};
use crate::read;
use crate::schema::{Label, Schema};

type Judge<'s> = Box<dyn Fn(&Message) -> bool + 's>;

/// Runs a random query on a random input. Gives how many candidates it kept, and how many it dropped.
pub fn check_query(
    ty: MessageType<'_>,
    schema: &'static Schema,
    dice: &mut Generator<'_>,
) -> [usize; 2] {
    let Some((input, root)) = random_input(schema, dice) else {
        return [0, 0];
    };
    let mut each = random_path(ty, &root, dice);
    each.truncate(
        dice.below(3).min(
            each.iter()
                .take_while(|step| step.inner().is_some())
                .count(),
        ),
    );
    let (record_type, record_schema) = each.last().and_then(Step::inner).unwrap_or((ty, schema));
    let candidates = each.iter().fold(vec![&root], |found, step| {
        found
            .into_iter()
            .flat_map(|message| step.values(message))
            .map(inside)
            .collect()
    });
    let empty = Message::new(record_schema);
    let sample = candidates
        .get(dice.below(candidates.len()))
        .copied()
        .unwrap_or(&empty);
    let (filter, matches) = random_filter(record_type, sample, dice, 2);
    let mut selection =
        Vec::from_iter((0..dice.below(3)).map(|_| random_path(record_type, sample, dice)));
    selection.retain(|path| !path.is_empty());
    selection.dedup_by_key(|path| path[0].field.number);
    let texts = [
        spell_path(&each),
        filter,
        Vec::from_iter(selection.iter().map(|path| spell_path(path))).join(","),
    ];

    let query = Query::new(ty)
        .each(&texts[0])
        .and_then(|query| query.filter(&texts[1])?.select(&texts[2]));
    let query = query.unwrap_or_else(|error| panic!("{texts:?}: {error}"));
    let found = Vec::from_iter(query.run_partial(&input, Limits::new()).map(|record| {
        canonical(&read::decode(record_schema, &record.unwrap().to_bytes()).unwrap())
    }));
    let expected = Vec::from_iter(candidates.iter().filter(|message| matches(message)).map(
        |&message| {
            let mut selected = if selection.is_empty() {
                message.clone()
            } else {
                Message::new(record_schema)
            };
            selection
                .iter()
                .for_each(|path| select(message, path, &mut selected));
            canonical(&selected)
        },
    ));
    assert_eq!(found, expected, "{texts:?} on {} {input:02x?}", schema.name);
    [found.len(), candidates.len() - found.len()]
}

fn random_filter<'s>(
    ty: MessageType<'s>,
    sample: &Message,
    dice: &mut Generator<'_>,
    depth: u8,
) -> (String, Judge<'s>) {
    let shape = if depth == 0 { 0 } else { dice.below(7) };
    if shape < 4 {
        return random_test(ty, sample, dice);
    }
    let [(left, is_left), (right, is_right)] =
        [(); 2].map(|()| random_filter(ty, sample, dice, depth - 1));
    match shape {
        _ if left.is_empty() => (left, is_left),
        4 => (
            format!("NOT ({left})"),
            Box::new(move |message| !is_left(message)),
        ),
        5 => (
            format!("({left}) AND ({right})"),
            Box::new(move |message| is_left(message) && is_right(message)),
        ),
        _ => (
            format!("({left}) OR ({right})"),
            Box::new(move |message| is_left(message) || is_right(message)),
        ),
    }
}

fn random_test<'s>(
    ty: MessageType<'s>,
    sample: &Message,
    dice: &mut Generator<'_>,
) -> (String, Judge<'s>) {
    let path = random_path(ty, sample, dice);
    let Some(last) = path.last().cloned() else {
        return (String::new(), Box::new(|_| true));
    };
    let (text, (field, reflected)) = (spell_path(&path), last.value_field());
    // The judge's schemas have no declared defaults.
    if last.inner().is_some() || reflected.default_value().is_some() || dice.below(5) == 0 {
        let is_set = move |value: &Value| match value {
            Value::Bits(0) => field.label != Label::Implicit,
            Value::Bytes(bytes) => field.label != Label::Implicit || !bytes.is_empty(),
            _ => true,
        };
        let judge =
            move |message: &Message| reach(message, &path).into_iter().flatten().any(is_set);
        return (format!("{text}:*"), Box::new(judge));
    }
    let (kind, default) = (
        reflected.kind(),
        default_of(field, last.field.label == Label::Map),
    );
    let seen = reach(sample, &path);
    let literal = seen
        .get(dice.below(seen.len() + 1))
        .copied()
        .flatten()
        .unwrap_or(&default)
        .clone();
    let operator = ["=", ":", "!=", "<", "<=", ">", ">="][dice.below(7)];
    let text = format!("{text}{operator}{}", spell(&literal, kind));
    let judge = move |message: &Message| {
        reach(message, &path).into_iter().any(|value| {
            let order = match (
                meaning(value.unwrap_or(&default), kind),
                meaning(&literal, kind),
            ) {
                (Meaning::Float(a), Meaning::Float(b)) if a.is_nan() && b.is_nan() => {
                    Some(Ordering::Equal)
                }
                (value, literal) => value.partial_cmp(&literal),
            };
            let accepting: &[&str] = match order {
                Some(Ordering::Less) => &["<", "<=", "!="],
                Some(Ordering::Equal) => &["=", ":", "<=", ">="],
                Some(Ordering::Greater) => &[">", ">=", "!="],
                None => &["!="],
            };
            accepting.contains(&operator)
        })
    };
    (text, Box::new(judge))
}

/// The values at a path, with `None` for a last field that is not set.
fn reach<'m>(message: &'m Message, path: &[Step<'_>]) -> Vec<Option<&'m Value>> {
    let values = path[0].values(message);
    match &path[1..] {
        [] if values.is_empty() && !path[0].field.is_list() => vec![None],
        [] => values.into_iter().map(Some).collect(),
        further => values
            .into_iter()
            .flat_map(|value| reach(inside(value), further))
            .collect(),
    }
}

/// Copies what lies at a path.
fn select(from: &Message, path: &[Step<'_>], to: &mut Message) {
    let (step, further) = (&path[0], &path[1..]);
    for (nth, element) in from.values(step.field).into_iter().enumerate() {
        if !step.picks(nth, element) {
            continue;
        }
        let mut element = element.clone();
        let value = match &mut element {
            Value::Message(entry) if step.field.label == Label::Map => {
                &mut entry.fields.get_mut(&2).unwrap()[0]
            }
            value => value,
        };
        if let (Value::Message(inner), [_, ..]) = (value, further) {
            let whole = std::mem::replace(inner, Message::new(inner.schema));
            select(&whole, further, inner);
        }
        to.fields
            .entry(step.field.number)
            .or_default()
            .push(element);
    }
}
