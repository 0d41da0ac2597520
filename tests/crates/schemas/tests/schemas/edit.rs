//! Building and editing by paths. `seeded` holds the results to a naive decoder's.

#[path = "../../../../../examples/scrub/rules.rs"]
mod scrub;

use wireview::json::Options;
use wireview::reflect::{Editor, Message, MessageType, Schema, Value};
use wireview::{ErrorKind, View};

use crate::owned::orders::orders::{ItemView, Order};
use crate::query::{order, order_type};

fn json(editor: &Editor<'_>) -> serde_json::Value {
    let bytes = editor.finish().unwrap();
    order_type()
        .parse(&bytes)
        .unwrap()
        .to_json_value(&Options::new())
        .unwrap()
}

#[test]
fn a_message_is_built_from_values_that_fit() -> Result<(), Box<dyn std::error::Error>> {
    let (other, mut new) = (
        order(r#"{"codes": [1, 2], "notes": {"3": "c"}}"#),
        Editor::new(order_type()),
    );
    let other = order_type().parse(&other)?;
    new.set("id", 7)?
        .set("weight", 0.5)?
        .set("state", "PAID")?
        .set("token", b"\0\xff")?;
    new.set("parent.wait.seconds", -3)?
        .set("details.a.bool_value", true)?
        .set("[orders.coupon]", "X")?;
    new.append("items", Message::of(&ItemView::parse(b"\x0a\x01a")?)?)?
        .append("items", b"")?;
    new.set("items[1].sku", "b")?.set("items.count", -2)?;
    new.append("codes", 0)?
        .append("codes", other.get("codes")?.unwrap())?;
    new.set("notes", other.get("notes")?.unwrap())?
        .set("card", "1")?
        .set("voucher.sku", "v")?;
    let expected = serde_json::json!({
        "id": "7", "weight": 0.5, "state": "PAID", "token": "AP8=", "parent": {"wait": "-3s"},
        "details": {"a": true}, "[orders.coupon]": "X", "codes": [0, 1, 2], "notes": {"3": "c"},
        "items": [{"sku": "a", "count": -2}, {"sku": "b", "count": -2}], "voucher": {"sku": "v"},
    });
    assert_eq!(json(&new), expected);
    Ok(())
}

#[test]
fn a_failed_edit_changes_nothing() {
    let bytes = order(r#"{"items": [{"sku": "a"}], "card": "1"}"#);
    let (message, mut editor) = order_type()
        .parse(&bytes)
        .map(|message| (message.clone(), message.edit().unwrap()))
        .unwrap();
    let cases: [(&str, Value<'_, '_>, &str); 12] = [
        (
            "id",
            (-1).into(),
            "expected an unsigned 64-bit integer for orders.Order.id",
        ),
        ("id", true.into(), "integer"),
        ("weight", 1e300.into(), "`float`"),
        ("state", 2.into(), "one of its values"),
        ("state", "paid".into(), "one of its values"),
        ("voucher.count", "1".into(), "integer"),
        ("voucher", message.into(), "expected a orders.Item"),
        ("voucher", b"\x0a\x05a".into(), "truncated"),
        ("codes", 1.into(), "a list"),
        ("parent.items[0].sku", "a".into(), "whose length is 0"),
        ("itmes", 1.into(), r#"the nearest is "items""#),
        ("id ", 1.into(), "expected the end"),
    ];
    for (path, value, words) in cases {
        let error = editor.set(path, value).unwrap_err();
        assert!(error.to_string().contains(words), "{path}: {error}");
    }
    assert!(editor.append("id", 1).is_err() && editor.clear("items[1]").is_err());
    assert_eq!(editor.finish().unwrap(), bytes);

    let error = editor.clear("items.sku").unwrap().finish().unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (Some(ErrorKind::MissingRequired), Some("items[0].sku"))
    );
}

#[test]
fn the_depth_of_a_result_is_limited() {
    let mut editor = Editor::new(order_type());
    let deep = editor
        .set(&("parent.".repeat(99) + "id"), 1)
        .unwrap()
        .finish()
        .unwrap();
    let error = editor
        .set("parent.parent", &deep)
        .unwrap()
        .finish()
        .unwrap_err();
    assert_eq!(error.kind(), Some(ErrorKind::TooDeep));
}

#[test]
fn a_generated_type_is_edited_and_compared_with_no_schema() {
    let ty = MessageType::of::<Order>();
    let (old, mut paths) = (ty.parse(b"\x08\x01\xf8\x07\x01").unwrap(), Vec::new());
    let bytes = old
        .edit()
        .unwrap()
        .set("notes[2]", "b")
        .unwrap()
        .finish()
        .unwrap();
    assert_eq!(bytes, b"\x08\x01\x3a\x05\x08\x02\x12\x01b\xf8\x07\x01");
    let note = |difference: wireview::reflect::Difference<'_, '_>| {
        paths.push(difference.path);
        std::ops::ControlFlow::Continue(())
    };
    old.diff(&ty.parse(&bytes).unwrap(), note).unwrap();
    assert_eq!(paths, ["notes[2]"]);
}

#[test]
fn the_example_scrubs_marked_fields_everywhere() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../examples/scrub");
    let set = wireview_codegen::descriptor_set(&["accounts.proto"], &[folder]).unwrap();
    let schema = Schema::load(&set).unwrap();
    let ty = schema.message("acme.Account").unwrap();
    let scrubber = scrub::Scrubber::new(&schema, "acme.secret").unwrap();
    let scrub = |bytes: &[u8]| scrubber.scrub(&ty.parse(bytes).unwrap());
    let account = |password: &str, number: &str| {
        let json = format!(
            r#"{{"name": "a", {password} "cards": [{{ {number} "label": "b"}}], "invoiceTo": "c",
            "delegates": {{"\"é\n": {{ {password} "card": {{ {number} "label": "" }} }} }},
            "extra": {{"@type": "x/google.protobuf.Any", "value": {{ {password} "@type": "x/acme.Account", "name": "d"}} }} }}"#
        );
        ty.json_to_wire(&json, &Options::new()).unwrap()
    };
    // A card that `invoice_to` replaces, and an unknown field.
    let (hidden, unknown) = (b"\x32\x02\x10\x09".to_vec(), b"\x78\x01".to_vec());
    let input = [
        hidden,
        account(r#""password": "p","#, r#""number": 4,"#),
        unknown.clone(),
    ]
    .concat();
    assert_eq!(scrub(&input).unwrap(), [account("", ""), unknown].concat());

    let error = scrub(b"\x2a\x08\x0a\x03x/Y\x12\x01\x00").unwrap_err();
    assert!(
        error.to_string().contains("which the schema lacks"),
        "{error}"
    );
    assert!(scrub::Scrubber::new(&schema, "acme.other").is_err());
}

#[test]
fn memory_stays_near_the_size_of_the_message() {
    let schema = crate::dynamic::load("wire");
    let node = schema.message("cases3.Node").unwrap();
    // 50,000 empty `kids`, and a path of 60 levels to 100 KB of `label`.
    let (wide, mut deep) = (b"\x2a\0".repeat(50_000), Editor::new(node));
    let path = "child.".repeat(60);
    let deep = deep
        .set(&format!("{path}label"), &"a".repeat(100_000))
        .unwrap()
        .finish()
        .unwrap();
    for (input, path, len) in [
        (&wide, "kids.label".into(), 250_000),
        (&deep, path + "id", deep.len() + 2),
    ] {
        let (output, peak) = wireview_test_support::peak_bytes(|| {
            let mut editor = node.parse(input).unwrap().edit().unwrap();
            match path.ends_with("id") {
                true => editor.set(&path, 1),
                false => editor.set(&path, "*"),
            }
            .unwrap()
            .finish()
            .unwrap()
        });
        assert_eq!(output.len(), len);
        assert!(peak < 4 * len as u64, "{peak} for {len}");
    }
}

#[test]
fn a_change_that_passes_the_limit_on_memory_fails_and_changes_nothing() {
    let schema = crate::dynamic::load("wire");
    let (node, input) = (
        schema.message("cases3.Node").unwrap(),
        b"\x2a\0".repeat(1000),
    );
    let parse = |bytes| {
        node.parse_with(&input, wireview::Limits::new().with_max_memory(bytes))
            .unwrap()
    };
    assert_eq!(
        parse(1000).edit().unwrap_err().kind(),
        Some(ErrorKind::TooMuchMemory)
    );

    let (mut editor, long) = (parse(20_000).edit().unwrap(), "a".repeat(100));
    assert_eq!(
        editor.set("kids.label", &long).unwrap_err().kind(),
        Some(ErrorKind::TooMuchMemory)
    );
    assert_eq!(editor.finish().unwrap(), input);
    // What a change replaces is free again.
    for _ in 0..300 {
        editor
            .set("label", &long)
            .unwrap()
            .set("kids[7].label", &long)
            .unwrap();
    }
    for _ in 0..10 {
        editor
            .set("kids.label", "b")
            .unwrap()
            .clear("label")
            .unwrap();
    }
    assert_eq!(editor.finish().unwrap(), b"\x2a\x03\x12\x01b".repeat(1000));
}
