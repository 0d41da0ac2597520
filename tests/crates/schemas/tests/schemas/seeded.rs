//! Seeded reading, printing, queries and edits on unusual encodings, against a naive decoder.

use wireview::reflect::{Field, Kind, Mask, Message, MessageType, Schema, Value};
use wireview::{json, text};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::{equality, paths, read, schema, shapes, write};
use wireview_test_schemas::descriptor_set;

/// Runs `check` for each type and seed. `WIREVIEW_ROUNDS` raises their number.
fn rounds(
    mut check: impl FnMut(MessageType<'_>, &'static schema::Schema, &mut Generator<'_>),
) -> usize {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../oracle");
    let set = wireview_codegen::descriptor_set(&["shapes.proto"], &[folder]).unwrap();
    let loaded = Schema::load(&[set, descriptor_set("wire")].concat()).unwrap();
    let mut types = Vec::from_iter(
        [
            "shapes.Tree",
            "shapes.Strict",
            "shapes.Lists",
            "shapes.Huge",
            "cases2.All",
            "cases3.All",
        ]
        .map(|name| (name, loaded.message(name).unwrap())),
    );
    types.push(("shapes.Tree", MessageType::of::<shapes::Tree>()));
    let count = std::env::var("WIREVIEW_ROUNDS").map_or(100, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut dice = vec![0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut dice);
        for &(name, ty) in &types {
            check(ty, schema::Schema::named(name), &mut Generator::new(&dice));
        }
    }
    count as usize * types.len()
}

#[test]
fn a_query_finds_what_decoding_in_full_does() {
    let (mut kept, mut dropped) = (0, 0);
    let count = rounds(|ty, schema, dice| {
        let outcome = paths::check_query(ty, schema, dice);
        (kept, dropped) = (kept + outcome[0], dropped + outcome[1]);
    });
    assert!(
        kept.min(dropped) > count / 4,
        "{kept} kept, {dropped} dropped"
    );
}

#[test]
fn edits_equal_decoding_changing_and_encoding() {
    let mut compared = 0;
    let count =
        rounds(|ty, schema, dice| compared += usize::from(paths::check_edits(ty, schema, dice)));
    assert!(compared > count / 2, "{compared} compared");
}

/// What counts of a message, without its unknown fields.
fn known_values(schema: &'static schema::Schema, bytes: &[u8]) -> Vec<u8> {
    let mut message = read::decode(schema, bytes).unwrap();
    message.forget_unknown();
    equality::normal_form(message)
}

/// The values that reflection reads, written by the naive writer.
fn rewrite(message: &Message<'_, '_>) -> Vec<u8> {
    let fields = message.fields().map(Result::unwrap);
    Vec::from_iter(fields.flat_map(|(field, value)| rewrite_field(field, value)))
}

fn rewrite_field(field: Field<'_>, value: Value<'_, '_>) -> Vec<u8> {
    let (number, kind) = (field.number(), field.kind());
    let zigzag = |number: i64| ((number << 1) ^ (number >> 63)) as u64;
    let bits = match (value, kind) {
        (Value::List(list), _) => {
            let elements = list.iter().map(Result::unwrap);
            assert_eq!(elements.clone().count(), list.len());
            return Vec::from_iter(elements.flat_map(|element| rewrite_field(field, element)));
        }
        (Value::Map(map), Kind::Message(entry)) => {
            let part = |nth, value| rewrite_field(entry.field_by_number(nth).unwrap(), value);
            return Vec::from_iter(map.iter().map(Result::unwrap).flat_map(|(key, value)| {
                write::len(number, &[part(1, key), part(2, value)].concat())
            }));
        }
        (Value::Message(inner), Kind::Group(_)) => return write::group(number, &rewrite(&inner)),
        (Value::Message(inner), _) => return write::len(number, &rewrite(&inner)),
        (Value::String(text), _) => return write::len(number, text.as_bytes()),
        (Value::Bytes(bytes), _) => return write::len(number, bytes),
        (Value::I32(number), Kind::Sint32) => zigzag(number.into()),
        (Value::I64(number), Kind::Sint64) => zigzag(number),
        (Value::I32(number) | Value::Enum(number), _) => number as u64,
        (Value::I64(number), _) => number as u64,
        (Value::U32(number), _) => number.into(),
        (Value::U64(number), _) => number,
        (Value::F32(number), _) => number.to_bits().into(),
        (Value::F64(number), _) => number.to_bits(),
        (Value::Bool(truth), _) => truth.into(),
        (other, _) => unreachable!("{other:?} in {field:?}"),
    };
    let wire_type = match kind {
        Kind::Double | Kind::Fixed64 | Kind::Sfixed64 => 1,
        Kind::Float | Kind::Fixed32 | Kind::Sfixed32 => 5,
        _ => 0,
    };
    write::number(number, wire_type, bits)
}

/// The message after it has been printed and read back, as JSON and as text format.
fn printed_and_read(message: &Message<'_, '_>) -> [(&'static str, Vec<u8>); 3] {
    let (ty, json) = (message.message_type(), json::Options::new());
    let text = text::Options::new().with_ignore_unknown(true);
    let (string, tree) = (message.to_json(&json), message.to_json_value(&json));
    let lines = message.to_text(&text).unwrap();
    [
        ("JSON", ty.json_to_wire(&string.unwrap(), &json).unwrap()),
        (
            "JSON through serde",
            ty.json_value_to_wire(&tree.unwrap(), &json).unwrap(),
        ),
        ("text format", ty.text_to_wire(&lines, &text).unwrap()),
    ]
}

#[test]
fn every_reader_of_a_table_agrees_with_the_naive_decoder() {
    let mut compared = 0;
    let count = rounds(|ty, schema, dice| {
        let input = dice.input(schema);
        let _witness = Witness(schema.name.as_ref(), &input);
        let decoded = read::decode(schema, &input).unwrap();
        let valid = (ty.parse(&input).ok()).filter(|message| message.validate().is_ok());
        assert_eq!(
            valid.is_some(),
            decoded.is_complete_for_views() && decoded.fits_views()
        );
        let Some(message) = valid else { return };

        let mask = Mask::new(ty, ty.fields().map(|field| field.name())).unwrap();
        let copies = [
            ("reflection", rewrite(&message)),
            ("a mask", mask.project(&message).unwrap()),
        ];
        let expected = known_values(schema, &input);
        for (reader, bytes) in copies.into_iter().chain(printed_and_read(&message)) {
            assert_eq!(known_values(schema, &bytes), expected, "{reader}");
        }
        compared += 1;
    });
    assert!(compared > count / 2, "{compared} compared");
}

#[test]
fn splits_beyond_the_limits_of_views_print_as_they_decode() {
    rounds(|ty, schema, dice| {
        if ty != MessageType::of::<shapes::Tree>() {
            return;
        }
        let nest = |tree| (0..10).fold(tree, |tree: Vec<u8>, _| write::len(1, &tree));
        let input = [(); 5].map(|()| nest(dice.input(schema))).concat();
        let _witness = Witness(schema.name.as_ref(), &input);
        assert!(!read::decode(schema, &input).unwrap().fits_views());

        let expected = known_values(schema, &input);
        for (reader, bytes) in printed_and_read(&ty.parse(&input).unwrap()) {
            assert_eq!(known_values(schema, &bytes), expected, "{reader}");
        }
    });
}
