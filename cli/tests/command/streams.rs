use std::io::{BufRead, BufReader, Write};

use crate::support::*;

fn grpc(flag: u8, payload: &[u8]) -> Vec<u8> {
    [&[flag][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

#[test]
fn each_message_is_one_line() {
    let lines = "{\"id\":1}\n{}\n{\"label\":\"hi\"}\n";
    let delimited = unhex("020801000412026869");
    let frames = [
        grpc(0, b"\x08\x01"),
        grpc(0, b""),
        grpc(1, &gzip(b"\x12\x02hi")),
    ]
    .concat();
    assert_eq!(
        run(&format!("decode --delimited {NODE}"), &delimited).text(),
        lines
    );
    assert_eq!(
        run(&format!("decode --delimited {NODE}"), gzip(&delimited)).text(),
        lines
    );
    assert_eq!(run(&format!("decode --grpc {NODE}"), frames).text(), lines);
    assert_eq!(run(&format!("decode --grpc {NODE}"), "").text(), "");
}

#[test]
fn contains_filters_plain_and_compressed_frames() {
    let (yes, no) = (field(0x12, b"a timeout"), field(0x12, b"fine"));
    let frames = [
        grpc(0, &no),
        grpc(0, &yes),
        grpc(1, &gzip(&no)),
        grpc(1, &gzip(&yes)),
    ]
    .concat();
    let outcome = run(&format!("decode --grpc --contains timeout {NODE}"), frames);
    assert_eq!(outcome.text(), "{\"label\":\"a timeout\"}\n".repeat(2));
}

#[test]
fn messages_before_a_fault_are_printed() {
    let bad_text = "frame 1 (payload at byte 4 of the stream): invalid UTF-8 in label at byte 2";
    for (rest, problem) in [
        ("0508", "frame 1"),
        ("031201ff", bad_text),
        ("0g", "invalid hex"),
    ] {
        let outcome = run(
            &format!("decode --delimited --hex {NODE}"),
            format!("020801{rest}"),
        );
        assert_eq!(outcome.ends(1, &[problem]).stdout, b"{\"id\":1}\n");
    }
}

#[test]
fn frame_limit_holds_before_and_after_decompression() {
    let message = field(0x12, &vec![b'a'; 5 << 20]);
    for frame in [grpc(0, &message), grpc(1, &gzip(&message))] {
        run("check --grpc", &frame).ends(1, &["frame 0", "--max-frame"]);
        run("check --grpc --max-frame 6MiB", &frame).ends(0, &[]);
    }
    run("check --grpc", grpc(1, b"\x08\x01")).ends(1, &["not with gzip"]);
}

#[test]
fn live_stream_is_answered_message_by_message() {
    let exchanges: [(&str, &[u8], &str); 2] = [
        ("decode", b"\x02\x08\x01", "{\"id\":1}\n"),
        ("encode", b"{\"id\":10}\n", "\x02\x08\n"),
    ];
    for (verb, question, answer) in exchanges {
        let mut child = spawn(&mut command(&format!("{verb} --delimited {NODE}")));
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        for _ in 0..2 {
            child.stdin.as_mut().unwrap().write_all(question).unwrap();
            let mut line = String::new();
            stdout.read_line(&mut line).unwrap();
            assert_eq!(line, answer);
        }
        assert!(child.wait().unwrap().success());
    }
}
