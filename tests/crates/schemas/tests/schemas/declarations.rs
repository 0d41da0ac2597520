//! What reflection tells about files, services, options and generated types, and what reading costs.

use std::fmt::Debug;

use wireview::View;
use wireview::json::Options;
use wireview::reflect::{Error, Kind, Message, MessageType, Schema, Value};
use wireview_test_oracle::{shapes, write};
use wireview_test_support::allocations;

use crate::owned::orders::orders::{Order, OrderView};
use crate::query::{order, order_type};

fn load(file: &str) -> Schema {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/declared");
    Schema::load(&wireview_codegen::descriptor_set(&[file], &[folder]).unwrap()).unwrap()
}

fn listed(items: impl Iterator<Item: Debug>) -> String {
    Vec::from_iter(items.map(|item| format!("{item:?}").replace("declared.", ""))).join(" ")
}

fn json(options: Result<Message<'_, '_>, Error>) -> String {
    options.unwrap().to_json(&Options::new()).unwrap()
}

#[test]
fn declarations_come_in_the_order_of_the_source() {
    let schema = load("main.proto");
    assert_eq!(
        listed(schema.files()),
        "google/protobuf/descriptor.proto plain.proto main.proto"
    );
    let (file, zebra) = (
        schema.file("main.proto").unwrap(),
        schema.message("declared.Zebra").unwrap(),
    );
    assert_eq!(
        (file.package(), file.imports().last()),
        ("declared", Some("plain.proto"))
    );
    assert_eq!(listed(file.messages()), "Zebra Ant");
    assert_eq!(
        listed(file.enums().chain(zebra.nested_enums())),
        "Size Zebra.Age"
    );
    assert_eq!(listed(zebra.nested_messages()), "Zebra.Stripe Zebra.Mane");
    assert_eq!(
        listed(zebra.declared_fields()),
        "Zebra.late Zebra.early Zebra.counts"
    );
    assert_eq!(
        listed(file.extensions().skip(7)),
        "google.protobuf.MethodOptions.[on_method]"
    );
    let size = schema.enum_type("declared.Size").unwrap();
    assert!(
        size.declared_values()
            .eq([(2, "LARGE"), (1, "SMALL"), (2, "BIG")])
    );

    assert_eq!(
        listed(schema.services().chain(file.services())),
        "Plains Zoo Zoo"
    );
    let methods = schema.service("declared.Zoo").unwrap().methods();
    let shapes = methods.map(|one| {
        (
            one,
            one.is_client_streaming(),
            one.input(),
            one.is_server_streaming(),
            one.output(),
        )
    });
    assert_eq!(
        listed(shapes),
        "(Zoo/Feed, true, Zebra, false, Ant) (Zoo/Count, false, Ant, true, Plain)"
    );
}

#[test]
fn each_kind_of_declaration_has_its_custom_options() {
    let schema = load("main.proto");
    let (zebra, size) = (
        schema.message("declared.Zebra").unwrap(),
        schema.enum_type("declared.Size").unwrap(),
    );
    let zoo = schema.service("declared.Zoo").unwrap();
    let cases = [
        (zebra.file().unwrap().options(), r#"{"[on_file]":"f"}"#),
        (zebra.options(), r#"{"[on_message]":1}"#),
        (
            zebra.field("late").unwrap().options(),
            r#"{"[limits]":{"most":5}}"#,
        ),
        (zebra.field("early").unwrap().options(), "{}"),
        (
            zebra.field("early").unwrap().oneof_options().unwrap(),
            r#"{"[on_oneof]":2}"#,
        ),
        (size.options(), r#"{"allowAlias":true,"[on_enum]":3}"#),
        (size.value_options("BIG").unwrap(), r#"{"[on_value]":4}"#),
        (size.value_options("LARGE").unwrap(), "{}"),
        (zoo.options(), r#"{"[on_service]":5}"#),
        (
            zoo.method("Count").unwrap().options(),
            r#"{"[on_method]":6}"#,
        ),
    ];
    for (options, expected) in cases {
        assert_eq!(json(options).replace("declared.", ""), expected);
    }
}

#[test]
fn standard_options_need_no_descriptor_proto() {
    let (plain, full) = (load("plain.proto"), load("main.proto"));
    let old = plain.message("Plain").unwrap().field("old").unwrap();
    let (file, get) = (
        old.owner().file().unwrap(),
        plain.service("Plains").unwrap().method("Get").unwrap(),
    );
    assert_eq!(
        json(old.options()),
        r#"{"deprecated":true,"jstype":"JS_STRING"}"#
    );
    assert_eq!(
        json(file.options()),
        r#"{"optimizeFor":"CODE_SIZE","goPackage":"example/plain"}"#
    );
    assert_eq!(
        json(get.options()),
        r#"{"idempotencyLevel":"NO_SIDE_EFFECTS"}"#
    );

    let size = MessageType::of::<Order>().field("state").unwrap().kind();
    let Kind::Enum(size) = size else {
        unreachable!()
    };
    let of_enum = [size.options(), size.value_options("NEW").unwrap()];
    let others = [
        old.options(),
        old.owner().options(),
        file.options(),
        get.options(),
        plain.services().next().unwrap().options(),
    ];
    for ours in of_enum
        .into_iter()
        .chain(others)
        .map(|options| options.unwrap().message_type())
    {
        for field in ours.fields() {
            let googles = full
                .message(ours.name())
                .unwrap()
                .field(field.name())
                .unwrap();
            let [ours, googles] = [field, googles].map(|field| {
                let values = match field.kind() {
                    Kind::Enum(ty) => listed(ty.values()),
                    _ => String::new(),
                };
                (
                    field.number(),
                    field.json_name(),
                    field.kind().to_string(),
                    values,
                )
            });
            assert_eq!(ours, googles);
        }
    }
}

#[test]
fn a_generated_view_reads_as_its_loaded_type_does() {
    let bytes =
        order(r#"{"state": "PAID", "card": "x", "notes": {"1": "a"}, "parent": {"wait": "1s"}}"#);
    let (view, loaded) = (
        OrderView::parse(&bytes).unwrap(),
        order_type().parse(&bytes).unwrap(),
    );
    let derived = Message::of(&view).unwrap();
    assert_eq!(derived.message_type(), MessageType::of::<Order>());
    assert_eq!(
        derived.to_json(&Options::new()).unwrap(),
        loaded.to_json(&Options::new()).unwrap()
    );
    for field in derived.message_type().fields() {
        let twin = order_type().field(field.json_name()).unwrap();
        assert_eq!(
            (field.name(), field.label(), field.oneof()),
            (twin.name(), twin.label(), twin.oneof())
        );
        assert!(loaded.get_field(twin).is_ok() && loaded.get_field(field).is_err());
    }

    let outer = OrderView::parse(b"\x08\x01\x5a\x04\x5a\x02\x08\x80").unwrap();
    let error = Message::of(&outer.parent().unwrap().unwrap())
        .unwrap()
        .get("parent")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "truncated data in orders.Order at byte 7"
    );
}

#[test]
fn lengths_count_what_iterators_give() {
    // Two runs and an element of `nums`, two words, an undeclared tone in a run, and in an entry.
    let bytes = b"\x22\x03\x01\x80\x01\x20\x05\x22\x00\x2a\x00\x2a\x00\x32\x02\x07\x01\x5a\x02\x10\x07\x5a\x00\x5a\x00";
    let tree = MessageType::of::<shapes::Tree>().parse(bytes).unwrap();
    for (name, expected) in [
        ("nums", 3),
        ("words", 2),
        ("tones", 1),
        ("named", 2),
        ("kids", 0),
        ("sides", 0),
    ] {
        let found = match tree.get(name).unwrap().unwrap() {
            Value::List(list) => (list.len(), list.into_iter().count(), list.is_empty()),
            Value::Map(map) => (map.len(), map.into_iter().count(), map.is_empty()),
            other => panic!("{other:?}"),
        };
        assert_eq!(found, (expected, expected, expected == 0), "{name}");
    }
}

#[test]
fn reading_allocates_nothing_for_each_message_however_wide() {
    fn count(value: Value<'_, '_>) -> usize {
        match value {
            Value::Message(message) => {
                1 + message
                    .fields()
                    .map(|field| count(field.unwrap().1))
                    .sum::<usize>()
            }
            Value::List(list) => list.iter().map(|element| count(element.unwrap())).sum(),
            _ => 0,
        }
    }
    let required = [write::number(2, 0, 1), write::number(66, 0, 1)].concat();
    let nest = |inner: Vec<u8>, _| {
        [
            write::len(67, &inner),
            write::len(4, &inner),
            required.clone(),
        ]
        .concat()
    };
    let (bytes, ty) = (
        (0..9).fold(required.clone(), nest),
        MessageType::of::<shapes::Huge>(),
    );
    let walk = || allocations(|| count(Value::Message(ty.parse(&bytes).unwrap())));
    let (messages, first) = walk();
    assert!(messages == 1023 && first <= 2 * 10, "{first} allocations");
    assert_eq!(walk(), (1023, 0));
}
