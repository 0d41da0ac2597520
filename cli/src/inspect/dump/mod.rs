//! The annotated hex dump.
//!
//! The library says which byte is at fault, if any. The dump only shows the way there. But when a
//! message is cut short, the library blames the outermost length, and the dump goes on inside it.

mod rows;

use std::fmt::Write as _;
use std::io;

use wireview::ErrorKind;
use wireview::raw::Value;
use wireview::reflect::{Field, Kind};

use crate::output::Output;
use rows::{Bounds, Rows, WIDTH, bare};
use wireview_input::escape::{Escaped, Quoted};
use wireview_input::failure::Result;
use wireview_input::record::{Key, Record, Scope};
use wireview_input::scalar::{self, Typed, Untyped};
use wireview_input::words;

/// How many bytes of a string are quoted beside its hex.
const PREVIEW: usize = 64;

/// Prints a message up to its first fault, and then fails with that.
pub fn print(out: &mut Output, scope: Scope<'_>) -> Result {
    let fault = scope.fault();
    // No byte is to blame for a field that is missing.
    let culprit = fault
        .as_ref()
        .filter(|fault| fault.kind != ErrorKind::MissingRequired);
    let mut rows = Rows::start(out, scope.buffer, culprit.map(|fault| fault.offset))?;
    message(&mut rows, scope)?;
    let Some(fault) = fault else { return Ok(()) };
    rows.verdict(rows.culprit().unwrap_or(fault.offset), fault.kind)?;
    Err(fault.failure)
}

fn message(rows: &mut Rows<'_>, scope: Scope<'_>) -> io::Result<()> {
    let mut at = scope.range().start;
    for record in scope.records() {
        if rows.is_done() {
            return Ok(());
        }
        field(rows, scope, &record)?;
        at = record.range.end;
    }
    if at < scope.range().end {
        malformed(rows, scope, at)
    } else {
        Ok(())
    }
}

fn nested(rows: &mut Rows<'_>, scope: Scope<'_>) -> io::Result<()> {
    rows.indent.push_str("  ");
    message(rows, scope)?;
    rows.indent.truncate(rows.indent.len() - 2);
    Ok(())
}

fn field<'a>(rows: &mut Rows<'_>, scope: Scope<'a>, record: &Record<'a>) -> io::Result<()> {
    let (key, payload) = (record.effective_key(), scope.payload(record));
    let after_tag = scope
        .varint(record.range.start)
        .map_or(payload.start, |(after, _)| after);
    let bounds = [record.range.start, after_tag, payload.start, payload.end];
    let (note, size) = (note(scope, record), || {
        words::count(payload.len() as u64, "byte")
    });
    if let Some(inner) = scope.inside(record) {
        let head = [bounds[0], after_tag, payload.start, payload.start];
        rows.print(head, format_args!("{key}: {}", size()), note)?;
        nested(rows, inner)?;
        return match record.range.end {
            end if end > payload.end => rows.print(
                [payload.end, end, end, end],
                format_args!("end of {key}"),
                "",
            ),
            _ => Ok(()),
        };
    }
    let bytes = &scope.buffer[payload.clone()];
    match (record.field().map(Field::kind), scalar::bits(record.value)) {
        (Some(kind), Some(bits)) => {
            rows.print(bounds, format_args!("{key} = {}", Typed(kind, bits)), note)
        }
        (None, Some(_)) => rows.print(
            bounds,
            format_args!("{key} = {}", Untyped(record.value)),
            note,
        ),
        (Some(Kind::Bytes | Kind::Message(_) | Kind::Group(_)), None) if !is_legible(bytes) => {
            rows.print(bounds, format_args!("{key}: {}", size()), note)
        }
        (None, None) if !is_legible(bytes) => {
            rows.print(bounds, format_args!("{key}: {}", size()), note)
        }
        (Some(Kind::String | Kind::Bytes | Kind::Message(_) | Kind::Group(_)) | None, None) => {
            rows.print(bounds, format_args!("{key} = {}", preview(bytes)), note)
        }
        (Some(kind), None) => run(rows, bounds, key, kind, bytes, &note),
    }
}

/// What the tag says, and what the schema says to that.
fn note<'a>(scope: Scope<'a>, record: &Record<'a>) -> String {
    let (number, wire_type) = (record.key.number, record.wire_type());
    let note = match (record.field(), record.key.declared) {
        (Some(field), _) => {
            let kind = field.kind().to_string();
            format!("  ({number}, {})", kind.rsplit('.').next().unwrap_or(&kind))
        }
        (None, Some(field)) => format!("  ({wire_type}, but {} is {})", field.name(), field.kind()),
        (None, None) if scope.item(record).is_some() => {
            format!("  ({wire_type}, item of a MessageSet)")
        }
        (None, None) if scope.ty.is_some() => format!("  ({wire_type}, unknown field)"),
        (None, None) => format!("  ({wire_type})"),
    };
    Escaped(&note).to_string()
}

fn is_legible(bytes: &[u8]) -> bool {
    let is_plain = |c: char| !c.is_control() || c.is_whitespace() || c == '\x1b';
    std::str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_plain))
}

fn preview(bytes: &[u8]) -> String {
    let starts_character = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let len = (PREVIEW..PREVIEW + 4)
        .find(starts_character)
        .unwrap_or(PREVIEW);
    match bytes.len() > len {
        true => format!("{}...", Quoted(&bytes[..len])),
        false => Quoted(bytes).to_string(),
    }
}

/// A packed run: in each row as many whole numbers as fit.
fn run(
    rows: &mut Rows<'_>,
    bounds: Bounds,
    key: Key<'_>,
    kind: Kind<'_>,
    bytes: &[u8],
    note: &str,
) -> io::Result<()> {
    let [tag, length, mut at, end] = bounds;
    rows.print(
        [tag, length, at, at],
        format_args!(
            "{key}: {}, packed",
            words::count(bytes.len() as u64, "byte")
        ),
        note,
    )?;
    let mut numbers = scalar::packed(kind, bytes).peekable();
    let mut text = String::new();
    while numbers.peek().is_some() {
        let start = at;
        text.clear();
        while let Some((bits, len)) =
            numbers.next_if(|(_, len)| at == start || at + len <= start + WIDTH)
        {
            let _ = write!(
                text,
                "{} {}",
                if at == start { " " } else { "," },
                Typed(kind, bits)
            );
            at += len;
        }
        rows.print(bare(start..at), &text, "")?;
    }
    if at < end {
        rows.print(bare(at..end), "  ?", "")
    } else {
        Ok(())
    }
}

/// As much as can be made of the malformed field at `start`.
fn malformed(rows: &mut Rows<'_>, scope: Scope<'_>, start: usize) -> io::Result<()> {
    let end = scope.range().end;
    let Some((after_tag, tag)) = scope
        .varint(start)
        .and_then(|(after, tag)| Some((after, u32::try_from(tag).ok()?)))
    else {
        return rows.print([start, end, end, end], "?", "");
    };
    let key = scope.key(tag >> 3);
    match tag & 7 {
        2 => {
            let Some((value, len)) = scope.varint(after_tag) else {
                return rows.print([start, after_tag, end, end], key, "");
            };
            let text = format!(
                "{key}: {}, with {} left",
                words::count(len, "byte"),
                end - value
            );
            let is_cut = rows.fails_in(&(after_tag..value))
                && scope
                    .malformed()
                    .is_some_and(|(kind, _)| kind == ErrorKind::Truncated);
            let Some(inner) = is_cut.then(|| scope.cut_short(key, value)).flatten() else {
                return rows.print([start, after_tag, end, end], text, "");
            };
            rows.blame(inner.malformed().map_or(end, |(_, offset)| offset));
            rows.print([start, after_tag, value, value], text, "")?;
            nested(rows, inner)
        }
        3 if !rows.fails_in(&(start..after_tag)) => {
            rows.print(
                [start, after_tag, after_tag, after_tag],
                format_args!("{key}: group"),
                "",
            )?;
            let ty = match key
                .declared
                .filter(|field| field.accepts(Value::Group(&[])))
                .map(Field::kind)
            {
                Some(Kind::Group(ty)) => Some(ty),
                _ => None,
            };
            scope
                .below(after_tag..end, ty)
                .map_or(Ok(()), |inner| nested(rows, inner))
        }
        wire_type => rows.print(
            [start, after_tag, after_tag, end],
            key,
            format_args!("  (wire type {wire_type})"),
        ),
    }
}
