//! What `Schema::load` accepts and refuses.

use wireview::reflect::{Kind, Label, Schema, Value};

use crate::descriptor::*;

#[track_caller]
fn refuses(file: Proto, expected: &str) {
    let error = load(file).unwrap_err();
    assert!(error.to_string().contains(expected), "{error}");
    assert_eq!(error.kind(), None);
}

fn with_field(field: Proto) -> Proto {
    file().message(named("M").field(field))
}

#[test]
fn what_is_not_a_descriptor_set_is_refused() {
    assert!(
        Schema::load(b"")
            .unwrap_err()
            .to_string()
            .contains("holds no file")
    );
    let error = Schema::load(b"syntax = \"proto3\";").unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("not an encoded FileDescriptorSet"),
        "{error}"
    );
}

#[test]
fn dangling_and_miskinded_names_are_refused() {
    let dangling = with_field(field("f", 1, OPTIONAL, MESSAGE).of_type(".Gone"));
    refuses(dangling, "a.proto: `M.f` refers to `Gone`");
    refuses(
        with_field(field("f", 1, OPTIONAL, MESSAGE)),
        "`M.f` refers to ``",
    );
    refuses(
        with_field(field("f", 1, OPTIONAL, ENUM).of_type(".M")),
        "kind of type",
    );
    let extension = field("x", 1, OPTIONAL, INT32).bytes(2, ".E");
    refuses(
        file().enumeration("E", &[("A", 0)]).bytes(7, extension),
        "needs a message",
    );
    let method = named("Call").bytes(2, ".In").bytes(3, ".Out");
    refuses(
        file().bytes(6, named("S").bytes(2, method)),
        "`S.Call` refers to `In`",
    );
}

#[test]
fn duplicates_are_refused() {
    let first = || named("M").field(field("a", 1, OPTIONAL, INT32));
    let same_number = first().field(field("b", 1, OPTIONAL, INT32));
    refuses(
        file().message(same_number),
        "`M.b` has the number 1, as `M.a` does",
    );
    refuses(
        file().message(first().field(field("a", 2, OPTIONAL, INT32))),
        "`M.a` is declared twice",
    );
    refuses(
        file().message(first()).enumeration("M", &[("A", 0)]),
        "`M` is declared twice",
    );
    refuses(
        file().enumeration("E", &[("A", 0), ("A", 1)]),
        "`E.A` is declared twice",
    );
    let extension = field("x", 1, OPTIONAL, INT32).bytes(2, ".M");
    refuses(
        file().message(first()).bytes(7, extension),
        "`x` has the number 1",
    );
}

#[test]
fn a_repeated_file_must_be_the_same() {
    let one = file().message(named("M"));
    assert_eq!(
        Schema::load(&set(&[one.clone(), one.clone()]))
            .unwrap()
            .messages()
            .count(),
        1
    );
    let error = Schema::load(&set(&[one, file()])).unwrap_err();
    assert!(
        error.to_string().contains("twice, with different contents"),
        "{error}"
    );
}

#[test]
fn impossible_fields_are_refused() {
    for number in [0, -1, 1 << 29] {
        refuses(
            with_field(field("f", number, OPTIONAL, INT32)),
            "outside 1 to 536870911",
        );
    }
    refuses(with_field(field("f", 1, OPTIONAL, 19)), "unknown type 19");
    refuses(with_field(field("f", 1, 4, INT32)), "unknown label");
    for index in [0, -1] {
        refuses(
            with_field(field("f", 1, OPTIONAL, INT32).in_oneof(index)),
            "oneof that is not declared",
        );
    }
    let list = named("M")
        .oneof("o")
        .field(field("f", 1, REPEATED, INT32).in_oneof(0));
    refuses(file().message(list), "cannot be repeated or required");
    for name in ["", "1f", "a.b", "f: u8 } fn evil() {", "é"] {
        refuses(
            with_field(field(name, 1, OPTIONAL, INT32)),
            "not a valid name",
        );
    }
    refuses(file().bytes(2, "a..b"), "not a valid name");
}

#[test]
fn defaults_must_fit_their_type() {
    let cases = [
        (INT32, "2147483648"),
        (UINT32, "-1"),
        (DOUBLE, "1,5"),
        (BYTES, "\\"),
        (BYTES, "\\777"),
    ];
    for (ty, text) in cases {
        refuses(
            with_field(field("f", 1, OPTIONAL, ty).default_text(text)),
            "cannot have the default",
        );
    }
    refuses(
        with_field(field("f", 1, REPEATED, INT32).default_text("1")),
        "cannot have the default",
    );
    let choice = field("f", 1, OPTIONAL, ENUM)
        .of_type(".E")
        .default_text("B");
    refuses(
        with_field(choice).enumeration("E", &[("A", 0)]),
        "default `B`",
    );

    let schema = load(with_field(
        field("f", 1, OPTIONAL, BYTES).default_text(r"\0011\x7f\n\\"),
    ))
    .unwrap();
    let default = schema
        .message("M")
        .unwrap()
        .field("f")
        .unwrap()
        .default_value();
    assert!(
        matches!(default, Some(Value::Bytes(b"\x011\x7f\n\\"))),
        "{default:?}"
    );
}

#[test]
fn bad_map_entries_are_refused() {
    let map = |label, entry| {
        file().message(
            named("M")
                .field(field("m", 1, label, MESSAGE).of_type(".M.E"))
                .nested(entry),
        )
    };
    let keyed = |ty| map_entry("E").field(field("key", 1, OPTIONAL, ty));
    let value = |label, ty| field("value", 2, label, ty);
    refuses(
        map(REPEATED, map_entry("E")),
        "exactly the singular fields 1 and 2",
    );
    refuses(
        map(REPEATED, keyed(INT32)),
        "exactly the singular fields 1 and 2",
    );
    refuses(
        map(REPEATED, keyed(INT32).field(value(REPEATED, INT32))),
        "exactly the singular",
    );
    refuses(
        map(REPEATED, keyed(DOUBLE).field(value(OPTIONAL, INT32))),
        "as its key",
    );
    refuses(
        map(
            REPEATED,
            keyed(INT32).field(value(OPTIONAL, GROUP).of_type(".M")),
        ),
        "a group",
    );
    let itself = keyed(INT32).field(value(OPTIONAL, MESSAGE).of_type(".M.E"));
    refuses(map(REPEATED, itself), "not a repeated field");
    let sound = keyed(STRING).field(value(OPTIONAL, INT32));
    refuses(map(OPTIONAL, sound.clone()), "not a repeated field");
    refuses(
        map(REPEATED, sound.clone().nested(named("N"))),
        "inside a map entry",
    );
    assert_eq!(load(map(REPEATED, sound)).unwrap().messages().count(), 1);
}

#[test]
fn unknown_editions_and_features_are_refused() {
    refuses(file().bytes(12, "proto4"), "`proto4` is not a known syntax");
    load(file().edition(1002)).unwrap();
    refuses(file().edition(1003), "is later than 2026");
    refuses(file().edition(9999), "is UNSTABLE");
    let features = Proto::default().bytes(50, Proto::default().number(2, 9));
    refuses(
        file().edition(1000).bytes(8, features),
        "enum_type to the unknown value 9",
    );
    refuses(file().enumeration("E", &[]), "has no values");
    refuses(
        file().edition(1001).enumeration("E", &[("A", 1)]),
        "first value must be 0",
    );
}

#[test]
fn an_implicit_field_cannot_have_a_closed_enum() {
    let old = named("old.proto").enumeration("E", &[("A", 1)]);
    let new = with_field(field("f", 1, OPTIONAL, ENUM).of_type(".E")).bytes(12, "proto3");
    let error = Schema::load(&set(&[new, old])).unwrap_err();
    assert!(
        error.to_string().contains("needs explicit presence"),
        "{error}"
    );
}

#[test]
fn deep_nesting_and_long_names_are_refused() {
    let deep = (0..5_000).fold(named("M"), |inner, _| named("M").nested(inner));
    refuses(file().message(deep), "depth limit");
    refuses(file().bytes(2, "p".repeat(100_000)), "more than 1024 bytes");
}

#[test]
fn a_long_cycle_of_messages_loads() {
    let count = 20_000;
    let ring = (0..count).fold(file(), |file, at| {
        let next = field("next", 1, REQUIRED, MESSAGE).of_type(&format!(".M{}", (at + 1) % count));
        file.message(named(&format!("M{at}")).field(next))
    });
    let schema = load(ring).unwrap();
    let last = schema.message("M19999").unwrap().field("next").unwrap();
    assert_eq!(last.kind(), Kind::Message(schema.message("M0").unwrap()));
}

#[test]
fn relative_names_resolve_from_the_inside_out() {
    let untyped = named("f").number(3, 1).of_type("T");
    let message = named("M").field(untyped).nested(named("T"));
    let schema = load(file().bytes(2, "p").message(message).message(named("T"))).unwrap();
    let field = schema.message("p.M").unwrap().field("f").unwrap();
    assert_eq!(
        (field.kind().to_string(), field.label()),
        ("p.M.T".into(), Label::Optional)
    );
}

#[test]
fn no_damaged_byte_panics() {
    let entry = map_entry("E").field(field("key", 1, OPTIONAL, STRING));
    let message = named("M")
        .field(field("m", 1, REPEATED, MESSAGE).of_type(".M.E"))
        .field(
            field("e", 2, OPTIONAL, ENUM)
                .of_type(".K")
                .default_text("B")
                .in_oneof(0),
        )
        .nested(entry.field(field("value", 2, OPTIONAL, MESSAGE).of_type(".M")))
        .oneof("o");
    let sound = set(&[file()
        .message(message)
        .enumeration("K", &[("A", 0), ("B", 1)])]);
    let (mut loaded, mut refused) = (0, 0);
    for (at, byte) in (0..sound.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let mut damaged = sound.clone();
        damaged[at] = byte;
        let Ok(schema) = Schema::load(&damaged) else {
            refused += 1;
            continue;
        };
        loaded += 1;
        for message in schema
            .messages()
            .filter_map(|ty| ty.parse(b"\x0a\x02\x12\x00\x10\x01").ok())
        {
            let read = message.fields().collect::<Result<Vec<_>, _>>();
            assert!(message.validate().is_err() || read.is_ok(), "{message:?}");
        }
    }
    assert!(
        loaded >= sound.len() && refused > loaded,
        "{loaded} loaded, {refused} refused"
    );
}

#[test]
#[cfg(feature = "text")]
fn a_message_set_with_fields_of_its_own_is_an_ordinary_message() {
    let list = field("list", 4, REPEATED, MESSAGE).of_type(".M");
    let schema = load(file().message(named("M").field(list).bytes(7, b"\x08\x01"))).unwrap();
    let bytes = (schema.message("M").unwrap()).text_to_wire("list {}", &Default::default());
    assert_eq!(bytes.unwrap(), b"\x22\x00");
}
