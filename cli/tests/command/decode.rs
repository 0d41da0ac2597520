use serde_json::json;

use crate::support::*;

#[test]
fn wire_cases_give_googles_json_or_an_error() {
    for case in Case::all() {
        let (name, outcome) = (case.get("name"), case.run("decode", unhex(case.get("hex"))));
        match (case.get("verdict"), case.0.get("json")) {
            ("accept", Some(json)) => {
                assert_eq!(normalized(&outcome.json()), normalized(json), "{name}")
            }
            ("reject", _) => assert!(outcome.ends(1, &[" at byte "]).stdout.is_empty(), "{name}"),
            _ => assert!(outcome.status <= 1, "{name}: {outcome:?}"),
        }
    }
}

#[test]
fn json_is_one_line_unless_pretty() {
    let input = unhex("0807220101");
    assert_eq!(
        run(&format!("decode {NODE}"), &input).text(),
        "{\"id\":7,\"nums\":[1]}\n"
    );
    let pretty = serde_json::to_string_pretty(&json!({"id": 7, "nums": [1]})).unwrap();
    assert_eq!(
        run(&format!("decode --pretty {NODE}"), &input).text(),
        pretty + "\n"
    );
}

#[test]
fn fields_that_json_leaves_out_are_mentioned() {
    let outcome = run(&format!("decode {NODE}"), unhex("1a027801"));
    assert_eq!(
        outcome.ends(0, &["warning", "wireview check"]).json(),
        json!({"child": {}})
    );
    assert_eq!(run(&format!("decode {NODE}"), unhex("1a020801")).stderr, "");
}

#[test]
fn error_has_the_full_path() {
    run(&format!("decode --hex {NODE}"), "2a00 2a06 1a04 120261ff")
        .ends(1, &["invalid UTF-8 in kids[1].child.label at byte 9"]);
}

#[test]
fn tree_tells_numbers_text_messages_and_bytes_apart() {
    let input =
        "089601 12026869 1a03089601 2202ff00 2d0000c03f 33080134 38ffffffffffffffffff01 4200";
    let expected = r#"1: 150
2: "hi"
3 {
  1: 150
}
4: "\xff\x00"
5: 0x3fc00000  # 1.5
6 {
  1: 1
}
7: 18446744073709551615  # -1
8: ""
"#;
    assert_eq!(run("decode --hex", input).text(), expected);
}

#[test]
fn tree_takes_a_line_feed_in_front_for_a_tag() {
    let text = "a".repeat(40);
    let input = field(0x12, &field(0x0a, text.as_bytes()));
    assert_eq!(
        run("decode", input).text(),
        format!("2 {{\n  1: \"{text}\"\n}}\n")
    );
}

#[test]
fn tree_of_malformed_input_is_an_error() {
    assert!(
        run("decode --hex", "0801 1205 6869")
            .ends(1, &["truncated data at byte 3"])
            .stdout
            .is_empty()
    );
}

#[test]
fn control_characters_never_reach_the_output() {
    let text = "a\x1b[2J\x07\x7f\u{9b}\u{202e}\u{2066}é€©\u{200e}\u{200f}\u{61c}ب\r".repeat(9000);
    let input = field(0x12, text.as_bytes());
    for args in [
        "decode".into(),
        "explain".into(),
        format!("explain {NODE}"),
        format!("decode {NODE}"),
    ] {
        let is_raw = |c: char| {
            (c.is_control() && c != '\n') || "\u{202e}\u{2066}\u{200e}\u{200f}\u{61c}".contains(c)
        };
        assert!(!run(&args, &input).text().contains(is_raw), "{args}");
    }
    assert_eq!(
        run(&format!("decode {NODE}"), &input).json(),
        json!({"label": text})
    );
}

#[test]
fn control_characters_never_reach_an_error() {
    let outcome = feed(command("decode").arg("no\x1b[2Jfile"), "");
    assert!(!outcome.ends(2, &["no\\x1b[2Jfile"]).stderr.contains('\x1b'));

    let hostile = "a\x1b[2J\x07\r\nforged\u{9b}\u{200f}\u{61c}";
    let places = [
        "@",
        "decode --@",
        "decode -@",
        "decode @",
        "decode a @",
        "decode -o @/out",
        "decode --hex=@",
        "decode --max-frame @",
        "decode --max-depth=@",
        "decode -p @",
        "decode -p absent.proto -I @",
        "decode -p cases3.proto -m @",
        "decode --descriptor-set @",
        "generate cases3.proto --bytes @",
        "generate cases3.proto --extern-path @",
    ];
    for place in places {
        let args = place.split(' ').map(|arg| arg.replace('@', hostile));
        // With colour on, nothing is stripped on the way out.
        let outcome = feed(command("").args(args).env("CLICOLOR_FORCE", "1"), "");
        let shown = &outcome.ends(2, &["error"]).stderr;
        let raw = [
            "\x1b[2J", "\x07", "\r", "\nforged", "\u{9b}", "\u{200f}", "\u{61c}",
        ];
        assert!(
            !raw.iter().any(|raw| shown.contains(raw)),
            "{place}: {shown:?}"
        );
    }
}

#[test]
fn depth_limit_can_be_raised_to_its_maximum() {
    let nested = |levels| (0..levels).fold(Vec::new(), |inner, _| field(0x1a, &inner));
    for verb in ["decode", "check", "explain --sizes"] {
        run(&format!("{verb} {NODE}"), nested(100)).ends(0, &[]);
        run(&format!("{verb} {NODE}"), nested(101)).ends(1, &["depth limit", "--max-depth"]);
    }
    let json = run(&format!("decode {NODE} --max-depth 10000"), nested(10_000));
    assert_eq!(json.text().matches("child").count(), 10_000);
    assert!(
        run(&format!("encode {NODE} --max-depth 10000"), json.text()).bytes() == nested(10_000)
    );
    run(&format!("encode {NODE}"), json.text()).ends(1, &["--max-depth"]);
}
