//! The batch that is being filled, to which a record is added whole or not at all.
//!
//! The short cut is tried first, and then a visit in one pass. If anything is amiss, be it a fault, a field that occurs
//! again or a key that may, the values are taken back. A merging visit then gives the row, or the error.

use std::borrow::Cow;

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_schema::{Schema, SchemaRef};
use wireview::ErrorKind::{MissingRequired, TooManySplits};
use wireview::reflect::{MessageType, NamedValues, Query, Record, Records, Unread};

use super::fill::Filler;
use super::quick::ShortCut;
use super::{Options, column, finish, plan};
use crate::{Error, ErrorKind};

/// A batch ends once it takes this many bytes.
const FULL: usize = 32 << 20;
/// After the short cut has given up twice running, so many records go without it.
const PAUSE: u8 = 30;
/// With a row of this many bytes added to that, its offsets still fit in 31 bits.
const MAX_ROW: usize = i32::MAX as usize - FULL;

#[derive(Clone)]
pub(super) struct Table<'s> {
    pub(super) schema: SchemaRef,
    pub(super) options: Options,
    /// See [`plan::Plan`].
    pub(super) picks: bool,
    named: Vec<plan::Named>,
    /// The columns that are shown, and what each row takes in them.
    ids: Vec<usize>,
    row_width: usize,
    selects: bool,
    filler: Filler<'s>,
    short_cut: ShortCut<'s>,
    /// How many records running have gone without the short cut, up to the end of a pause.
    misses: u8,
    rows: usize,
    rows_left: u64,
    pub(super) incomplete_rows: u64,
}

impl<'s> Table<'s> {
    pub(super) fn new(
        query: &Query<'s>,
        options: Options,
        projection: Option<&[String]>,
    ) -> Result<Self, Error> {
        let plan = plan::plan(query, options, projection)?;
        Ok(Self {
            schema: Schema::new(plan.row.fields).into(),
            options,
            picks: plan.picks,
            named: plan.named,
            ids: plan.row.ids,
            row_width: plan.row.width,
            selects: projection.is_some() || !query.selected().is_empty(),
            short_cut: ShortCut::new(query.record_type(), &plan.columns),
            misses: 0,
            filler: Filler::new(plan.columns, options),
            rows: 0,
            rows_left: options.limit,
            incomplete_rows: 0,
        })
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.rows >= self.options.batch_size || self.filler.weight >= FULL
    }

    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.rows_left == 0
    }

    #[inline(always)]
    pub(super) fn add_message(&mut self, ty: MessageType<'_>, bytes: &[u8]) -> Result<(), Error> {
        let (limits, named) = (self.options.limits, &NamedValues::default());
        let whole = (bytes.len() <= MAX_ROW).then_some((bytes, limits.max_depth()));
        self.add_by(
            whole,
            || Ok(Unread::new_with(ty, bytes, limits)?),
            named,
            bytes,
        )
    }

    /// Adds the next of the `records` in `buffer`, if there is one.
    pub(super) fn add_next(
        &mut self,
        records: &mut Records<'_, '_, '_>,
        buffer: &[u8],
    ) -> Option<Result<(), Error>> {
        let added = match self.picks {
            true => records
                .next()?
                .map(|record| self.add_selected(&record, buffer)),
            false => records
                .next_unread()?
                .map(|(record, named)| self.add(record, &named, buffer)),
        };
        Some(added.unwrap_or_else(|error| Err(error.into())))
    }

    /// Adds `record`, which lies in `buffer`.
    #[inline(always)]
    fn add(
        &mut self,
        record: Unread<'_, '_>,
        named: &NamedValues<'_, '_>,
        buffer: &[u8],
    ) -> Result<(), Error> {
        // Fragments that are each malformed can look well formed once they are joined.
        let whole = match record.to_bytes() {
            Cow::Borrowed(bytes) => Some((bytes, record.max_depth())),
            Cow::Owned(_) => None,
        };
        self.add_by(whole, || Ok(record), named, buffer)
    }

    /// `whole` has what the short cut needs of a record: its bytes, and how many levels may lie below it.
    #[inline(always)]
    fn add_by<'t, 'a>(
        &mut self,
        whole: Option<(&[u8], u16)>,
        record: impl FnOnce() -> Result<Unread<'t, 'a>, Error>,
        named: &NamedValues<'_, '_>,
        buffer: &[u8],
    ) -> Result<(), Error> {
        let (weight, filler) = (self.filler.weight, &mut self.filler);
        filler.max_weight = weight + self.options.limits.max_memory(buffer.len()).min(MAX_ROW);
        filler.buffer_address = buffer.as_ptr().addr();
        (filler.merges, filler.is_valid) = (false, false);
        match whole.filter(|_| self.misses < 2) {
            Some((bytes, depth)) if self.fill_quickly(bytes, depth, named) => self.misses = 0,
            _ => self.fill_by_visitor(record()?, named, weight)?,
        }
        self.rows += 1;
        self.rows_left -= 1;
        self.incomplete_rows += u64::from(self.filler.has_unknown);
        Ok(())
    }

    /// The same for a record whose selection has been applied.
    fn add_selected(&mut self, record: &Record<'_, '_>, buffer: &[u8]) -> Result<(), Error> {
        let (named, weight) = (record.named_values(), self.filler.weight);
        let Err(error) = self.add(record.message()?.unread(), named, buffer) else {
            return Ok(());
        };
        // The selection is a copy. The whole record has the fault where the input has it.
        let again = self.fill(record.whole()?.unread().merged(), named);
        self.take_back(weight);
        Err(again.err().unwrap_or(error.at(None)))
    }

    #[inline(always)]
    fn start_row(&mut self) {
        let filler = &mut self.filler;
        (filler.first, filler.row, filler.has_unknown) = (0, self.rows, false);
        filler.weight += self.row_width;
        filler.key_hashes.clear();
    }

    #[inline(always)]
    fn fill_named(&mut self, named: &NamedValues<'_, '_>) -> Result<(), Error> {
        for &plan::Named { nth, id, position } in &self.named {
            (self.filler.first, self.filler.is_valid) = (id.wrapping_sub(position), false);
            named.visit(nth, &mut self.filler)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_quickly(&mut self, bytes: &[u8], depth: u16, named: &NamedValues<'_, '_>) -> bool {
        self.start_row();
        self.short_cut
            .fill(&mut self.filler, bytes, depth, self.rows)
            .is_some()
            && self.fill_named(named).is_ok()
            && self.filler.weight <= self.filler.max_weight
            && !self.filler.may_repeat_a_key()
    }

    fn fill(&mut self, record: Unread<'_, '_>, named: &NamedValues<'_, '_>) -> Result<(), Error> {
        self.start_row();
        record.visit(&mut self.filler)?;
        self.fill_named(named)?;
        self.filler.check_weight(&record)
    }

    /// `weight` is that of the batch without this record.
    #[inline(never)]
    fn fill_by_visitor(
        &mut self,
        record: Unread<'_, '_>,
        named: &NamedValues<'_, '_>,
        weight: usize,
    ) -> Result<(), Error> {
        if self.misses < 2 {
            self.take_back(weight);
        }
        self.misses = if self.misses > PAUSE {
            1
        } else {
            self.misses + 1
        };
        match self.fill(record, named).is_err() || self.filler.may_repeat_a_key() {
            true => self.fill_merged(record, named, weight),
            false => Ok(()),
        }
    }

    #[cold]
    fn fill_merged(
        &mut self,
        record: Unread<'_, '_>,
        named: &NamedValues<'_, '_>,
        weight: usize,
    ) -> Result<(), Error> {
        self.take_back(weight);
        (self.filler.merges, self.filler.is_valid) = (true, !self.selects);
        // Only validating finds a fault in a value that a later one replaces.
        let checked = match self.selects {
            true => Ok(()),
            false => record.parse().and_then(|message| message.validate()),
        };
        let mut outcome =
            (checked.map_err(Error::from)).and_then(|()| self.fill(record.merged(), named));
        // Views refuse these two in some valid messages: the second if a later entry of a map replaces the one at fault.
        if let Err(ErrorKind::Malformed(TooManySplits | MissingRequired)) =
            outcome.as_ref().map_err(Error::kind)
        {
            self.take_back(weight);
            outcome = self.fill_joined(record, named);
        }
        outcome.inspect_err(|_| self.take_back(weight))
    }

    fn fill_joined(
        &mut self,
        record: Unread<'_, '_>,
        named: &NamedValues<'_, '_>,
    ) -> Result<(), Error> {
        let bytes = record.to_joined()?;
        let joined = Unread::new_with(record.message_type(), &bytes, self.options.limits)?;
        self.filler.is_valid = true;
        // An offset in the copy would mean nothing to the user.
        (self.fill(joined.merged(), named)).map_err(|error| error.at(Some(record.offset())))
    }

    fn take_back(&mut self, weight: usize) {
        self.filler.weight = weight;
        for &id in &self.ids {
            column::truncate(&mut self.filler.columns, id, self.rows);
        }
    }

    pub(super) fn flush(&mut self) -> Option<RecordBatch> {
        let rows = Some(std::mem::take(&mut self.rows)).filter(|&rows| rows > 0)?;
        self.filler.weight = 0;
        let arrays = finish::arrays(
            &mut self.filler.columns,
            &self.ids,
            self.schema.fields(),
            rows,
        );
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        let batch = RecordBatch::try_new_with_options(self.schema.clone(), arrays, &options);
        Some(batch.expect("the arrays were made for this schema"))
    }
}
