//! Bad records, and schemas that make no table.

use wireview::frame::{self, Framing};
use wireview::reflect::{Query, Schema};
use wireview::{ErrorKind as Wire, Limits};
use wireview_arrow::{ErrorKind, ReaderBuilder};
use wireview_test_oracle::write::{len, number};

use crate::support::{batch, orders, shop, shown, wire};

#[test]
fn an_error_has_the_path_and_the_offset() {
    let item = |fields: &[u8]| [len(3, b""), len(3, fields)].concat();
    let entry = |fields: &[u8]| len(6, fields);
    let cases = [
        (
            item(&len(1, b"\xff")),
            ErrorKind::Malformed(Wire::InvalidUtf8),
            "items[1].sku",
            6,
        ),
        (
            item(b"\x10"),
            ErrorKind::Malformed(Wire::Truncated),
            "items[1].count",
            4,
        ),
        // A later value does not mend it.
        (
            item(&[len(1, b"\xff"), len(1, b"ok")].concat()),
            ErrorKind::Malformed(Wire::InvalidUtf8),
            "items[1].sku",
            6,
        ),
        (
            entry(&[len(1, b"\xff"), len(1, b"ok")].concat()),
            ErrorKind::Malformed(Wire::InvalidUtf8),
            "scores[0].key",
            4,
        ),
        (
            len(14, &len(7, b"\xff")),
            ErrorKind::Malformed(Wire::InvalidUtf8),
            "parent.card",
            4,
        ),
        (
            item(&len(4, &number(1, 0, 253_402_300_799))),
            ErrorKind::TimeUnit,
            "items[1].packed_at",
            5,
        ),
        (
            len(9, &number(2, 0, 1_000_000_000)),
            ErrorKind::Value,
            "due",
            1,
        ),
        (
            len(10, &[number(1, 0, 1), number(2, 0, u64::MAX)].concat()),
            ErrorKind::Value,
            "wait",
            1,
        ),
    ];
    for (order, kind, path, offset) in cases {
        let error = batch(orders(""), &[order]).unwrap_err();
        assert_eq!(
            (error.kind(), error.path(), error.offset()),
            (kind, path, Some(offset)),
            "{error}"
        );
    }
    // What is picked is copied, but its fault is still told where the input has it.
    let error = batch(orders("items[1]"), &[item(&len(1, b"\xff"))]).unwrap_err();
    assert_eq!(error.to_string(), "invalid UTF-8 in items[1].sku at byte 6");
}

#[test]
fn no_column_keeps_a_part_of_a_bad_record() {
    let full = wire(
        "Order",
        "{'id': 9, 'items': [{'sku': 'lost'}], 'scores': {'lost': 1}, 'card': 'lost', 'weights': [9]}",
    );
    let bad = [full, len(18, b"\xff")].concat();
    let good = wire("Order", "{'items': [{'count': 1}], 'scores': {'a': 0}}");
    let day = [len(2, &bad), len(2, &good), len(2, &bad), len(2, b"")].concat();
    let query = Query::new(shop("Day")).each("orders").unwrap();
    let query = query
        .select("id, items.sku, scores, card, weights, password")
        .unwrap();
    let mut decoder = ReaderBuilder::new(query).build_decoder().unwrap();
    let paths = Vec::from_iter(
        decoder
            .decode(&day)
            .map(|error| error.unwrap_err().path().to_owned()),
    );
    assert_eq!(paths, ["orders[0].password", "orders[2].password"]);
    assert_eq!(
        shown(&decoder.flush().unwrap()),
        [
            "{id: 0, items: [{sku: ''}], scores: [{key: 'a', value: 0}], card: null, weights: [], password: ''}",
            "{id: 0, items: [], scores: [], card: null, weights: [], password: ''}",
        ]
    );
}

#[test]
fn rows_that_lack_unknown_fields_are_counted() {
    let unknown = number(99, 0, 1);
    let mut decoder = orders("").build_decoder().unwrap();
    // Bytes keep theirs, and a key that comes twice is no unknown field.
    for (order, total) in [
        (len(14, &unknown), 0),
        (wire("Order", "{'details': {'a': 1}}").repeat(2), 0),
        (len(3, &unknown), 1),
        (len(9, &unknown), 2),
        (len(12, &unknown), 3),
        (unknown, 4),
    ] {
        assert_eq!(decoder.decode(&order).count(), 0);
        assert_eq!(decoder.incomplete_rows(), total);
    }
}

#[test]
fn a_reader_names_the_frame_and_ends() {
    let frames = frame::Reader::new(&b"\x02\x08\x07\x01\x08\x02\x08\x09"[..], Framing::Delimited);
    let mut reader = orders("").build(frames).unwrap();
    let error = reader.next().unwrap().unwrap_err().to_string();
    assert!(
        error.contains("frame 1 (payload at byte 4): ") && error.ends_with("in id at byte 0"),
        "{error}"
    );
    assert!(reader.next().is_none());
}

#[test]
fn a_row_may_not_take_more_memory_than_the_limits_allow() {
    let order = [len(3, b"").repeat(1000)];
    let within = |bytes| {
        batch(
            orders("").with_limits(Limits::new().with_max_memory(bytes)),
            &order,
        )
    };
    assert_eq!(
        within(10_000).unwrap_err().kind(),
        ErrorKind::Malformed(Wire::TooMuchMemory)
    );
    assert_eq!(within(100_000).unwrap().num_rows(), 1);
}

#[test]
fn a_schema_that_would_explode_is_refused_and_a_selection_is_not() {
    // `M0` has `width` fields of `M1`, and so on.
    let load = |levels: usize, width: u64| {
        let message = |level: usize| {
            let inner = format!(".M{}", level + 1);
            let field = |nth| {
                let name = format!("f{nth}");
                len(
                    2,
                    &[
                        len(1, name.as_bytes()),
                        number(3, 0, nth),
                        number(4, 0, 1),
                        number(5, 0, 11),
                        len(6, inner.as_bytes()),
                    ]
                    .concat(),
                )
            };
            let fields = (1..=width).filter(|_| level < levels).flat_map(field);
            len(
                4,
                &[len(1, format!("M{level}").as_bytes()), fields.collect()].concat(),
            )
        };
        Schema::load(&len(
            1,
            &[len(1, b"m.proto"), (0..=levels).flat_map(message).collect()].concat(),
        ))
        .unwrap()
    };
    for (schema, problem) in [
        (load(40, 3), "more than 10000 columns"),
        (load(70, 1), "more than 60 levels"),
    ] {
        let query = Query::new(schema.message("M0").unwrap());
        let error = ReaderBuilder::new(query.clone())
            .build_decoder()
            .unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooManyColumns && error.to_string().contains(problem),
            "{error}"
        );
        let query = query
            .select(&format!("{} AS leaf", ["f1"; 38].join(".")))
            .unwrap();
        assert_eq!(
            ReaderBuilder::new(query)
                .build_decoder()
                .unwrap()
                .schema()
                .fields()
                .len(),
            1
        );
    }
}

#[test]
fn a_bad_string_takes_nothing_from_the_rows_before_it() {
    let mut decoder = orders("card").build_decoder().unwrap();
    for bad in [&b"\x3a\x01\xff"[..], b"\x3a\x05a"] {
        assert_eq!(decoder.decode(b"\x3a\x03new").count(), 0);
        assert!(decoder.decode(bad).next().unwrap().is_err());
    }
    assert_eq!(shown(&decoder.flush().unwrap()), ["{card: 'new'}"; 2]);
}
