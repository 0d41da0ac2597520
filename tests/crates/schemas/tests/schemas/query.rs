//! The language of queries. `seeded` holds their reading of the wire to a naive decoder's.

use std::sync::LazyLock;

use wireview::json::Options;
use wireview::reflect::{Error, MessageType, Query, Schema};
use wireview::{ErrorKind, Limits};
use wireview_test_schemas::descriptor_set;

pub fn order_type() -> MessageType<'static> {
    static SCHEMA: LazyLock<Schema> =
        LazyLock::new(|| Schema::load(&descriptor_set("orders")).unwrap());
    SCHEMA.message("orders.Order").unwrap()
}

pub fn order(json: &str) -> Vec<u8> {
    order_type().json_to_wire(json, &Options::new()).unwrap()
}

const FULL: &str = r#"{
    "id": "18446744073709551615", "customerName": "Ada L*é", "token": "AP8=", "state": "PAID",
    "items": [{"sku": "A-1", "count": 2}, {"sku": "B-2", "count": -1}, {"sku": "C"}],
    "byName": {"x": {"sku": "X", "count": 5}, "a b": {"sku": "Y"}}, "notes": {"-7": "late"},
    "codes": [4, -9], "weight": 0.1, "urgent": true, "parent": {"id": 3},
    "placed": "2024-01-31T12:00:00.5Z", "wait": "-1.5s", "limit": 8,
    "details": {"size": 3, "on": false, "none": null, "deep": {"name": "3"}, "list": [1, "b"]},
    "card": "", "[orders.coupon]": "SPRING"
}"#;

fn query() -> Query<'static> {
    Query::new(order_type())
}

#[track_caller]
fn check(json: &str, matching: &str, others: &str) {
    let bytes = order(json);
    for (filters, expected) in [(matching, 1), (others, 0)] {
        for filter in filters.split(';') {
            let query = query()
                .filter(filter)
                .unwrap_or_else(|error| panic!("{filter}: {error}"));
            assert_eq!(
                query.run(&bytes).map(Result::unwrap).count(),
                expected,
                "{filter}"
            );
        }
    }
}

fn printed(query: Result<Query<'_>, Error>, bytes: &[u8]) -> String {
    let query = query.unwrap();
    let records = query.run(bytes).map(|record| {
        record
            .unwrap()
            .message()
            .unwrap()
            .to_json(&Options::new())
            .unwrap()
    });
    records.collect::<Vec<_>>().join(" ")
}

#[test]
fn values_compare_by_the_type_of_their_field() {
    check(
        FULL,
        r#"id=18446744073709551615; id > -1; id="18446744073709551615"; id = 0xffffffffffffffff;
        parent.id>2.5; parent.id<3.5; parent.id=3e0; parent.id<1e99; weight=0.1; weight != nan;
        customerName>Ada; customer_name='Ada L\*\u00e9'; token=0x00fF; token="\0\xff"; token<0x01;
        state=PAID; state=1; state<NEW; urgent; urgent=true; limit=8; wait=-1.5s; wait<-1s;
        placed=2024-01-31T13:00:00.5+01:00; placed>"2024-01-31T12:00:00Z"; placed.nanos=500000000;
        [orders.coupon]=SPRING; "#,
        r#"id=18446744073709551614; parent.id=3.5; parent.id>=3.1; weight>0.1; weight=nan;
        customer_name=Ada; token=0x00; state=NEW; -urgent; limit!=8; wait>=-1.4s"#,
    );
}

#[test]
fn wildcards_stand_for_any_text() {
    check(
        FULL,
        r#"customer_name=Ada*; customer_name="*é"; customer_name:"*a L*"; customer_name=A*a*L*;
        customer_name!=B*; card="*"; customer_name="*\**""#,
        r#"customer_name=*Ada; customer_name="Ada\*"; items.sku=C*C; customer_name=*L*a*; customer_name:Ada"#,
    );
}

#[test]
fn or_binds_more_tightly_than_and() {
    check(
        FULL,
        "limit=8 AND id=0 OR urgent; (id=0 AND limit=0)OR(urgent); limit=8 urgent; NOT NOT urgent;
        NOT(id=0); NOT id=0 OR limit=0; state=(NEW OR PAID); codes:(4 -9); codes = (NOT 5)",
        "id=0 AND limit=0 OR urgent; urgent OR limit=8 AND id=0; limit=8 id=0; codes:(4 AND 5)",
    );
}

#[test]
fn a_path_through_a_list_or_map_matches_if_any_value_does() {
    check(
        FULL,
        r#"items.count<0; items.count=1; items.sku=A-1 AND items.count=-1; items[1].sku=B-2; codes:-9;
        codes!=4; codes[1]=-9; by_name.x.count=5; by_name["a b"].sku=Y; byName[*].sku=X; by_name.*.count=1;
        by_name:x; by_name.x:*; notes[-7]=late; notes:-7; items:count"#,
        "items.count>2; items[0].sku=B-2; items[3].count=1; codes[0]=-9; NOT codes=4; by_name:y; notes[1]:*",
    );
}

#[test]
fn what_is_not_set_compares_as_its_default() {
    check(
        "{}",
        r#"id=0; state=NEW; customer_name=""; token=0x; NOT urgent; NOT id:*; card=""; NOT parent.id=0"#,
        r#"state=0; voucher.count=0; items.count=1; parent.items.count!=9; codes!=1; parent:*; items:*;
        by_name:*; by_name[*].count=1; details.a=0; details.a=null"#,
    );
    check(
        FULL,
        "card:*; parent:*; parent:id; by_name:*; codes:*",
        "voucher:*; parent:state",
    );
    // `seconds` has no presence.
    let zero = query().filter("wait:* AND NOT wait.seconds:*").unwrap();
    assert_eq!(zero.run(b"\x6a\x02\x08\x00").count(), 1);
}

#[test]
fn a_path_through_what_is_absent_matches_nothing() {
    let absent = r#"voucher.count=1; voucher.count!=1; limit=0; limit!=1; wait=0s; wait<1s; parent.parent.state=3;
        by_name.y.count=1; notes[1]=""; notes[1]!=a; placed<2020-01-01T00:00:00Z; details.a!=1; details.a.b!=1"#;
    check("{}", "NOT limit=0; NOT limit!=0", absent);
    check(
        r#"{"parent": {}, "notes": {"2": ""}, "details": {}}"#,
        r#"parent.id=0; parent.state=NEW; notes[2]="""#,
        absent,
    );
    check(
        r#"{"limit": 0, "wait": "0s"}"#,
        "limit=0; wait=0s",
        "limit!=0",
    );
}

#[test]
fn has_works_at_any_depth_of_a_struct() {
    check(
        r#"{"details": {"a": {"b": {"tea": 1}, "list": [1, "jam", {"pot": {"lid": 2}}, [{"cup": 3}]], "word": "tea"}}}"#,
        "details.a:b; details.a.b:tea; details.a.list:1; details.a.list:jam; details.a.list:j*; details.a.list:pot;
        details.a.list.pot:lid; details.a.list.pot.lid=2; details.a.list.cup=3; details.a.word:tea; details.a.b:(jam OR tea)",
        r#"details.a:tea; details.a.b:1; details.a.list:2; details.a.list:"1"; details.a.list.pot:cup; details.c:b"#,
    );
}

#[test]
fn generated_types_know_their_declared_defaults() {
    use crate::owned::orders::orders::Item;
    let count = |filter| {
        Query::new(MessageType::of::<Item>())
            .filter(filter)
            .unwrap()
            .run(b"\x0a\0")
            .count()
    };
    assert_eq!((count("count = 1"), count("count = 0")), (1, 0));

    macro_rules! compare_with_loaded {
        ($($style:ident)*) => {$(
            let schema = crate::dynamic::load("proto2_defaults");
            let derived = MessageType::of::<crate::$style::proto2_defaults::proto2_defaults::Settings>();
            let defaults = |ty: MessageType<'_>| Vec::from_iter(ty.fields().map(|field| format!("{:?}", field.default_value())));
            assert_eq!(defaults(derived), defaults(schema.message(derived.name()).unwrap()));
            assert!(derived.fields().filter_map(|field| field.default_value()).count() > 10);
        )*};
    }
    compare_with_loaded!(owned borrowed tuned);
}

#[test]
fn a_selection_prints_the_defaults_of_its_own_fields_only() {
    let selected = query().select("codes,parent.items,parent.parent").unwrap();
    let bytes = order(r#"{"items": [{"sku": "a"}], "parent": {"codes": [1], "parent": {}}}"#);
    let record = selected.run(&bytes).next().unwrap().unwrap();
    let options = Options::new().with_defaults(true).with_selection(&selected);
    assert_eq!(
        record.message().unwrap().to_json(&options).unwrap(),
        r#"{"codes":[],"parent":{"items":[],"parent":{"items":[],"byName":{},"notes":{},"codes":[]}}}"#
    );
}

#[test]
fn a_struct_is_read_as_its_json_is() {
    check(
        FULL,
        r#"details.size=3; details["size"]>2; details.on=false; details.none=null; details.deep.name="3";
        details:size; details.list[*]=b; details.list[0]=1; details.fields.size.number_value=3"#,
        r#"details.size="3"; details.deep.name=3; details.on=null; details:other; details.list[1]=1"#,
    );
}

#[test]
fn each_gives_the_messages_at_a_path() {
    let (bytes, each) = (order(FULL), |path| query().each(path));
    let positive = each("items").unwrap().filter("count>0");
    assert_eq!(
        printed(positive, &bytes),
        r#"{"sku":"A-1","count":2} {"sku":"C"}"#
    );
    assert_eq!(
        printed(each("byName"), &bytes),
        r#"{"sku":"Y"} {"sku":"X","count":5}"#
    );
    assert_eq!(
        printed(each("notes"), &bytes),
        r#"{"key":-7,"value":"late"}"#
    );
    assert_eq!(printed(each("items[2]"), &bytes), r#"{"sku":"C"}"#);
    assert_eq!(printed(each("parent.parent"), &bytes), "");
    for (filter, expected) in [("urgent", r#"{"id":"3"}"#), ("id=3", "")] {
        assert_eq!(
            printed(query().filter(filter).unwrap().each("parent"), &bytes),
            expected
        );
    }
}

#[test]
fn select_keeps_fields_in_their_places() {
    let select = |paths| printed(query().select(paths), &order(FULL));
    // `sku` is required.
    assert_eq!(
        select("items.count, state"),
        r#"{"state":"PAID","items":[{"count":2},{"count":-1},{}]}"#
    );
    assert_eq!(
        select("by_name.x.count,codes[1]"),
        r#"{"byName":{"x":{"count":5}},"codes":[-9]}"#
    );
    assert_eq!(
        select("by_name[*].sku"),
        r#"{"byName":{"a b":{"sku":"Y"},"x":{"sku":"X"}}}"#
    );
    assert_eq!(
        select("details.deep.name,card,voucher"),
        r#"{"details":{"deep":{"name":"3"}},"card":""}"#
    );
    for paths in ["parent,parent.state", "parent.state,parent"] {
        assert_eq!(select(paths), r#"{"parent":{"id":"3"}}"#);
    }
    for paths in ["notes[1],notes", "notes,notes[1]"] {
        assert_eq!(select(paths), r#"{"notes":{"-7":"late"}}"#);
    }
}

#[test]
fn a_fault_spoils_only_the_record_that_it_is_read_in() {
    let bytes = b"\x12\x01\xff\x2a\x02\x10\x80\x2a\x03\x0a\x01a";
    let items = query().each("items").unwrap();
    let records = Vec::from_iter(items.run(bytes));
    let error = records[0].as_ref().unwrap_err();
    assert_eq!(
        error.to_string(),
        "truncated data in items[0].count at byte 6"
    );
    assert_eq!(*records[1].as_ref().unwrap().to_bytes(), *b"\x0a\x01a");
    assert_eq!(records.len(), 2);

    let deep = query().filter("parent.parent.id=0").unwrap();
    let mut records = deep.run_with(b"\x5a\x02\x5a\x00", Limits::new().with_max_depth(1));
    assert_eq!(
        records.next().unwrap().unwrap_err().kind(),
        Some(ErrorKind::TooDeep)
    );
}

#[test]
fn a_record_that_lacks_a_required_field_fails_whichever_field_is_asked_for() {
    let counted = query().each("items").unwrap().filter("count = 1").unwrap();
    // Field 1, `sku`, is absent; is a varint, and so unknown; comes last; comes with a padded tag.
    let bytes =
        b"\x2a\x02\x10\x02\x2a\x04\x08\x00\x10\x02\x2a\x04\x10\x02\x0a\x00\x2a\x03\x8a\x00\x00";
    let faults = (counted.run(bytes)).map(|record| record.err().and_then(|error| error.kind()));
    let missing = Some(ErrorKind::MissingRequired);
    assert_eq!(Vec::from_iter(faults), [missing, missing, None, None]);
}

#[test]
fn mistakes_have_a_position_and_the_nearest_name() {
    let cases = [
        (
            "id=1 AND items.cuont>1",
            15,
            r#"orders.Item has no field "cuont"; the nearest is "count""#,
        ),
        (
            "state=paid",
            6,
            r#"has no value "paid"; the nearest is "PAID""#,
        ),
        ("id=1 and urgent", 5, "in capitals"),
        ("id=1&&urgent", 4, "in capitals"),
        ("id==1", 3, "expected a value"),
        ("id= AND urgent", 4, "expected a value"),
        ("id=x", 3, "expected a number"),
        ("id", 2, "expected one of"),
        ("(id=1", 5, "expected `)`"),
        ("id=1)", 4, "closes nothing"),
        ("id=1 OR", 7, "expected the name of a field"),
        ("card='a", 5, "not closed"),
        (r#"card="\q""#, 6, "invalid escape"),
        ("token=0x0", 6, "pairs of hex digits"),
        ("id.x=1", 3, "has no fields"),
        ("id[0]=1", 2, "not a list or a map"),
        ("items[-1].sku=a", 6, "an index"),
        ("notes.x=a", 6, "as a key"),
        ("notes=a", 0, "is a map"),
        ("parent=1", 7, "is a message"),
        ("wait>5", 5, "a duration"),
    ];
    for (filter, position, words) in cases {
        let error = query().filter(filter).unwrap_err();
        assert!(error.to_string().contains(words), "{filter}: {error}");
        assert_eq!(error.position(), Some(position), "{filter}: {error}");
    }
    assert_eq!(query().each("items.sku").unwrap_err().position(), Some(6));
    assert_eq!(query().select("id,,state").unwrap_err().position(), Some(3));
    assert_eq!(
        query().select("items[0],items.sku").unwrap_err().position(),
        Some(9)
    );
    assert!(query().select("id").unwrap().each("items").is_err());
}

#[test]
fn depth_is_limited_and_length_is_not() {
    for text in ["(", "NOT ", "-", "parent.", "a.", "id=("] {
        let text = text.repeat(100_000);
        assert!(
            query().filter(&text).is_err() && query().filter(&format!("details.{text}")).is_err()
        );
    }
    let deepest = format!(
        "{}{}id=0{}",
        "(".repeat(64),
        "parent.".repeat(99),
        ")".repeat(64)
    );
    let nested = format!("{}{{}}{}", r#"{"parent":"#.repeat(99), "}".repeat(99));
    check(&nested, &deepest, &["id=1"; 20_000].join(" OR "));
}

#[test]
fn a_query_serves_many_threads() {
    let (query, bytes) = (query().each("items").unwrap(), order(FULL));
    std::thread::scope(|scope| {
        let threads = [(); 2].map(|()| scope.spawn(|| Vec::from_iter(query.run(&bytes))));
        assert_eq!(threads.map(|thread| thread.join().unwrap().len()), [3, 3]);
    });
}
