//! From a query to columns, and to the Arrow types that they will have.

use std::sync::Arc;

use arrow_schema::{self as arrow, DataType, Fields};
use wireview::reflect::{Field, Kind, Label, MessageType, Query, Selected};

use super::Options;
use super::column::{Column, Shape};
use crate::time::Time;
use crate::{Error, ErrorKind};

const MAX_COLUMNS: usize = 10_000;
/// Readers of Arrow files refuse a schema that is a few levels deeper.
const MAX_DEPTH: usize = 60;

/// The columns of a table. Those of the record's own fields come first.
pub(super) struct Plan<'s> {
    pub(super) columns: Vec<Column<'s>>,
    pub(super) row: Parts,
    pub(super) named: Vec<Named>,
    /// Whether the selection picks from a list or a map, and so must be applied before a record is visited.
    pub(super) picks: bool,
}

/// A named path: which of them it is, its column, and the position of its field.
#[derive(Clone, Copy)]
pub(super) struct Named {
    pub(super) nth: usize,
    pub(super) id: usize,
    pub(super) position: usize,
}

/// What is shown of a message.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) ids: Vec<usize>,
    pub(super) fields: Vec<arrow::Field>,
    /// About how many bytes they take in each row, strings and the elements of lists aside.
    pub(super) width: usize,
}

pub(super) fn plan<'s>(
    query: &Query<'s>,
    options: Options,
    projection: Option<&[String]>,
) -> Result<Plan<'s>, Error> {
    let mut planner = Planner {
        options,
        projection,
        columns: Vec::new(),
        named: Vec::new(),
        enclosing: Vec::new(),
        shown: 0,
    };
    let selected = query.selected();
    let (_, row) = planner.message(query.record_type(), &selected, 0)?;
    Ok(Plan {
        columns: planner.columns,
        row,
        named: planner.named,
        picks: picks(&selected),
    })
}

fn picks(selected: &[Selected<'_>]) -> bool {
    selected.iter().any(|one| one.picks || picks(&one.parts))
}

struct Planner<'p, 's> {
    options: Options,
    projection: Option<&'p [String]>,
    columns: Vec<Column<'s>>,
    named: Vec<Named>,
    enclosing: Vec<MessageType<'s>>,
    shown: usize,
}

/// How one value is kept and shown, and about how many bytes it takes.
type Planned<'s> = (Shape<'s>, DataType, usize);

impl<'s> Planner<'_, 's> {
    /// Gives the first of the message's columns too.
    fn message(
        &mut self,
        ty: MessageType<'s>,
        selected: &[Selected<'s>],
        depth: usize,
    ) -> Result<(usize, Parts), Error> {
        let (first, mut parts) = (self.reserve(ty.fields().len()), Parts::default());
        self.enclosing.push(ty);
        let projection = self.projection.filter(|_| depth == 0);
        let is_kept =
            |name: &str| projection.is_none_or(|names| names.iter().any(|kept| kept == name));
        for field in ty
            .fields()
            .filter(|field| selected.is_empty() && is_kept(field.name()))
        {
            let id = first + field.position();
            self.show(
                id,
                field.name(),
                (field, field.label()),
                &[],
                depth,
                &mut parts,
            )?;
        }
        for (at, one) in selected
            .iter()
            .enumerate()
            .filter(|(_, one)| is_kept(&one.name))
        {
            let id = match one.named_index {
                Some(nth) => {
                    let id = self.reserve(1);
                    let position = one.field.position();
                    self.named.push(Named { nth, id, position });
                    id
                }
                None if one.picks && is_picked_again(one, &selected[..at])? => continue,
                None => first + one.field.position(),
            };
            self.show(
                id,
                &one.name,
                (one.field, one.label),
                &one.parts,
                depth,
                &mut parts,
            )?;
        }
        self.enclosing.pop();
        Ok((first, parts))
    }

    fn reserve(&mut self, count: usize) -> usize {
        let first = self.columns.len();
        self.columns.resize_with(first + count, Column::default);
        first
    }

    /// Makes the column `id`, and adds it to `parts`.
    fn show(
        &mut self,
        id: usize,
        name: &str,
        (field, label): (Field<'s>, Label),
        selected: &[Selected<'s>],
        depth: usize,
        parts: &mut Parts,
    ) -> Result<(), Error> {
        self.shown += 1;
        if self.shown > MAX_COLUMNS || depth >= MAX_DEPTH {
            return Err(self.too_many());
        }
        let mut column = Column::default();
        let (data_type, width) = match (label, field.kind()) {
            (Label::Map, Kind::Message(entry)) => {
                let (keys, mut pair) = (self.reserve(1), Parts::default());
                let [key, value] =
                    [1, 2].map(|number| entry.field_by_number(number).expect("an entry has it"));
                self.show(
                    keys,
                    "key",
                    (key, Label::Implicit),
                    &[],
                    depth + 2,
                    &mut pair,
                )?;
                let (shape, data_type, width) = self.value(value.kind(), selected, depth + 2)?;
                (column.shape, column.keys) = (shape, Some(keys));
                column.element_width = (pair.width + width) as u32;
                pair.fields
                    .push(arrow::Field::new("value", data_type, false));
                let entries =
                    arrow::Field::new("entries", DataType::Struct(pair.fields.into()), false);
                (DataType::Map(entries.into(), false), 4)
            }
            (Label::Repeated, kind) => {
                let (shape, data_type, width) = self.value(kind, selected, depth + 1)?;
                (column.shape, column.element_width) = (shape, width as u32);
                (
                    DataType::List(Arc::new(arrow::Field::new_list_field(data_type, false))),
                    4,
                )
            }
            (label, kind) => {
                let (shape, data_type, width) = self.value(kind, selected, depth)?;
                (column.shape, column.is_nullable) = (shape, label != Label::Implicit);
                (data_type, width + 1)
            }
        };
        parts
            .fields
            .push(arrow::Field::new(name, data_type, column.is_nullable));
        parts.ids.push(id);
        parts.width += width;
        self.columns[id] = column;
        Ok(())
    }

    fn value(
        &mut self,
        kind: Kind<'s>,
        selected: &[Selected<'s>],
        depth: usize,
    ) -> Result<Planned<'s>, Error> {
        let (data_type, width) = match kind {
            Kind::Message(ty) | Kind::Group(ty) => return self.nested(ty, selected, depth),
            Kind::String => return Ok((Shape::Text, DataType::Utf8, 4)),
            Kind::Enum(ty) if !self.options.enum_numbers => {
                let longest = ty.values().map(|(_, name)| name.len()).max();
                let width = 4 + longest.unwrap_or(0).max("-2147483648".len());
                return Ok((Shape::EnumName(ty), DataType::Utf8, width));
            }
            Kind::Enum(_) | Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => (DataType::Int32, 4),
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => (DataType::Int64, 8),
            Kind::Uint32 | Kind::Fixed32 => (DataType::UInt32, 4),
            Kind::Uint64 | Kind::Fixed64 => (DataType::UInt64, 8),
            Kind::Float => (DataType::Float32, 4),
            Kind::Double => (DataType::Float64, 8),
            Kind::Bool => (DataType::Boolean, 4),
            Kind::Bytes => (DataType::Binary, 4),
            other => {
                return Err(Error::new(
                    ErrorKind::Schema,
                    format_args!("no column holds a {other}"),
                ));
            }
        };
        Ok((Shape::Plain, data_type, width))
    }

    fn nested(
        &mut self,
        ty: MessageType<'s>,
        selected: &[Selected<'s>],
        depth: usize,
    ) -> Result<Planned<'s>, Error> {
        let (is_whole, unit) = (selected.is_empty(), self.options.time_unit);
        if let Some(time) = Time::of(ty).filter(|_| is_whole) {
            let data_type = match time {
                Time::Timestamp => DataType::Timestamp(unit, Some("UTC".into())),
                Time::Duration => DataType::Duration(unit),
            };
            return Ok((Shape::Time(time), data_type, 8));
        }
        if crate::is_json(ty) && (is_whole || picks(selected)) {
            return Ok((Shape::Json, DataType::Utf8, 4));
        }
        if is_whole
            && self.enclosing.iter().filter(|&&outer| outer == ty).count() > self.options.unroll
        {
            return Ok((Shape::Wire, DataType::Binary, 4));
        }
        let (first, Parts { ids, fields, width }) = self.message(ty, selected, depth + 1)?;
        let data_type = match &fields[..] {
            [] => DataType::Boolean,
            [value] if is_whole && crate::is_wrapper(ty) => value.data_type().clone(),
            _ => DataType::Struct(Fields::from(fields)),
        };
        let parts = ids.into();
        Ok((Shape::Fields { first, parts }, data_type, width + 1))
    }

    fn too_many(&self) -> Error {
        let name = self.enclosing[0].name();
        let problem = match self.shown > MAX_COLUMNS {
            true => format!("{name} would make more than {MAX_COLUMNS} columns"),
            false => format!("{name} would make columns more than {MAX_DEPTH} levels deep"),
        };
        Error::new(
            ErrorKind::TooManyColumns,
            format_args!("{problem}; select the fields that you need"),
        )
    }
}

/// Whether another element or key of the same field has been planned. Both share a column, in which a field
/// that only one of them has would pass for a zero in the other.
fn is_picked_again(one: &Selected<'_>, earlier: &[Selected<'_>]) -> Result<bool, Error> {
    match earlier
        .iter()
        .find(|other| other.named_index.is_none() && other.field == one.field)
    {
        Some(other) if other.parts != one.parts => Err(Error::new(
            ErrorKind::Schema,
            format_args!(
                "different fields are selected from the values of {:?}; give each path a name with AS",
                one.field
            ),
        )),
        other => Ok(other.is_some()),
    }
}
