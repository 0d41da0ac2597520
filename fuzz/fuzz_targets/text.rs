//! Any text as text format, and unusual encodings to text and back.
//!
//! The first byte picks the message type and the options.

#![no_main]

use std::fmt::Debug;

use wireview::text::Options;
use wireview::{Decode, Encode, Message, View, well_known};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::{read, shapes};
use wireview_test_support::{cases2, cases3};

fn parse<M: Message + Encode + Decode>(options: &Options, text: &str) {
    match options.to_wire::<M>(text) {
        Ok(bytes) => {
            M::View::parse(&bytes).unwrap().validate().unwrap();
            let printed = options.to_string(&M::decode(&bytes).unwrap()).unwrap();
            // The payload of an `Any` that was given as bytes may have unknown fields.
            let known = options.clone().with_ignore_unknown(true);
            let again: M = known.from_str(&printed).unwrap();
            assert_eq!(
                known.to_string(&again).unwrap(),
                known.to_string(&M::decode(&bytes).unwrap()).unwrap()
            );
        }
        Err(error) => assert!(error.line().unwrap() <= text.split('\n').count(), "{error}"),
    }
}

/// The text of a view, unknown fields included, reads back as the known fields that the judge finds.
fn there_and_back<M: Message + Encode + Decode + Debug>(options: &Options, name: &str, dice: &[u8])
where
    for<'a> M::View<'a>: Message + Encode,
{
    let schema = Schema::named(name);
    let input = Generator::new(dice).input(schema);
    let mut known = read::decode(schema, &input).unwrap();
    known.forget_unknown();
    let text = options.to_string(&M::View::parse(&input).unwrap()).unwrap();
    let read: M = options
        .clone()
        .with_ignore_unknown(true)
        .from_str(&text)
        .unwrap();
    // `Debug` makes every NaN equal, and tells the two zeros apart.
    let expected = M::decode(&known.encode()).unwrap();
    assert_eq!(format!("{read:?}"), format!("{expected:?}"), "{text}");
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [pick, rest @ ..] = data else { return };
    let options = Options::new()
        .with_ignore_unknown(pick & 8 != 0)
        .with_indent(pick >> 7);
    match (pick % 8, std::str::from_utf8(rest)) {
        (0 | 1, Ok(text)) => parse::<cases2::All>(&options, text),
        (2 | 3, Ok(text)) => parse::<cases3::All>(&options, text),
        (4, Ok(text)) => parse::<well_known::Any>(&options, text),
        (5, _) => there_and_back::<cases2::All>(&options, "cases2.All", rest),
        (6, _) => there_and_back::<cases3::All>(&options, "cases3.All", rest),
        (7, _) => there_and_back::<shapes::Tree>(&options, "shapes.Tree", rest),
        _ => {}
    }
});
