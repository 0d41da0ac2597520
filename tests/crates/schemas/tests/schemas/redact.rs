//! `debug_redact` in a schema. Every secret is the word `hush`.

use std::fmt::Debug;

use wireview::grpc::Encoded;
use wireview::reflect::Schema;
use wireview::{Decode, Shared, View};
use wireview_test_schemas::descriptor_set;

use crate::borrowed::secrets::secrets as borrowed;
use crate::owned::secrets::secrets as owned;

const LOGIN: &[u8] = b"\x0a\x03ada\x12\x04hush\x1a\x04hush\x22\x0c\x0a\x04hush\x12\x04hush\
    \x2a\x04hush\x3a\x06\x0a\x04hush\x42\x06\x0a\x04hush\x4a\x04hush\x52\x04hush";

/// The word must not show as text, or as a list of bytes.
#[track_caller]
fn assert_hidden(value: impl Debug) {
    for shown in [format!("{value:?}"), format!("{value:#?}")] {
        assert!(shown.contains("[REDACTED]"), "{shown}");
        assert!(!shown.contains("hush") && !shown.contains("117"), "{shown}");
    }
}

fn reflected(name: &str, bytes: &[u8]) -> String {
    let schema = Schema::load(&descriptor_set("secrets")).unwrap();
    format!("{:?}", schema.message(name).unwrap().parse(bytes).unwrap())
}

#[test]
fn views_and_reflection_hide_exactly_the_secrets() {
    let expected = "Login { user: \"ada\", password: [REDACTED], codes: [REDACTED], \
        cookies: [REDACTED], token: [REDACTED], cards: [Card { number: [REDACTED] }], \
        earlier: [REDACTED], answer: [REDACTED], diary: [REDACTED] }";
    let view = owned::LoginView::parse(LOGIN).unwrap();
    let shared = Shared::<owned::Login>::parse(LOGIN).unwrap();
    assert_eq!(format!("{view:?}"), expected);
    assert_eq!(format!("{shared:?}"), expected);
    assert_eq!(
        format!("{:?}", borrowed::LoginView::parse(LOGIN).unwrap()),
        expected
    );
    // Reflection shows the strings of proto2 as bytes.
    let as_bytes = expected.replace("user: ", "user: b");
    assert_eq!(reflected("secrets.Login", LOGIN), as_bytes);
    assert_hidden(view.proof());
    assert_hidden(view.cards());
    assert_eq!(view.password().unwrap(), Some("hush"));
    assert!(!format!("{:?}", Encoded::<owned::Login>::from(shared)).contains("hush"));
}

#[test]
fn structs_hide_them_too() {
    let login = owned::Login::decode(LOGIN).unwrap();
    assert_hidden(&login);
    assert!(format!("{login:?}").contains("user: Some(\"ada\")"));
    assert_hidden(borrowed::Card {
        number: Some("hush"),
    });
    assert_eq!(
        format!("{:?}", owned::login::Proof::Hint("a".into())),
        "Hint(\"a\")"
    );
}

#[test]
fn extensions_are_hidden_among_unknown_fields() {
    let (direct, nested) = (b"\x0a\x04hush", b"\x0a\x08\x0a\x06\x0a\x04hush");
    assert_hidden(owned::Direct::decode(direct).unwrap());
    assert_hidden(owned::Nested::decode(nested).unwrap());
    assert_hidden(owned::DirectExtensions::decode(direct).unwrap());
    assert_hidden(owned::DirectExtensionsView::parse(direct).unwrap());
    assert_eq!(
        reflected("secrets.Direct", direct),
        "Direct { [secrets.key]: [REDACTED] }"
    );
    assert!(!reflected("secrets.Nested", nested).contains("hush"));
}

#[test]
fn a_difference_hides_what_lies_in_or_below_a_secret() {
    #[derive(wireview::View)]
    struct Vault<'a> {
        #[wire(1)]
        id: u32,
        #[wire(2, debug_redact)]
        pins: &'a [(&'a str, u32)],
        #[wire(3, debug_redact)]
        inner: Option<&'a Vault<'a>>,
    }

    let vault = wireview::reflect::MessageType::of::<Vault>();
    let old = vault.parse(b"\x1a\x00").unwrap();
    let new = b"\x08\x07\x12\x05\x0a\x01k\x10\x09\x1a\x02\x08\x05";
    let (mut paths, mut shown) = (Vec::new(), Vec::new());
    old.diff(&vault.parse(new).unwrap(), |difference| {
        shown.push(format!("{difference:?}"));
        paths.push(difference.path);
        std::ops::ControlFlow::Continue(())
    })
    .unwrap();
    assert_eq!(paths, ["id", r#"pins["k"]"#, "inner.id"]);
    assert!(shown[0].contains("U32(7)"), "{shown:?}");
    assert_eq!(shown[1], "Difference { pins: [REDACTED] }");
    assert_eq!(shown[2], "Difference { inner: [REDACTED] }");
}

#[test]
fn the_payload_of_an_any_shows_only_its_length() {
    use wireview::reflect::Message;
    use wireview::well_known::{Any, AnyView};
    use wireview::{Decode, View};

    let bytes = b"\x0a\x03x/y\x12\x06\x0a\x04hush";
    let view = AnyView::parse(bytes).unwrap();
    let (schema, copy) = (
        crate::dynamic::load("googles"),
        crate::tuned::googles::google::protobuf::Any::decode(bytes),
    );
    let loaded = schema.message("google.protobuf.Any").unwrap();
    let shown: [&dyn std::fmt::Debug; 5] = [
        &Any::decode(bytes).unwrap(),
        &view,
        &Message::of(&view).unwrap(),
        &loaded.parse(bytes).unwrap(),
        &copy.unwrap(),
    ];
    for any in shown {
        assert_eq!(
            // The last has its strings as bytes.
            format!("{any:?}").replace("b\"", "\""),
            r#"Any { type_url: "x/y", value: [6 bytes] }"#
        );
    }
    let (left, right) = (
        loaded.parse(bytes).unwrap(),
        loaded.parse(b"\x0a\x03x/y").unwrap(),
    );
    let mut differences = String::new();
    let outcome = left.diff(&right, |difference| {
        differences += &format!("{difference:?}");
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(
        (outcome, &differences[..]),
        (Ok(()), "Difference { value: [REDACTED] }")
    );
}
