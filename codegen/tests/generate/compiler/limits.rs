//! Schemas far larger or deeper than any real one get an answer on the small stack of a test.

use std::fs;

use wireview_codegen::descriptor_set;

use super::{cases, files};
use crate::assert_has;

fn compile(source: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.proto"), source).unwrap();
    descriptor_set(&["a.proto"], &[folder.path(), &cases().join("imports")])
        .map_err(|error| error.to_string())
}

#[test]
fn endless_nesting_is_refused() {
    let endless = |start: &str, open: &str, close: &str| {
        let error = compile(&format!(
            "{start}{}{}",
            open.repeat(20_000),
            close.repeat(20_000)
        ))
        .unwrap_err();
        assert!(error.len() < 50_000, "an error of {} bytes", error.len());
        error
    };
    assert_has(
        &endless("", "message A {\n", "}"),
        &["a.proto:32:1: messages are nested more than 31 deep"],
    );
    assert_has(
        &endless("message A {", "optional group G = 1 {", "}"),
        &["more than 31 deep"],
    );
    assert_has(
        &endless("message A {", "oneof o { group G = 1 {", "}}"),
        &["more than 31 deep"],
    );
    assert_has(
        &endless("", "extend A { optional group G = 1 {", "}}"),
        &["more than 31 deep"],
    );
    assert_has(
        &endless("message A {", "map<int32, ", ">"),
        &["cannot hold a map"],
    );
    assert_has(&endless("option (a) = ", "{", ""), &["never closed"]);
}

#[test]
fn endless_options_are_refused() {
    for (start, open, close, end) in [
        ("(box) = {", "box {", "}", "}"),
        ("(box) = {", "box <", ">", "}"),
        ("(box) = {", "gone {", "}", "}"),
        ("(box) = {", "any { [type.googleapis.com/Box] {", "}}", "}"),
        ("(box)", ".box", "", ".n = 1"),
    ] {
        let (open, close) = (open.repeat(5_000), close.repeat(5_000));
        assert_has(
            &compile(&format!(
                "import 'o.proto'; option {start}{open}{close}{end};"
            ))
            .unwrap_err(),
            &["deep"],
        );
    }
}

#[test]
fn a_long_chain_of_imports_compiles() {
    let folder = tempfile::tempdir().unwrap();
    for n in 0..3_000 {
        fs::write(
            folder.path().join(format!("{n}.proto")),
            format!("import '{}.proto';", n + 1),
        )
        .unwrap();
    }
    fs::write(folder.path().join("3000.proto"), "").unwrap();
    assert_eq!(
        files(&descriptor_set(&["0.proto"], &[folder.path()]).unwrap()).len(),
        3_001
    );
}

#[test]
fn only_the_first_mistakes_are_shown() {
    let fields: String = (1..=1_000)
        .map(|n| format!("optional Gone f{n} = {n};\n"))
        .collect();
    let error = compile(&format!("message A {{ {fields} }}")).unwrap_err();
    assert_eq!(error.matches("is not defined").count(), 50);
    assert!(error.ends_with("and 950 more"), "{error}");
}

/// The limits are the largest counts that protoc 36.2 takes.
#[test]
fn edition_2026_limits_the_size_of_types() {
    let shapes = [
        ("message M { OPTION @ }", "int32 a# = #;", 1500),
        ("message M { oneof o { OPTION @ } }", "int32 a# = #;", 1200),
        ("message M { OPTION @ }", "oneof o# { int32 a# = #; }", 1000),
        ("enum E { OPTION Z = 0; @ }", "A# = #;", 1699),
    ];
    for (outer, part, most) in shapes {
        let source = |count: u32, option| {
            let parts =
                String::from_iter((1..=count).map(|nth| part.replace('#', &nth.to_string())));
            format!(
                "edition = '2026'; {}",
                outer.replace('@', &parts).replace("OPTION", option)
            )
        };
        compile(&source(most, "")).unwrap();
        assert_has(
            &compile(&source(most + 1, "")).unwrap_err(),
            &["has more than", "enforce_proto_limits"],
        );
        compile(&source(
            most + 1,
            "option features.enforce_proto_limits = LEGACY_NO_EXPLICIT_LIMITS;",
        ))
        .unwrap();
    }
}

#[test]
fn a_chain_of_public_imports_passes_on_all_that_is_in_it_and_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(format!("{name}.proto")), text).unwrap()
    };
    write("private", "package hidden; message Private {}");
    write(
        "f300",
        "package deep; import 'private.proto'; message Last {}",
    );
    for nth in 0..300 {
        let next = nth + 1;
        write(
            &format!("f{nth}"),
            &format!(
                "import public 'f{next}.proto'; message M{nth} {{ optional deep.Last last = 1; }}"
            ),
        );
    }
    let compile = |ty: &str| {
        write(
            "a",
            &format!("import 'f100.proto'; message A {{ optional {ty} field = 1; }}"),
        );
        descriptor_set(&["f0.proto", "a.proto"], &[folder.path()]).is_ok()
    };
    assert_eq!(
        ["M100", "M299", "deep.Last", "M99", "hidden.Private"].map(compile),
        [true, true, true, false, false]
    );
}
