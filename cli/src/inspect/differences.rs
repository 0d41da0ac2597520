//! The lines that say where two messages differ: a path, the old value and the new one.

use std::io::Write;
use std::ops::ControlFlow;

use anstyle::AnsiColor;
use wireview::reflect::{DiffValue, Difference, Field, Kind, Message, MessageType, Value};
use wireview::{Limits, raw, text};
use wireview_input::escape::{Escaped, Quoted};
use wireview_input::failure::{Failure, Result};
use wireview_input::record::reads_as_text;
use wireview_input::scalar::Typed;

use crate::output::Output;

pub struct Report<'r> {
    out: Output,
    /// A type with no fields.
    untyped: MessageType<'r>,
    limits: Limits,
    lines: u64,
    differs: &'r mut bool,
}

impl<'r> Report<'r> {
    /// `differs` is set before the first line is written.
    pub fn new(
        out: Output,
        untyped: MessageType<'r>,
        limits: Limits,
        differs: &'r mut bool,
    ) -> Self {
        Self {
            out,
            untyped,
            limits,
            lines: 0,
            differs,
        }
    }

    /// Prints the differences of two valid messages that lie at `path`. One may be missing.
    pub fn messages(&mut self, path: &str, sides: [Option<Message<'_, '_>>; 2]) -> Result {
        let [Some(left), Some(right)] = &sides else {
            let [left, right] = sides.map(|side| side.as_ref().map(message).transpose());
            return self.line(path, [left?, right?]);
        };
        let types = [left, right].map(Message::message_type);
        if types[0] != types[1] {
            return self.line(&join(path, "@type"), types.map(|ty| Some(ty.name().into())));
        }
        let mut outcome = Ok(());
        left.diff(right, |difference| {
            outcome = self.difference(path, difference);
            match outcome {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })?;
        outcome
    }

    fn difference(&mut self, above: &str, difference: Difference<'_, '_>) -> Result {
        let (path, sides) = (
            join(above, &difference.path),
            [difference.left, difference.right],
        );
        let lines = self.lines;
        if let [left @ Some(_), right @ Some(_)] = sides
            .each_ref()
            .map(|side| self.guess(&path, side.as_ref()?))
        {
            self.messages(&path, [left, right])?;
        }
        // Payloads that differ only in their encoding still differ, since they need not be messages.
        if self.lines > lines {
            return Ok(());
        }
        let [left, right] = sides.map(|side| side.map(|side| self.side(side)).transpose());
        self.line(&path, [left?, right?])
    }

    /// The payload of an unknown field at `path` as a message, if it looks like one.
    fn guess<'a>(&self, path: &str, side: &DiffValue<'_, 'a>) -> Option<Message<'r, 'a>> {
        let &DiffValue::Unknown(raw::Value::Len(bytes)) = side else {
            return None;
        };
        // Each level above has put a dot into the path.
        let levels = u16::try_from(path.split('.').count()).ok()?;
        let limits = Limits::new().with_max_depth(self.limits.max_depth().checked_sub(levels)?);
        let parsed = (!reads_as_text(bytes)).then(|| self.untyped.parse_with(bytes, limits));
        parsed?.ok()
    }

    fn side(&self, side: DiffValue<'_, '_>) -> Result<String> {
        Ok(match side {
            DiffValue::Known(field, value) => known(field, value)?,
            DiffValue::Unknown(raw::Value::Varint(number)) => number.to_string(),
            DiffValue::Unknown(raw::Value::I32(bits)) => format!("{bits:#010x}"),
            DiffValue::Unknown(raw::Value::I64(bits)) => format!("{bits:#018x}"),
            DiffValue::Unknown(raw::Value::Len(bytes)) => Quoted(bytes).to_string(),
            DiffValue::Unknown(raw::Value::Group(fields)) => {
                message(&self.untyped.parse_with(fields, self.limits)?)?
            }
        })
    }

    fn line(&mut self, path: &str, values: [Option<String>; 2]) -> Result {
        (*self.differs, self.lines) = (true, self.lines + 1);
        let [left, right] =
            (values.each_ref()).map(|value| Escaped(value.as_deref().unwrap_or("(absent)")));
        let [old, new] =
            [AnsiColor::Red, AnsiColor::Green].map(|colour| self.out.style(colour.on_default()));
        let path = Escaped(path);
        Ok(writeln!(
            self.out,
            "{path}: {old}{left}{old:#} -> {new}{right}{new:#}"
        )?)
    }
}

fn join(above: &str, path: &str) -> String {
    match above {
        "" => path.into(),
        _ => format!("{above}.{path}"),
    }
}

/// A value, in the manner of text format.
fn known(field: Field<'_>, value: Value<'_, '_>) -> Result<String> {
    Ok(match value {
        Value::I32(number) => number.to_string(),
        Value::I64(number) => number.to_string(),
        Value::U32(number) => number.to_string(),
        Value::U64(number) => number.to_string(),
        Value::F32(number) => Typed(Kind::Float, number.to_bits().into()).to_string(),
        Value::F64(number) => Typed(Kind::Double, number.to_bits()).to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::Enum(number) => Typed(field.kind(), number as u64).to_string(),
        Value::String(text) => Quoted(text.as_bytes()).to_string(),
        Value::Bytes(bytes) => Quoted(bytes).to_string(),
        Value::Message(inner) => message(&inner)?,
        other => format!("{other:?}"),
    })
}

fn message(message: &Message<'_, '_>) -> Result<String> {
    let text = message.to_text(&text::Options::new().with_indent(0));
    Ok(format!("{{{}}}", text.map_err(Failure::data)?))
}
