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
            "`B`",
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
fn mistakes_of_every_stage_are_reported_together() {
    let lines = [
        "syntax = 'proto3';",
        "import 'gone.proto';",
        "message A {",
        "  int32 a = 1",
        "  required int32 b = 2;",
        "  int32 c = 2;",
        "  string d = 3 [packed = true];",
        "  option deprecated = 1;",
        "  MayBeInTheImport e = 4;",
        "}",
    ];
    let error = error_in(lines.join("\n"));
    assert_has(
        &error,
        &[
            ":2:1: ",
            ":5:3: expected `;`",
            ":6:13: ",
            ":7:17: ",
            ":8:23: ",
        ],
    );
    assert!(!error.contains("MayBe"), "{error}");
}

#[test]
fn parsing_goes_on_after_each_bad_statement() {
    let error = error_in(
        "message A {\n optional a = 1;\n optional int32 b = 2 [x = ];\n}\nmesage B {}\nenum E { X }",
    );
    assert_has(&error, &[":2:13: ", ":3:28: ", ":5:1: ", ":6:12: "]);
    assert_eq!(error.matches("help: ").count(), 4, "{error}");
}

#[test]
fn the_likely_fix_is_named() {
    for (source, fix) in [
        (
            "message Line {} message A { Lien a = 1; }",
            "did you mean `Line`?",
        ),
        ("message A { strng a = 1; }", "did you mean `string`?"),
        ("mesage A {}", "did you mean `message`?"),
        ("option java_pakage = 'a';", "did you mean `java_package`?"),
        (
            "option features = { field_presense: IMPLICIT };",
            "did you mean `field_presence`?",
        ),
        ("option optimize_for = SPEEDY;", "did you mean `SPEED`?"),
        (
            "message A { google.protobuf.Duration a = 1; }",
            r#"add `import "google/protobuf/duration.proto";`"#,
        ),
        (
            "import 'google/protobuf/type.proto'; message A { google.protobuf.Any a = 1; }",
            "google/protobuf/any.proto",
        ),
        (
            "message A { reserved 2 to 5; int32 a = 1; int32 b = 1; }",
            "the number 6 is free",
        ),
        (
            "package p; message Ping {} service S { rpc Ping(Ping) returns (Ping); }",
            "write `.p.Ping`",
        ),
        ("message A { int32 userId = 1; }", "write `user_id`"),
    ] {
        assert_has(&error_in(format!("edition = '2024'; {source}")), &[fix]);
    }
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
            "`gone.proto` was not found in the include folders",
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
fn braces_in_comments_and_strings_do_not_nest() {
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
fn a_later_edition_is_offered_to_protoc() {
    let error = error_in("// Not yet.\n\tedition = \"2077\";\n");
    assert_has(
        &error,
        &[
            "a.proto:2:12: the edition `2077` is not known",
            "a.proto:2:12: Unknown edition",
            "protoc failed",
        ],
    );
}
