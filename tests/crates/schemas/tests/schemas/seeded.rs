//! Seeded queries and edits on unusual encodings, against a naive decoder.

use wireview::reflect::{MessageType, Schema};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::{paths, schema, shapes};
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
