//! Which columns a query makes, and what they hold.

use arrow_array::RecordBatchReader;
use arrow_schema::{DataType, TimeUnit};
use wireview::frame::{self, Framing};
use wireview::reflect::Query;
use wireview_arrow::ReaderBuilder;
use wireview_test_oracle::write::{len, number};

use crate::support::{batch, orders, shop, shown, wire};

#[test]
fn null_means_unset_and_nothing_else() {
    let messages = [
        "{}",
        "{'rating': 0, 'voucher': 0, 'limit': 0, 'gift': {}, 'customer': {}, 'state': 7}",
    ];
    let builder = orders("id, rating, card, voucher, limit, gift, customer, state, scores");
    let batch = batch(builder, &messages.map(|json| wire("Order", json))).unwrap();
    assert_eq!(
        shown(&batch),
        [
            "{id: 0, rating: null, card: null, voucher: null, limit: null, gift: null, customer: null, state: 'STATE_UNSPECIFIED', scores: []}",
            "{id: 0, rating: 0, card: null, voucher: 0, limit: 0, gift: true, customer: {name: '', tags: []}, state: '7', scores: []}",
        ]
    );
    let is_nullable = batch
        .schema_ref()
        .fields()
        .iter()
        .map(|field| field.is_nullable());
    assert!(is_nullable.eq([false, true, true, true, true, true, true, false, false]));
}

#[test]
fn times_are_nanoseconds_unless_a_unit_is_asked_for() {
    let order = [wire(
        "Order",
        "{'due': '1969-12-31T23:59:58.000000001Z', 'wait': '-1.000001999s'}",
    )];
    let nanos = batch(orders("due, wait"), &order).unwrap();
    assert_eq!(shown(&nanos), ["{due: -1999999999, wait: -1000001999}"]);
    assert_eq!(
        *nanos["due"].data_type(),
        DataType::Timestamp(TimeUnit::Nanosecond, Some("UTC".into()))
    );
    assert_eq!(
        *nanos["wait"].data_type(),
        DataType::Duration(TimeUnit::Nanosecond)
    );

    let micros = || orders("due, wait").with_time_unit(TimeUnit::Microsecond);
    assert_eq!(
        shown(&batch(micros(), &order).unwrap()),
        ["{due: -2000000, wait: -1000001}"]
    );
    let last = [wire("Order", "{'due': '9999-12-31T23:59:59Z'}")];
    assert_eq!(
        shown(&batch(micros(), &last).unwrap()),
        ["{due: 253402300799000000, wait: null}"]
    );

    // The two ends of what 64 bits hold.
    let ends = [
        "1677-09-21T00:12:43.145224192Z",
        "2262-04-11T23:47:16.854775807Z",
    ];
    let ends = batch(
        orders("due"),
        &ends.map(|time| wire("Order", &format!("{{'due': '{time}'}}"))),
    );
    assert_eq!(
        shown(&ends.unwrap()),
        [i64::MIN, i64::MAX].map(|end| format!("{{due: {end}}}"))
    );
}

#[test]
fn a_time_that_comes_in_two_halves_is_judged_after_merging() {
    let too_late = len(9, &[number(1, 0, 1 << 37), number(2, 0, 5)].concat());
    let order = [too_late, len(9, &number(1, 0, 2))].concat();
    assert_eq!(
        shown(&batch(orders("due"), &[order]).unwrap()),
        ["{due: 2000000005}"]
    );
}

#[test]
fn a_struct_is_json_and_a_message_inside_its_own_type_is_bytes() {
    let order = [wire(
        "Order",
        "{'details': {'a': [1, null], 'b': 2}, 'parent': {'id': 1, 'parent': {'id': 2}}}",
    )];
    let row = |builder| shown(&batch(builder, &order).unwrap()).remove(0);
    assert_eq!(
        row(orders("details, parent")),
        r#"{details: '{"a":[1,null],"b":2}', parent: [08, 01, 72, 02, 08, 02]}"#
    );
    assert_eq!(row(orders("details.b")), r#"{details: '{"b":2}'}"#);
    assert_eq!(
        row(orders("parent.parent.id")),
        "{parent: {parent: {id: 2}}}"
    );
    let unrolled = row(orders("parent").with_unroll(1));
    assert!(
        unrolled.starts_with("{parent: {id: 1, ") && unrolled.contains(" parent: [08, 02], "),
        "{unrolled}"
    );
}

#[test]
fn a_selection_keeps_its_order_and_may_pick() {
    let order = [wire(
        "Order",
        "{'id': 7, 'items': [{'sku': 'tea', 'count': 2}, {'sku': 'jam'}], 'scores': {'a': 1, 'b': 2}}",
    )];
    let row = |select| batch(orders(select), &order).map(|batch| shown(&batch).remove(0));
    assert_eq!(
        row("items.count, id, items.sku").unwrap(),
        "{items: [{count: 2, sku: 'tea'}, {count: 0, sku: 'jam'}], id: 7}"
    );
    assert_eq!(
        row("items[1].sku, scores['b']").unwrap(),
        "{items: [{sku: 'jam'}], scores: [{key: 'b', value: 2}]}"
    );
    assert_eq!(
        row("scores['b'] AS b, scores['c'] AS c, .items.sku").unwrap(),
        "{b: 2, c: null, items.sku: ['tea', 'jam']}"
    );
    // In one list of structs the first would seem to have a count of zero.
    assert!(
        row("items[0].sku, items[1].count")
            .unwrap_err()
            .to_string()
            .contains("with AS")
    );
}

#[test]
fn records_carry_the_fields_of_the_messages_around_them() {
    let first = "{'id': 1, 'items': [{'sku': 'a'}, {'sku': 'b'}], 'customer': {'name': 'Ada'}, 'scores': {'x': 1},
        'attributes': [{'key': 'k', 'value': 'old'}, {'key': 'j'}, {'key': 'k', 'value': 'new'}]}";
    let day = format!(
        "{{'orders': [{first}, {{'id': 2, 'items': [{{'sku': 'c'}}]}}, {{'id': 3, 'items': [{{}}]}}]}}"
    );
    // The day's name comes after its orders.
    let day = [wire("Day", &day), len(1, b"mon")].concat();
    let query = Query::new(shop("Day")).each("orders.items").unwrap();
    let query = (query.filter(".orders.id < 3 AND NOT sku = b AND .name = mon").unwrap())
        .select(".name, sku, .orders.customer.name, .orders.attributes['k'].value AS k, .orders.scores AS s, .orders.customer AS c");
    assert_eq!(
        shown(&batch(ReaderBuilder::new(query.unwrap()), &[day]).unwrap()),
        [
            "{name: 'mon', sku: 'a', orders.customer.name: 'Ada', k: 'new', s: [{key: 'x', value: 1}], c: {name: 'Ada', tags: []}}",
            "{name: 'mon', sku: 'c', orders.customer.name: null, k: null, s: [], c: null}",
        ]
    );
}

#[test]
fn a_parent_that_comes_in_halves_is_merged() {
    let halves = [
        len(2, &len(1, b"old")),
        len(3, b""),
        len(2, &[len(2, b"vip"), len(1, b"new")].concat()),
    ];
    let query = Query::new(shop("Order"))
        .each("items")
        .unwrap()
        .select(".customer")
        .unwrap();
    let batch = batch(ReaderBuilder::new(query), &[halves.concat()]).unwrap();
    assert_eq!(shown(&batch), ["{customer: {name: 'new', tags: ['vip']}}"]);
}

#[test]
fn a_batch_ends_at_its_rows_or_its_bytes_and_a_reader_at_its_limit() {
    let sizes = |builder: ReaderBuilder<'_>, message: &[u8], count| {
        let mut stream = frame::Writer::new(Vec::new(), Framing::Be32);
        (0..count).for_each(|_| stream.write_encoded(message).unwrap());
        // A limit keeps the reader from this.
        let stream = [stream.into_inner(), vec![0]].concat();
        let reader = builder
            .with_limit(count)
            .build(frame::Reader::new(&stream[..], Framing::Be32))
            .unwrap();
        assert_eq!(reader.schema().fields().len(), 1);
        Vec::from_iter(reader.map(|batch| batch.unwrap().num_rows()))
    };
    assert_eq!(
        sizes(orders("id").with_batch_size(2), b"\x08\x07", 5),
        [2, 2, 1]
    );
    assert_eq!(
        sizes(orders("token"), &len(17, &vec![0; 3 << 20]), 12),
        [11, 1]
    );
}
