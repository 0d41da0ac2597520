use std::fs;

use crate::support::*;

const MESSAGE: &[u8] = b"\x08\x96\x01\x12\x03\xfb\xff\xfe";
const TREE: &str = "1: 150\n2: \"\\xfb\\xff\\xfe\"\n";

#[test]
fn file_dash_and_nothing_all_serve() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a message");
    fs::write(&path, MESSAGE).unwrap();
    assert_eq!(feed(command("decode").arg(&path), "").text(), TREE);
    assert_eq!(run("decode -", MESSAGE).text(), TREE);
    assert_eq!(run("decode", MESSAGE).text(), TREE);
    run("decode absent.binpb", "").ends(2, &["cannot read absent.binpb"]);
    run("decode .", "").ends(2, &["cannot read ."]);
}

#[test]
fn hex_is_read_as_people_paste_it() {
    for hex in [
        "0896011203fbfffe",
        "0x0896011203FBFFFE\n",
        "08 96 01 12\r\n03\tFB ff Fe\r\n",
        "0896 0112 03fb fffe",
        "08960\r\n11203fbfffe",
        "08:96:01:12:03:fb:ff:fe",
        "08-96-01-12-03-FB-FF-FE",
        "[0x8, 0x96, 0X1, 0x12, 0x3, 0xfb, 0xff, 0xfe]",
        "0x080x960x010x120x030xfb0xff0xfe",
        r#""\x08\x96\x01\x12\x03\xfb\xff\xfe""#,
        "\u{feff}08\u{a0}96 011203fbfffe",
    ] {
        assert_eq!(run("decode --hex", hex).text(), TREE, "{hex:?}");
        assert_eq!(
            run(
                "decode --hex",
                utf16(
                    &format!("\u{feff}{}", hex.trim_start_matches('\u{feff}')),
                    u16::to_le_bytes
                )
            )
            .text(),
            TREE,
            "{hex:?}"
        );
    }
}

#[test]
fn doubtful_hex_is_refused_with_its_place() {
    run("decode --hex", "08 01\n08 0g").ends(1, &["line 2, column 5", "'g'"]);
    run("decode --hex", "8 96 1").ends(1, &["column 2", "odd number"]);
    run("decode --hex", "08961").ends(1, &["odd number"]);
    run("decode --hex", "0801\n00000000: 0896 01").ends(1, &["xxd -p"]);
    run("decode --hex", "0801 0x").ends(1, &["without digits"]);
    run("decode --hex", b"08\xff").ends(1, &["invalid UTF-8 at byte 2"]);
}

#[test]
fn base64_is_read_as_people_paste_it() {
    for text in [
        "CJYBEgP7//4=",
        "CJYBEgP7__4",
        " CJYBE\r\ngP7 //4=\n",
        "\u{feff}\"CJYBEgP7//4=\"",
        "CA==lgE=EgP7//4=",
    ] {
        assert_eq!(run("decode --base64", text).text(), TREE, "{text:?}");
    }
    run("decode --base64", "CJYB\nEg*").ends(1, &["line 2, column 3", "'*'"]);
    run("decode --base64", "CJYBE").ends(1, &["middle of a byte"]);
}

#[test]
fn gzip_is_unpacked_outside_and_inside_text() {
    let two_members = [gzip(&MESSAGE[..2]), gzip(&MESSAGE[2..])].concat();
    let hex: Vec<_> = gzip(MESSAGE)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(run("decode", two_members).text(), TREE);
    assert_eq!(run("decode --hex", hex.join(" ")).text(), TREE);
    assert_eq!(run("decode --base64", gzip(b"CJYBEgP7//4=")).text(), TREE);
}

#[test]
fn damaged_gzip_is_an_error() {
    let mut zipped = gzip(MESSAGE);
    for len in 3..zipped.len() {
        run("decode", &zipped[..len]).ends(1, &["gzip"]);
    }
    *zipped.last_mut().unwrap() ^= 1;
    run("decode", zipped).ends(1, &["gzip data is damaged"]);
}

#[test]
fn decompression_stops_at_its_cap() {
    let zipped = gzip(&b"\x08\x01".repeat(512));
    run("check --max-decompressed 1KiB", &zipped).ends(0, &[]);
    run("check --max-decompressed 1023", &zipped)
        .ends(1, &["limit of 1023 B", "--max-decompressed"]);
    run("check --delimited --max-decompressed 99", gzip(&[0; 100]))
        .ends(1, &["--max-decompressed"]);
    run("check --max-decompressed lots", "").ends(2, &["64MiB"]);
}

#[test]
fn error_names_the_flag_that_is_missing() {
    let forms: [(&[u8], &str); 7] = [
        (b"08 96 01\n", "add --hex"),
        (&utf16("\u{feff}089601\r\n", u16::to_le_bytes), "add --hex"),
        (b"CJYB\n", "add --base64"),
        (b"\x03\x08\x96\x01\x02\x08\x01", "add --delimited"),
        (b"\0\0\0\0\x03\x08\x96\x01", "add --grpc"),
        (b"{\"id\": 1}", "wireview encode"),
        (b"\x28\xb5\x2f\xfd\x04\x58\x1f", "zstd"),
    ];
    for (input, advice) in forms {
        for verb in [
            "decode".into(),
            format!("check {NODE}"),
            format!("explain {NODE}"),
        ] {
            run(&verb, input).ends(1, &[advice]);
        }
    }
    run("decode --hex", "0000000003089601").ends(1, &["add --grpc"]);
    run("decode --grpc", b"\x03\x08\x96\x01").ends(1, &["use --delimited"]);
    run("decode --delimited", b"\x08\x96\x01").ends(1, &["leave out --delimited"]);
    run("decode --grpc", "0000000003089601").ends(1, &["add --hex"]);
}

#[test]
fn text_that_parses_by_chance_gets_the_hint_too() {
    run("decode", "0801").ends(0, &["add --hex"]);
    run(&format!("decode {NODE}"), "0801").ends(0, &["add --hex"]);
}

#[test]
fn plain_damage_gets_no_guess() {
    for input in [&b"\x08\x01\x12\x05hi"[..], b"not protobuf at all"] {
        assert!(!run("decode", input).ends(1, &[]).stderr.contains("hint"));
    }
}
