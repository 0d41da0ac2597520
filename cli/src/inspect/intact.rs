//! What is left of a message that is cut short, or malformed from some field on.

use wireview::raw::{self, Value};
use wireview::reflect::{Field, Kind};
use wireview_input::record::Scope;

/// A well-formed message with the fields of `scope` that come before the trouble, at every depth.
pub fn fields(scope: Scope<'_>) -> Vec<u8> {
    let (mut bytes, mut end) = (Vec::new(), scope.range().start);
    for record in scope.records() {
        let is_declared = matches!(record.field().map(Field::kind), Some(Kind::Message(_)));
        match scope
            .inside(&record)
            .filter(|_| is_declared && matches!(record.value, Value::Len(_)))
        {
            Some(inner) => push_message(&mut bytes, record.key.number, inner),
            None => bytes.extend(&scope.buffer[record.range.clone()]),
        }
        end = record.range.end;
    }
    if let Some((number, inner)) = scope.cut_field(end) {
        push_message(&mut bytes, number, inner);
    }
    bytes
}

fn push_message(bytes: &mut Vec<u8>, number: u32, scope: Scope<'_>) {
    let inner = fields(scope);
    for varint in [u64::from(number) << 3 | 2, inner.len() as u64] {
        let mut room = [0; 10];
        let len = raw::encode_varint(varint, &mut room).expect("ten bytes hold any varint");
        bytes.extend(&room[..len]);
    }
    bytes.extend(inner);
}
