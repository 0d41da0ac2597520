//! From the text of a path to its steps.

use alloc::{format, string::String, vec::Vec};

use super::{Literal, MapKey, Pick, Scanner, Step};
use crate::reflect::{Error, Field, MessageType};
use crate::schema::Label;

/// How many fields a path may name. Following one recurses as deep.
pub(in crate::reflect) const MAX_STEPS: usize = 100;

/// Reads a path from `root`, which has at least one step, and stops at whatever follows it.
pub(in crate::reflect) fn parse<'s>(
    root: MessageType<'s>,
    scanner: &mut Scanner<'_>,
) -> Result<Vec<Step<'s>>, Error> {
    let (mut steps, mut ty) = (Vec::new(), root);
    loop {
        let position = scanner.position;
        field(ty, scanner, &mut steps)?;
        loop {
            if steps.len() > MAX_STEPS {
                let problem = alloc::format!("a path of more than {MAX_STEPS} fields");
                return Err(scanner.mistake(position, problem));
            }
            if !pick(scanner, &mut steps)? {
                break;
            }
        }
        let (Some(last), true) = (steps.last(), scanner.eat(".")) else {
            return Ok(steps);
        };
        ty = last.message_type().ok_or_else(|| {
            let (field, kind) = (last.field, last.value_field().kind());
            let problem = alloc::format!("{field:?} has the type {kind}, which has no fields");
            scanner.mistake(scanner.position, problem)
        })?;
    }
}

/// Reads the name of a field or, in a `Struct`, of a member.
fn field<'s>(
    ty: MessageType<'s>,
    scanner: &mut Scanner<'_>,
    steps: &mut Vec<Step<'s>>,
) -> Result<(), Error> {
    let (position, rest) = (scanner.position, scanner.rest());
    if scanner.eat("[") {
        // The name of an extension has its brackets.
        scanner.take_while(|letter| letter.is_alphanumeric() || "._".contains(letter));
        scanner.expect("]")?;
    } else {
        scanner.eat("@");
        scanner.name();
    }
    let mut name = rest[..scanner.position - position].into();
    if scanner.position == position {
        if !rest.starts_with(['"', '\'']) {
            return Err(scanner.expected("the name of a field"));
        }
        name = String::from(scanner.literal(|_| false)?.text());
    }
    if name == "@type" && ty.well_known_name() == Some("Any") {
        name = "type_url".into();
    }
    if ty.field(&name).is_none() {
        if let Some(map) = enter_struct(ty, position, steps) {
            map.pick = Pick::Key(MapKey::Text(name.as_bytes().into()));
            return Ok(());
        }
    }
    steps.push(Step::named(ty, &name, position, scanner)?);
    Ok(())
}

impl<'s> Step<'s> {
    /// The step to the whole field of `ty` whose name stands at `position`.
    pub(in crate::reflect) fn named(
        ty: MessageType<'s>,
        name: &str,
        position: usize,
        scanner: &Scanner<'_>,
    ) -> Result<Self, Error> {
        let known = ty
            .fields()
            .flat_map(|field| [field.name(), field.json_name()]);
        let unknown = || scanner.unknown(position, (ty.name(), "field", name), known);
        Ok(Step::whole(ty.field(name).ok_or_else(unknown)?, position))
    }

    pub(in crate::reflect) fn whole(field: Field<'s>, position: usize) -> Self {
        Self {
            field,
            entry: field.entry(),
            pick: Pick::Whole,
            enters_struct: false,
            position,
        }
    }
}

/// If `ty` is a `Struct` or a `Value`, adds the steps to the map of its members, and gives the last.
pub(in crate::reflect) fn enter_struct<'p, 's>(
    mut ty: MessageType<'s>,
    position: usize,
    steps: &'p mut Vec<Step<'s>>,
) -> Option<&'p mut Step<'s>> {
    let mut outer = None;
    if ty.well_known_name() == Some("Value") {
        let field = ty.field_by_number(5)?;
        (outer, ty) = (
            Some(Step {
                enters_struct: true,
                ..Step::whole(field, position)
            }),
            field.message_type(),
        );
    }
    let map = ty
        .field_by_number(1)
        .filter(|_| ty.well_known_name() == Some("Struct"))?;
    steps.extend(outer);
    steps.push(Step::whole(map, position));
    steps.last_mut()
}

/// Reads a key or an index, if one follows the last step, and says whether one did.
fn pick(scanner: &mut Scanner<'_>, steps: &mut Vec<Step<'_>>) -> Result<bool, Error> {
    let position = scanner.position;
    let Some(last) = steps.last() else {
        return Ok(false);
    };
    let literal = if scanner.eat("[") {
        scanner.skip_spaces();
        let literal = scanner.literal(|letter| !letter.is_whitespace() && letter != ']')?;
        scanner.skip_spaces();
        scanner.expect("]")?;
        literal
    } else if last.is_whole_map() && scanner.eat(".") {
        scanner.literal(|letter| letter.is_alphanumeric() || "_-*".contains(letter))?
    } else {
        return Ok(false);
    };
    if last.pick != Pick::Whole || !last.entry.label.is_list() {
        let (field, ty) = (last.field, last.message_type());
        let is_index = !literal.is_quoted && (literal.integer().is_some() || literal.bytes == b"*");
        let enter = |ty| match is_index {
            true => enter_list(ty, position, steps),
            false => enter_struct(ty, position, steps).map(drop),
        };
        if ty.and_then(enter).is_none() {
            let problem = format!("a value of {field:?} is not a list or a map");
            return Err(scanner.mistake(position, problem));
        }
    }
    if let Some(last) = steps.last_mut() {
        last.pick = choose(last.field, &literal, scanner)?;
    }
    Ok(true)
}

/// As [`enter_struct`], for the elements of a `ListValue`.
pub(in crate::reflect) fn enter_list<'s>(
    mut ty: MessageType<'s>,
    position: usize,
    steps: &mut Vec<Step<'s>>,
) -> Option<()> {
    if ty.well_known_name() == Some("Value") {
        let field = ty.field_by_number(6)?;
        steps.push(Step::whole(field, position));
        ty = field.message_type();
    }
    let list = ty
        .field_by_number(1)
        .filter(|_| ty.well_known_name() == Some("ListValue"))?;
    steps.push(Step::whole(list, position));
    Some(())
}

fn choose(field: Field<'_>, literal: &Literal, scanner: &Scanner<'_>) -> Result<Pick, Error> {
    if literal.bytes == b"*" && !literal.is_quoted {
        return Ok(Pick::Every);
    }
    if field.entry().label == Label::Map {
        return Ok(Pick::Key(MapKey::parse(field, literal, scanner)?));
    }
    if literal.is_quoted && super::key_field(field).is_some() {
        return Ok(Pick::Key(MapKey::Text(literal.bytes[..].into())));
    }
    literal.text().parse().map(Pick::Nth).map_err(|_| {
        let problem = alloc::format!("expected an index from 0 or `*`, since {field:?} is a list");
        scanner.mistake(literal.position, problem)
    })
}
