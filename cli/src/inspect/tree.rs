//! The tree of fields of a message without a schema.

use std::io::{self, Write};

use wireview::raw::Value;
use wireview_input::escape::Quoted;
use wireview_input::record::Scope;
use wireview_input::scalar::Untyped;

/// Prints a message that has been validated.
pub fn print(out: &mut impl Write, scope: Scope<'_>, indent: &mut String) -> io::Result<()> {
    for record in scope.records() {
        let key = record.key;
        match (scope.inside(&record), record.value) {
            (Some(inner), _) => {
                writeln!(out, "{indent}{key} {{")?;
                indent.push_str("  ");
                print(out, inner, indent)?;
                indent.truncate(indent.len() - 2);
                writeln!(out, "{indent}}}")?;
            }
            (None, Value::Len(bytes)) => writeln!(out, "{indent}{key}: {}", Quoted(bytes))?,
            (None, number) => writeln!(out, "{indent}{key}: {}", Untyped(number))?,
        }
    }
    Ok(())
}
