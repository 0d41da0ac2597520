//! Printing the well-known types.

use alloc::string::String;
use core::mem;

use super::message::put_member;
use super::output::{Output, Piece};
use super::printer::{Printer, State};
use super::value::{Subject, not_utf8};
use crate::format::validate;
use crate::index::Slot;
use crate::json::plan::{Plan, Spelling};
use crate::json::special::{OPAQUE_KEY, Special, resolve};
use crate::json::{Error, Json, Result};
use crate::quoted::Quoted;
use crate::schema::Type;
use crate::spelling::field_mask;
use crate::table::Node;
use crate::well_known::{Any, Duration, Timestamp};
use crate::wire::utf8;

/// Up to here a `f64` holds every integer.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl<'a> Printer<'_, 'a> {
    #[inline(never)]
    pub(super) fn special(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        plan: &Plan,
        special: Special,
    ) -> Result<()> {
        self.gaps.unchecked |= !matches!(special, Special::Duration | Special::Timestamp);
        let (node, index) = &self.index(node)?;
        self.gaps.unknown |= index.has_unknown();
        let [first, second] = [0, 1].map(|at| index.slot(at).unwrap_or(Slot::EMPTY));
        let (seconds, nanos) = (first.raw().bits() as i64, second.raw().bits() as i32);
        let printed = match special {
            Special::Any => return self.any(out, node, first, second),
            Special::Transparent => {
                return self.contents(out, node.held(0, first), &plan.members[0]);
            }
            Special::Value => {
                let kind = index.fields(node).next();
                let kind = kind.and_then(|held| {
                    Some((
                        Subject::at(node.message_type, plan, held.position)?,
                        held.slot,
                    ))
                });
                return self.kind(out, node, kind);
            }
            Special::FieldMask => paths(node, first).map(|paths| out.put(Piece::Str(&paths))),
            Special::Duration | Special::Timestamp => {
                let text = match special {
                    Special::Duration => Duration { seconds, nanos }.text(),
                    _ => Timestamp { seconds, nanos }.text(),
                };
                text.map(|text| out.put(Piece::Str(text.as_str())))
                    .map_err(Error::data)
            }
        };
        printed.or_else(|fault| {
            self.tolerate(fault)?;
            self.object(out, node, plan, None)
        })
    }

    /// The member of a `Value` that is set.
    fn kind(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        kind: Option<(Subject<'_>, Slot)>,
    ) -> Result<()> {
        let Some((subject, slot)) = kind else {
            out.put(Piece::Null);
            return Ok(());
        };
        if subject.field.ty == Type::Double {
            let number = f64::from_bits(slot.raw().bits());
            if !number.is_finite() {
                // As a string it would come back as another kind.
                self.tolerate(Error::data(format_args!(
                    "expected a finite number in a Value, found {number}"
                )))?;
            } else if number.abs() <= EXACT && (number as i64 as f64).to_bits() == number.to_bits()
            {
                // JSON has one kind of number, so one that came in as `3` goes out as `3`.
                out.put(Piece::Signed(number as i64));
                return Ok(());
            }
        }
        self.value(out, node, subject, slot)
    }

    #[inline(never)]
    fn any(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        type_url: Slot,
        payload: Slot,
    ) -> Result<()> {
        let (span, bytes) = (type_url.raw().span(), payload.raw().span().of(self.buffer));
        if span.len() == 0 && bytes.is_empty() {
            out.put(Piece::OpenObject(0));
            out.put(Piece::CloseObject);
            return Ok(());
        }
        if utf8::check(self.buffer, span).is_none() {
            self.tolerate(not_utf8(node, &node.message_type.fields()[0], span))?;
        }
        let type_url = String::from_utf8_lossy(span.of(self.buffer));
        match resolve(node.message_type, &type_url) {
            Ok(inner) => match Any::payload(*node, payload, inner) {
                Ok(inner) => return self.unpacked(out, &inner, &type_url),
                Err(error) => self.tolerate(error)?,
            },
            Err(_) if self.options.own.opaque_any => {}
            Err(error) => self.tolerate(error)?,
        }
        out.put(Piece::OpenObject(2));
        put_member(out, "@type", Piece::Str(&type_url))?;
        put_member(out, OPAQUE_KEY, Piece::Base64(bytes))?;
        out.put(Piece::CloseObject);
        Ok(())
    }

    /// The message in an `Any`, whose bytes no check of the message around it has covered.
    fn unpacked(
        &mut self,
        out: &mut impl Output,
        inner: &Node<'_, 'a>,
        type_url: &str,
    ) -> Result<()> {
        let (verdict, known) = (validate::<Json>(*inner), self.faults.len());
        let verdict = match verdict {
            Err(fault) if self.state != State::Salvaging => return Err(fault),
            verdict => verdict,
        };
        self.with_type(out, inner, type_url)?;
        match verdict {
            Err(unseen) if self.faults.len() == known => self.tolerate(unseen),
            _ => Ok(()),
        }
    }

    /// An object with the key `@type`, and then the message's fields, or its special form as `value`.
    #[inline(always)]
    fn with_type(
        &mut self,
        out: &mut impl Output,
        inner: &Node<'_, 'a>,
        type_url: &str,
    ) -> Result<()> {
        let plan = Plan::of(inner.message_type);
        if let Some(special) = plan.special {
            out.put(Piece::OpenObject(2));
            put_member(out, "@type", Piece::Str(type_url))?;
            self.within("value", |this| {
                out.nest(Some(Piece::Str("value")), |out| {
                    this.special(out, inner, plan, special)
                })
            })?;
            out.put(Piece::CloseObject);
            return Ok(());
        }
        let spelling = if plan.has_type_key {
            Spelling::Proto
        } else {
            self.spelling
        };
        let outer = mem::replace(&mut self.spelling, spelling);
        let printed = self.object(out, inner, plan, Some(type_url));
        self.spelling = outer;
        printed
    }
}

/// The paths of a `FieldMask`, joined into one string.
fn paths(node: &Node<'_, '_>, slot: Slot) -> Result<String> {
    let mut joined = String::new();
    for raw in node.held(0, slot).payloads() {
        let path = utf8::check(node.source.buffer, raw.span())
            .ok_or_else(|| not_utf8(node, &node.message_type.fields()[0], raw.span()))?;
        if !joined.is_empty() {
            joined.push(',');
        }
        field_mask::print(path, &mut joined).ok_or_else(|| {
            Error::data(format_args!(
                "expected a path in snake_case, found {}",
                Quoted(path)
            ))
        })?;
    }
    Ok(joined)
}
