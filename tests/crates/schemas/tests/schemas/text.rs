//! Text format, on generated types and by the loaded schema. Expected values are protoc's, from
//! `tests/cases/text`, or else the specification's.

use wireview::text::{self, ErrorKind, Options};
use wireview::{Limits, View};
use wireview_test_support::cases::unhex;

use crate::dynamic::load;
use crate::owned::legacy::legacy;
use crate::owned::texts::texts::{Note, NoteExtensions, NoteView};

fn options() -> Options {
    Options::new()
        .with_extensions::<NoteExtensions>()
        .with_type::<Note>()
}

fn print(options: &Options, hex: &str) -> String {
    options
        .to_string(&NoteView::parse(&unhex(hex)).unwrap())
        .unwrap()
}

#[test]
fn the_cases_get_the_answers_of_protoc() {
    let (schema, options) = (load("texts"), options());
    let loaded = schema.message("texts.Note").unwrap();
    for line in include_str!("../../../../cases/text/cases.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let bytes = case["hex"].as_str().map(unhex);
        if let Some(text) = case["text"].as_str() {
            for read in [
                options.to_wire::<Note>(text),
                loaded.text_to_wire(text, &Options::new()),
            ] {
                assert_eq!(read.as_ref().ok(), bytes.as_ref(), "{text}: {read:?}");
                assert!(read.err().is_none_or(|error| error.column().is_some()));
            }
        }
        if let (Some(bytes), Some(printed)) = (bytes, case["printed"].as_str()) {
            assert_eq!(
                options
                    .to_string(&NoteView::parse(&bytes).unwrap())
                    .unwrap(),
                printed
            );
            assert_eq!(
                loaded
                    .parse(&bytes)
                    .unwrap()
                    .to_text(&Options::new())
                    .unwrap(),
                printed
            );
        }
    }
}

#[test]
fn errors_say_where_and_what_was_expected() {
    use ErrorKind::{Data, Syntax, UnknownType};
    for (text, kind, message) in [
        (
            "title: 'é' ints: x",
            Data,
            "line 1, column 18: expected a signed 32-bit integer for ints, found `x`",
        ),
        (
            "reply {\r\n  ints: 1\r\n",
            Syntax,
            "line 3, column 1: expected a field name or `}`, found the end of the text",
        ),
        (
            "\u{feff}isRead: true",
            Data,
            "line 1, column 1: expected `is_read`, found its name in JSON",
        ),
        (
            "big: 1\n low: 2",
            Data,
            "line 2, column 2: expected one member of a oneof, found big and low",
        ),
        (
            "moods: [SAD]",
            Data,
            "line 1, column 9: expected a value of texts.Note.Mood for moods, found `SAD`",
        ),
        (
            "sealed { }",
            Data,
            "line 1, column 10: expected the required field id of texts.Sealed, found `}`",
        ),
        (
            "title: 'a\\400'",
            Syntax,
            "line 1, column 10: expected an octal escape up to `\\377`",
        ),
        (
            "ints: 1 \u{1b}",
            Syntax,
            "line 1, column 9: expected a field name, found `\\u{1b}`",
        ),
        (
            "any { [a/no.Such] {} }",
            UnknownType,
            "line 1, column 7: unknown type `no.Such` in an Any",
        ),
    ] {
        let error = options().to_wire::<Note>(text).unwrap_err();
        assert_eq!((error.kind(), &*error.to_string()), (kind, message));
    }
}

#[test]
fn a_string_must_be_utf8_where_its_type_says_so() {
    let (schema, options, text) = (load("texts"), Options::new(), "title: \"\\377A\"\n");
    let loaded = schema.message("texts.Note").unwrap();
    let bytes = loaded.text_to_wire(text, &options).unwrap();
    assert_eq!(bytes, b"\x0a\x02\xffA");
    assert_eq!(
        loaded.parse(&bytes).unwrap().to_text(&options).unwrap(),
        text
    );
    assert_eq!(
        text::to_wire::<Note>(text).unwrap_err().kind(),
        ErrorKind::Data
    );
}

#[test]
fn an_any_is_expanded_if_its_type_is_known() {
    let hex = "3212 0a0c612f74657874732e4e6f7465 1202 6001";
    assert_eq!(
        print(&options(), hex),
        "any {\n  [a/texts.Note] {\n    ints: 1\n  }\n}\n"
    );
    let plain = r#"any { type_url: "a/texts.Note" value: "`\001" }"#;
    assert_eq!(print(&Options::new().with_indent(0), hex), plain);
}

#[test]
fn a_map_prints_the_last_entry_of_each_key_in_key_order() {
    let printed = print(
        &options().with_indent(0),
        "4a0408021001 4a0408011002 4a0408021003",
    );
    assert_eq!(
        printed,
        "counts { key: -1 value: 2 } counts { key: 1 value: 3 }"
    );
}

#[test]
fn unknown_fields_can_be_left_out_and_skipped() {
    let options = Options::new().with_ignore_unknown(true);
    assert_eq!(print(&options, "6001 a00105"), "ints: 1\n");
    let text = "new { 1: 'a' } 20: 5 [a.b]: [1, 2] moods: [SAD, 7, GLAD]";
    assert_eq!(options.to_wire::<Note>(text).unwrap(), unhex("420101"));
    assert!(options.to_wire::<Note>("moods: 'GLAD'").is_err());
}

#[test]
fn nesting_stops_at_the_depth_limit() {
    let options = options().with_limits(Limits::new().with_max_depth(3));
    for open in ["reply {", "old {"] {
        let nested = |levels| open.repeat(levels) + &"}".repeat(levels);
        assert!(options.to_wire::<Note>(&nested(3)).is_ok());
        assert_eq!(
            options.to_wire::<Note>(&nested(4)).unwrap_err().kind(),
            ErrorKind::TooDeep
        );
    }
    let anys = "any { [a/texts.Note] {".repeat(100_000);
    assert_eq!(
        self::options().to_wire::<Note>(&anys).unwrap_err().kind(),
        ErrorKind::TooDeep
    );
}

#[test]
fn nothing_is_written_of_a_malformed_message() {
    let (bytes, mut out) = (unhex("6001 5201 60"), Vec::new());
    let error = text::to_writer(&mut out, &NoteView::parse(&bytes).unwrap()).unwrap_err();
    assert_eq!(
        (error.kind(), error.line(), out.len()),
        (ErrorKind::Wire, None, 0)
    );
    assert!(
        error.to_string().starts_with("reply.ints: truncated"),
        "{error}"
    );
}

#[test]
fn an_item_of_a_message_set_goes_by_the_name_of_its_type() {
    let options = Options::new().with_extensions::<legacy::toy::BagExtensions>();
    let (text, bytes) = (
        "[legacy.Toy] {\n  name: \"a\"\n}\n",
        unhex(crate::message_set::TOY),
    );
    assert_eq!(
        options
            .to_string(&legacy::BagView::parse(&bytes).unwrap())
            .unwrap(),
        text
    );
    assert_eq!(options.to_wire::<legacy::Bag>(text).unwrap(), bytes);
    assert_eq!(
        options
            .to_wire::<legacy::Bag>("[legacy.Toy.toy] { name: 'a' }")
            .unwrap(),
        bytes
    );
}

/// protoc gives these bytes.
#[test]
fn halfway_between_the_largest_float_and_infinity_rounds_down() {
    let read = |text| {
        Options::new()
            .to_wire::<wireview::well_known::FloatValue>(text)
            .unwrap()
    };
    assert_eq!(
        read("value: 3.4028235677973366e38"),
        b"\x0d\xff\xff\x7f\x7f"
    );
    assert_eq!(
        read("value: -3.4028235677973366e38"),
        b"\x0d\xff\xff\x7f\xff"
    );
    assert_eq!(read("value: 3.402823567797337e38"), b"\x0d\0\0\x80\x7f");
}
