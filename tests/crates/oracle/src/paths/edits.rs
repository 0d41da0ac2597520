//! What edits should make.

use wireview::reflect::{self, Kind, MessageType, Query};
use wireview::{ErrorKind, Limits};

use super::{
    Meaning, Pick, Step, canonical, default_of, inside, meaning, random_input, random_path,
    spell_path,
};
use crate::generate::Generator;
use crate::model::{Message, Value};
use crate::read;
use crate::schema::{Label, Schema};

enum Change {
    Set(Value),
    Append(Value),
    Clear,
}

/// Makes a few random edits to a random input. Says whether there was a result to compare.
pub fn check_edits(ty: MessageType<'_>, schema: &'static Schema, dice: &mut Generator<'_>) -> bool {
    let Some((input, mut expected)) = random_input(schema, dice) else {
        return false;
    };
    let record = Query::new(ty).run_partial(&input, Limits::new()).next();
    let (mut editor, mut story) = (
        record.unwrap().unwrap().whole().unwrap().edit().unwrap(),
        Vec::new(),
    );
    for _ in 0..=dice.below(4) {
        let path = random_path(ty, &expected, dice);
        let Some(last) = path.last() else { continue };
        let (text, value) = (spell_path(&path), random_value(last, dice));
        let encoded = last
            .inner()
            .map(|_| inside(&value).encode())
            .unwrap_or_default();
        let given = reflected(&value, last.value_field().1.kind(), &encoded);
        let is_list = matches!(
            (last.field.label, &last.pick),
            (Label::Packed | Label::Unpacked, Pick::All)
        );
        let (change, outcome) = match dice.below(3) {
            0 => (Change::Clear, editor.clear(&text)),
            _ if is_list => (Change::Append(value.clone()), editor.append(&text, given)),
            _ => (Change::Set(value.clone()), editor.set(&text, given)),
        };
        story.push((text, matches!(change, Change::Clear)));
        let fits = indexes_fit(&expected, &path);
        assert_eq!(outcome.is_ok(), fits, "{story:?}: {outcome:?}");
        if fits {
            apply(&mut expected, &path, &change);
        }
    }
    match editor.finish() {
        Ok(bytes) => {
            let found = canonical(&read::decode(schema, &bytes).unwrap());
            assert_eq!(
                found,
                canonical(&expected),
                "{story:?} on {} {input:02x?}",
                schema.name
            );
            assert!(expected.is_complete());
            true
        }
        Err(error) => {
            assert_eq!(error.kind(), Some(ErrorKind::MissingRequired), "{story:?}");
            assert!(!expected.is_complete_for_views(), "{story:?}: {error}");
            false
        }
    }
}

fn random_value(last: &Step<'_>, dice: &mut Generator<'_>) -> Value {
    let (field, reflected) = last.value_field();
    match (default_of(field, false), reflected.kind()) {
        (Value::Message(empty), _) => {
            let random = random_input(empty.schema, dice)
                .map_or(Vec::new(), |(_, message)| message.encode());
            Value::Message(read::decode(empty.schema, &random).unwrap())
        }
        (Value::Bytes(_), _) => Value::Bytes(vec![b'z'; dice.below(3)]),
        (first, Kind::Enum(_)) => first,
        (_, Kind::Bool) => Value::Bits(dice.below(2) as u64),
        _ => Value::Bits(dice.below(200) as u64),
    }
}

fn reflected<'v>(value: &'v Value, kind: Kind<'_>, encoded: &'v [u8]) -> reflect::Value<'v, 'v> {
    if let Value::Message(_) = value {
        return encoded.into();
    }
    match meaning(value, kind) {
        Meaning::Integer(number) if kind == Kind::Bool => (number == 1).into(),
        Meaning::Integer(number) => (number as i64).into(),
        Meaning::Float(number) => number.into(),
        Meaning::Bytes(bytes) => bytes.into(),
    }
}

fn indexes_fit(message: &Message, path: &[Step<'_>]) -> bool {
    let (step, further) = (&path[0], &path[1..]);
    match (&step.values(message)[..], step.inner()) {
        ([], _) if matches!(step.pick, Pick::Nth(_)) => false,
        _ if further.is_empty() => true,
        ([], Some((_, schema))) if step.is_single() => indexes_fit(&Message::new(schema), further),
        (values, _) => values
            .iter()
            .all(|value| indexes_fit(inside(value), further)),
    }
}

/// Says whether it has stored a value. Only then do the messages on the way come to be.
fn apply(message: &mut Message, path: &[Step<'_>], change: &Change) -> bool {
    let (step, further, field) = (&path[0], &path[1..], path[0].field);
    let mut elements = Vec::from_iter(message.values(field).into_iter().cloned());
    let is_made = step.is_single() && step.values(message).is_empty();
    if is_made {
        elements.push(Value::zero(&field.ty));
        if let (Pick::Key(key), Some(Value::Message(entry))) = (&step.pick, elements.last_mut()) {
            entry.fields.insert(1, vec![key.clone()]);
        }
    }
    let (mut has_stored, mut count) = (false, 0..);
    elements.retain_mut(|element| {
        if !step.picks(count.next().unwrap(), element) {
            return true;
        }
        let value = match element {
            Value::Message(entry) if field.label == Label::Map => {
                &mut entry.fields.get_mut(&2).unwrap()[0]
            }
            value => value,
        };
        match (value, further, change) {
            (Value::Message(inner), [_, ..], _) => has_stored |= apply(inner, further, change),
            (value, _, Change::Set(new)) => (*value, has_stored) = (new.clone(), true),
            (_, _, Change::Append(_)) => {}
            (_, _, Change::Clear) => return false,
        }
        true
    });
    if let ([], Change::Append(new)) = (further, change) {
        elements.push(new.clone());
        has_stored = true;
    }
    if is_made && !has_stored {
        return false;
    }
    let schema = message.schema;
    let is_rival = |number| {
        has_stored
            && matches!(field.label, Label::Member(_))
            && schema.field(number).unwrap().label == field.label
    };
    message
        .fields
        .retain(|&number, _| number != field.number && !is_rival(number));
    message
        .fields
        .extend((!elements.is_empty()).then_some((field.number, elements)));
    has_stored
}
