//! With default settings there is a right answer or a refusal, and never a wrong answer.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

const SHOP: &str = "--proto shop/v1/order.proto --message Order";
/// `id: 18 note: "tea"`, and its JSON.
const TEA: (&[u8], &str) = (b"\x08\x12\x12\x03tea", "{\"id\":18,\"note\":\"tea\"}\n");

fn cases() -> PathBuf {
    repository().join("tests/cases/defaults")
}

/// The arguments in `args` are split at spaces, and `SHOP` stands for the schema.
fn shop(args: &str, more: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    feed(
        command(&args.replace("SHOP", SHOP))
            .args(more)
            .current_dir(cases()),
        input,
    )
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_case_gets_its_answer_or_its_refusal() {
    let lines = fs::read_to_string(cases().join("cases.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 39);
    let mut failures = Vec::new();
    for case in lines
        .lines()
        .map(|line| Case(serde_json::from_str(line).unwrap()))
    {
        let words = |key| {
            Vec::from_iter(
                case.0[key]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|word| word.as_str().unwrap()),
            )
        };
        let has = |text: &str, key| words(key).iter().all(|word| text.contains(word));
        let outcome = shop("", &words("args"), unhex(case.get("hex")));
        let text = String::from_utf8_lossy(&outcome.stdout);
        let printed = text
            .lines()
            .map(serde_json::from_str::<Value>)
            .collect::<Result<Value, _>>();
        let is_right = match outcome.status {
            0 => {
                ["json", "bytes", "prints", "says"]
                    .iter()
                    .any(|key| !case.0[key].is_null())
                    && (case.0["json"].is_null()
                        || printed.is_ok_and(|json| json == case.0["json"]))
                    && case.0["bytes"]
                        .as_str()
                        .is_none_or(|hex| outcome.stdout == unhex(hex))
                    && has(&text, "prints")
                    && has(&outcome.stderr, "says")
            }
            _ => !case.0["refused"].is_null() && has(&outcome.stderr, "refused"),
        };
        if !is_right {
            failures.push(format!("{}: {text} {}", case.get("name"), outcome.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn ambiguous_input_prints_nothing_and_can_be_read_either_way() {
    let (two, one) = ("{\"id\":1}\n{\"id\":2}\n", "{\"id\":2}\n");
    for (flag, input) in [
        ("--hex", "0801\n0802\n"),
        ("--hex", r#"["0801", "0802"]"#),
        ("--hex", "[\r\n  \"0801\",\r\n  \"0802\"\r\n]\r\n"),
        ("--base64", "CAE=\rCAI="),
    ] {
        let refused = shop("decode SHOP", &[flag], input);
        assert!(refused.ends(1, &["--lines", "--as-is"]).stdout.is_empty());
        assert_eq!(shop("decode SHOP --lines", &[flag], input).text(), two);
        assert_eq!(shop("decode SHOP --as-is", &[flag], input).text(), one);
        shop("check SHOP", &[flag], input).ends(1, &["--lines"]);
    }
    assert_eq!(
        shop("decode SHOP --hex", &[], r#"["08", "02"]"#).text(),
        one
    );
    assert_eq!(
        shop("decode SHOP --hex --lines", &[], "['0x8', '0x2']").text(),
        one
    );

    let array = "['CAE=','CAI=']";
    shop("decode SHOP --base64", &[], array).ends(1, &["--lines"]);
    assert_eq!(shop("decode SHOP --base64 --lines", &[], array).text(), two);

    let be32 = b"\0\0\0\x02\x08\x02";
    for (flags, empty) in [("--delimited", 3), ("--framing be16", 1)] {
        let refused = shop(&format!("decode SHOP {flags}"), &[], be32);
        assert!(
            refused
                .ends(1, &["--framing be32", "--as-is"])
                .stdout
                .is_empty()
        );
        assert_eq!(
            shop(&format!("decode SHOP --as-is {flags}"), &[], be32).text(),
            "{}\n".repeat(empty) + one
        );
    }

    let stream = "tags: 'a'\r\n  #Frame 1\r\ntags: 'b'";
    shop("encode SHOP --text", &[], stream).ends(1, &["line 2", "--delimited", "--as-is"]);
    assert_eq!(
        shop("encode SHOP --text --as-is", &[], stream).bytes(),
        b"\x52\x01a\x52\x01b"
    );
    assert_eq!(
        shop("encode SHOP --text --delimited", &[], stream).bytes(),
        b"\x03\x52\x01a\x03\x52\x01b"
    );
    let prose = "# Line 1 is the id.\rid: 1\r# line 2 is left out\r";
    assert_eq!(shop("encode SHOP --text", &[], prose).bytes(), b"\x08\x01");
}

#[test]
fn an_envelope_with_two_meanings_needs_a_flag_both_ways() {
    let confluent = b"\0\0\0\0\x12\x04\0\x02\x0a\x03tea";
    assert_eq!(
        shop(
            "decode --confluent -p nested.proto -m First",
            &[],
            confluent
        )
        .text(),
        "{\"first\":\"tea\"}\n"
    );
    // `[0, 0]` is the entry of the map if that counts, and no record is one.
    let first = b"\0\0\0\0\x12\x04\0\0\x0a\x03tea";
    assert_eq!(
        shop("decode --confluent -p nested.proto", &[], first).text(),
        "{\"first\":\"tea\"}\n"
    );
    let (encode, json) = (
        "encode --confluent --schema-id 18 -p nested.proto -m First",
        r#"{"first": "tea"}"#,
    );
    shop(encode, &[], json).ends(2, &["--indexes 0,1", "--indexes 0,0"]);
    assert_eq!(shop(encode, &["--indexes=0,1"], json).bytes(), confluent);

    let encode = "encode --kubernetes -p kube.proto --api-version";
    for version in ["autoscaling/v2", "apps/v1"] {
        shop(encode, &[version], "{}").ends(2, &["--as-is"]);
        let object = shop(encode, &[version, "--as-is"], r#"{"size": 7}"#).stdout;
        shop("decode --kubernetes -p kube.proto", &[], &object).ends(1, &[version, "--message"]);
        assert_eq!(
            shop("decode --kubernetes -p kube.proto -m Scaler", &[], &object).text(),
            "{\"size\":7}\n"
        );
    }
    let object = shop(encode, &["autoscaling/v1"], r#"{"size": 7}"#).stdout;
    let event = [field(0x0a, b"DELETED"), field(0x12, &field(0x0a, &object))].concat();
    let watch = [&(event.len() as u32).to_be_bytes()[..], &event].concat();
    let printed = shop(
        "decode --kubernetes --framing be32 -p kube.proto",
        &[],
        watch,
    );
    assert_eq!(
        printed.text(),
        "{\"type\":\"DELETED\",\"object\":{\"size\":7}}\n"
    );
}

#[test]
fn dropped_fields_are_reported_wherever_they_are_and_the_input_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, unknown) = (folder.path().join("orders"), b"\xb0\x39\x05");
    let any = |name: &str| {
        field(
            0x4a,
            &[field(0x0a, name.as_bytes()), field(0x12, unknown)].concat(),
        )
    };
    let places = [
        unknown.to_vec(),
        field(0x2a, unknown),
        field(0x3a, unknown),
        field(0x32, &[&b"\x0a\x01a"[..], unknown].concat()),
        [&b"\x12\x01a\x08\x01"[..], unknown].concat(),
        any("x/shop.v1.Item"),
        any("x/google.protobuf.Duration"),
    ];
    for place in places {
        // So long a file is dealt out to threads.
        let mut stream = field(0, &field(0x12, &[b'a'; 2000]))[1..].repeat(400);
        stream.extend(&field(0, &place)[1..]);
        fs::write(&path, &stream).unwrap();
        for flags in ["", "--keep-going", "--where id>=0"] {
            let decode = format!("decode SHOP --delimited {flags}");
            shop(&decode, &[name(&path)], "").ends(0, &["frame 400", "unknown field 918"]);
            shop(&decode, &[name(&path), "-o", name(&path)], "")
                .ends(1, &["918", "stays as it is"]);
        }
        assert!(fs::read(&path).unwrap() == stream);
    }
    // A number that a closed enum lacks is dropped too, alone or in a list.
    for input in [&b"\x38\x63"[..], b"\x40\x63", b"\x42\x01\x63"] {
        let outcome = run(
            "decode -p ../../crates/json/protos/legacy.proto -m Tints",
            input,
        );
        outcome.ends(0, &["unknown enum value 99"]);
    }
}

#[test]
fn check_finds_values_that_are_cut_short_or_replaced() {
    let any = field(
        0x4a,
        &[field(0x0a, b"x/shop.v1.Item"), field(0x12, b"\x10")].concat(),
    );
    for (input, warning) in [
        (
            &b"\x2a\x06\x10\x80\x80\x80\x80\x08"[..],
            "items[0].count at byte 2: 2147483648 is no int32, and reads as -2147483648",
        ),
        (
            b"\x22\0\x08\x01\x22\0",
            "first at byte 4 occurs again, and merges",
        ),
        (
            b"\x32\x03\x0a\x01a\x32\x03\x0a\x01a",
            "stock at byte 5 has the key of an earlier entry",
        ),
        (
            b"\x42\x0b\x0a\x09\x0a\x01a\x12\x04\x08\0\x20\x01",
            "replaces null_value",
        ),
        (&any, "no valid shop.v1.Item"),
    ] {
        assert!(
            shop("check SHOP", &[], input)
                .ends(0, &[warning])
                .text()
                .ends_with(" 1 warning\n")
        );
        shop("check SHOP --strict", &[], input).ends(1, &[warning]);
    }
    let negative = b"\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x52\0\x52\0";
    assert_eq!(
        shop("check SHOP --strict", &[], negative)
            .ends(0, &[])
            .stderr,
        ""
    );
    shop("check --grpc --strict", &[], b"\x80\0\0\0\x0dgrpc-status:5").ends(1, &["1 warning"]);
}

#[test]
fn the_name_of_the_output_gets_its_format_or_a_refusal() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut text) = (folder.path().join("x.jsonl.gz"), String::new());
    shop("decode SHOP -o", &[name(&path)], TEA.0).ends(0, &[]);
    flate2::read::GzDecoder::new(fs::File::open(&path).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    assert_eq!(text, TEA.1);
    for (args, file) in [
        ("decode SHOP", "x.CSV"),
        ("decode SHOP", "x.csv.gz"),
        ("decode SHOP", "x.json.xz"),
        ("decode SHOP", "x.txtpb"),
        ("decode SHOP --text", "x.json"),
        ("decode SHOP --pretty", "x.jsonl"),
        ("decode", "x.json"),
        ("encode SHOP", "x.json"),
        ("explain", "x.html"),
        ("compile kube.proto", "x.json"),
    ] {
        let path = folder.path().join(file);
        shop(args, &["-o", name(&path)], TEA.0).ends(2, &["not in the format"]);
        assert!(!path.exists());
    }
}

#[test]
fn compression_is_told_from_messages_that_start_as_it_does() {
    let packed = zlib(TEA.0);
    assert_eq!(shop("decode SHOP", &[], &packed).text(), TEA.1);
    shop("decode SHOP", &[], &packed[..packed.len() - 2]).ends(1, &["zlib data is cut short"]);

    let letters = field(0x12, &[b'a'; 100_000]);
    for start in [&b"\x78\x01"[..], b"\x78\x9c\x01", b"\x50\x2a\x4d\x18\0\0\0"] {
        let message = [start, &letters].concat();
        assert!(
            shop("check", &[], &message)
                .text()
                .contains(&format!("{} bytes", message.len()))
        );
    }
    // The length 559,903 is `1f 8b 08 00`.
    let long = field(0x12, &[b'a'; 559_899]);
    let stream = [&(long.len() as u32).to_le_bytes()[..], &long].concat();
    assert!(
        shop("check --framing le32", &[], stream)
            .text()
            .contains("559903 bytes")
    );
}

#[test]
fn grpc_compresses_each_frame_and_connect_ends_with_json() {
    let stream = shop("encode SHOP --grpc --snappy", &[], TEA.1.repeat(2)).stdout;
    let (frame, mut message) = (&stream[..stream.len() / 2], Vec::new());
    assert_eq!(frame[..5], [1, 0, 0, 0, frame.len() as u8 - 5]);
    snap::read::FrameDecoder::new(&frame[5..])
        .read_to_end(&mut message)
        .unwrap();
    assert_eq!(message, TEA.0);

    let failed = [
        b"\0\0\0\0\x07",
        TEA.0,
        b"\x02\0\0\0\x1e{\"error\":{\"code\":\"not_found\"}}",
    ]
    .concat();
    assert_eq!(
        shop("decode SHOP --grpc", &[], failed)
            .ends(0, &["Connect", "not_found"])
            .text(),
        TEA.1
    );
}

#[test]
fn a_capture_gets_one_line_that_says_what_it_is() {
    let pcap = unhex("d4c3b2a10200040000000000000000000000040001000000");
    let pcapng = unhex("0a0d0d0a1c0000004d3c2b1a01000000ffffffffffffffff1c000000");
    let settings = unhex("000006040000000000000500004000");
    for (input, what) in [(pcap, "pcap"), (pcapng, "pcap"), (settings, "HTTP/2")] {
        for flags in ["", "--grpc", "--delimited"] {
            let outcome = shop(&format!("decode SHOP {flags}"), &[], &input);
            assert_eq!(outcome.ends(1, &[what]).stderr.lines().count(), 1);
        }
    }
}

#[test]
fn schemas_are_found_as_protoc_finds_them() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = folder.path().join("arguments");
    fs::write(
        &arguments,
        "\u{feff}--proto\r\nshop/v1/order.proto\r\n\r\n-mOrder\r\n",
    )
    .unwrap();
    let list = std::env::join_paths([folder.path(), ".".as_ref()]).unwrap();
    for args in [
        &[
            "-I",
            list.to_str().unwrap(),
            "-p",
            "shop/v1/order.proto",
            "-mOrder",
        ][..],
        &[
            "-p",
            "shop/v1/order.proto",
            "-p",
            "shop/v1/item.proto",
            "-mOrder",
        ],
        &[&format!("@{}", arguments.display())],
    ] {
        assert_eq!(shop("decode", args, TEA.0).text(), TEA.1);
    }
    let mut mapped = command("decode -Ishop/v1=v1 -p v1/order.proto -m Order");
    assert_eq!(
        feed(mapped.current_dir(cases().join("shop")), TEA.0).text(),
        TEA.1
    );

    let other = folder.path().join("other.binpb");
    assert_eq!(
        shop(
            "decode -m Item --descriptor-set item.binpb --descriptor-set item.binpb",
            &[],
            b"\x10\x03"
        )
        .text(),
        "{\"count\":3}\n"
    );
    let mut changed = fs::read(cases().join("item.binpb")).unwrap();
    let at = changed.windows(3).position(|word| word == b"sku").unwrap();
    changed[at] = b'x';
    fs::write(&other, changed).unwrap();
    shop(
        "decode -m Item --descriptor-set item.binpb --descriptor-set",
        &[name(&other)],
        "",
    )
    .ends(2, &["different versions"]);
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(5 << 30).unwrap();
    shop("decode", &[name(file.path())], "").ends(1, &["2 GiB", "--delimited"]);
    shop("encode SHOP", &[name(file.path())], "").ends(1, &["4 GiB"]);
}

#[test]
fn text_format_prints_characters_on_request() {
    let note = field(0x12, "你好\u{202e}\u{85}".as_bytes());
    let printed = shop("decode SHOP --text --utf8", &[], &note);
    assert_eq!(printed.text(), "note: \"你好\\u202e\\302\\205\"\n");
    assert_eq!(
        shop("encode SHOP --text", &[], printed.text()).bytes(),
        note
    );
}
