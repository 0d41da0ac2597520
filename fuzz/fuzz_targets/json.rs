//! Any text as JSON, and unusual encodings to JSON and back.
//!
//! The first byte picks the message type and the options.

#![no_main]

use std::fmt::Debug;

use wireview::json::{ErrorKind, Options, Value};
use wireview::{Decode, Encode, Message, View, well_known};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::{read, shapes};
use wireview_test_support::{cases2, cases3};

#[derive(View, Encode, Decode, Debug)]
#[wire(name = "fuzz.Known")]
struct Known {
    #[wire(1)]
    time: Option<well_known::Timestamp>,
    #[wire(2)]
    span: Option<well_known::Duration>,
    #[wire(3)]
    mask: Option<well_known::FieldMask>,
    #[wire(4)]
    value: Option<well_known::Value>,
    #[wire(5)]
    any: Vec<well_known::Any>,
    #[wire(6)]
    float: Option<well_known::FloatValue>,
    #[wire(7)]
    bytes: Option<well_known::BytesValue>,
}

/// Prints a message in every way, and checks that the text reads back as the same text.
fn print<M: Message + Encode + Decode>(options: &Options, bytes: &[u8]) -> String {
    let view = M::View::parse(bytes).unwrap();
    view.validate().unwrap();
    let text = options.to_string(&M::decode(bytes).unwrap()).unwrap();
    let again: M = options.from_str(&text).unwrap();
    assert_eq!(options.to_string(&again).unwrap(), text);
    // serde_json has a depth limit of its own.
    if let Ok(value) = serde_json::from_str::<Value>(&text) {
        let from_value: M = options.from_value(&value).unwrap();
        assert_eq!(
            options.to_value(&from_value).unwrap(),
            options.to_value(&again).unwrap()
        );
    } else {
        assert!(text.matches(['{', '[']).count() >= 128, "not JSON: {text}");
    }
    text
}

fn parse<M: Message + Encode + Decode>(options: &Options, text: &str) {
    match options.to_wire::<M>(text) {
        Ok(bytes) => {
            let text = text.strip_prefix('\u{feff}').unwrap_or(text);
            serde_json::from_str::<&serde_json::value::RawValue>(text).unwrap();
            print::<M>(options, &bytes);
            // The quick way reads only text, so a dictionary checks it.
            if let Ok(Ok(plain)) =
                serde_json::from_str::<Value>(text).map(|value| options.from_value::<M>(value))
            {
                let quick = M::decode(&bytes).unwrap();
                assert_eq!(
                    options.to_value(&plain).unwrap(),
                    options.to_value(&quick).unwrap()
                );
            }
        }
        Err(error) => assert!(
            error.kind() != ErrorKind::Syntax || serde_json::from_str::<Value>(text).is_err(),
            "{error}"
        ),
    }
}

fn there_and_back<M: Message + Encode + Decode + Debug>(
    options: &Options,
    name: &str,
    dice: &[u8],
    print_view: impl Fn(&[u8]) -> String,
) {
    let schema = Schema::named(name);
    let input = Generator::new(dice).input(schema);
    let mut known = read::decode(schema, &input).unwrap();
    known.forget_unknown();
    // `Debug` makes every NaN equal, and tells the two zeros apart.
    let expected = format!("{:?}", M::decode(&known.encode()).unwrap());
    for text in [print::<M>(options, &input), print_view(&input)] {
        assert_eq!(
            format!("{:?}", options.from_str::<M>(&text).unwrap()),
            expected,
            "{text}"
        );
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [pick, rest @ ..] = data else { return };
    let options = Options::new()
        .with_proto_names(pick & 8 != 0)
        .with_defaults(pick & 16 != 0)
        .with_ignore_unknown(pick & 32 != 0)
        .with_enum_numbers(pick & 64 != 0)
        .with_indent(pick >> 7)
        .with_type::<Known>();
    macro_rules! generated {
        ($package:ident::$message:ident, $view:ident) => {
            there_and_back::<$package::$message>(
                &options,
                concat!(stringify!($package), ".", stringify!($message)),
                rest,
                |bytes| {
                    options
                        .to_string(&$package::$view::parse(bytes).unwrap())
                        .unwrap()
                },
            )
        };
    }
    match (pick % 8, std::str::from_utf8(rest)) {
        (0, Ok(text)) => parse::<cases2::All>(&options, text),
        (1 | 2, Ok(text)) => parse::<cases3::All>(&options, text),
        (3 | 4, Ok(text)) => parse::<Known>(&options, text),
        (5, _) => generated!(cases2::All, AllView),
        (6, _) => generated!(cases3::All, AllView),
        (7, _) => generated!(shapes::Tree, TreeView),
        _ => {}
    }
});
