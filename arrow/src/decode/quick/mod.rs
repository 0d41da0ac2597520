//! The short cut for a record in its usual form, in which each tag leads straight to its column.
//!
//! It knows no rule of merging, and no error. At a field that comes twice, a group, a number that its enum does not
//! declare, a fault and whatever else is unusual, it gives up. Its values are then taken back, and the visitor does the job.

mod program;

use wireview::raw::{decode_varint, decode_zigzag};
use wireview::reflect::{Kind, MessageType, Unread};

use self::program::{Action, Program, Step};
use super::column::{Column, Shape};
use super::fill::Filler;

#[derive(Clone)]
pub(super) struct ShortCut<'s> {
    programs: Vec<Program<'s>>,
}

impl<'s> ShortCut<'s> {
    pub(super) fn new(record_type: MessageType<'s>, columns: &[Column<'s>]) -> Self {
        let programs = program::compile(record_type, columns);
        Self { programs }
    }

    /// Puts the message in `data`, which may have `depth` levels below it, into `row`.
    #[inline]
    pub(super) fn fill(
        &self,
        filler: &mut Filler<'s>,
        data: &[u8],
        depth: u16,
        row: usize,
    ) -> Option<()> {
        let programs = &self.programs[..];
        Pass {
            programs,
            data,
            filler,
        }
        .message(programs.last()?, 0, data.len(), row, depth)
    }
}

struct Pass<'p, 's> {
    programs: &'p [Program<'s>],
    data: &'p [u8],
    filler: &'p mut Filler<'s>,
}

impl<'s> Pass<'_, 's> {
    /// A value that passes `end` is noticed when the loop does not stop exactly there.
    fn message(
        &mut self,
        program: &Program<'s>,
        mut at: usize,
        end: usize,
        row: usize,
        depth: u16,
    ) -> Option<()> {
        let (data, steps, mut seen) = (self.data, &program.steps[..], 0);
        while at < end {
            let tag = short(data, &mut at)?;
            let step = steps.get(tag).unwrap_or(&program.beyond);
            if seen & step.bit != 0 {
                return None;
            }
            seen |= step.bit;
            macro_rules! put {
                ($cells:ident, $value:expr) => {{
                    let value = $value;
                    let (column, index) = self.place(step, row)?;
                    *column.$cells.at(index) = value;
                }};
            }
            match step.action {
                Action::GiveUp => return None,
                Action::Skip => {
                    skip(data, &mut at, tag)?;
                    at = skip_further(data.get(..end)?, at, &program.skipped)?;
                }
                Action::Unknown => {
                    self.filler.has_unknown = true;
                    skip(data, &mut at, tag)?;
                }
                Action::Varint32 => put!(narrow, varint(data, &mut at)? as u32),
                Action::Varint64 => put!(wide, varint(data, &mut at)?),
                Action::Zigzag32 => put!(
                    narrow,
                    decode_zigzag((varint(data, &mut at)? as u32).into()) as u32
                ),
                Action::Zigzag64 => put!(wide, decode_zigzag(varint(data, &mut at)?) as u64),
                Action::Bool => put!(narrow, (varint(data, &mut at)? != 0).into()),
                Action::Enum => put!(
                    narrow,
                    declared(program, step, varint(data, &mut at)? as u32)?
                ),
                Action::Fixed32 => put!(narrow, u32::from_le_bytes(fixed(data, &mut at)?)),
                Action::Fixed64 => put!(wide, u64::from_le_bytes(fixed(data, &mut at)?)),
                Action::Text | Action::Bytes => {
                    let len = short(data, &mut at)?;
                    let (column, index) = self.place(step, row)?;
                    copy(
                        data.get(at..)?,
                        len,
                        step.action == Action::Text,
                        &mut column.bytes,
                    )?;
                    // Taking a row back goes by its lengths, so one is noted only once its bytes are there.
                    *column.narrow.at(index) = len as u32;
                    self.filler.weight += len;
                    at += len;
                }
                Action::Message => {
                    let (inner, depth) = (
                        self.programs.get(step.inner as usize)?,
                        depth.checked_sub(1)?,
                    );
                    loop {
                        let (len, index) = (short(data, &mut at)?, self.place(step, row)?.1);
                        self.message(inner, at, at + len, index, depth)?;
                        at += len;
                        if !(step.is_element
                            && at < end
                            && tag < 0x80
                            && data.get(at) == Some(&(tag as u8)))
                        {
                            break;
                        }
                        at += 1;
                    }
                }
                _ => {
                    let len = short(data, &mut at)?;
                    self.other(program, step, at, at + len, row, depth)?;
                    at += len;
                }
            }
        }
        (at == end && program.required & !seen == 0).then_some(())
    }

    /// The column of `step`, and the index for its value in `row`.
    #[inline(always)]
    fn place(&mut self, step: &Step, row: usize) -> Option<(&mut Column<'s>, usize)> {
        let filler = &mut *self.filler;
        let column = filler.columns.get_mut(step.column as usize)?;
        if step.is_element {
            let index = column.place_many(row, 1, &mut filler.weight);
            return (filler.weight <= filler.max_weight).then_some((column, index));
        }
        if step.marks {
            *column.is_set.at(row) = true;
        }
        Some((column, row))
    }

    /// The rarer payloads, from `at` to `end`.
    #[inline(never)]
    fn other(
        &mut self,
        program: &Program<'s>,
        step: &Step,
        mut at: usize,
        end: usize,
        row: usize,
        depth: u16,
    ) -> Option<()> {
        let (data, id, detail) = (
            self.data,
            step.column as usize,
            program.details.get(usize::from(step.position))?,
        );
        if step.action == Action::Packed {
            let take =
                |numbers: wireview::reflect::Numbers<'_>| self.filler.put_numbers(id, row, numbers);
            return detail.field.unpack(data, at..end, take).then_some(());
        }
        let (depth, (column, index)) = (depth.checked_sub(1)?, self.place(step, row)?);
        match (step.action, &column.shape, column.keys) {
            (Action::Time, &Shape::Time(time), _) => {
                let mut parts = [0; 2];
                for (part, tag) in parts.iter_mut().zip([0x08, 0x10]) {
                    if at < end && data.get(at) == Some(&tag) {
                        at += 1;
                        *part = varint(data, &mut at)?;
                    }
                }
                let (seconds, nanos, options) =
                    (parts[0] as i64, parts[1] as i32, &self.filler.options);
                let count = time
                    .count(seconds, nanos, options.time_unit, options.exact_times)
                    .ok()?;
                *self.filler.columns[id].wide.at(index) = count as u64;
                (at == end).then_some(())
            }
            (Action::Entry, _, Some(keys)) => {
                let start = self.filler.columns[keys].bytes.len();
                self.message(
                    self.programs.get(step.inner as usize)?,
                    at,
                    end,
                    index,
                    depth,
                )?;
                self.filler.note_key(keys, row, index, start);
                Some(())
            }
            _ => {
                let Kind::Message(ty) = detail.field.kind() else {
                    return None;
                };
                let limits = self.filler.options.limits.with_max_depth(depth);
                let message = Unread::new_with(ty, data.get(at..end)?, limits).ok()?;
                self.filler.put_whole(id, index, message).ok()
            }
        }
    }
}

/// A tag or a length of up to four bytes.
#[inline(always)]
fn short(data: &[u8], at: &mut usize) -> Option<usize> {
    let first = *data.get(*at)?;
    if first < 0x80 {
        *at += 1;
        return Some(first.into());
    }
    let (value, len) = match data.get(*at + 1) {
        Some(&second @ ..0x80) => (u64::from(first & 0x7f) | u64::from(second) << 7, 2),
        _ => long(data, *at).filter(|&(_, len)| len <= 4)?,
    };
    *at += len;
    Some(value as usize)
}

#[inline(never)]
fn long(data: &[u8], at: usize) -> Option<(u64, usize)> {
    decode_varint(data.get(at..)?).ok()
}

#[inline(always)]
fn varint(data: &[u8], at: &mut usize) -> Option<u64> {
    let (value, len) = decode_varint(data.get(*at..)?).ok()?;
    *at += len;
    Some(value)
}

#[inline(always)]
fn fixed<const N: usize>(data: &[u8], at: &mut usize) -> Option<[u8; N]> {
    let bytes = *data.get(*at..)?.first_chunk()?;
    *at += N;
    Some(bytes)
}

#[inline(always)]
fn skip(data: &[u8], at: &mut usize, tag: usize) -> Option<()> {
    if tag & 7 == 2 {
        let len = short(data, at)?;
        *at += len;
    } else if tag & 7 == 0 {
        varint(data, at)?;
    } else if tag & 3 == 1 {
        *at += if tag & 7 == 1 { 8 } else { 4 };
    } else {
        return None;
    }
    Some(())
}

/// Steps over the fields from `at` on while their tags are `skipped`. With few columns, most time is spent here.
#[inline(always)]
fn skip_further(message: &[u8], mut at: usize, skipped: &[bool; 256]) -> Option<usize> {
    while let Some(&[tag, first]) = message.get(at..at + 2) {
        if !skipped[usize::from(tag)] {
            break;
        }
        if tag & 5 == 0 && first < 0x80 {
            // This is a short length, or else all of a varint.
            at += 2 + usize::from(if tag & 2 == 0 { 0 } else { first });
        } else {
            at += 1;
            skip(message, &mut at, tag.into())?;
        }
    }
    Some(at)
}

/// `number`, if the enum of `step` declares it.
#[inline(always)]
fn declared(program: &Program<'_>, step: &Step, number: u32) -> Option<u32> {
    let detail = program.details.get(usize::from(step.position))?;
    let is_declared = match number {
        ..64 => detail.declared >> number & 1 != 0,
        _ => {
            matches!(detail.field.kind(), Kind::Enum(ty) if ty.value_name(number as i32).is_some())
        }
    };
    is_declared.then_some(number)
}

/// Appends the first `len` of `rest` to `out`, unless they should be text and are not.
#[inline(always)]
fn copy(rest: &[u8], len: usize, is_text: bool, out: &mut Vec<u8>) -> Option<()> {
    const WINDOW: usize = 32;
    /// From `WINDOW - len` on, it has the high bits of `len` bytes.
    static HIGH: [[u8; WINDOW]; 2] = [[0x80; WINDOW], [0; WINDOW]];

    // A short string is checked and copied as a whole window, with no branch on its length.
    if let Some(window) = rest.first_chunk::<WINDOW>().filter(|_| len <= WINDOW) {
        let mask = HIGH.as_flattened()[WINDOW - len..].first_chunk::<WINDOW>()?;
        let word = |bytes: &[u8; WINDOW], nth: usize| {
            u64::from_ne_bytes(std::array::from_fn(|at| bytes[8 * nth + at]))
        };
        if !is_text || (0..4).fold(0, |high, nth| high | word(window, nth) & word(mask, nth)) == 0 {
            let end = out.len() + len;
            out.extend_from_slice(window);
            out.truncate(end);
            return Some(());
        }
    }
    let bytes = rest.get(..len)?;
    (!is_text || bytes.is_ascii() || simdutf8::basic::from_utf8(bytes).is_ok())
        .then(|| out.extend_from_slice(bytes))
}
