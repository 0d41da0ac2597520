use std::process::Command;

use wireview_codegen::Builder;

use crate::support::*;

pub fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.files(&[wire_cases().join("cases3.proto")]);
    builder
}

#[test]
fn each_flag_is_the_builders_option() {
    type Setting = fn(&mut Builder) -> &mut Builder;
    let settings: [(&str, Setting); 12] = [
        ("--views-only", |b| b.views_only(true)),
        ("--no-std", |b| b.no_std(true)),
        ("--no-unknown-fields", |b| b.unknown_fields(false)),
        ("--bytes .", |b| b.bytes(".")),
        ("--strings-as-bytes Node", |b| b.strings_as_bytes("Node")),
        ("--btree-map Node --btree-map All", |b| {
            b.btree_map("Node").btree_map("All")
        }),
        ("--extern-path .cases3.Node=::a::Node", |b| {
            b.extern_path(".cases3.Node", "::a::Node")
        }),
        ("--type-attribute .=#[a=1]", |b| {
            b.type_attribute(".", "#[a=1]")
        }),
        ("--message-attribute .=#[a]", |b| {
            b.message_attribute(".", "#[a]")
        }),
        ("--oneof-attribute .=#[a]", |b| {
            b.oneof_attribute(".", "#[a]")
        }),
        ("--enum-attribute .=#[a]", |b| b.enum_attribute(".", "#[a]")),
        ("--field-attribute .=#[a]", |b| {
            b.field_attribute(".", "#[a]")
        }),
    ];
    let plain = builder().generate().unwrap();
    assert_eq!(run("generate cases3.proto", "").text(), plain);
    assert_eq!(run("generate --proto cases3.proto -I .", "").text(), plain);
    for (flags, set) in settings {
        let expected = set(&mut builder()).generate().unwrap();
        assert_ne!(expected, plain, "{flags}");
        assert_eq!(
            run(&format!("generate cases3.proto {flags}"), "").text(),
            expected
        );
    }
}

#[test]
fn flags_for_services_and_googles_types_take_effect() {
    let folder = tempfile::tempdir().unwrap();
    let schema = "syntax = 'proto3'; import 'google/protobuf/empty.proto';
        message M { google.protobuf.Empty e = 1; } service Echo { rpc Say(M) returns (M); }";
    std::fs::write(folder.path().join("a.proto"), schema).unwrap();
    let marks = [
        ("--tonic-clients", "EchoClient"),
        ("--tonic-servers", "EchoServer"),
        ("--no-well-known-types", "struct Empty"),
    ];
    for (flag, _) in marks {
        let outcome = feed(
            command("generate a.proto").arg(flag).current_dir(&folder),
            "",
        );
        for (other, mark) in marks {
            assert_eq!(
                outcome.text().contains(mark),
                other == flag,
                "{flag} {mark}"
            );
        }
    }
}

#[test]
fn mistakes_are_reported() {
    run("generate", "").ends(2, &["FILE"]);
    run("generate cases3.proto --bytes Nowhere", "").ends(2, &["Nowhere"]);
    run("generate cases3.proto --extern-path a", "").ends(2, &["`=`"]);
    feed(&mut Command::new(PLUGIN), "hello\x07").ends(2, &["protoc or buf"]);
}
