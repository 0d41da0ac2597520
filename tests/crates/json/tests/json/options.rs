//! What each option changes.

use wireview::json::{self, Options};
use wireview_test_support::{cases2, cases3};

#[test]
fn proto_names_are_kept() {
    let all = cases3::All {
        f_int32: 1,
        ..Default::default()
    };
    assert_eq!(
        Options::new()
            .with_proto_names(true)
            .to_string(&all)
            .unwrap(),
        r#"{"f_int32":1}"#
    );
}

#[test]
fn defaults_are_printed_for_fields_without_presence() {
    let options = Options::new().with_defaults(true);
    assert_eq!(
        options.to_string(&cases3::Node::default()).unwrap(),
        r#"{"id":0,"label":"","nums":[],"kids":[],"branches":{}}"#
    );
    assert_eq!(
        options.to_string(&cases2::Defaults::default()).unwrap(),
        "{}"
    );
    let all = options.to_value(&cases3::All::default()).unwrap();
    assert_eq!(
        [&all["fInt64"], &all["fEnum"], &all["fBytes"]],
        ["0", "COLOR_NONE", ""]
    );
    assert_eq!(
        [all.get("optInt32"), all.get("pickInt32"), all.get("node")],
        [None; 3]
    );
}

#[test]
fn unknown_keys_and_enum_values_can_be_ignored() {
    let options = Options::new().with_ignore_unknown(true);
    let text = r#"{
        "new": {"a": [1, null]}, "fEnum": "NEW", "packedEnum": ["NEW"], "unpackedEnum": [77, "COLOR_RED"],
        "mapUint32Enum": {"1": "NEW", "2": 2}, "pickEnum": "NEW", "pickInt32": 4
    }"#;
    let bytes = options.to_wire::<cases2::All>(text).unwrap();
    assert_eq!(
        bytes,
        b"\xd8\x01\x01\xd2\x02\x04\x08\x02\x10\x02\x90\x03\x04"
    );
    for text in [
        r#"{"fEnum": true}"#,
        r#"{"fEnum": 1.5}"#,
        r#"{"fInt32": "NEW"}"#,
        r#"{"new": [}"#,
    ] {
        assert!(options.to_wire::<cases2::All>(text).is_err(), "{text}");
    }
}

#[test]
fn indenting_agrees_with_serde_json() {
    // The keys are in number order and in alphabetical order.
    let tree = serde_json::json!({"id": 1, "kids": [{}, {"label": "a", "nums": [1, 2]}]});
    let node: cases3::Node = json::from_value(&tree).unwrap();
    let pretty = serde_json::to_string_pretty(&tree).unwrap();
    assert_eq!(
        Options::new().with_indent(2).to_string(&node).unwrap(),
        pretty
    );
    assert_eq!(
        Options::new().with_indent(4).to_string(&node).unwrap(),
        pretty.replace("  ", "    ")
    );
}
