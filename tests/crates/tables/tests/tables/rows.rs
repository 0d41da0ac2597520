//! From rows to messages.

use std::sync::Arc;

use arrow_array::types::{Float32Type, Int8Type};
use arrow_array::*;
use arrow_buffer::OffsetBuffer;
use arrow_schema::Field;
use wireview::reflect::MessageType;
use wireview_arrow::{Encoder, Error, ErrorKind};
use wireview_test_oracle::shapes::Strict;
use wireview_test_oracle::write::{len, number};

use crate::support::{batch, orders, shop, wire};

fn encode(columns: Vec<(&str, ArrayRef)>) -> Result<Vec<u8>, Error> {
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    Encoder::new(shop("Order")).encode(&batch)?.next().unwrap()
}

fn one(name: &str, array: impl Array + 'static) -> Result<Vec<u8>, Error> {
    encode(vec![(name, Arc::new(array))])
}

/// One row with a list of one struct.
fn list_of(columns: Vec<(&str, ArrayRef)>) -> LargeListArray {
    let element = StructArray::try_from(columns).unwrap();
    let field = Field::new("element", element.data_type().clone(), true);
    LargeListArray::new(
        field.into(),
        OffsetBuffer::from_lengths([1]),
        Arc::new(element),
        None,
    )
}

#[test]
fn well_known_types_come_back_also_from_a_slice() {
    let json = "{'due': '1969-12-31T23:59:58.5Z', 'wait': '-1.5s', 'limit': 0, 'details': {'a': [true]}, 'gift': {},
        'parent': {'id': 1}, 'state': 7, 'items': [{'packedAt': '2024-01-31T12:00:00Z'}], 'scores': {'a': 1}}";
    let messages = [
        wire("Order", "{'items': [{}], 'scores': {'z': 9}}"),
        wire("Order", json),
    ];
    let slice = batch(orders(""), &messages).unwrap().slice(1, 1);
    let again = Encoder::new(shop("Order")).encode(&slice).unwrap();
    assert_eq!(again.collect::<Result<Vec<_>, _>>().unwrap(), messages[1..]);
}

#[test]
fn a_column_of_wire_bytes_takes_all_that_is_valid() {
    let ty = MessageType::of::<Strict>();
    let id = number(1, 0, 7);
    let entry = |value: &[u8]| len(4, &[number(1, 0, 1), len(2, value)].concat());
    let encode = |next: &[u8]| {
        let columns: [(_, ArrayRef); 2] = [
            ("id", Arc::new(Int32Array::from(vec![7]))),
            ("next", Arc::new(BinaryArray::from(vec![next]))),
        ];
        let batch = RecordBatch::try_from_iter(columns).unwrap();
        Encoder::new(ty).encode(&batch)?.next().unwrap()
    };
    // The value that lacks its required field does not count once it is replaced.
    let replaced = [id.clone(), entry(b""), entry(&id)].concat();
    let scattered = (0..12).fold(id.clone(), |inner, _| {
        [id.clone(), len(2, &inner), len(2, &id).repeat(5)].concat()
    });
    for next in [replaced, scattered] {
        assert!(ty.parse(&next).and_then(|view| view.validate()).is_err());
        assert_eq!(encode(&next).unwrap(), [id.clone(), len(2, &next)].concat());
    }
    let error = encode(&[id.clone(), entry(&id), entry(b"")].concat()).unwrap_err();
    assert!(error.to_string().contains("missing required"), "{error}");
}

#[test]
fn a_column_may_have_any_type_whose_values_fit() {
    let decimal = |digits, scale| {
        Decimal128Array::from(vec![digits])
            .with_precision_and_scale(20, scale)
            .unwrap()
    };
    let cases = [
        (one("id", Int8Array::from(vec![7])), number(1, 0, 7)),
        (one("id", Float64Array::from(vec![7.0])), number(1, 0, 7)),
        (
            one("id", decimal(u64::MAX.into(), 0)),
            number(1, 0, u64::MAX),
        ),
        (one("id", decimal(700, 2)), number(1, 0, 7)),
        (one("id", NullArray::new(1)), vec![]),
        (one("customer", Int32Array::from(vec![None])), vec![]),
        (one("state", Int64Array::from(vec![2])), number(4, 0, 2)),
        (
            one("state", DictionaryArray::<Int8Type>::from_iter(["PAID"])),
            number(4, 0, 2),
        ),
        (one("card", StringViewArray::from(vec![""])), len(7, b"")),
        (
            one("due", TimestampMillisecondArray::from(vec![-1])),
            len(
                9,
                &[number(1, 0, u64::MAX), number(2, 0, 999_000_000)].concat(),
            ),
        ),
        (
            one(
                "weights",
                FixedSizeListArray::from_iter_primitive::<Float32Type, _, _>(
                    [Some([Some(0.5)])],
                    1,
                ),
            ),
            len(16, &0.5_f64.to_le_bytes()),
        ),
        (
            one(
                "items",
                list_of(vec![(
                    "packedAt",
                    Arc::new(TimestampSecondArray::from(vec![1])),
                )]),
            ),
            len(3, &len(4, &number(1, 0, 1))),
        ),
        (
            one(
                "scores",
                list_of(vec![
                    ("key", Arc::new(StringArray::from(vec!["a"]))),
                    ("value", Arc::new(Int64Array::from(vec![0]))),
                ]),
            ),
            len(6, &[len(1, b"a"), number(2, 0, 0)].concat()),
        ),
    ];
    for (nth, (written, expected)) in cases.into_iter().enumerate() {
        assert_eq!(written, Ok(expected), "case {nth}");
    }
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let both: Vec<(_, ArrayRef)> = vec![
        ("card", Arc::new(StringArray::from(vec![""]))),
        ("voucher", Arc::new(Int64Array::from(vec![1]))),
    ];
    let cases = [
        (one("id", Int64Array::from(vec![-1])), "id", "found -1"),
        (
            one("rating", Int64Array::from(vec![1 << 31])),
            "rating",
            "found 2147483648",
        ),
        (one("id", Float64Array::from(vec![1.5])), "id", "found 1.5"),
        // It may have been 2^53 + 1 before it became a float.
        (
            one("id", Float64Array::from(vec![2_f64.powi(53)])),
            "id",
            "found 9007199254740992.0",
        ),
        (
            one("state", StringArray::from(vec!["LOST"])),
            "state",
            "found \"LOST\"",
        ),
        (
            one("card", BinaryArray::from(vec![&b"\xff"[..]])),
            "card",
            "expected UTF-8",
        ),
        (
            one("parent", BinaryArray::from(vec![&b"\x08"[..]])),
            "parent.id",
            "",
        ),
        (
            one("gift", BooleanArray::from(vec![false])),
            "gift",
            "true or null",
        ),
        (
            one("due", TimestampSecondArray::from(vec![253_402_300_800])),
            "due",
            "no valid Timestamp",
        ),
        (
            one("details", StringArray::from(vec!["[1]"])),
            "details",
            "",
        ),
        (
            one(
                "items",
                list_of(vec![("count", Arc::new(Int32Array::from(vec![-1])))]),
            ),
            "items[0].count",
            "found -1",
        ),
        (
            one(
                "weights",
                ListArray::from_iter_primitive::<Float32Type, _, _>([Some([Some(1.0), None])]),
            ),
            "weights[1]",
            "null",
        ),
        (encode(both), "voucher", "the oneof `payment`"),
    ];
    for (written, path, problem) in cases {
        let error = written.unwrap_err();
        assert!(
            error.path() == path && error.problem().contains(problem),
            "{error}"
        );
    }
}

#[test]
fn a_column_must_match_a_field() {
    let text = || StringArray::from(vec!["7"]);
    for name in ["id", "items", "due", "customer"] {
        assert_eq!(one(name, text()).unwrap_err().kind(), ErrorKind::Schema);
    }
    // The unit of a plain number would be a guess.
    assert_eq!(
        one("wait", Int64Array::from(vec![1])).unwrap_err().kind(),
        ErrorKind::Schema
    );
    assert_eq!(
        one("colour", text()).unwrap_err().kind(),
        ErrorKind::UnknownColumn
    );

    let batch = RecordBatch::try_from_iter([("colour", Arc::new(text()) as ArrayRef)]).unwrap();
    let mut skipping = Encoder::new(shop("Order"))
        .with_ignore_unknown(true)
        .encode(&batch)
        .unwrap();
    assert_eq!(skipping.next(), Some(Ok(vec![])));
}
