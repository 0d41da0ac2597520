//! The quick way against the general parser, on printed messages with tokens changed.

use std::string::{String, ToString};
use std::vec::Vec;

use fastrand::Rng;

use super::SLACK;
use crate::json::Options;
use crate::json::parse::parser::{Parser, Stacks};
use crate::json::parse::reader::Reader;
use crate::json::samples::{self, Maker};
use crate::schema::MessageRef;
use crate::source::Source;
use crate::table::Node;

const ROUNDS: usize = 1000;

/// Values at the edges of the types and of JSON's grammar, and some beyond them.
const VALUES: &str = r#"null true false 0 -0 "0" "-0" -0.0 0.0 1 -1 "1" 2 00 01 - 1. .5 1.0 1e2 "1e2" 1E-2
    0.1 1234567.12345678 12345678.5 0.123456789 16777217 1.00000005960464478 3.5e38 9007199254740993
    2147483647 2147483648 -2147483648 -2147483649 4294967295 4294967296 "99999999" 100000000
    9223372036854775807 9223372036854775808 -9223372036854775808 "-9223372036854775809"
    9999999999999999999 18446744073709551615 "18446744073709551616" "NaN" "" "\u0061" "a\" "+1"
    "SHARP" "Sharp" "NEWER" "SH\u0041RP" {} [] [0] [null] [1,] {"1":1} {"1":1,"01":2} {"a":{},"a":{}}"#;

/// Members that are unknown, spelled otherwise, or may come a second time or rival another.
const MEMBERS: &str = r#""new":[{"a":1}] "count":0 "c\u006funt":1 "is_set":true "isSet":null "branch":{}
    "branch":null "number":0 "tone":"NEWER" "id":null "steps":[1],"count":1 "[samples.note]":"""#;

/// The bytes and whether they are in order, unless the text is refused.
fn read(
    options: &Options,
    tree: MessageRef<'_>,
    mut reader: Reader<'_>,
    memory: usize,
    is_quick: bool,
) -> Option<(Vec<u8>, bool)> {
    let mut wire = Vec::new();
    let parser = Parser {
        options,
        stacks: &mut Stacks::default(),
        memory,
        is_in_order: true,
        is_quick,
    };
    let is_in_order = parser.write(&mut reader, tree, &mut wire).ok()?;
    reader.end().ok().map(|()| (wire, is_in_order))
}

/// Changes one token of `tokens`, each of which ends with a bracket, a colon or a comma.
fn change(tokens: &mut [String], random: &mut Rng) {
    let pick = |all: &'static str, random: &mut Rng| {
        random
            .choice(Vec::from_iter(all.split_whitespace()))
            .unwrap()
    };
    // The last bytes of a text are read in another way, so they get more than their share.
    let at = random.usize(..tokens.len() * 5 / 4).min(tokens.len() - 1);
    let token = &mut tokens[at];
    let last = token.len() - 1;
    match (random.u8(..8), token.as_bytes()[last]) {
        (0, _) => token.insert(random.choice([0, last]).unwrap(), ' '),
        (1, _) => token.insert(
            last,
            random
                .choice(",:\"}]0\0".chars().collect::<Vec<_>>())
                .unwrap(),
        ),
        (2..5, b'}') => token.insert_str(last, &[",", pick(MEMBERS, random)].concat()),
        (_, b'{') => *token += &[pick(MEMBERS, random), ","].concat(),
        (_, b',' | b'}' | b']') if last > 0 => token.replace_range(..last, pick(VALUES, random)),
        _ => token.insert(0, '\n'),
    }
}

#[test]
fn the_quick_way_writes_what_the_general_parser_writes_or_gives_up() {
    let (mut random, mut agreed, mut refused) = (Rng::with_seed(2), 0, 0);
    for _ in 0..ROUNDS {
        let options = samples::options(&mut random).with_defaults(random.u8(..8) == 0);
        let registry = samples::tree().registry.with(&options.registered);
        let tree = MessageRef::new(samples::tree().table, &registry);
        let (levels, random) = (random.u8(..4), &mut random);
        let bytes = Maker { random, oddity: 0 }.message(tree, levels);
        let node = Node::new(tree, Source::root(&bytes, Default::default()).unwrap());
        let Ok(text) = options.print_string(node.into()) else {
            continue;
        };
        let tokens = text.split_inclusive(['{', '}', '[', ']', ':', ',']);
        let mut tokens = Vec::from_iter(tokens.map(ToString::to_string));
        let changes = random.usize(..4);
        for _ in 0..changes {
            change(&mut tokens, random);
        }
        let text = tokens.concat();
        let memory = random
            .choice([bytes.len() / 2, usize::MAX, usize::MAX])
            .unwrap();
        let expected = read(&options, tree, Reader::new(&text, 0), memory, false);
        // A short text is read from a copy with zeros after it, and a long one as it is.
        for padded in [text.as_bytes(), &[text.as_bytes(), &[0; SLACK]].concat()] {
            let reader = Reader {
                padded,
                ..Reader::new(&text, 0)
            };
            let quick = read(&options, tree, reader, memory, true);
            let may_give_up = changes > 0 && quick.is_none();
            assert!(quick == expected || may_give_up, "{text} {options:?}");
            agreed += usize::from(quick.is_some());
        }
        refused += usize::from(expected.is_none());
    }
    assert!(
        agreed > ROUNDS / 2 && refused > ROUNDS / 10,
        "{agreed} {refused}"
    );
}
