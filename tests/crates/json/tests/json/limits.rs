//! Depth, size and memory.

use std::io;

use wireview::json::{self, ErrorKind, Options};
use wireview::well_known::{Any, Value};
use wireview::{Encode, Limits, View};
use wireview_test_support::cases3::{All, AllView, Node};
use wireview_test_support::{allocations, peak_bytes};

use crate::again;

fn nest(open: &str, inner: &str, close: &str, levels: usize) -> String {
    [&open.repeat(levels), inner, &close.repeat(levels)].concat()
}

#[test]
fn messages_nest_to_the_limit_and_no_further() {
    // A map entry is a level of its own.
    for (open, close, levels) in [
        (r#"{"child":"#, "}", 100),
        (r#"{"kids":["#, "]}", 100),
        (r#"{"branches":{"1":"#, "}}", 50),
    ] {
        let text = nest(open, r#"{"nums":[1]}"#, close, levels);
        assert_eq!(again::<Node>(&text), text);
        let node: Node = json::from_str(&text).unwrap();
        assert_eq!(
            json::from_value::<Node>(json::to_value(&node).unwrap()).unwrap(),
            node
        );
        let error = json::to_wire::<Node>(&nest(open, "{}", close, levels + 1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooDeep, "{open}");
    }
}

#[test]
fn endless_nesting_is_refused_without_overflowing_the_stack() {
    let options = Options::new().with_ignore_unknown(true);
    for open in ["[", r#"{"a":"#, r#"{"child":"#] {
        let text = open.repeat(1_000_000);
        assert_eq!(
            options.to_wire::<Node>(&text).unwrap_err().kind(),
            ErrorKind::TooDeep
        );
        assert_eq!(
            options.to_wire::<Value>(&text).unwrap_err().kind(),
            ErrorKind::TooDeep
        );
    }
}

#[test]
fn the_payload_of_an_any_is_a_level() {
    let open = r#"{"@type":"x/google.protobuf.Any","value":"#;
    let text = nest(open, "{}", "}", 100);
    assert_eq!(again::<Any>(&text), text);
    let error = json::to_wire::<Any>(&nest(open, "{}", "}", 101)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
    let deep = (0..1000).fold(Any::default(), |inner, _| Any::pack(&inner).unwrap());
    assert!(
        json::to_string(&deep)
            .unwrap_err()
            .to_string()
            .contains("depth limit")
    );
}

#[test]
fn the_limit_can_be_moved() {
    let text = nest(r#"{"child":"#, "{}", "}", 120);
    let options = Options::new().with_limits(Limits::new().with_max_depth(120));
    let node: Node = options.from_str(&text).unwrap();
    assert_eq!(options.to_string(&node).unwrap(), text);
    assert!(json::to_string(&node).is_err());
}

#[test]
fn printing_takes_no_memory_for_each_message() {
    let node = Node {
        label: "leaf".into(),
        nums: vec![1, 2],
        branches: [(1, Node::default())].into(),
        ..Node::default()
    };
    // The first use of a type in a process makes its plan, which is then kept.
    let one = All {
        nodes: vec![node.clone()],
        ..All::default()
    };
    json::to_wire::<All>(&json::to_string(&one).unwrap()).unwrap();

    let all = All {
        nodes: vec![node; 20_000],
        ..All::default()
    };
    let bytes = all.encode_to_vec().unwrap();
    let view = AllView::parse(&bytes).unwrap();
    let print = || json::to_writer(io::sink(), &view).unwrap();
    assert!(allocations(print).1 < 20);
    assert!(peak_bytes(print).1 < 256 << 10);

    let mut written = Vec::new();
    json::to_writer(&mut written, &view).unwrap();
    let text = String::from_utf8(written).unwrap();
    let (read, count) = allocations(|| json::to_wire::<All>(&text).unwrap());
    assert!(read == bytes && count < 100, "{count} allocations");
}

#[test]
fn a_huge_map_goes_both_ways() {
    let all = All {
        map_string_int32: (0..100_000).map(|n| (n.to_string(), n)).collect(),
        ..All::default()
    };
    assert!(json::from_str::<All>(&json::to_string(&all).unwrap()).unwrap() == all);
}

/// The sum that `docs/json.md` gives. A `Vec` that doubles holds up to three times its contents while
/// it moves.
#[test]
fn reading_holds_no_more_than_is_documented() {
    // Just past a power of two, where a list that doubles wastes the most.
    const COUNT: usize = (1 << 16) + 1;
    let list = |item: fn(usize) -> String| Vec::from_iter((0..COUNT).map(item)).join(",");
    let numbers = format!(r#"{{"nums":[{}]}}"#, list(|_| "0".into()));
    let messages = format!(r#"{{"kids":[{}]}}"#, list(|_| "{}".into()));
    let map = format!(
        r#"{{"branches":{{{}}}}}"#,
        list(|key| format!(r#""{key}":{{}}"#))
    );
    let escapes = format!(r#"{{"kids":[{}]}}"#, list(|_| r#"{"label":"\n"}"#.into()));
    let repeats = format!("{{{}}}", list(|_| r#""id":0"#.into()));
    for (text, entries, is_accepted) in [
        (numbers, 0, true),
        (messages, 0, true),
        (map, COUNT, true),
        (escapes, 0, true),
        (repeats, 0, false),
    ] {
        let (wire, peak) = peak_bytes(|| json::to_wire::<Node>(&text));
        assert_eq!(wire.is_ok(), is_accepted);
        let output = wire.map_or(0, |wire| wire.len());
        // The plan of `Node` may be made here.
        let documented = 3 * (output.max(text.len() / 4) + 16 * entries) + (16 << 10);
        assert!(
            peak <= documented as u64,
            "{peak} of {documented} bytes for {}",
            &text[..20]
        );
    }
}

#[test]
fn keys_of_a_map_are_sorted_by_value_and_must_differ() {
    #[derive(View, Encode)]
    struct Maps<'a> {
        #[wire(1)]
        signed: &'a [(i64, bool)],
        #[wire(2)]
        unsigned: &'a [(u64, bool)],
        #[wire(3)]
        text: &'a [(&'a str, bool)],
    }
    let sorted = Maps {
        signed: &[i64::MIN, -1, 0, 9, 10, i64::MAX].map(|key| (key, true)),
        unsigned: &[0, 9, 10, 1 << 63, u64::MAX].map(|key| (key, true)),
        text: &["", "\0", "a", "abcdefgh", "abcdefgha", "abcdefghb", "é"].map(|key| (key, true)),
    };
    fn reversed<K: ToString>(entries: &[(K, bool)]) -> String {
        let members = entries.iter().rev();
        let members =
            members.map(|(key, _)| format!("{}:true", json::Value::from(key.to_string())));
        Vec::from_iter(members).join(",")
    }
    let text = format!(
        r#"{{"signed":{{{}}},"unsigned":{{{}}},"text":{{{}}}}}"#,
        reversed(sorted.signed),
        reversed(sorted.unsigned),
        reversed(sorted.text),
    );
    assert_eq!(
        json::to_wire::<Maps>(&text).unwrap(),
        sorted.encode_to_vec().unwrap()
    );
    for text in [
        r#"{"signed":{"10":true,"1e1":true}}"#,
        r#"{"text":{"abcdefghi":true,"abcdefghj":true,"abcdefghi":true}}"#,
        r#"{"text":{"abcdefghi":true,"abcdefghj":true,"":true,"abcdefghi":true}}"#,
    ] {
        let error = json::to_wire::<Maps>(text).unwrap_err();
        assert!(error.to_string().contains("only once"), "{error}");
    }
}

#[test]
fn the_memory_limit_holds_for_json_input() {
    let text = format!(r#"{{"kids":[{}{{}}]}}"#, "{},".repeat(20_000));
    let value: json::Value = text.parse().unwrap();
    assert_eq!(json::from_str::<Node>(&text).unwrap().kids.len(), 20_001);
    // The first is too small to read the text, and the second only for the structs.
    for limit in [10_000, 1_000_000] {
        let options = Options::new().with_limits(Limits::new().with_max_memory(limit));
        let from_str = peak_bytes(|| options.from_str::<Node>(&text).unwrap_err());
        let from_value = peak_bytes(|| options.from_value::<Node>(&value).unwrap_err());
        for (error, peak) in [from_str, from_value] {
            assert!(
                error.to_string().contains("memory limit") && error.path().starts_with("kids["),
                "{error}"
            );
            // The output grows by doubling.
            assert!(peak <= limit as u64 + (64 << 10), "{peak}");
        }
    }
}

#[test]
fn messages_too_scattered_for_a_view_are_printed_all_the_same() {
    let one = |n: usize| {
        let inner = format!(r#"{{"nums":[{n}],"kids":[{{}}],"branches":{{"{n}":{{}}}}}}"#);
        json::to_wire::<Node>(&nest(r#"{"child":"#, &inner, "}", 12)).unwrap()
    };
    let input: Vec<u8> = (0..5).flat_map(one).collect();
    let view = wireview::ViewOf::<Node>::parse(&input).unwrap();
    assert_eq!(
        view.validate().unwrap_err().kind(),
        wireview::ErrorKind::TooManySplits
    );
    let merged = r#"{"nums":[0,1,2,3,4],"kids":[{},{},{},{},{}],"branches":{"0":{},"1":{},"2":{},"3":{},"4":{}}}"#;
    let expected: json::Value = nest(r#"{"child":"#, merged, "}", 12).parse().unwrap();
    assert_eq!(json::to_value(&view).unwrap(), expected);
}
