//! From full columns to Arrow's arrays, which take over their memory.

use std::mem;
use std::sync::Arc;

use arrow_array::types::{self as t, ArrowPrimitiveType};
use arrow_array::{
    ArrayRef, BinaryArray, BooleanArray, ListArray, MapArray, PrimitiveArray, StringArray,
    StructArray,
};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, OffsetBuffer, ScalarBuffer};
use arrow_schema::{DataType, Fields, TimeUnit};
use wireview::reflect::EnumType;

use super::column::{Column, Shape};

/// Empties the columns `ids`, which have the types of `fields`.
pub(super) fn arrays(
    columns: &mut [Column<'_>],
    ids: &[usize],
    fields: &Fields,
    rows: usize,
) -> Vec<ArrayRef> {
    let all = ids.iter().zip(fields);
    all.map(|(&id, field)| array(columns, id, field.data_type(), rows))
        .collect()
}

fn array(columns: &mut [Column<'_>], id: usize, data_type: &DataType, rows: usize) -> ArrayRef {
    let column = &mut columns[id];
    let (DataType::List(element) | DataType::Map(element, _)) = data_type else {
        let nulls = (column.is_nullable)
            .then(|| NullBuffer::new(bits(&column.is_set.take(rows), |is_set| is_set)));
        return values(
            columns,
            id,
            data_type,
            rows,
            nulls.filter(|nulls| nulls.null_count() > 0),
        );
    };
    let (offsets, count) = (
        offsets(column.lengths.take(rows)),
        mem::take(&mut column.count),
    );
    match (column.keys, element.data_type()) {
        (Some(keys), DataType::Struct(pair)) => {
            let keys = array(columns, keys, pair[0].data_type(), count);
            let values = values(columns, id, pair[1].data_type(), count, None);
            let entries = StructArray::new(pair.clone(), vec![keys, values], None);
            Arc::new(MapArray::new(
                element.clone(),
                offsets,
                entries,
                None,
                false,
            ))
        }
        (_, element_type) => {
            let values = values(columns, id, element_type, count, None);
            Arc::new(ListArray::new(element.clone(), offsets, values, None))
        }
    }
}

/// The first `len` values of a column, be they those of its rows or of its elements.
fn values(
    columns: &mut [Column<'_>],
    id: usize,
    data_type: &DataType,
    len: usize,
    nulls: Option<NullBuffer>,
) -> ArrayRef {
    let column = &mut columns[id];
    match (column.shape.clone(), data_type) {
        (Shape::Fields { parts, .. }, DataType::Struct(fields)) => Arc::new(StructArray::new(
            fields.clone(),
            arrays(columns, &parts, fields, len),
            nulls,
        )),
        (Shape::Fields { parts, .. }, _) => match parts.first() {
            Some(&wrapped) => values(columns, wrapped, data_type, len, nulls),
            None => Arc::new(BooleanArray::new(BooleanBuffer::new_set(len), nulls)),
        },
        (Shape::EnumName(ty), _) => names(ty, column.narrow.take(len), nulls),
        (_, DataType::Boolean) => Arc::new(BooleanArray::new(
            bits(&column.narrow.take(len), |bit| bit != 0),
            nulls,
        )),
        (_, DataType::Utf8 | DataType::Binary) => {
            let room = Vec::with_capacity(column.bytes.len() + column.bytes.len() / 8);
            let bytes = Buffer::from_vec(mem::replace(&mut column.bytes, room));
            match (data_type, offsets(column.narrow.take(len))) {
                (DataType::Utf8, offsets) => Arc::new(StringArray::new(offsets, bytes, nulls)),
                (_, offsets) => Arc::new(BinaryArray::new(offsets, bytes, nulls)),
            }
        }
        _ => numbers(column, data_type, len, nulls),
    }
}

fn numbers(
    column: &mut Column<'_>,
    data_type: &DataType,
    len: usize,
    nulls: Option<NullBuffer>,
) -> ArrayRef {
    fn of<T: ArrowPrimitiveType>(
        cells: Buffer,
        data_type: &DataType,
        nulls: Option<NullBuffer>,
    ) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(cells.into(), nulls).with_data_type(data_type.clone()))
    }

    let cells = match data_type.primitive_width() {
        Some(4) => Buffer::from_vec(column.narrow.take(len)),
        _ => Buffer::from_vec(column.wide.take(len)),
    };
    let make = match data_type {
        DataType::Int32 => of::<t::Int32Type>,
        DataType::Int64 => of::<t::Int64Type>,
        DataType::UInt32 => of::<t::UInt32Type>,
        DataType::UInt64 => of::<t::UInt64Type>,
        DataType::Float32 => of::<t::Float32Type>,
        DataType::Float64 => of::<t::Float64Type>,
        DataType::Timestamp(TimeUnit::Second, _) => of::<t::TimestampSecondType>,
        DataType::Timestamp(TimeUnit::Millisecond, _) => of::<t::TimestampMillisecondType>,
        DataType::Timestamp(TimeUnit::Microsecond, _) => of::<t::TimestampMicrosecondType>,
        DataType::Timestamp(TimeUnit::Nanosecond, _) => of::<t::TimestampNanosecondType>,
        DataType::Duration(TimeUnit::Second) => of::<t::DurationSecondType>,
        DataType::Duration(TimeUnit::Millisecond) => of::<t::DurationMillisecondType>,
        DataType::Duration(TimeUnit::Microsecond) => of::<t::DurationMicrosecondType>,
        DataType::Duration(TimeUnit::Nanosecond) => of::<t::DurationNanosecondType>,
        other => unreachable!("no column is planned as {other}"),
    };
    make(cells, data_type, nulls)
}

/// Turns each number into the length of its name, and gathers the names.
fn names(ty: EnumType<'_>, mut numbers: Vec<u32>, nulls: Option<NullBuffer>) -> ArrayRef {
    let small: Vec<_> = (0..numbers.len().min(64) as i32)
        .map(|number| ty.value_name(number))
        .collect();
    let mut text = String::with_capacity(8 * numbers.len());
    for (index, cell) in numbers.iter_mut().enumerate() {
        let (start, number) = (text.len(), *cell as i32);
        match small
            .get(*cell as usize)
            .copied()
            .unwrap_or_else(|| ty.value_name(number))
        {
            _ if nulls.as_ref().is_some_and(|nulls| nulls.is_null(index)) => {}
            Some(name) => text.push_str(name),
            None => text.push_str(&number.to_string()),
        }
        *cell = (text.len() - start) as u32;
    }
    Arc::new(StringArray::new(
        offsets(numbers),
        text.into_bytes().into(),
        nulls,
    ))
}

fn bits<T: Copy>(cells: &[T], is_set: impl Fn(T) -> bool) -> BooleanBuffer {
    let word = |cells: &[T]| {
        (cells.iter().rev()).fold(0, |word, &cell| word << 1 | u8::from(is_set(cell)))
    };
    let (whole, rest) = cells.split_at(cells.len() / 8 * 8);
    let bytes = Vec::from_iter(whole.chunks_exact(8).chain([rest]).map(word));
    BooleanBuffer::new(bytes.into(), 0, cells.len())
}

/// Sums lengths in their own memory.
fn offsets(mut lengths: Vec<u32>) -> OffsetBuffer<i32> {
    let mut sum = 0;
    lengths.push(0);
    for cell in &mut lengths {
        sum += mem::replace(cell, sum);
    }
    OffsetBuffer::new(ScalarBuffer::from(Buffer::from_vec(lengths)))
}
