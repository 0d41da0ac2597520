//! Any text as a query or as the path of an edit, and random paths against the judge.

#![no_main]

use wireview::reflect::{Editor, Error, MessageType, Query};
use wireview::well_known::Struct;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::{paths, shapes};

/// A byte from 128 on stands for one of these, since a fuzzer is slow to spell names.
const WORDS: [&str; 32] = [
    "left",
    "right",
    "limb",
    "tree",
    "marks",
    "nums",
    "words",
    "tones",
    "branch",
    "tone",
    "text",
    "sides",
    "kids",
    "named",
    "blob",
    "last",
    "fields",
    "list_value",
    "values",
    " AND ",
    " OR ",
    "NOT ",
    ":*",
    "[*]",
    "[0]",
    "[true]",
    "0x",
    "\\u",
    "é",
    "null",
    "1e3",
    "TONE_FLAT",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [pick, rest @ ..] = data else { return };
    let (name, ty) = match pick % 8 {
        0 => ("shapes.Strict", MessageType::of::<shapes::Strict>()),
        1 => ("shapes.Lists", MessageType::of::<shapes::Lists>()),
        2 | 3 => ("shapes.Tree", MessageType::of::<shapes::Tree>()),
        4 => {
            return any_text(
                MessageType::of::<Struct>(),
                rest,
                b"\x0a\x07\x0a\x01a\x12\x02\x20\x01",
            );
        }
        _ => {
            let tree = Generator::new(rest).input(Schema::named("shapes.Tree"));
            return any_text(MessageType::of::<shapes::Tree>(), rest, &tree);
        }
    };
    paths::check_query(ty, Schema::named(name), &mut Generator::new(rest));
    paths::check_edits(ty, Schema::named(name), &mut Generator::new(rest));
});

fn any_text(ty: MessageType<'_>, spelling: &[u8], input: &[u8]) {
    let letters = spelling.iter().map(|&byte| match byte {
        ..128 => char::from(byte).to_string(),
        _ => WORDS[usize::from(byte) % WORDS.len()].into(),
    });
    let text = String::from_iter(letters);
    let check_mistake = |error: Error| {
        assert!(
            error.position().is_some_and(|at| text.is_char_boundary(at)),
            "{text}: {error}"
        );
    };
    let is_valid = ty
        .parse(input)
        .is_ok_and(|message| message.validate().is_ok());
    for compile in [Query::each, Query::filter, Query::select] {
        let Ok(query) = compile(Query::new(ty), &text).map_err(check_mistake) else {
            continue;
        };
        for record in query.run(input) {
            let read = record.and_then(|record| record.message()?.validate());
            assert!(read.is_ok() || !is_valid, "{text}: {read:?}");
        }
    }
    let mut editor = Editor::new(ty);
    if editor.set(&text, 1).is_err() {
        assert_eq!(editor.finish().unwrap(), b"");
    }
    if editor.clear(&text).map(drop).map_err(check_mistake).is_ok() {
        let _ = editor.finish();
    }
}
