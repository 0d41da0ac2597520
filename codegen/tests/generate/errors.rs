//! Every refusal says what and where.

use wireview_codegen::Builder;

use crate::{assert_has, project};

fn error_in(source: impl AsRef<[u8]>) -> String {
    let (_folder, builder) = project(&[("a.proto", source)]);
    builder.generate().unwrap_err().to_string()
}

#[test]
fn a_syntax_error_shows_its_line() {
    let error = error_in("syntax = 'proto3';\nmessage A {\n  int32 id = one;\n}\n");
    assert_has(
        &error,
        &[
            "a.proto:3:14: ",
            "\n 3 |   int32 id = one;\n   |              ^",
        ],
    );
}

#[test]
fn a_byte_order_mark_crlf_and_wide_characters_do_not_move_the_caret() {
    let error = error_in("\u{feff}syntax = 'proto3';\r\n/* é */ message A { B b = 1; }\r\n");
    assert_has(
        &error,
        &[
            "a.proto:2:21: ",
            "'B'",
            " 2 | /* é */ message A { B b = 1; }\n",
        ],
    );
}

#[test]
fn a_clash_points_at_the_second_declaration() {
    let error = error_in("syntax = 'proto3';\nmessage A {\n  int32 a = 1;\n  int32 b = 1;\n}");
    assert_has(&error, &["a.proto:4:13: ", "int32 b = 1;"]);
}

#[test]
fn a_file_that_ends_early_points_at_its_end() {
    assert_has(
        &error_in("syntax = 'proto3';\nmessage A {\n"),
        &["a.proto:2:12: "],
    );
}

#[test]
fn an_error_in_an_import_names_that_file() {
    let files = [
        ("a.proto", "import 'b/b.proto';"),
        ("b/b.proto", "\nimport 'gone.proto';"),
    ];
    let (_folder, builder) = project(&files);
    let error = format!("{:?}", builder.generate().unwrap_err());
    assert_has(
        &error,
        &[
            "b.proto:2:1: ",
            "'gone.proto' not found in the include folders",
        ],
    );
}

#[test]
fn an_import_cycle_is_named() {
    let (_folder, builder) = project(&[
        ("a.proto", "import 'b.proto';"),
        ("b.proto", "import 'a.proto';"),
    ]);
    assert_has(
        &builder.generate().unwrap_err().to_string(),
        &["a.proto -> b.proto -> a.proto"],
    );
}

#[test]
fn endless_nesting_is_refused_before_it_is_parsed() {
    assert_has(
        &error_in("message A {\n".repeat(100_000)),
        &["a.proto:65:11: nested more than 64"],
    );
    let braces = format!(
        "/* {0} */ option go_package = '\\'{0}'; // {0}",
        "{".repeat(100)
    );
    let (_folder, builder) = project(&[("a.proto", braces)]);
    builder.generate().unwrap();
}

#[test]
fn utf16_is_named() {
    assert_has(&error_in(b"\xff\xfes\0y\0"), &["a.proto is UTF-16"]);
}

#[test]
fn files_must_lie_in_an_include_folder() {
    let (folder, _) = project(&[("one/a.proto", ""), ("two/a.proto", "")]);
    let (one, two) = (folder.path().join("one"), folder.path().join("two"));
    let error = |file: &str, includes: &[&std::path::Path]| {
        wireview_codegen::descriptor_set(&[folder.path().join(file)], includes)
            .unwrap_err()
            .to_string()
    };
    assert_has(
        &error("one/a.proto", &[&two]),
        &["is not inside the include folders"],
    );
    assert_has(&error("one/b.proto", &[&one]), &["b.proto was not found"]);
    assert_has(&error("two/a.proto", &[&one, &two]), &["is hidden by"]);
    assert_has(
        &Builder::new().generate().unwrap_err().to_string(),
        &["no .proto file"],
    );
}

#[test]
fn options_that_cannot_apply_are_refused() {
    let (_folder, builder) =
        project(&[("a.proto", "package p; message A { optional bytes b = 1; }")]);
    let error = |change: fn(&mut Builder) -> &mut Builder| {
        change(&mut builder.clone())
            .generate()
            .unwrap_err()
            .to_string()
    };
    assert_has(&error(|b| b.bytes(".p.A.c")), &["`.p.A.c` matches nothing"]);
    assert_has(&error(|b| b.bytes(".A")), &["`.A` matches nothing"]);
    assert_has(
        &error(|b| b.extern_path(".q", "::q")),
        &["`.q` matches nothing"],
    );
    assert_has(&error(|b| b.views_only(true).bytes(".")), &["`views_only`"]);
    #[cfg(feature = "tonic-0_14")]
    assert_has(
        &error(|b| b.no_std(true).tonic_servers(true)),
        &["need std"],
    );
    assert_has(
        &error(|b| b.descriptor_set("message A {}")),
        &["FileDescriptorSet"],
    );
}

#[test]
#[ignore = "needs protoc"]
fn an_error_from_protoc_shows_its_line() {
    let error = error_in("// Not yet.\nedition = \"2023\";\nmessage A {\n\tGone gone = 1;\n}\n");
    assert_has(
        &error,
        &[
            "a.proto:4:2: ",
            "\n 4 |  Gone gone = 1;\n   |  ^",
            "uses editions",
        ],
    );
}
