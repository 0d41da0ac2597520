use std::io::Write;

use crate::support::*;

#[test]
fn googles_json_encodes_to_bytes_that_mean_the_same() {
    for case in Case::all() {
        if let Some(json) = case
            .0
            .get("json")
            .filter(|_| case.get("verdict") == "accept")
        {
            let encoded = case.run("encode", json.to_string());
            let decoded = case.run("decode", encoded.bytes()).json();
            assert_eq!(
                normalized(&decoded),
                normalized(json),
                "{}",
                case.get("name")
            );
        }
    }
}

#[test]
fn each_format_has_the_bytes_of_the_encoding_guide() {
    let encode = |flags: &str, json: &str| run(&format!("encode {NODE} {flags}"), json);
    assert_eq!(encode("", r#"{"id": 150}"#).bytes(), [0x08, 0x96, 0x01]);
    assert_eq!(encode("--hex", r#"{"id": 150}"#).text(), "089601\n");
    assert_eq!(encode("--base64", r#"{"id": 1}"#).text(), "CAE=\n");
    let lines = "{\"id\": 150}\r\n\r\n{}";
    assert_eq!(encode("--hex --delimited", lines).text(), "0308960100\n");
    assert_eq!(
        encode("--hex --grpc", lines).text(),
        "00000000030896010000000000\n"
    );
}

#[test]
fn json_is_read_as_editors_save_it() {
    let json = "{\r\n  \"label\": \"é😀\"\r\n}\r\n";
    let marked = format!("\u{feff}{json}");
    let forms = [
        json.into(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        gzip(marked.as_bytes()),
    ];
    for form in forms {
        assert_eq!(
            run(&format!("encode {NODE}"), form).bytes(),
            field(0x12, "é😀".as_bytes())
        );
    }
}

#[test]
fn text_that_is_not_unicode_is_refused() {
    let stray_surrogate = [utf16("\u{feff}\"", u16::to_le_bytes), vec![0x00, 0xdc]].concat();
    run(&format!("encode {NODE}"), stray_surrogate).ends(1, &["invalid UTF-16LE at byte 4"]);
    run(&format!("encode {NODE}"), b"{\n\"label\": \"\xe9\"}")
        .ends(1, &["invalid UTF-8 at byte 12"]);
}

#[test]
fn mistakes_name_the_line_or_the_field() {
    run(&format!("encode {NODE}"), "{\"child\": {\"lable\": 1}}").ends(1, &["child", "lable"]);
    run(&format!("encode {NODE}"), "{\n\"id\" 1}").ends(1, &["line 2"]);
    run(
        &format!("encode {NODE} --delimited"),
        "{}\n\n{\"id\": true}\n",
    )
    .ends(1, &["id", "line 3"]);
    let syntax = run(&format!("encode {NODE} --delimited"), "{}\n{\"id\" 1}\n");
    assert!(
        !syntax
            .ends(1, &["line 2", "column 7"])
            .stderr
            .contains("line 1")
    );
    run(&format!("encode {NODE}"), "").ends(1, &["empty"]);
}

#[test]
fn wrong_number_of_values_names_the_fix() {
    run(&format!("encode {NODE}"), "{}\n{}\n").ends(1, &["--delimited"]);
    run(&format!("encode {NODE} --grpc"), "{\n  \"id\": 1\n}\n").ends(1, &["one line"]);
}

#[test]
fn frame_above_the_limit_is_not_written() {
    let outcome = run(
        &format!("encode {NODE} --delimited --max-frame 2"),
        "{\"id\":1}\n{\"id\":150}",
    );
    assert_eq!(
        outcome.ends(1, &["line 2", "--max-frame"]).stdout,
        [2, 8, 1]
    );
}

#[test]
fn endless_line_is_refused_at_its_limit() {
    for framing in ["--delimited", "--grpc"] {
        let mut child = spawn(&mut command(&format!(
            "encode {NODE} {framing} --max-frame 1KiB"
        )));
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"{}\n{\"label\": \"").unwrap();
        let mebibyte = vec![b'a'; 1 << 20];
        let taken = (0..64)
            .take_while(|_| stdin.write_all(&mebibyte).is_ok())
            .count();
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            error.contains("line 2 reaches the limit of 16 MiB"),
            "{error}"
        );
        assert!(taken <= 17 && output.status.code() == Some(1), "{taken}");
    }
}

#[test]
fn limit_of_a_line_follows_that_of_a_frame() {
    let line = format!("{{\"id\": 1{}}}", " ".repeat(16 << 20));
    let encode = |size| {
        run(
            &format!("encode {NODE} --delimited --max-frame {size}"),
            &line,
        )
    };
    encode("256KiB").ends(1, &["line 1", "--max-frame"]);
    assert_eq!(encode("257KiB").bytes(), [2, 8, 1]);
}

#[test]
fn schema_is_required() {
    run("encode", "{}").ends(2, &["--proto"]);
}
