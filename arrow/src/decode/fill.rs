//! The visitor that puts the values of a record into columns.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use wireview::json;
use wireview::reflect::{Field, Numbers, Unread, Value, Visitor};

use super::Options;
use super::column::{Column, Shape};
use crate::time::Time;
use crate::{Error, ErrorKind};

#[derive(Clone)]
pub(super) struct Filler<'s> {
    pub(super) columns: Vec<Column<'s>>,
    /// The first column of the message that is being visited, and the row that it has there.
    pub(super) first: usize,
    pub(super) row: usize,
    /// About how many bytes the batch takes, which no offset in it can pass, and how many it may.
    pub(super) weight: usize,
    pub(super) max_weight: usize,
    /// Whether each message is to be merged, and whether the record has been validated.
    pub(super) merges: bool,
    pub(super) is_valid: bool,
    pub(super) has_unknown: bool,
    /// For each entry of a map in this record, a hash of its key and of the map's place.
    pub(super) key_hashes: Vec<u64>,
    /// The address of the outermost buffer, from which the offset of a string counts.
    pub(super) buffer_address: usize,
    hasher: RandomState,
    pub(super) options: Options,
    json: json::Options,
}

impl<'s> Filler<'s> {
    pub(super) fn new(columns: Vec<Column<'s>>, options: Options) -> Self {
        Self {
            columns,
            first: 0,
            row: 0,
            weight: 0,
            max_weight: 0,
            merges: false,
            is_valid: false,
            has_unknown: false,
            key_hashes: Vec::new(),
            buffer_address: 0,
            hasher: RandomState::default(),
            options,
            json: json::Options::new().with_limits(options.limits),
        }
    }

    /// A named path has one column, and `first` is then as far before it as its field's position says.
    #[inline(always)]
    fn id(&self, field: Field<'_>) -> usize {
        self.first.wrapping_add(field.position())
    }

    #[inline(always)]
    fn put(&mut self, id: usize, row: usize, value: Value<'_, '_>) -> Result<(), Error> {
        let column = &mut self.columns[id];
        let index = column.place(row, &mut self.weight);
        match value {
            Value::I32(number) | Value::Enum(number) => *column.narrow.at(index) = number as u32,
            Value::U32(number) => *column.narrow.at(index) = number,
            Value::F32(number) => *column.narrow.at(index) = number.to_bits(),
            Value::Bool(truth) => *column.narrow.at(index) = truth.into(),
            Value::I64(number) => *column.wide.at(index) = number as u64,
            Value::U64(number) => *column.wide.at(index) = number,
            Value::F64(number) => *column.wide.at(index) = number.to_bits(),
            Value::String(text) => column.put_bytes(index, text.as_bytes(), &mut self.weight),
            Value::Bytes(bytes) if matches!(column.shape, Shape::Text) => {
                let error = Error::new(
                    ErrorKind::Value,
                    "a column of text cannot hold invalid UTF-8",
                );
                return Err(error.at(bytes.as_ptr().addr().checked_sub(self.buffer_address)));
            }
            Value::Bytes(bytes) => column.put_bytes(index, bytes, &mut self.weight),
            _ => unreachable!("a visitor gets no such value"),
        }
        // Dropping it would be a call, since other variants own something.
        std::mem::forget(value);
        Ok(())
    }

    /// Elements of the list in `row`.
    #[inline]
    pub(super) fn put_numbers(&mut self, id: usize, row: usize, numbers: Numbers<'_>) {
        let column = &mut self.columns[id];
        macro_rules! put {
            ($cells:ident, $all:ident, $bits:expr) => {{
                let index = column.place_many(row, $all.len(), &mut self.weight);
                column
                    .$cells
                    .extend(index, $all.iter().map(|one| $bits(one.get())));
            }};
        }
        match numbers {
            Numbers::I32(all) | Numbers::Enum(all) => put!(narrow, all, |number| number as u32),
            Numbers::U32(all) => put!(narrow, all, u32::from),
            Numbers::F32(all) => put!(narrow, all, f32::to_bits),
            Numbers::I64(all) => put!(wide, all, |number| number as u64),
            Numbers::U64(all) => put!(wide, all, u64::from),
            Numbers::F64(all) => put!(wide, all, f64::to_bits),
        }
    }

    /// Notes the key that was put last, at `index` of the column `keys` and at `start` of its bytes, for the map in `row`.
    #[inline]
    pub(super) fn note_key(&mut self, keys: usize, row: usize, index: usize, start: usize) {
        let column = &self.columns[keys];
        let key = (
            column.narrow.get(index),
            column.wide.get(index),
            &column.bytes[start..],
        );
        self.key_hashes.push(self.hasher.hash_one((keys, row, key)));
    }

    /// A message that has no columns of its own.
    #[inline(never)]
    pub(super) fn put_whole(
        &mut self,
        id: usize,
        index: usize,
        message: Unread<'_, '_>,
    ) -> Result<(), Error> {
        let (column, payload) = (&mut self.columns[id], Some(message.offset()));
        match column.shape {
            Shape::Time(time) => {
                let count = read_time(time, message, &self.options, &mut self.has_unknown)?;
                *column.wide.at(index) = count as u64;
            }
            Shape::Json => {
                let (message, mut text) = (message.parse()?, Vec::new());
                let is_complete =
                    message
                        .write_json_checked(&mut text, &self.json)
                        .or_else(|error| {
                            message.validate()?;
                            Err(Error::new(ErrorKind::Value, error).at(payload))
                        })?;
                if !is_complete {
                    message
                        .unread()
                        .merged()
                        .visit(&mut Unknown(&mut self.has_unknown))?;
                }
                column.put_bytes(index, &text, &mut self.weight);
            }
            _ => {
                if !self.is_valid {
                    message.parse()?.validate()?;
                }
                column.put_bytes(index, &message.to_bytes(), &mut self.weight);
            }
        }
        Ok(())
    }

    /// Fails if the record takes more memory than it may.
    #[inline(always)]
    pub(super) fn check_weight(&self, message: &Unread<'_, '_>) -> Result<(), Error> {
        match self.weight <= self.max_weight {
            true => Ok(()),
            false => {
                let kind = ErrorKind::Malformed(wireview::ErrorKind::TooMuchMemory);
                Err(Error::new(kind, "the row would pass the limit on memory")
                    .at(Some(message.offset())))
            }
        }
    }

    /// Whether some map may have a key twice. Different keys with equal hashes only cost a second visit.
    #[inline]
    pub(super) fn may_repeat_a_key(&mut self) -> bool {
        let hashes = &mut self.key_hashes;
        hashes.len() > 1 && {
            hashes.sort_unstable();
            hashes.windows(2).any(|pair| pair[0] == pair[1])
        }
    }
}

impl<'t, 'a> Visitor<'t, 'a> for Filler<'_> {
    type Error = Error;

    #[inline(always)]
    fn wants(&mut self, field: Field<'t>) -> bool {
        !matches!(self.columns[self.id(field)].shape, Shape::Skipped)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, field: Field<'t>, value: Value<'t, 'a>) -> Result<(), Error> {
        self.put(self.id(field), self.row, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn message(&mut self, field: Field<'t>, message: Unread<'t, 'a>) -> Result<(), Error> {
        let id = self.id(field);
        let message = if self.merges {
            message.merged()
        } else {
            message
        };
        let index = self.columns[id].place(self.row, &mut self.weight);
        self.check_weight(&message)?;
        let Shape::Fields { first, .. } = self.columns[id].shape else {
            return self.put_whole(id, index, message);
        };
        let outer = (self.first, self.row);
        (self.first, self.row) = (first, index);
        message.visit(self)?;
        (self.first, self.row) = outer;
        Ok(())
    }

    #[inline]
    fn numbers(&mut self, field: Field<'t>, numbers: Numbers<'_>) -> Result<(), Error> {
        self.put_numbers(self.id(field), self.row, numbers);
        Ok(())
    }

    #[inline]
    fn key(&mut self, field: Field<'t>, key: Value<'t, 'a>) -> Result<(), Error> {
        let (id, row) = (self.id(field), self.row);
        let keys = self.columns[id].keys.expect("a map has a column of keys");
        let (index, start) = (self.columns[id].count, self.columns[keys].bytes.len());
        self.put(keys, index, key)
            .map(|()| self.note_key(keys, row, index, start))
    }

    #[inline]
    fn unknown(&mut self, _: Unread<'t, 'a>) -> Result<(), Error> {
        self.has_unknown = true;
        Ok(())
    }
}

/// Only looks for unknown fields.
struct Unknown<'f>(&'f mut bool);

impl<'s, 'a> Visitor<'s, 'a> for Unknown<'_> {
    type Error = Error;

    fn value(&mut self, _: Field<'s>, _: Value<'s, 'a>) -> Result<(), Error> {
        Ok(())
    }

    fn unknown(&mut self, _: Unread<'s, 'a>) -> Result<(), Error> {
        *self.0 = true;
        Ok(())
    }
}

#[inline]
fn read_time(
    time: Time,
    message: Unread<'_, '_>,
    options: &Options,
    has_unknown: &mut bool,
) -> Result<i64, Error> {
    struct Parts<'p>(i64, i32, &'p mut bool);

    impl<'s, 'a> Visitor<'s, 'a> for Parts<'_> {
        type Error = Error;

        #[inline(always)]
        fn value(&mut self, _: Field<'s>, value: Value<'s, 'a>) -> Result<(), Error> {
            match value {
                Value::I64(seconds) => self.0 = seconds,
                Value::I32(nanos) => self.1 = nanos,
                _ => {}
            }
            Ok(())
        }

        fn unknown(&mut self, _: Unread<'s, 'a>) -> Result<(), Error> {
            *self.2 = true;
            Ok(())
        }
    }

    let mut parts = Parts(0, 0, has_unknown);
    message.visit(&mut parts)?;
    (time.count(parts.0, parts.1, options.time_unit, options.exact_times))
        .map_err(|error| error.at(Some(message.offset())))
}
