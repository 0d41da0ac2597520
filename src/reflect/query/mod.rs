//! Questions that are compiled once and asked of many messages.

mod check;
mod filter;
#[cfg(feature = "json")]
mod json;
mod operand;
mod outer;
mod parse;
mod reader;
mod records;
mod select;
mod selected;

use alloc::{vec, vec::Vec};
use core::{fmt, mem};

use self::filter::Filter;
pub use self::outer::NamedValues;
use self::outer::{Origin, Outer};
pub use self::records::{Record, Records};
use self::select::Selection;
pub use self::selected::Selected;
use super::path::{self, MAX_STEPS, Scanner, Step};
use super::{Error, Field, MessageType};
use crate::Limits;
use crate::schema::{Label, Type};

/// Finds records in a message, keeps those that match a filter, and keeps some of their fields.
///
/// It is compiled once, and may then be shared between threads. A run reads only the fields that
/// the query names, so it does not notice a fault inside any other.
///
/// ```
#[doc = include_str!("../example.md")]
/// use wireview::reflect::Query;
///
/// let query = Query::new(user_type).filter("role = ADMIN AND tags:v*")?.select("id")?;
/// for record in query.run(b"\x08\x07\x12\x03vip\x18\x01") {
///     assert_eq!(*record?.to_bytes(), *b"\x08\x07");
/// }
///
/// let error = Query::new(user_type).filter("id > 1 AND rol = ADMIN").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     r#"column 12 of the filter: User has no field "rol"; the nearest is "role""#,
/// );
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
///
#[doc = include_str!("../../../docs/queries.md")]
#[derive(Clone)]
pub struct Query<'s> {
    root: MessageType<'s>,
    steps: Vec<Step<'s>>,
    /// One for the root, and one for the messages that each step leads to.
    filters: Vec<Filter<'s>>,
    record_type: MessageType<'s>,
    selection: Selection<'s>,
    outer: Outer<'s>,
    selected_paths: usize,
}

impl<'s> Query<'s> {
    /// The query whose one record is the whole message.
    pub fn new(message_type: MessageType<'s>) -> Self {
        Self {
            root: message_type,
            steps: Vec::new(),
            filters: vec![Filter::All(Vec::new())],
            record_type: message_type,
            selection: Selection::default(),
            outer: Outer::default(),
            selected_paths: 0,
        }
    }

    /// Replaces each record by the messages at `path` in it. An empty path changes nothing.
    ///
    /// Those of a map are its values, or its entries if the values are not messages. Fails if the
    /// path has a mistake or does not lead to messages, or if fields have been selected already.
    ///
    /// ```
    #[doc = include_str!("../example.md")]
    /// let query = wireview::reflect::Query::new(user_type).each("scores")?.filter("value > 1")?;
    /// assert_eq!(query.record_type().name(), "User.ScoresEntry");
    /// let mut records = query.run(b"\x22\x05\x0a\x01a\x10\x01\x22\x05\x0a\x01b\x10\x02");
    /// assert_eq!(*records.next().unwrap()?.to_bytes(), *b"\x0a\x01b\x10\x02");
    /// assert!(records.next().is_none());
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn each(mut self, path: &str) -> Result<Self, Error> {
        let mut scanner = Scanner::new("path", path);
        if !scanner.skip_spaces() {
            return Ok(self);
        }
        if !self.keeps_all() {
            return Err(scanner.mistake(0, "`each` must come before `select`"));
        }
        for step in path::parse(self.record_type, &mut scanner)? {
            let (field, position) = (step.field, step.position);
            let entries = (field.entry().label == Label::Map).then(|| field.message_type());
            self.record_type = step.message_type().or(entries).ok_or_else(|| {
                let problem = alloc::format!(
                    "records are messages, and {field:?} has the type {}",
                    field.kind()
                );
                scanner.mistake(position, problem)
            })?;
            if self.steps.len() == MAX_STEPS {
                return Err(scanner.mistake(
                    position,
                    format_args!("a path of more than {MAX_STEPS} fields"),
                ));
            }
            self.steps.push(step);
            self.filters.push(Filter::All(Vec::new()));
        }
        match scanner.skip_spaces() {
            true => Err(scanner.expected("the end")),
            false => Ok(self),
        }
    }

    /// Keeps only the records that match `filter`. It sees all their fields, selected or not.
    ///
    /// An empty filter keeps all. Fails if the filter has a mistake, or nests more than 64 deep.
    pub fn filter(mut self, filter: &str) -> Result<Self, Error> {
        let mut outer = mem::take(&mut self.outer);
        let added = parse::parse(self.origin(), &mut outer, filter)?;
        Ok(Self { outer, ..self }.and(added))
    }

    /// Keeps only the records whose encoded bytes contain `needle`. That is far faster than a filter,
    /// and finds the contents of string and bytes fields at any depth, but not names or numbers.
    #[must_use]
    pub fn containing(self, needle: impl AsRef<[u8]>) -> Self {
        let finder = memchr::memmem::Finder::new(needle.as_ref()).into_owned();
        self.and(Filter::Containing(finder.into()))
    }

    fn and(mut self, added: Filter<'s>) -> Self {
        let filter = &mut self.filters[self.steps.len()];
        match filter {
            Filter::All(parts) if parts.is_empty() => *filter = added,
            Filter::All(parts) => parts.push(added),
            _ => *filter = Filter::All(vec![mem::replace(filter, Filter::All(Vec::new())), added]),
        }
        self
    }

    /// Keeps only these fields of each record, in their places. Commas separate the paths.
    ///
    /// A further call adds its paths, and with none a record stays whole. Fails if a path has a
    /// mistake, if one picks from a list or map that another goes through as a whole, or if two would have one name.
    pub fn select(mut self, paths: &str) -> Result<Self, Error> {
        self.add_paths(paths)?;
        Ok(self)
    }

    #[inline]
    fn keeps_all(&self) -> bool {
        self.selection.keeps_all() && self.outer.paths.is_empty()
    }

    fn origin(&self) -> Origin<'_, 's> {
        Origin {
            root: self.root,
            steps: &self.steps,
            record_type: self.record_type,
        }
    }

    /// The type of the top-level message.
    pub fn message_type(&self) -> MessageType<'s> {
        self.root
    }

    /// Whether each message is itself the one record, with no filter and no [`NamedValues`]. A visitor then needs no run.
    pub fn takes_every_message(&self) -> bool {
        self.steps.is_empty() && self.filters[0].is_empty() && self.outer.is_empty()
    }

    /// If the records come from one list of the top-level message: that list, and the other fields of the message
    /// that a run needs.
    ///
    /// Such a message can be read in pieces. Runs on messages that each have some of the list's elements, and all
    /// of those fields, give the records of a run on the whole.
    pub fn top_level_list(&self) -> Option<(Field<'s>, Vec<Field<'s>>)> {
        let first = self.steps.first().filter(|step| {
            let entry = step.entry;
            self.filters[0].is_empty()
                && step.leads_to_many()
                && (entry.label, entry.ty) == (Label::Repeated, Type::Message)
        })?;
        let read = Vec::from_iter(self.outer.top_level_fields());
        // Any member of a oneof can replace the one that is read.
        let is_needed = |field: &Field<'_>| {
            field.entry().label == Label::Required
                || read
                    .iter()
                    .any(|read| read.entry().slot == field.entry().slot)
        };
        let others = self.root.fields().filter(is_needed).collect();
        (!read.contains(&first.field)).then_some((first.field, others))
    }

    /// The type of the records.
    pub fn record_type(&self) -> MessageType<'s> {
        self.record_type
    }

    /// The records of the message in `buffer`, each found when it is asked for.
    ///
    /// Each message on the way costs one pass over its own fields, and fails as in
    /// [`MessageType::parse`]. Memory does not grow with the records, but a selection allocates for
    /// each, and going through all of a map whose keys are out of order sorts them.
    #[inline]
    pub fn run<'a>(&self, buffer: &'a [u8]) -> Records<'_, 's, 'a> {
        self.run_with(buffer, Limits::new())
    }

    /// As [`run`](Self::run), with other limits.
    #[inline]
    pub fn run_with<'a>(&self, buffer: &'a [u8], limits: Limits) -> Records<'_, 's, 'a> {
        Records::new(self, buffer, limits, self.root.schema.registry())
    }

    /// As [`run_with`](Self::run_with), but `required` fields may be absent at any depth.
    pub fn run_partial<'a>(&self, buffer: &'a [u8], limits: Limits) -> Records<'_, 's, 'a> {
        Records::new(self, buffer, limits, self.root.schema.registry.partial())
    }
}

/// Leaves out the filter, whose operands may be secrets.
impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("message_type", &self.root)
            .field("record_type", &self.record_type)
            .finish_non_exhaustive()
    }
}
