//! Printing the well-known types.

use super::output::Output;
use super::printer::{Heading, Printer, text_of};
use crate::convert::{Quoted, validate};
use crate::dynamic::{Node, Value};
use crate::index::Slot;
use crate::json::special::Special;
use crate::json::types::resolve;
use crate::json::{Error, Result, field_mask};
use crate::schema::Field;
use crate::well_known::{Any, Duration, Timestamp};

/// Up to here a `f64` holds every integer.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    #[inline(never)]
    pub(super) fn special(&mut self, node: Node<'s, 'a>, special: Special) -> Result<()> {
        let fields = node.message_type.fields();
        self.indexed(node, |this, base, _| {
            let index = &this.slots[base..];
            let slot = |at| fields.get(at).and_then(|field| Node::slot(index, field));
            let (first, second) = (
                slot(0).unwrap_or(Slot::EMPTY),
                slot(1).unwrap_or(Slot::EMPTY),
            );
            let (seconds, nanos) = (first.raw().bits() as i64, second.raw().bits() as i32);
            let time = match special {
                Special::Any => return this.any(node, first, second),
                Special::Transparent => return this.contents(node, &fields[0], first),
                Special::Value => {
                    let kind = (0..fields.len()).find_map(|at| Some((&fields[at], slot(at)?)));
                    return this.kind(node, kind);
                }
                Special::FieldMask => return this.paths(node, first),
                Special::Duration => Duration { seconds, nanos }.text(),
                Special::Timestamp => Timestamp { seconds, nanos }.text(),
            };
            match time {
                Ok(time) => this.out.string(time.as_str()),
                Err(error) => {
                    this.tolerate(Error::data(error))?;
                    this.out.open_object();
                    this.members(node)?;
                    this.out.close_object();
                }
            }
            Ok(())
        })
    }

    /// All that a field holds, with no key.
    fn contents(&mut self, node: Node<'s, 'a>, field: &'s Field<'s>, slot: Slot) -> Result<()> {
        if field.label.is_list() {
            self.collection(
                node,
                field,
                slot,
                Heading {
                    key: None,
                    shows_empty: true,
                },
            )
        } else {
            self.value(node.message_type, field, node.value(field, slot)?)
        }
    }

    /// The member of a `Value` that is set.
    fn kind(&mut self, node: Node<'s, 'a>, kind: Option<(&'s Field<'s>, Slot)>) -> Result<()> {
        let Some((field, slot)) = kind else {
            self.out.null();
            return Ok(());
        };
        match node.value(field, slot)? {
            // As a string it would come back as another kind.
            Value::F64(number) if !number.is_finite() => Err(Error::data(format_args!(
                "expected a finite number in a Value, found {number}"
            ))),
            // JSON has one kind of number, so one that came in as `3` goes out as `3`.
            Value::F64(number)
                if number.abs() <= EXACT
                    && (number as i64 as f64).to_bits() == number.to_bits() =>
            {
                self.out.signed(number as i64);
                Ok(())
            }
            _ => self.contents(node, field, slot),
        }
    }

    /// The paths of a `FieldMask`, joined into one string.
    fn paths(&mut self, node: Node<'s, 'a>, slot: Slot) -> Result<()> {
        self.scratch.clear();
        for path in node.elements(&node.message_type.fields()[0], slot) {
            let path = text_of(path?)?;
            if !self.scratch.is_empty() {
                self.scratch.push(',');
            }
            field_mask::print(path, &mut self.scratch).ok_or_else(|| {
                Error::data(format_args!(
                    "expected a path in snake_case, found {}",
                    Quoted(path)
                ))
            })?;
        }
        self.out.string(&self.scratch);
        Ok(())
    }

    fn any(&mut self, node: Node<'s, 'a>, type_url: Slot, payload: Slot) -> Result<()> {
        let type_url = text_of(node.value(&node.message_type.fields()[0], type_url)?)?;
        self.out.open_object();
        if !type_url.is_empty() || payload.raw().span().len() != 0 {
            let inner = resolve(node.message_type, type_url);
            let is_opaque = inner.is_err() && self.options.opaque_any;
            let inner = inner.and_then(|inner| Ok(Any::payload(node, payload, inner)?));
            let inner = match inner {
                Ok(inner) => inner,
                Err(error) => {
                    if !is_opaque {
                        self.tolerate(error)?;
                    }
                    self.out.key("@type");
                    self.out.string(type_url);
                    self.out.key("@value");
                    self.out.bytes(payload.raw().span().of(node.source.buffer));
                    self.out.close_object();
                    return Ok(());
                }
            };
            validate(inner)?;
            self.out.key("@type");
            self.out.string(type_url);
            if let Some(special) = Special::of(inner.message_type) {
                self.out.key("value");
                self.special(inner, special)
                    .map_err(|error| error.within("value"))?;
            } else {
                self.members(inner)?;
            }
        }
        self.out.close_object();
        Ok(())
    }
}
