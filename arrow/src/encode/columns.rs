//! Matching columns with fields, and writing one row of them.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_buffer::{ArrowNativeType, NullBuffer};
use arrow_schema::{DataType, Fields, TimeUnit};
use wireview::json;
use wireview::reflect::{Field, Kind, Label, MessageType, Value, Writer};

use super::Encoder;
use super::cells::{self, Cells, Family};
use crate::time::Time;
use crate::{Error, ErrorKind};

/// The columns of one message, in number order.
pub(super) struct Columns<'s, 'b>(Vec<Column<'s, 'b>>);

struct Column<'s, 'b> {
    field: Field<'s>,
    nulls: Option<NullBuffer>,
    content: Content<'s, 'b>,
}

enum Content<'s, 'b> {
    /// The column has only nulls.
    Nothing,
    /// Values that the field takes as they are, a message's bytes among them.
    Plain(Cells<'b>),
    /// Text or numbers, for an enum.
    Enum(Cells<'b>),
    /// A list or a map: the elements of each row, and all the elements.
    Many(
        Box<dyn Fn(usize) -> Range<usize> + Send + 'b>,
        Box<Column<'s, 'b>>,
    ),
    /// A struct, a wrapper or the entry of a map.
    Fields(Columns<'s, 'b>),
    /// Whether a message with no fields is there.
    Flag(Cells<'b>),
    Time(Time, TimeUnit, Cells<'b>),
    Json(MessageType<'s>, json::Options, Cells<'b>),
}

impl<'s> Encoder<'s> {
    pub(super) fn columns<'b>(
        &self,
        ty: MessageType<'s>,
        names: &Fields,
        arrays: &'b [ArrayRef],
    ) -> Result<Columns<'s, 'b>, Error> {
        let mut columns = Vec::new();
        for (name, array) in names.iter().map(|field| field.name()).zip(arrays) {
            match ty.field(name) {
                Some(field) => columns.push(
                    self.column(field, array)
                        .map_err(|error| error.within(name))?,
                ),
                None if self.ignore_unknown => {}
                None => {
                    let problem = format!("{ty:?} has no field for the column {name:?}");
                    return Err(Error::new(ErrorKind::UnknownColumn, problem));
                }
            }
        }
        columns.sort_by_key(|column| column.field.number());
        match columns
            .windows(2)
            .find(|pair| pair[0].field == pair[1].field)
        {
            Some(pair) => Err(Error::new(
                ErrorKind::Schema,
                format_args!("two columns match {:?}", pair[0].field),
            )),
            None => Ok(Columns(columns)),
        }
    }

    /// All that `field` holds.
    fn column<'b>(&self, field: Field<'s>, array: &'b dyn Array) -> Result<Column<'s, 'b>, Error> {
        if !matches!(field.label(), Label::Repeated | Label::Map) || array.data_type().is_null() {
            return self.single(field, array);
        }
        fn between<'b>(
            offsets: &'b [impl ArrowNativeType],
        ) -> Box<dyn Fn(usize) -> Range<usize> + Send + 'b> {
            Box::new(|row| offsets[row].as_usize()..offsets[row + 1].as_usize())
        }
        fn sized<'b, N: ArrowNativeType>(
            starts: &'b [N],
            sizes: &'b [N],
        ) -> Box<dyn Fn(usize) -> Range<usize> + Send + 'b> {
            Box::new(|row| starts[row].as_usize()..starts[row].as_usize() + sizes[row].as_usize())
        }
        let (ranges, elements): (_, &dyn Array) = match *array.data_type() {
            DataType::Map(..) => (between(array.as_map().offsets()), array.as_map().entries()),
            DataType::List(_) => (
                between(array.as_list::<i32>().offsets()),
                array.as_list::<i32>().values(),
            ),
            DataType::LargeList(_) => (
                between(array.as_list::<i64>().offsets()),
                array.as_list::<i64>().values(),
            ),
            DataType::ListView(_) => {
                let list = array.as_list_view::<i32>();
                (sized(list.offsets(), list.sizes()), list.values())
            }
            DataType::LargeListView(_) => {
                let list = array.as_list_view::<i64>();
                (sized(list.offsets(), list.sizes()), list.values())
            }
            DataType::FixedSizeList(_, size) => (
                Box::new(move |row| row * size as usize..(row + 1) * size as usize),
                array.as_fixed_size_list().values(),
            ),
            _ => return Err(mismatch(field, array)),
        };
        let elements = match (field.kind(), array.as_map_opt()) {
            // A map's key and value may have any names.
            (Kind::Message(entry), Some(map)) if field.label() == Label::Map => {
                let pair = entry.fields().zip(map.entries().columns());
                let pair = pair.map(|(field, array)| self.single(field, array));
                Column::new(
                    field,
                    elements,
                    Content::Fields(Columns(pair.collect::<Result<_, _>>()?)),
                )
            }
            _ => self.single(field, elements)?,
        };
        Ok(Column::new(
            field,
            array,
            Content::Many(ranges, elements.into()),
        ))
    }

    /// One value of `field`.
    fn single<'b>(&self, field: Field<'s>, array: &'b dyn Array) -> Result<Column<'s, 'b>, Error> {
        let kind = field.kind();
        let content = match kind {
            _ if array.data_type().is_null() => Some(Content::Nothing),
            Kind::Message(ty) | Kind::Group(ty) => self.message(ty, array)?,
            _ => cells::of(array).and_then(|(family, cells)| match (kind, family) {
                (Kind::Enum(_), Family::Text) => Some(Content::Enum(cells)),
                (Kind::Bool, Family::Bool)
                | (Kind::String | Kind::Bytes, Family::Text | Family::Bytes)
                | (Kind::Float | Kind::Double, Family::Number) => Some(Content::Plain(cells)),
                (Kind::Bool | Kind::String | Kind::Bytes, _) => None,
                (_, Family::Number) => Some(Content::Plain(cells::as_integers(cells))),
                _ => None,
            }),
        };
        // Tools give a column without values any type.
        let is_void = || array.logical_null_count() == array.len();
        let content = content.or_else(|| is_void().then_some(Content::Nothing));
        Ok(Column::new(
            field,
            array,
            content.ok_or_else(|| mismatch(field, array))?,
        ))
    }

    fn message<'b>(
        &self,
        ty: MessageType<'s>,
        array: &'b dyn Array,
    ) -> Result<Option<Content<'s, 'b>>, Error> {
        if let Some(fields) = array.as_struct_opt() {
            return Ok(Some(Content::Fields(self.columns(
                ty,
                fields.fields(),
                fields.columns(),
            )?)));
        }
        if let Some(value) = ty.fields().next().filter(|_| crate::is_wrapper(ty)) {
            return Ok(Some(Content::Fields(Columns(vec![
                self.single(value, array)?,
            ]))));
        }
        Ok(cells::of(array).and_then(|(family, cells)| match family {
            Family::Bytes => Some(Content::Plain(cells)),
            Family::Bool if ty.fields().len() == 0 => Some(Content::Flag(cells)),
            Family::Time(time, unit) if Time::of(ty) == Some(time) => {
                Some(Content::Time(time, unit, cells))
            }
            Family::Text if crate::is_json(ty) => Some(Content::Json(
                ty,
                json::Options::new().with_limits(self.limits),
                cells,
            )),
            _ => None,
        }))
    }
}

fn mismatch(field: Field<'_>, array: &dyn Array) -> Error {
    let label = match field.label() {
        Label::Repeated => "a list of ",
        Label::Map => "a map of ",
        _ => "",
    };
    let (found, kind) = (array.data_type(), field.kind());
    let problem = format!("a column of {found} does not fit the type {label}{kind}");
    Error::new(ErrorKind::Schema, problem)
}

impl<'s> Columns<'s, '_> {
    pub(super) fn write(&self, row: usize, writer: &mut Writer<'_, 's>) -> Result<(), Error> {
        for column in self.0.iter().filter(|column| !column.is_null(row)) {
            (column.write(row, writer)).map_err(|error| error.within(column.field.name()))?;
        }
        Ok(())
    }
}

impl<'s, 'b> Column<'s, 'b> {
    fn new(field: Field<'s>, array: &dyn Array, content: Content<'s, 'b>) -> Self {
        let nulls = array.logical_nulls();
        Self {
            field,
            nulls,
            content,
        }
    }

    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// Whether `row` is null or, if it is the entry of a map, lacks its key or its value.
    fn is_missing(&self, row: usize) -> bool {
        self.is_null(row)
            || matches!(&self.content, Content::Fields(pair)
                if self.field.label() == Label::Map && pair.0.iter().any(|part| part.is_null(row)))
    }

    fn write(&self, row: usize, writer: &mut Writer<'_, 's>) -> Result<(), Error> {
        let field = self.field;
        match &self.content {
            Content::Nothing => {}
            Content::Plain(cells) => writer.value(field, cells(row))?,
            Content::Enum(cells) => {
                let value = cells(row);
                let number = if let Value::String(digits) = value {
                    digits.parse().ok()
                } else {
                    None
                };
                writer.value(field, number.map_or(value, Value::I32))?;
            }
            Content::Many(ranges, elements) => {
                for (nth, index) in ranges(row).enumerate() {
                    let written = match elements.is_missing(index) {
                        true => Err(Error::new(
                            ErrorKind::Value,
                            "a list or a map cannot hold a null",
                        )),
                        false => elements.write(index, writer),
                    };
                    written.map_err(|error| error.within(format_args!("[{nth}]")))?;
                }
            }
            Content::Fields(columns) => writer.message(field, |inner| columns.write(row, inner))?,
            Content::Flag(cells) => match cells(row) {
                Value::Bool(true) => writer.value(field, b"")?,
                _ => {
                    return Err(Error::new(
                        ErrorKind::Value,
                        "a message with no fields is true or null, not false",
                    ));
                }
            },
            &Content::Time(time, unit, ref cells) => {
                let Value::I64(count) = cells(row) else {
                    return Err(Error::new(
                        ErrorKind::Value,
                        "an interval of months, or of over 292 years, is no Duration",
                    ));
                };
                let (seconds, nanos) = time.parts(count, unit)?;
                writer.message(field, |inner| {
                    let mut parts = inner.message_type().fields().zip([seconds, nanos]);
                    parts.try_for_each(|(field, part)| inner.value(field, part))
                })?;
            }
            Content::Json(ty, options, cells) => {
                let Value::String(text) = cells(row) else {
                    unreachable!("it is a column of text")
                };
                let bytes = ty
                    .json_to_wire(text, options)
                    .map_err(|error| Error::new(ErrorKind::Value, error))?;
                writer.value(field, &bytes)?;
            }
        }
        Ok(())
    }
}
