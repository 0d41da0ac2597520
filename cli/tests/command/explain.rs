use crate::support::*;

/// The words of each row, without the heading.
pub fn rows(outcome: &Outcome) -> Vec<String> {
    let text = std::str::from_utf8(&outcome.stdout).unwrap();
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().skip(1).map(words).collect()
}

/// The bytes of a coloured dump, where each is a word in a colour of its own. Each row must start
/// at the offset where the last one ended.
fn shown(outcome: &Outcome) -> Vec<u8> {
    let mut bytes = Vec::new();
    for row in rows(outcome).iter().filter(|row| !row.contains(" ^ ")) {
        let (offset, rest) = row.split_once("\x1b[0m ").unwrap();
        assert_eq!(
            offset.rsplit(['m', ' ']).next().unwrap(),
            bytes.len().to_string(),
            "{row}"
        );
        bytes.extend(rest.split(' ').map_while(|word| {
            let digits = word
                .strip_prefix('\x1b')?
                .strip_suffix("\x1b[0m")?
                .rsplit('m')
                .next()?;
            u8::from_str_radix(digits, 16).ok()
        }));
    }
    bytes
}

#[test]
fn every_byte_is_shown_once_up_to_the_one_at_fault() {
    for case in Case::all() {
        let input = unhex(case.get("hex"));
        for schema in [String::new(), case.schema()] {
            let outcome = feed(
                command(&format!("explain {schema}")).env("CLICOLOR_FORCE", "1"),
                &input,
            );
            let end = match outcome.stderr.split_once(" at byte ") {
                Some((problem, _)) if problem.contains("missing required") => input.len(),
                Some((_, rest)) => 1 + rest.lines().next().unwrap().parse::<usize>().unwrap(),
                None => input.len(),
            };
            assert_eq!(
                shown(&outcome),
                input[..end],
                "{} {schema}",
                case.get("name")
            );
        }
    }
}

#[test]
fn rows_have_offset_tag_length_value_and_name() {
    let outcome = run(
        &format!("explain --hex {NODE}"),
        "089601 1a04 12026869 2203038e02 7801 1001",
    );
    let expected = [
        "0 08 96 01 id = 150 (1, int32)",
        "3 1a 04 child: 4 bytes (3, Node)",
        "5 12 02 68 69 label = \"hi\" (2, string)",
        "9 22 03 nums: 3 bytes, packed (4, int32)",
        "11 03 8e 02 3, 270",
        "14 78 01 15 = 1 (VARINT, unknown field)",
        "16 10 01 2 = 1 (VARINT, but label is string)",
    ];
    assert_eq!(rows(outcome.ends(0, &[])), expected);
}

#[test]
fn the_dump_finds_the_items_that_decoding_does() {
    let bag = "--hex --proto ../captures/captures.proto -m Bag";
    // Whether `protoc --decode` shows the extension.
    for (hex, is_item) in [
        ("0b 104d 1a030a0161 0c", true),
        ("0b 1a030a0161 104d 0c", true),
        ("0b 1200 104d 1801 1a030a0161 0c", true),
        ("0b 104d 1005 1a030a0161 0c", true),
        ("0b 10cd80808010 1a030a0161 0c", true),
        ("0b 104d 1801 0c", false),
        ("0b 1005 1a030a0161 0c", false),
    ] {
        let [decoded, dump] = ["decode", "explain"].map(|verb| run(&format!("{verb} {bag}"), hex));
        let found = [
            decoded
                .stdout
                .starts_with(br#"{"[shop.gift]":{"sku":"a"}}"#),
            !decoded.stderr.contains("unknown field 1"),
            rows(&dump)[0].contains("item of a MessageSet"),
        ];
        assert_eq!(found, [is_item; 3], "{hex}");
    }
}

#[test]
fn numbers_are_read_by_their_type() {
    let case = Case::all()
        .into_iter()
        .find(|case| case.get("name") == "scalar_extremes")
        .unwrap();
    let outcome = case.run("explain --hex", case.get("hex"));
    for (name, value) in case.0["json"].as_object().unwrap() {
        let name = format!("f_{}", name[1..].to_lowercase());
        let row = format!("{name} = {} ", value.to_string().trim_matches('"'));
        assert!(
            outcome.text().contains(&row) || name == "f_bytes" || name == "f_string",
            "{row}"
        );
    }
}

#[test]
fn dump_ends_with_what_went_wrong() {
    let outcome = run(
        &format!("explain --hex {NODE}"),
        "0801 1a05 120361ff62 0802",
    );
    outcome.ends(1, &["invalid UTF-8 in child.label at byte 7"]);
    assert!(rows(&outcome)[2].starts_with("4 12 03 61 ff label"));
    assert_eq!(rows(&outcome)[3..], ["7 ^ invalid UTF-8"]);
    let outcome = run("explain --hex", "1205 6869");
    assert_eq!(
        rows(&outcome),
        ["0 12 05 2: 5 bytes, with 2 left", "1 ^ truncated data"]
    );
}

#[test]
fn sizes_sum_each_path_over_a_stream_largest_first() {
    let input = "0c 0801 2a0412026869 2a020801  08 2a06120461626364";
    let outcome = run(&format!("explain --sizes --delimited --hex {NODE}"), input);
    let expected = [
        format!("20 100.0% {} 2 (all)", "█".repeat(20)),
        format!("18 90.0% {} 3 kids", "█".repeat(18)),
        format!("10 50.0% {} 2 kids.label", "█".repeat(10)),
        "2 10.0% ██ 1 kids.id".into(),
        "2 10.0% ██ 1 id".into(),
    ];
    assert_eq!(rows(outcome.ends(0, &[])), expected);
}

#[test]
fn small_paths_share_a_row() {
    let input = [field(0x12, &[0xff; 2000]), unhex("08011801")].concat();
    assert_eq!(
        rows(&run("explain --sizes", input))[2..],
        ["4 0.2% 2 (2 small fields)"]
    );
}
