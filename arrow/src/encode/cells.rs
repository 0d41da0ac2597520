//! Reading one value from an array of any type that is not nested.

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{self as t, ArrowPrimitiveType};
use arrow_schema::{DataType, IntervalUnit, TimeUnit};
use wireview::reflect::Value;

use crate::time::Time;

/// Gives the value in a row that is not null.
pub(super) type Cells<'b> = Box<dyn Fn(usize) -> Value<'static, 'b> + Send + 'b>;

/// The types that fit the same fields.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Number,
    Bool,
    Text,
    Bytes,
    /// Its values are counts of the unit.
    Time(Time, TimeUnit),
}

pub(super) fn of<'b>(array: &'b dyn Array) -> Option<(Family, Cells<'b>)> {
    macro_rules! cells {
        ($family:ident, $typed:expr) => {{
            let typed = $typed;
            (
                Family::$family,
                Box::new(move |row| typed.value(row).into()),
            )
        }};
    }
    Some(match *array.data_type() {
        DataType::Boolean => cells!(Bool, array.as_boolean()),
        DataType::Utf8 => cells!(Text, array.as_string::<i32>()),
        DataType::LargeUtf8 => cells!(Text, array.as_string::<i64>()),
        DataType::Utf8View => cells!(Text, array.as_string_view()),
        DataType::Binary => cells!(Bytes, array.as_binary::<i32>()),
        DataType::LargeBinary => cells!(Bytes, array.as_binary::<i64>()),
        DataType::BinaryView => cells!(Bytes, array.as_binary_view()),
        DataType::FixedSizeBinary(_) => cells!(Bytes, array.as_fixed_size_binary()),
        DataType::Timestamp(unit, _) => {
            let counts = match unit {
                TimeUnit::Second => each::<t::TimestampSecondType, i64>,
                TimeUnit::Millisecond => each::<t::TimestampMillisecondType, i64>,
                TimeUnit::Microsecond => each::<t::TimestampMicrosecondType, i64>,
                TimeUnit::Nanosecond => each::<t::TimestampNanosecondType, i64>,
            };
            (Family::Time(Time::Timestamp, unit), counts(array))
        }
        DataType::Duration(unit) => {
            let counts = match unit {
                TimeUnit::Second => each::<t::DurationSecondType, i64>,
                TimeUnit::Millisecond => each::<t::DurationMillisecondType, i64>,
                TimeUnit::Microsecond => each::<t::DurationMicrosecondType, i64>,
                TimeUnit::Nanosecond => each::<t::DurationNanosecondType, i64>,
            };
            (Family::Time(Time::Duration, unit), counts(array))
        }
        // DuckDB has these for durations. A month has no length, so one with months gives no count.
        DataType::Interval(IntervalUnit::MonthDayNano) => {
            let intervals = array.as_primitive::<t::IntervalMonthDayNanoType>();
            let nanos = move |row| {
                let interval =
                    Some(intervals.value(row)).filter(|interval| interval.months == 0)?;
                i64::from(interval.days)
                    .checked_mul(86_400_000_000_000)?
                    .checked_add(interval.nanoseconds)
            };
            let family = Family::Time(Time::Duration, TimeUnit::Nanosecond);
            (
                family,
                Box::new(move |row| nanos(row).map_or(Value::Bool(false), Value::I64)),
            )
        }
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (family, values) = of(dictionary.values())?;
            // With no values all rows are null, and Arrow refuses to give their keys.
            let keys = if dictionary.values().is_empty() {
                Vec::new()
            } else {
                dictionary.normalized_keys()
            };
            (family, Box::new(move |row| values(keys[row])))
        }
        _ => (Family::Number, numbers(array)?),
    })
}

fn numbers(array: &dyn Array) -> Option<Cells<'_>> {
    Some(match *array.data_type() {
        DataType::Int8 => each::<t::Int8Type, i64>(array),
        DataType::Int16 => each::<t::Int16Type, i64>(array),
        DataType::Int32 => each::<t::Int32Type, i64>(array),
        DataType::Int64 => each::<t::Int64Type, i64>(array),
        DataType::UInt8 => each::<t::UInt8Type, u64>(array),
        DataType::UInt16 => each::<t::UInt16Type, u64>(array),
        DataType::UInt32 => each::<t::UInt32Type, u64>(array),
        DataType::UInt64 => each::<t::UInt64Type, u64>(array),
        DataType::Float16 => each::<t::Float16Type, f32>(array),
        DataType::Float32 => each::<t::Float32Type, f32>(array),
        DataType::Float64 => each::<t::Float64Type, f64>(array),
        DataType::Decimal32(_, scale) => decimals::<t::Decimal32Type>(array, scale)?,
        DataType::Decimal64(_, scale) => decimals::<t::Decimal64Type>(array, scale)?,
        DataType::Decimal128(_, scale) => decimals::<t::Decimal128Type>(array, scale)?,
        _ => return None,
    })
}

fn each<'b, T, Wide>(array: &'b dyn Array) -> Cells<'b>
where
    T: ArrowPrimitiveType<Native: Into<Wide>>,
    Wide: Into<Value<'static, 'b>>,
{
    let values = array.as_primitive::<T>().values();
    Box::new(move |row| values[row].into().into())
}

fn decimals<T: ArrowPrimitiveType<Native: Into<i128>>>(
    array: &dyn Array,
    scale: i8,
) -> Option<Cells<'_>> {
    let (values, one) = (
        array.as_primitive::<T>().values(),
        10_i128.checked_pow(scale.try_into().ok()?)?,
    );
    Some(Box::new(move |row| {
        let digits: i128 = values[row].into();
        // Parsing rounds once, where dividing would round twice.
        let float = || {
            Value::F64(
                format!("{digits}e-{scale}")
                    .parse()
                    .expect("that is a float"),
            )
        };
        (digits % one == 0)
            .then(|| integer(digits / one))
            .flatten()
            .unwrap_or_else(float)
    }))
}

fn integer(number: i128) -> Option<Value<'static, 'static>> {
    (number.try_into().map(Value::I64))
        .or_else(|_| number.try_into().map(Value::U64))
        .ok()
}

/// Makes integers of the floats that are whole, as pandas has them in a column with nulls. One so large that
/// it may have been rounded stays a float, which no integer field takes.
pub(super) fn as_integers(cells: Cells<'_>) -> Cells<'_> {
    let whole = |number: f64, digits: u32| {
        (number.fract() == 0.0 && number.abs() < (1_u64 << digits) as f64)
            .then_some(Value::I64(number as i64))
    };
    Box::new(move |row| match cells(row) {
        Value::F32(number) => {
            whole(number.into(), f32::MANTISSA_DIGITS).unwrap_or(Value::F32(number))
        }
        Value::F64(number) => whole(number, f64::MANTISSA_DIGITS).unwrap_or(Value::F64(number)),
        other => other,
    })
}
