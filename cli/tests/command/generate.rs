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
    let settings: [(&str, Setting); 14] = [
        ("--views-only", |b| b.views_only(true)),
        ("--no-std", |b| b.no_std(true)),
        ("--no-unknown-fields", |b| b.unknown_fields(false)),
        ("--embed-descriptor-set", |b| b.embed_descriptor_set(true)),
        ("--boxed All", |b| b.boxed("All")),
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

#[test]
fn a_folder_is_a_schema_and_may_give_a_file_for_each_package() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("protos/b")).unwrap();
    for (name, text) in [
        (
            "protos/a.proto",
            "package a; import 'b/b.proto'; message A { optional b.B b = 1; }",
        ),
        (
            "protos/b/b.proto",
            "package b; message B { optional int32 n = 1; } message Spare {}",
        ),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    // A build script that runs the command passes this variable on, and may read the output.
    let run = |args: &str, input: &[u8]| {
        feed(
            command(args)
                .current_dir(&folder)
                .env("CARGO_CFG_TARGET_ARCH", "x86"),
            input,
        )
    };
    assert_eq!(
        run("decode --proto protos -m A", b"\x0a\x02\x08\x07").text(),
        "{\"b\":{\"n\":7}}\n"
    );
    let whole = run("generate protos", b"");
    assert_eq!(whole.text(), run("generate protos/a.proto", b"").text());
    assert!(whole.text().contains("Spare"));
    assert!(
        !run("generate protos/a.proto --prune-imports", b"")
            .text()
            .contains("Spare")
    );

    run("generate protos --file-per-package", b"").ends(2, &["-o"]);
    run("generate protos --file-per-package -o gen", b"").ends(0, &[]);
    run("generate protos --file-per-package -o all.rs", b"").ends(0, &[]);
    for name in ["gen/mod.rs", "gen/a.rs", "gen/b.rs", "all.rs", "all/a.rs"] {
        assert!(folder.path().join(name).is_file(), "{name}");
    }
}
