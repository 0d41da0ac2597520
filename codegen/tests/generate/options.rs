//! Boxing, pruning, extra derives, the embedded descriptors and services.

use wireview_codegen::Builder;

use crate::{assert_has, project};

#[test]
fn only_the_chosen_singular_messages_are_boxed() {
    let source = "package p; message L {} message A {
        optional L one = 1; optional L other = 2; repeated L many = 3; optional int32 n = 4;
        map<int32, L> by_id = 5; oneof kind { L left = 6; L right = 7; } optional A again = 8; }";
    let (_folder, builder) = project(&[("a.proto", source)]);
    let boxed = |path| builder.clone().boxed(path).generate();
    for (path, boxes) in [
        (".p.A.one", 1),
        ("A.left", 1),
        ("A.kind.left", 1),
        ("A.kind", 2),
        ("A.again", 0),
        (".p.A", 4),
        (".", 4),
    ] {
        // `again` is in a cycle, and so is always boxed.
        assert_eq!(
            boxed(path).unwrap().matches("Box<").count(),
            boxes + 1,
            "{path}"
        );
    }
    assert_has(
        &boxed(".").unwrap(),
        &[
            "one: Option<Box<L>>",
            "Left(Box<super::L>)",
            "again: Option<Box<A>>",
        ],
    );
    for path in ["A.many", "A.n", "A.by_id", "Nowhere"] {
        assert_has(
            &boxed(path).unwrap_err().to_string(),
            &[path, "can be boxed"],
        );
    }
    let error = builder
        .clone()
        .boxed(".")
        .views_only(true)
        .generate()
        .unwrap_err();
    assert_has(&error.to_string(), &["`views_only`", "`boxed`"]);
}

const LIBRARY: [(&str, &str); 2] = [
    (
        "a.proto",
        "import 'b.proto'; message Unused {}
         message A { optional Used used = 1; map<int32, InMap> map = 2; optional Outer.Inner inner = 3; }
         extend Spare { optional OfOurExtension ours = 1; }
         service Ours { rpc Call(Request) returns (Request); }",
    ),
    (
        "b.proto",
        "message Used { oneof o { Deep deep = 1; } extensions 5; } message Deep { optional Kind kind = 1; }
         enum Kind { K = 0; } enum SpareKind { S = 0; } message InMap {} message Request {}
         message Outer { message Inner {} optional Spare spare = 1; } message Spare { extensions 1 to 2; }
         message OfOurExtension {} message OfExtension {} message OfSpareExtension {}
         extend Used { optional OfExtension kept = 5; } extend Spare { optional OfSpareExtension gone = 2; }
         service Theirs { rpc Call(Spare) returns (Spare); }",
    ),
];

/// The names of the structs and enums, in alphabetical order.
fn types(builder: &Builder) -> String {
    let code = builder.generate().unwrap();
    let heads = code.lines().filter_map(|line| {
        let line = line.trim_start();
        line.strip_prefix("pub struct ")
            .or(line.strip_prefix("pub enum "))
    });
    let mut names: Vec<_> = heads
        .filter_map(|head| head.split([' ', '<']).next())
        .collect();
    names.sort();
    names.join(" ")
}

#[test]
fn pruning_keeps_what_the_named_files_reach() {
    let (_folder, mut builder) = project(&LIBRARY);
    assert_eq!(
        types(builder.prune_imports(true)),
        "A Deep InMap Inner Kind O OfExtension OfOurExtension SpareExtensions Unused Used UsedExtensions"
    );
    assert!(!builder.generate().unwrap().contains("gone"));
    assert_eq!(
        types(builder.extern_path(".Used", "crate::Used")),
        "A InMap Inner OfOurExtension SpareExtensions Unused"
    );
    #[cfg(feature = "tonic-0_14")]
    assert_eq!(
        types(builder.tonic_clients(true)),
        "A InMap Inner OfOurExtension OursClient Request SpareExtensions Unused"
    );
}

#[test]
fn a_derive_that_is_there_already_is_left_out() {
    let (_folder, builder) = project(&[("a.proto", "enum E { V = 0; }")]);
    let extra = |attributes: &[&str]| {
        let mut builder = builder.clone();
        for attribute in attributes {
            builder.type_attribute(".", attribute);
        }
        let code = builder.generate().unwrap();
        let (_, rest) = code.split_once("#[repr(i32)]\n").unwrap();
        rest.split_once("pub enum").unwrap().0.trim_end().to_owned()
    };
    for (given, kept) in [
        (&["#[derive(Eq, Hash)]"][..], ""),
        (
            &["#[derive(::core::hash::Hash, A, Ord, wireview::Enum,)]"],
            "#[derive(A)]",
        ),
        (
            &["#[derive(A, B)]", "#[derive(B, C)]"],
            "#[derive(A, B)]\n#[derive(C)]",
        ),
        (
            &["#[a = \"#]\"] #[derive(Eq, A)]"],
            "#[a = \"#]\"] #[derive(A)]",
        ),
        (
            &[
                "#[cfg_attr(all(a, b), derive(Eq, A, B), c)]",
                "#[derive(B)]",
            ],
            "#[cfg_attr(all(a, b), derive(A), c)]\n#[derive(B)]",
        ),
    ] {
        assert_eq!(extra(given), kept);
    }
    for unchanged in [
        "#[derive( A,other::Hash )]",
        "#[rkyv(derive(Debug))]",
        "#[doc = \"#[derive(Eq)]\"]",
        "][",
        "#][",
    ] {
        assert_eq!(extra(&[unchanged]), unchanged);
    }
}

#[test]
fn embedded_descriptors_are_those_of_the_named_files_without_comments() {
    let (folder, _) = project(&[
        ("a.proto", "import 'b.proto';\n// Private.\nmessage A {}"),
        ("b.proto", ""),
        ("c.proto", ""),
    ]);
    let set = wireview_codegen::descriptor_set(&[folder.path()], &[folder.path()]).unwrap();
    let mut builder = Builder::new();
    builder
        .descriptor_set(set)
        .files(&["a.proto"])
        .embed_descriptor_set(true);
    let code = builder.generate().unwrap();
    let (_, constant) = code.split_once("FILE_DESCRIPTOR_SET: &[u8] = ").unwrap();
    // As `protoc --include_imports -o` writes them.
    let expected = r#"\n\t\n\x07b.proto\n\x17\n\x07a.proto\x1a\x07b.proto\"\x03\n\x01A"#;
    assert_eq!(constant, format!("b\"\\\n    {expected}\";\n"));
}

#[test]
#[cfg(feature = "tonic-0_14")]
fn a_deprecated_rpc_is_deprecated_in_the_client() {
    let source = "message M {} service S {
        rpc Old(M) returns (M) { option deprecated = true; } rpc Young(M) returns (M); }";
    let (_folder, mut builder) = project(&[("a.proto", source)]);
    let code = builder
        .tonic_clients(true)
        .tonic_servers(true)
        .generate()
        .unwrap();
    assert_has(
        &code,
        &[
            "#[deprecated]\n        pub async fn old(",
            "as deprecated.\n        async fn old(",
        ],
    );
    assert_eq!(code.matches("#[deprecated]").count(), 1);
}

#[test]
fn an_attribute_hides_a_field_that_the_schema_does_not() {
    let source = "message A { optional string a = 1; optional string b = 2 [debug_redact = true]; }
                  message B { optional string c = 1; } message C { optional string d = 1; }";
    let (_folder, mut builder) = project(&[("a.proto", source)]);
    let hide = "#[wire(debug_redact)]";
    let code = builder
        .field_attribute("A", hide)
        .field_attribute("B.c", hide)
        .generate()
        .unwrap();
    assert_eq!(code.matches("debug_redact").count(), 3);
    assert_eq!(code.matches("RedactedDebug").count(), 2);
}

#[test]
fn an_extern_type_whose_name_is_worked_out_is_checked_by_the_compiler() {
    let (_folder, mut builder) = project(&[
        (
            "a.proto",
            "syntax = 'proto3'; import 'net.proto'; message A { net.HTTPHeader header = 1; net.Port port = 2; }",
        ),
        (
            "net.proto",
            "syntax = 'proto3'; package net; message HTTPHeader {} message Port {}",
        ),
    ]);
    builder
        .extern_path(".net", "::net")
        .extern_path(".net.Port", "::net::Berth");
    let code = builder.generate().unwrap();
    assert!(code.contains(r#"__check_extern!(message ::net::HttpHeader, "net.", "HTTPHeader");"#));
    assert_eq!(code.matches("__check_extern").count(), 1);
}
