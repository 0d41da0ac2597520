//! Framings, envelopes, compression and pastes, as other programs write them.

use std::fs;

use serde_json::Value;

use crate::support::*;

#[test]
fn captures_give_what_google_reads_from_them() {
    let mut failures = Vec::new();
    for (file, least) in [("cases.jsonl", 38), ("tools.jsonl", 60)] {
        let lines = fs::read_to_string(wire_cases().join("../captures").join(file)).unwrap();
        assert!(lines.lines().count() >= least);
        for line in lines.lines() {
            let case = Case(serde_json::from_str(line).unwrap());
            let args: Vec<String> = serde_json::from_value(case.0["args"].clone()).unwrap();
            let outcome = run(
                &format!("{} {ORDER}", args.join(" ")),
                unhex(case.get("hex")),
            );
            let is_printed = match case.0["bytes"].as_str() {
                Some(hex) => outcome.stdout == unhex(hex),
                None => {
                    let lines = outcome
                        .lines()
                        .into_iter()
                        .map(serde_json::from_str::<Value>);
                    lines
                        .collect::<Result<Value, _>>()
                        .is_ok_and(|json| json == case.0["json"])
                }
            };
            let is_silent = outcome.stderr.is_empty()
                || outcome.status != 0
                || case.get("name").contains("starts as");
            if !is_printed || !is_silent || case.0["status"] != outcome.status {
                failures.push(format!(
                    "{}: {:?} {}",
                    case.get("name"),
                    outcome.lines(),
                    outcome.stderr
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn dump_with_a_gap_or_a_typo_is_refused() {
    let row = "08 01 08 01 08 01 08 01  08 01 08 01 08 01 08 01";
    for (dump, problem) in [
        (
            format!("0000   {row}\n0020   08 01\n"),
            "line 2: the offset 0020 does not follow on",
        ),
        (
            format!("0000   {row}\n0010   08 0g\n"),
            "line 2: expected bytes in hex",
        ),
        (format!("0000   {row}\n*\n"), "line 2: no offset follows"),
        (format!("0000   {row}\n0000   08 01\n"), "a second dump"),
        (
            format!("0000   {row}\n*\nfffffffff0\n"),
            "--max-decompressed",
        ),
        ("0000000   8   1\n0000002\n".into(), "expected bytes in hex"),
        (
            format!("0000000{}\n*\n0000100\n", " 0108".repeat(8)),
            "octal or hex",
        ),
        (format!("{row}\n*\n08 01\n"), "-v"),
    ] {
        run("decode --hex", dump).ends(1, &[problem]);
    }
}

#[test]
fn doubtful_literal_is_refused_with_its_place() {
    for (literal, problem) in [
        ("[8, 256]", "column 5: `256` is no byte"),
        ("{010, 001}", "`010` is no byte"),
        ("[8 1 ...]", "column 6: expected a number"),
        ("<Buffer 08 01 ... 9 more bytes>", "column 15"),
        ("b'\\x08\\q'", "column 7: this is no escape"),
        (
            "\n'\\x08\\x01",
            "line 2, column 10: the string is not closed",
        ),
        ("key=b'a' value=b'\\x08\\x01'", "a second literal"),
        ("\"\\x08\u{fffd}\"", "is lost"),
        ("hello", "expected a quoted string"),
    ] {
        run("decode --literal", literal).ends(1, &[problem]);
    }
}

#[test]
fn every_codec_stops_at_the_cap() {
    let message = b"\x08\x01".repeat(512);
    let raw = snap::raw::Encoder::new().compress_vec(&message).unwrap();
    run("check --snappy --max-decompressed 1KiB", &raw).ends(0, &[]);
    run("check --snappy --max-decompressed 1023", &raw).ends(1, &["limit of 1023 B"]);
    run("check --snappy --delimited", b"\xff\xff\xff\xff\x07\0a").ends(1, &["too short"]);
    // By RFC 8878: a window of 1 KiB, and blocks that each repeat one byte 1,024 times.
    let zstd = |window: &str| {
        unhex(&format!(
            "28b52ffd00{window}{}03200008",
            "02200008".repeat(9)
        ))
    };
    run("check --max-decompressed 10KiB", zstd("00")).ends(0, &[]);
    run("check --max-decompressed 9KiB", zstd("00")).ends(1, &["limit of 9 KiB"]);
    run("check", zstd("a0")).ends(1, &["window above 128 MiB"]);
}

#[test]
fn length_that_starts_as_gzip_does_is_a_length() {
    let message = [b"\x08\x01", &field(0x12, &[b'a'; 8070])[..]].concat();
    let stream = [b"\x1f\x8b", &message[..]].concat();
    let outcome = run(&format!("decode --framing be16 --select id {NODE}"), stream);
    assert_eq!(outcome.text(), "{\"id\":1}\n");
}

#[test]
fn envelope_names_the_type_unless_the_arguments_do() {
    let schema = "--hex -p ../captures/captures.proto";
    // The second is the header of confluent-kafka for the indexes `[1]`.
    let records = "000000004d00 0807\n000000004d0202 0a0178\n";
    let outcome = run(&format!("decode --confluent --lines {schema}"), records);
    assert_eq!(outcome.text(), "{\"id\":7}\n{\"sku\":\"x\"}\n");
    let named = run(
        &format!("decode --confluent {schema} -m Order"),
        "000000004d0202 0807",
    );
    assert_eq!(named.text(), "{\"id\":7}\n");
    run(&format!("decode --confluent {schema}"), "000000004d040200")
        .ends(1, &["[1, 0]", "captures.proto"]);
    run("decode --confluent --hex", "0000000001").ends(1, &["cut short"]);

    let object = "6b387300 0a0a 0a027631 12044974656d 1203 0a0178 1a00 2200";
    let outcome = run(
        &format!("decode --kubernetes --where sku=x {schema}"),
        object,
    );
    assert_eq!(outcome.text(), "{\"sku\":\"x\"}\n");
    run(
        &format!("decode --kubernetes {schema}"),
        object.replace("4974", "4174"),
    )
    .ends(1, &["`Atem`", "--message"]);
    run("decode --kubernetes", "k8s:enc:aescbc:v1:").ends(1, &["encrypted"]);
}

#[test]
fn failed_call_is_told() {
    let trailers = b"\x80\0\0\0\x22grpc-status:5\r\ngrpc-message:gone\r\n";
    run("decode --grpc", trailers).ends(0, &["grpc-status 5: gone"]);
}

#[test]
fn encode_writes_the_bytes_that_were_captured() {
    let lines = fs::read_to_string(wire_cases().join("../captures/cases.jsonl")).unwrap();
    for (name, extra) in [
        ("be16", ""),
        ("be32", ""),
        ("le32", ""),
        ("tfrecord", ""),
        ("hex_lines", ""),
        ("confluent", "--schema-id 77"),
        ("kubernetes", "--api-version v1"),
    ] {
        let mut cases = lines
            .lines()
            .map(|line| Case(serde_json::from_str(line).unwrap()));
        let case = cases.find(|case| case.get("name") == name).unwrap();
        let args: Vec<String> = serde_json::from_value(case.0["args"].clone()).unwrap();
        let json = Vec::from_iter(
            case.0["json"]
                .as_array()
                .unwrap()
                .iter()
                .map(Value::to_string),
        );
        let outcome = run(
            &format!("encode {} {extra} {ORDER}", args[1..].join(" ")),
            json.join("\n"),
        );
        assert_eq!(outcome.bytes(), unhex(case.get("hex")), "{name}");
    }
    let item = "encode --confluent --schema-id 77 --hex -p ../captures/captures.proto -m Item";
    assert_eq!(run(item, r#"{"sku":"x"}"#).text(), "000000004d02020a0178\n");
    run(&format!("encode --confluent {ORDER}"), "{}").ends(2, &["--schema-id"]);
    let long = format!("{{\"label\":\"{}\"}}", "a".repeat(65_535));
    run(&format!("encode --framing be16 {NODE}"), long).ends(1, &["line 1", "too long"]);
}

#[test]
fn what_encode_writes_decode_reads() {
    let (one, stream) = ("{\"id\":150}\n", "{\"id\":150}\n{}\n{\"label\":\"a\"}\n");
    for (flags, json) in [
        ("--snappy", one),
        ("--literal", one),
        ("--snappy --delimited", stream),
        ("--snappy --grpc", stream),
        ("--base64 --lines", stream),
        ("--literal --lines --snappy", stream),
        ("--hex --lines --grpc", stream),
    ] {
        let written = run(&format!("encode {flags} {NODE}"), json);
        assert_eq!(
            run(&format!("decode {flags} {NODE}"), written.bytes()).text(),
            json,
            "{flags}"
        );
    }
}
