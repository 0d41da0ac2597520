//! `wireview compatible`. The library's verdicts are held to Google's parser in `tests/crates/differential`.

use std::fs;
use std::path::Path;

use crate::support::*;

fn write(folder: &Path, name: &str, body: &str) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("syntax = 'proto3'; package shop; {body}")).unwrap();
}

fn compatible(files: &[(&str, &str)], args: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, body) in files {
        write(folder.path(), name, body);
    }
    feed(
        command(&format!("compatible {args}")).current_dir(&folder),
        "",
    )
}

fn versions(old: &str, new: &str, args: &str) -> Outcome {
    compatible(
        &[("old.proto", old), ("new.proto", new)],
        &format!("old.proto new.proto {args}"),
    )
}

#[test]
fn fields_and_open_values_may_come_and_go() {
    let outcome = versions(
        "message A { int32 a = 1; E e = 3; } enum E { X = 0; Y = 1; } message Gone {}",
        "message A { string b = 2; E e = 3; } enum E { X = 0; Z = 2; }",
        "",
    );
    assert_eq!(outcome.text(), "");
}

#[test]
fn both_directions_are_checked() {
    let outcome = versions(
        "message A { int32 a = 1; repeated string b = 2; }",
        "message A { int64 a = 1; string b = 2; }",
        "",
    );
    assert_eq!(
        outcome.ends(1, &[]).lines(),
        [
            "shop.A.a: new data, old reader: `int64 a = 1` is read as `int32 a = 1`, which has too few bits",
            "shop.A.b: old data, new reader: `repeated string b = 2` is read as `string b = 2`, which keeps only some of the elements",
        ]
    );
}

#[test]
fn names_in_json_and_numbers_must_stay() {
    let outcome = versions(
        "message A { int32 a_b = 1; int32 c = 2; int32 kept = 3; E e = 4; } enum E { X = 0; }",
        r#"message A { int32 z = 1 [json_name = "x\x1b"]; int32 c = 9; int32 k = 3 [json_name = "kept"]; E e = 4; } enum E { Y = 0; }"#,
        "",
    );
    assert_eq!(
        outcome.ends(1, &[]).lines(),
        [
            r#"shop.A.a_b: the JSON name changes from "aB" to "x\x1b""#,
            "shop.A.c: the number changes from 2 to 9",
            r#"shop.E.X: the JSON name changes from "X" to "Y""#,
        ]
    );
}

#[test]
fn a_renamed_message_is_found_by_its_field_its_rpc_or_a_flag() {
    let (old, new) = ("message B { sint32 n = 1; }", "message C { int32 n = 1; }");
    for user in [
        "message A { @ b = 1; }",
        "service S { rpc R(@) returns (@); }",
    ] {
        let [old, new] =
            [(old, "B"), (new, "C")].map(|(text, name)| user.replace('@', name) + text);
        assert!(versions(&old, &new, "").ends(1, &[]).lines()[0].contains("zigzag"));
    }
    versions(old, new, "").ends(2, &["no message of the same name", "--message OLD=NEW"]);
    assert_eq!(versions(old, new, "-m B=C").ends(1, &[]).lines().len(), 2);
    versions(old, new, "-m B").ends(2, &["new.proto", "no message `B`"]);
}

#[test]
fn each_version_gets_its_own_imports() {
    let order = "import 'shop/id.proto'; message Order { Id id = 1; }";
    let files = [
        ("v1/shop/order.proto", order),
        ("v1/shop/id.proto", "message Id { fixed64 n = 1; }"),
        ("shop/order.proto", order),
        ("shop/id.proto", "message Id { uint64 n = 1; }"),
    ];
    for args in ["v1/shop/order.proto shop/order.proto", "v1/shop shop"] {
        let outcome = compatible(&files, args);
        assert!(outcome.ends(1, &[]).lines()[0].starts_with("shop.Id.n: "));
    }
}

#[test]
fn a_descriptor_set_serves_and_a_failure_gives_2() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.proto", "message A { int32 a = 1; }");
    write(folder.path(), "b.proto", "message A { int32 a = 1 }");
    write(folder.path(), "a.txt", "message A { int32 a = 1; }");
    let run = |args| feed(command(args).current_dir(&folder), "");
    run("compile a.proto -o a.binpb").text();
    assert_eq!(run("compatible a.binpb a.proto").text(), "");
    run("compatible a.binpb b.proto").ends(2, &["b.proto:1:"]);
    run("compatible a.txt a.proto").ends(2, &["a.txt", "ends in .proto"]);
    run("compatible a.proto none.binpb").ends(2, &["none.binpb"]);
}

#[test]
fn a_renamed_message_is_compared_even_if_no_number_has_stayed() {
    let outcome = versions(
        "message A { Old inner = 1; } message Old { int32 id = 1; }",
        "message A { New inner = 1; } message New { int32 id = 2; }",
        "",
    );
    assert_eq!(
        outcome.ends(1, &[]).lines(),
        ["shop.Old.id: the number changes from 1 to 2"]
    );
}
