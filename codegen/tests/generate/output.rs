//! Names, types and comments in the generated text.

use crate::{assert_has, project};

fn code_of(source: impl AsRef<[u8]>) -> String {
    let (_folder, builder) = project(&[("a.proto", source)]);
    builder.generate().unwrap()
}

#[test]
fn a_message_is_a_plain_struct() {
    let code = code_of(
        "syntax = 'proto3'; package shop;\n\
         // One purchase.\n\
         message Order {\n\
           sint64 orderID = 1; // Unique.\n\
           map<fixed32, string> notes = 2 [json_name = 'n'];\n\
         }",
    );
    let expected = r#"pub mod shop {
    use std::collections::HashMap;
    use wireview::{Decode, Encode, UnknownFields, View};

    /// One purchase.
    #[derive(View, Encode, Decode, Debug, Default, Clone, PartialEq, Eq)]
    #[wire(name = "shop.Order", has_view)]
    pub struct Order {
        /// Unique.
        #[wire(1, sint, name = "orderID")]
        pub order_id: i64,
        #[wire(2, key = fixed, json_name = "n")]
        pub notes: HashMap<u32, String>,
        /// The fields that the schema does not declare.
        #[wire(unknown)]
        pub unknown_fields: UnknownFields,
    }
}
"#;
    assert_has(&code, &[expected]);
}

#[test]
fn clashes_do_not_depend_on_the_order_of_declaration() {
    let declarations = [
        "message HTTPHeader {}",
        "message HttpHeader {}",
        "message HttpHeaderView {}",
    ];
    let reversed: Vec<_> = declarations.into_iter().rev().collect();
    for source in [declarations.concat(), reversed.concat()] {
        assert_has(
            &code_of(source),
            &[
                "name = \"HttpHeader\", view = HttpHeaderView_, has_view)]\npub struct HttpHeader {",
                "name = \"HTTPHeader\", view = HttpHeaderView__, has_view)]\npub struct HttpHeader_ {",
                "name = \"HttpHeaderView\", has_view)]\npub struct HttpHeaderView {",
            ],
        );
    }
}

#[test]
fn only_fields_in_a_cycle_are_boxed() {
    let code = code_of(
        "message A { optional B b = 1; optional C c = 2; repeated A many = 3; }\
         message B { optional A a = 1; } message C { repeated A back = 1; }",
    );
    assert_has(
        &code,
        &[
            "b: Option<Box<B>>",
            "a: Option<Box<A>>",
            "c: Option<C>",
            "many: Vec<A>",
        ],
    );
}

#[test]
fn a_long_cycle_needs_no_deep_stack() {
    let link = |at| {
        format!(
            "message M{at} {{ optional M{} next = 1; }}\n",
            (at + 1) % 5_000
        )
    };
    let code = code_of((0..5_000).map(link).collect::<String>());
    assert_eq!(code.matches("Option<Box<M").count(), 5_000);
}

#[test]
fn paths_pick_out_declarations() {
    let source = "package p; message A { optional bytes x = 1; optional bytes xy = 2; }\
                  message AB { optional bytes z = 1; oneof o { string s = 2; } } enum E { V = 0; }";
    let (_folder, mut builder) = project(&[("a.proto", source)]);
    builder
        .bytes("A.x")
        .strings_as_bytes(".p.AB")
        .message_attribute(".p.A", "#[on_a]");
    builder
        .oneof_attribute(".", "#[on_oneof]")
        .field_attribute("E.V", "#[on_v]");
    let code = builder.generate().unwrap();
    assert_has(
        &code,
        &[
            "x: Option<Bytes>",
            "xy: Option<Vec<u8>>",
            "z: Option<Vec<u8>>",
            "S(Vec<u8>)",
        ],
    );
    assert_has(
        &code,
        &[
            "#[on_a]\n    pub struct A ",
            "#[on_oneof]\n        pub enum O ",
            "#[on_v]\n        V = 0",
        ],
    );
    assert_eq!(code.matches("#[on_").count(), 3);
}

#[test]
fn the_longest_extern_path_wins() {
    let files = [
        (
            "a.proto",
            "import 'g.proto'; message A { optional geo.type.Point.Datum d = 1; optional geo.type.Line l = 2; }",
        ),
        (
            "g.proto",
            "package geo.type; message Point { enum Datum { X = 0; } } message Line {}",
        ),
    ];
    let (_folder, mut builder) = project(&files);
    builder
        .extern_path(".geo.type.Line", "crate::Path")
        .extern_path(".geo", "::maps");
    let code = builder.generate().unwrap();
    assert_has(
        &code,
        &[
            "d: Option<::maps::r#type::point::Datum>",
            "l: Option<crate::Path>",
        ],
    );
    assert!(!code.contains("pub mod"), "{code}");
}

#[test]
fn comments_keep_their_sense_and_lose_their_powers() {
    let code = code_of(
        "// Of a[0] and `b[0]`, see http://x.io.\n//\n//     run()\n//\n// * one\n// more\nmessage A {}",
    );
    let expected = "/// Of a\\[0\\] and `b[0]`, see <http://x.io>.\n///\n\
                    /// ```text\n/// run()\n/// ```\n///\n/// * one\n///   more\n#[";
    assert_has(&code, &[expected]);
}

#[test]
fn options_of_extension_ranges_are_passed_over() {
    let code = code_of(
        "message A { extensions 5 [declaration = { number: 5, reserved: true }];\n\
         optional int32 extensions = 1 [default = 7]; }",
    );
    assert_has(&code, &["#[wire(1, default = 7)]"]);
}

#[test]
fn latin1_is_read_byte_for_byte() {
    let code = code_of(b"// caf\xe9\nmessage A { optional bytes b = 1 [default = '\xe9']; }");
    assert_has(&code, &["/// caf", r#"default = b"\xe9""#]);
}

#[test]
fn comments_lose_the_characters_that_reorder_text() {
    let code = code_of("// a\u{61c}b\u{200e}c\u{200f}d\u{202e}e\nmessage A {}");
    assert_has(&code, &["/// a b c d e\n"]);
}

/// The page's rule, on so many names that a cost for each pair of them would stall the test.
#[test]
fn thousands_of_clashing_names_each_get_one_more_underscore() {
    const COUNT: usize = 3000;
    const ALLOWS_CLASHES: &str = "option deprecated_legacy_json_field_conflicts = true;";
    let spelling = |index: usize| {
        let gaps = [index / 400, index / 20 % 20, index % 20].map(|len| "_".repeat(len + 1));
        format!("a{}b{}c{}d", gaps[0], gaps[1], gaps[2])
    };
    let names: Vec<_> = (0..COUNT).map(spelling).collect();
    let values = names
        .iter()
        .zip(1..)
        .map(|(name, number)| format!("{name} = {number};"));
    let fields = (names.iter().zip(1..))
        .map(|(name, number)| format!("optional E f{number} = {number} [default = {name}];"));
    let (values, fields) = (String::from_iter(values), String::from_iter(fields));
    let code = code_of(format!(
        "enum E {{ {ALLOWS_CLASHES} {values} }} message M {{ {fields} }}"
    ));

    let mut numbered: Vec<_> = names.into_iter().zip(1..).collect();
    numbered.sort();
    for rank in [0, 1, 2, COUNT / 2, COUNT - 1] {
        let (variant, number) = (format!("ABCD{}", "_".repeat(rank)), numbered[rank].1);
        assert_has(
            &code,
            &[&format!(" {variant} = {number},"), &format!("E::{variant}")],
        );
    }
}

#[test]
fn the_members_of_a_large_oneof_name_their_views() {
    let code = |count: u32| {
        let numbers = String::from_iter((4..=count).map(|n| format!("int32 n{n} = {n};")));
        code_of(format!(
            "syntax = 'proto3'; import 'google/protobuf/empty.proto';
             message Part {{}} message PartView {{}} message Leaf {{}}
             message Root {{ oneof kind {{
                 Leaf leaf = 1; Part part = 2; google.protobuf.Empty empty = 3; {numbers}
             }} }}"
        ))
    };
    assert_has(&code(16), &["#[wire(1)]", "#[wire(2)]"]);
    assert_has(
        &code(17),
        &[
            "#[wire(1, view = super::LeafView)]",
            "#[wire(2, view = super::PartView_)]",
            "#[wire(3)]",
        ],
    );
}
