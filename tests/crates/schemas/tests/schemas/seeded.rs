//! Seeded reading, printing, queries and edits on unusual encodings, against a naive decoder.

use wireview::reflect::{Mask, Message, MessageType, Schema, Unread};
use wireview::{ErrorKind, json, text};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::{copy, equality, paths, read, schema, shapes, write};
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
            ("reflection", copy::by_values(&message)),
            (
                "a merging visitor",
                copy::by_visitor(Unread::new(ty, &input).unwrap().merged(), 0).unwrap(),
            ),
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

#[test]
fn a_visit_in_one_pass_gives_the_naive_decoders_values_or_fails() {
    let (mut agreed, mut again, mut refused) = (0, 0, 0);
    let count = rounds(|ty, schema, dice| {
        let mut input = dice.input(schema);
        match (dice.below(4), read::decode(schema, &input)) {
            (0, _) => dice.mutate(&mut input),
            // In its normal form nothing occurs again.
            (1 | 2, Some(decoded)) => input = equality::normal_form(decoded),
            _ => {}
        }
        let _witness = Witness(schema.name.as_ref(), &input);
        let decoded = read::decode(schema, &input)
            .filter(|decoded| decoded.is_complete_for_views() && decoded.fits_views());
        let unread = Unread::new(ty, &input).unwrap();
        match (copy::by_visitor(unread, 0), decoded) {
            (Ok(bytes), Some(decoded)) => {
                // The copy has the unknown fields too, if the visitor was told of them.
                assert_eq!(
                    equality::normal_form(read::decode(schema, &bytes).unwrap()),
                    equality::normal_form(decoded)
                );
                agreed += 1;
            }
            (Ok(_), None) => panic!("the naive decoder refuses this"),
            (Err(error), Some(_)) => {
                assert_eq!(error.kind(), Some(ErrorKind::OccursAgain), "{error}");
                again += 1;
            }
            (Err(_), None) => refused += 1,
        }
    });
    assert!(
        agreed > count / 4 && again > count / 50 && refused > count / 50,
        "{agreed} {again} {refused}"
    );
}

#[test]
fn skipping_fields_changes_no_other_value() {
    let mut compared = 0;
    let count = rounds(|ty, schema, dice| {
        let (input, every) = (dice.input(schema), 2 + dice.below(3) as u32);
        let _witness = Witness(schema.name.as_ref(), &input);
        let unread = Unread::new(ty, &input).unwrap();
        let [Ok(one_pass), Ok(merged)] =
            [unread, unread.merged()].map(|one| copy::by_visitor(one, every))
        else {
            return;
        };
        assert_eq!(
            known_values(schema, &one_pass),
            known_values(schema, &merged)
        );
        compared += 1;
    });
    assert!(compared > count / 10, "{compared} compared");
}

#[test]
fn a_visit_tracks_every_field_and_oneof_of_a_wide_message() {
    let fields = (1..=200).map(|n| {
        format!(
            "required int32 f{n} = {n}; oneof o{n} {{ bool a{n} = 1{n:03}; bool b{n} = 2{n:03}; }}"
        )
    });
    let folder = tempfile::tempdir().unwrap();
    let source = format!(
        "syntax = 'proto2'; message Wide {{ {} }}",
        String::from_iter(fields)
    );
    std::fs::write(folder.path().join("wide.proto"), source).unwrap();
    let schema =
        Schema::load(&wireview_codegen::descriptor_set(&["wide.proto"], &[folder.path()]).unwrap())
            .unwrap();
    let visit = |numbers: &mut dyn Iterator<Item = u32>| {
        let input = Vec::from_iter(numbers.flat_map(|number| write::number(number, 0, 1)));
        let outcome = copy::by_visitor(
            Unread::new(schema.message("Wide").unwrap(), &input).unwrap(),
            0,
        );
        outcome
            .map(|copy| assert_eq!(copy, input))
            .map_err(|error| (error.kind().unwrap(), error.path().unwrap().to_owned()))
    };
    assert_eq!(visit(&mut (1..=200).chain(1001..=1200).rev()), Ok(()));
    for n in [1, 62, 63, 64, 65, 128, 200] {
        assert_eq!(
            visit(&mut (1..=200).chain([n])),
            Err((ErrorKind::OccursAgain, format!("f{n}")))
        );
        assert_eq!(
            visit(&mut (1..=200).chain([1000 + n, 2000 + n])),
            Err((ErrorKind::OccursAgain, format!("b{n}")))
        );
        assert_eq!(
            visit(&mut (1..=200).filter(|&other| other != n)),
            Err((ErrorKind::MissingRequired, format!("f{n}")))
        );
    }
}
