//! A hint must lead to the right result, and a wrong reading must not pass in silence.

use std::fs;

use crate::support::*;

/// The flags that standard error asks for.
fn advised(outcome: &Outcome) -> Option<&str> {
    let mut hints = outcome
        .stderr
        .lines()
        .filter(|line| line.starts_with("hint: the input looks like"));
    Some(hints.next()?.split_once(": add ")?.1)
}

#[test]
fn hint_for_each_capture_names_the_flags_that_read_it() {
    let mut count = 0;
    for file in ["cases.jsonl", "tools.jsonl"] {
        let lines = fs::read_to_string(wire_cases().join("../captures").join(file)).unwrap();
        for line in lines.lines() {
            let case = Case(serde_json::from_str(line).unwrap());
            let args: Vec<String> = serde_json::from_value(case.0["args"].clone()).unwrap();
            let is_format = |arg: &String| {
                let flags = "--hex --base64 --literal --lines --snappy --delimited --grpc --confluent --kubernetes --framing be16 be32 le32 tfrecord";
                flags.split(' ').any(|flag| flag == arg)
            };
            if args.len() == 1 || !args[1..].iter().all(is_format) || case.0["status"] != 0 {
                continue;
            }
            let (name, input) = (case.get("name"), unhex(case.get("hex")));
            let bare = run(&format!("decode {ORDER}"), &input);
            let flags = advised(&bare).unwrap_or_else(|| panic!("{name}: {}", bare.stderr));
            let mut expected = Vec::from_iter(args[1..].iter().map(String::as_str));
            let mut found = Vec::from_iter(flags.split(' '));
            expected.sort_unstable();
            found.sort_unstable();
            // Some inputs can be read in two ways, with the same result.
            if found != expected {
                let result = |flags| run(&format!("decode {flags} {ORDER}"), &input).stdout;
                assert_eq!(
                    result(flags),
                    result(&args[1..].join(" ")),
                    "{name}: {flags}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 70);
}

#[test]
fn no_flag_is_named_that_would_fail_too() {
    for input in [
        &b"08 01 12 05 68\n"[..],
        b"\0\0\0\x02\x0f\x01\0\0\0\x02\x0f\x01",
        b"\0\0\0\0",
        b"k8s\0\x0f",
    ] {
        let outcome = run(&format!("decode {NODE}"), input);
        assert!(
            !outcome.stderr.is_empty() && !outcome.stderr.replace("--text", "").contains("--"),
            "{}",
            outcome.stderr
        );
    }
    // The frames are sound, but their messages do not fit the schema.
    let outcome = run(
        &format!("decode {NODE}"),
        b"\x03\x12\x01\xff\x03\x12\x01\xff",
    );
    assert_eq!(advised(outcome.ends(1, &[])), None);
}

#[test]
fn wide_lengths_read_as_narrow_ones_are_refused() {
    let stream = b"\0\0\0\x02\x08\x01\0\0\0\x02\x08\x02";
    for flags in ["--delimited", "--framing be16"] {
        run(&format!("decode {flags} {NODE}"), stream).ends(1, &["use --framing be32 instead"]);
    }
    let outcome = run(
        &format!("decode --delimited {NODE}"),
        b"\x02\x08\x01\0\0\x02\x08\x02\0",
    );
    assert_eq!(outcome.ends(0, &[]).stderr, "");
}

#[test]
fn merged_lines_are_refused_and_wrapped_ones_are_not() {
    for (flag, text) in [("--hex", "0801\n0802\n"), ("--base64", "CAE=\r\nCAI=")] {
        run(&format!("decode {flag} {NODE}"), text).ends(1, &["--lines"]);
    }
    assert_eq!(
        run(&format!("decode --hex {NODE}"), "080112\n0161\n").stderr,
        ""
    );
    run(
        &format!("decode --literal {NODE}"),
        "b'\\x08\\x01'\nb'\\x08\\x02'",
    )
    .ends(1, &["add --lines"]);
}

#[test]
fn text_format_and_json_are_told_apart() {
    let text = "# A node.\nid: 1\nchild { label: 'a' }\n";
    run("decode", text).ends(1, &["encode --text"]);
    run(&format!("decode {NODE}"), text).ends(1, &["encode --text"]);
    run(&format!("encode {NODE}"), text).ends(1, &["add --text"]);
    run(&format!("encode --text {NODE}"), "{\"id\": 1}").ends(1, &["leave out --text"]);
    assert!(
        !run(&format!("encode {NODE}"), "size: 1")
            .ends(1, &[])
            .stderr
            .contains("hint")
    );
}
