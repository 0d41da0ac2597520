//! The fast ways of printing and reading text, against serde_json and the ways through serde.

use fastrand::Rng;
use wireview::json::{self, ErrorKind, Options, Value};
use wireview::well_known::{self, StringValue, UInt64Value};
use wireview::{Decode, Encode, Message, View};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_support::{cases2, cases3};

fn dice(random: &mut Rng) -> Vec<u8> {
    Vec::from_iter((0..random.usize(..300)).map(|_| random.u8(..)))
}

/// Only text is ever printed in one pass, and before it is validated.
fn printers_agree<M: Message + Decode + Encode>(
    name: &str,
    print: impl Fn(&[u8]) -> Option<(json::Result<String>, json::Result<Value>)>,
) {
    let (mut random, mut counts) = (Rng::with_seed(7), [0; 2]);
    for round in 0..1500 {
        let dice = dice(&mut random);
        let mut generator = Generator::new(&dice);
        let mut bytes = generator.input(Schema::named(name));
        if round % 3 != 0 {
            bytes = M::decode(&bytes).unwrap().encode_to_vec().unwrap();
        }
        if round % 2 == 0 && !bytes.is_empty() {
            let at = random.usize(..bytes.len());
            bytes[at] ^= 1 << random.u8(..8);
        }
        let Some((text, value)) = print(&bytes) else {
            continue;
        };
        counts[usize::from(text.is_ok())] += 1;
        let text = text.map(|text| text.parse::<Value>().unwrap().to_string());
        let value = value.map(|value| value.to_string().parse::<Value>().unwrap().to_string());
        let plain = |outcome: json::Result<String>| {
            outcome
                .map(|text| json::to_wire::<M>(&text).unwrap())
                .map_err(|error| error.to_string())
        };
        assert_eq!(plain(text), plain(value), "{bytes:x?}");
    }
    assert!(counts[0] > 20 && counts[1] > 500, "{counts:?}");
}

#[test]
fn one_pass_prints_what_the_index_prints() {
    macro_rules! check {
        ($package:ident) => {
            printers_agree::<$package::All>(concat!(stringify!($package), ".All"), |bytes| {
                let view = $package::AllView::parse(bytes).ok()?;
                Some((json::to_string(&view), json::to_value(&view)))
            })
        };
    }
    check!(cases2);
    check!(cases3);
}

#[test]
fn strings_of_every_length_are_escaped_and_read_back() {
    #[derive(View, Encode, Decode)]
    struct Pair {
        #[wire(1)]
        text: String,
        #[wire(2)]
        after: Vec<u8>,
    }
    let mut random = Rng::with_seed(3);
    let rare = [
        '"', '\\', '\n', '\0', '\x1f', '\x7f', '\u{85}', '¢', 'é', '語', '😀',
    ];
    for round in 0..2100 {
        let mut letter = || {
            *rare
                .get(random.usize(..[12, 60, 600][round % 3]))
                .unwrap_or(&'a')
        };
        let text = String::from_iter((0..1 + round % 100).map(|_| letter()));
        let quoted = Value::from(&*text)
            .to_string()
            .replace('\x7f', "\\u007f")
            .replace('\u{85}', "\\u0085");
        let pair = Pair {
            text,
            after: vec![b'"'; round % 7 * 6],
        };
        let printed = json::to_string(&pair).unwrap();
        assert!(
            printed.starts_with(&format!("{{\"text\":{quoted}")),
            "{printed}"
        );
        assert_eq!(json::from_str::<Pair>(&printed).unwrap().text, pair.text);
        assert_eq!(
            json::from_str::<StringValue>(&quoted).unwrap().value,
            pair.text
        );
        let mut bytes = pair.encode_to_vec().unwrap();
        bytes[pair.text.len() + 1 + usize::from(pair.text.len() > 127)
            - random.usize(..pair.text.len())] = 0xff;
        assert!(json::to_string(&PairView::parse(&bytes).unwrap()).is_err());
    }
}

#[test]
fn integers_of_every_width_go_both_ways() {
    let mut random = Rng::with_seed(5);
    let edges = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
    for value in edges.chain((0..2000).map(|_| random.u64(..) >> random.u8(..64))) {
        assert_eq!(
            json::to_string(&UInt64Value { value }).unwrap(),
            format!("\"{value}\"")
        );
        let all = cases3::All {
            f_sint64: (value as i64).wrapping_neg() | 1,
            f_uint64: value | 1,
            ..Default::default()
        };
        let text = format!(
            r#"{{"fUint64":"{}","fSint64":"{}"}}"#,
            all.f_uint64, all.f_sint64
        );
        assert_eq!(json::to_string(&all).unwrap(), text);
        let bare = format!(
            r#"{{"fUint64":{},"fSint64":{}}}"#,
            all.f_uint64, all.f_sint64
        );
        assert!(
            [text, bare]
                .iter()
                .all(|text| json::from_str::<cases3::All>(text).unwrap() == all)
        );
    }
}

#[test]
fn text_is_json_just_when_serde_json_says_so() {
    let valid = r#"{"fInt32":-12,"fInt64":"105","fDouble":0.5e+1,"fBool":true,"fString":"a\ud83d\ude00\n","node":null,
        "packedInt32": [10, 0,-7,1,22,-333,4444,1234567890,5,6], "packedSint64":["1","-20","12345678901",3,"4"],
        "mapInt32Node":{"2":{"id":3},"-1":{}},"packedDouble":[0.25,-1234567.12345678,1.123456789,3], "nodes":[{"id":1},{ }],"mapStringInt32":{"b":1,"a":2}}"#;
    let (mut random, mut accepted, lax) = (
        Rng::with_seed(11),
        0,
        Options::new().with_ignore_unknown(true),
    );
    for _ in 0..3000 {
        let mut text = valid.to_owned();
        for _ in 0..random.usize(1..3) {
            let (at, letter) = (
                random.usize(..text.len()),
                char::from(*random.choice(b"{}[]:,\"\\ \n\0-+.0 9eEnu").unwrap()),
            );
            match random.u8(..3) {
                0 => text.insert(at, letter),
                1 => drop(text.remove(at)),
                _ => text.replace_range(at..=at, &letter.to_string()),
            }
        }
        let (tree, wire) = (text.parse::<Value>(), lax.to_wire::<cases3::All>(&text));
        let is_syntax = wire
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Syntax);
        // With `arbitrary_precision`, serde_json takes numbers of any size.
        if wire
            .as_ref()
            .is_err_and(|error| error.to_string().contains("out of range"))
        {
            continue;
        }
        assert_eq!(is_syntax, tree.is_err(), "{text}");
        assert_eq!(
            json::to_wire::<well_known::Value>(&text).is_ok() || tree.is_ok(),
            tree.is_ok(),
            "{text}"
        );
        if let (Ok(tree), Ok(wire)) = (tree, wire) {
            assert_eq!(
                lax.from_value::<cases3::All>(tree).unwrap(),
                cases3::All::decode(&wire).unwrap(),
                "{text}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 250, "{accepted}");
}

#[test]
fn long_texts_reach_a_writer_whole_and_indented() {
    // The keys are in number order and in alphabetical order.
    let kid = serde_json::json!({"id": 1, "kids": [{}, {"label": "a\\\"{[,:", "nums": [1, 2]}]});
    let tree = serde_json::json!({"kids": vec![kid; 3000]});
    let node: cases3::Node = json::from_value(&tree).unwrap();
    for (indent, expected) in [(0, tree.to_string()), (2, format!("{tree:#}"))] {
        let (options, mut written) = (Options::new().with_indent(indent), Vec::new());
        options.to_writer(&mut written, &node).unwrap();
        assert!(written == expected.as_bytes() && options.to_string(&node).unwrap() == expected);
        assert!(json::from_str::<cases3::Node>(&expected).unwrap() == node);
    }
}

#[test]
fn a_wide_message_notices_a_key_that_comes_twice() {
    let schema = crate::schema();
    let read = |text: &str| {
        schema
            .message("Wide")
            .unwrap()
            .json_to_wire(text, &Options::new())
    };
    assert_eq!(
        read(r#"{"f129":1,"f65":1,"f1":1}"#).unwrap(),
        b"\x08\x01\x88\x04\x01\x88\x08\x01"
    );
    assert_eq!(
        read(r#"{"f200":1,"f1":1,"f200":1}"#).unwrap_err().path(),
        "f200"
    );
}

#[test]
fn lists_of_numbers_read_as_the_standard_library_reads_them() {
    let mut random = Rng::with_seed(13);
    for round in 0..300 {
        let wide = Vec::from_iter(
            (0..round % 90).map(|_| random.i64(..) >> random.u8(round as u8 % 60..64)),
        );
        let narrow = Vec::from_iter(wide.iter().map(|&number| number as i32));
        let spelled = Vec::from_iter(wide.iter().map(|&number| {
            format!(
                "{}.{}",
                number % 99_999_999,
                number.unsigned_abs() % 999_999_999
            )
        }));
        let quoted = Vec::from_iter(wide.iter().map(i64::to_string));
        let text = format!(
            r#"{{"packedInt32":{narrow:?},"packedSint64":{quoted:?},"packedDouble":[{}]}}"#,
            spelled.join(",")
        );
        let text = if round % 4 == 0 {
            text
        } else {
            text.replace(' ', "")
        };
        let all: cases3::All = json::from_str(&text).unwrap();
        let doubles = Vec::from_iter(spelled.iter().map(|text| text.parse::<f64>().unwrap()));
        assert_eq!(
            (all.packed_int32, all.packed_sint64, all.packed_double),
            (narrow, wide, doubles),
            "{text}"
        );
    }
}
