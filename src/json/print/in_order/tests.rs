//! Printing in one pass against printing by the index, and the work that giving up wastes.

use std::string::{String, ToString};
use std::vec::Vec;

use fastrand::Rng;

use crate::json::Options;
use crate::json::print::printer::{Printer, State};
use crate::json::print::text::Text;
use crate::json::samples::{self, Maker, delimited};
use crate::schema::MessageRef;
use crate::source::Source;
use crate::table::{Node, check};
use crate::wire::steps::take_steps;

const ROUNDS: usize = 1000;

/// The text or the error, and the faults that printing went on past.
type Outcome = (Result<String, String>, Vec<String>);

/// Also says whether the printer claims to have checked every byte.
fn print(
    options: &Options,
    node: Node<'_, '_>,
    keeps_going: bool,
    has_short_cut: bool,
) -> (Outcome, bool) {
    let (mut entries, mut text) = (Vec::new(), Text::default());
    let mut printer = Printer::new(options, node.source.buffer, &mut entries, false);
    printer.state = if keeps_going {
        State::Salvaging
    } else {
        State::Strict
    };
    printer.disorderly = if has_short_cut { 0 } else { u64::MAX };
    let printed = (printer.message(&mut text, &node))
        .map(|()| String::from_utf8(text.take_settled()).unwrap())
        .map_err(|error| error.to_string());
    let faults = printer.faults.iter().map(ToString::to_string).collect();
    let is_checked = printed.is_ok() && !keeps_going && !printer.gaps.unchecked;
    assert!(entries.is_empty());
    ((printed, faults), is_checked)
}

#[test]
fn one_pass_gives_the_text_and_the_faults_that_the_index_gives() {
    let (mut random, mut in_one_pass, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..ROUNDS {
        let options = samples::options(&mut random);
        let registry = samples::tree().registry.with(&options.registered);
        let tree = MessageRef::new(samples::tree().table, &registry);
        let (oddity, levels) = (random.choice([0, 0, 1, 3, 10]).unwrap(), random.u8(..5));
        let random = &mut random;
        let mut bytes = Maker { random, oddity }.message(tree, levels);
        if random.u8(..4) == 0 && !bytes.is_empty() {
            let at = random.usize(..bytes.len());
            bytes[at] ^= 1 << random.u8(..8);
        }
        let node = Node::new(tree, Source::root(&bytes, options.limits).unwrap());
        for keeps_going in [false, true] {
            let (outcome, is_checked) = print(&options, node, keeps_going, true);
            let (expected, _) = print(&options, node, keeps_going, false);
            assert_eq!(outcome, expected, "{bytes:x?} {options:?}");
            assert!(!is_checked || check::validate(node).is_ok(), "{bytes:x?}");
            in_one_pass += usize::from(is_checked);
            refused += usize::from(outcome.0.is_err());
        }
    }
    assert!(
        in_one_pass > ROUNDS / 10 && refused > ROUNDS / 10,
        "{in_one_pass} {refused}"
    );
}

#[test]
fn giving_up_at_every_level_does_not_print_the_innermost_message_each_time() {
    let as_child: fn(&[u8]) -> Vec<u8> = |inner| delimited(1, inner);
    let as_element: fn(&[u8]) -> Vec<u8> = |inner| delimited(17, inner);
    let as_map_value: fn(&[u8]) -> Vec<u8> = |inner| delimited(18, &delimited(2, inner));
    for nest in [as_child, as_element, as_map_value] {
        // A thousand empty strings lie 40 levels down, and each level ends with field 2 twice.
        let strings = b"\x82\x01\x00".repeat(1000);
        let bytes = (0..40).fold(strings, |inner, _| {
            [&nest(&inner)[..], b"\x10\x01\x10\x02"].concat()
        });
        let options = Options::new();
        let node = Node::new(
            samples::tree(),
            Source::root(&bytes, options.limits).unwrap(),
        );
        let [(outcome, steps), (expected, plain_steps)] = [true, false].map(|has_short_cut| {
            take_steps();
            (print(&options, node, false, has_short_cut).0, take_steps())
        });
        assert!(outcome == expected && outcome.0.is_ok());
        assert!(steps < 3 * plain_steps, "{steps} {plain_steps}");
    }
}

#[test]
fn a_malformed_any_does_not_limit_the_split_messages_after_it() {
    let any = [delimited(1, b"x/samples.Tree"), delimited(2, b"\x08")].concat();
    let fragment = (0..3).fold(Vec::new(), |inner, _| delimited(1, &inner));
    // Two elements of `kids`. The second has a message in six fragments, as has each one below that.
    let bytes = [delimited(28, &any), fragment.repeat(6)].map(|kid| delimited(17, &kid));
    let (bytes, options) = (bytes.concat(), Options::new().with_type::<samples::Tree>());
    let registry = samples::tree().registry.with(&options.registered);
    let tree = MessageRef::new(samples::tree().table, &registry);
    let node = Node::new(tree, Source::root(&bytes, options.limits).unwrap());
    let ((text, faults), _) = print(&options, node, true, true);
    assert_eq!(faults.len(), 1, "{faults:?}");
    assert!(
        text.unwrap()
            .ends_with(r#"{"leftChild":{"leftChild":{"leftChild":{}}}}]}"#)
    );
}
