//! `--each`, `--where` and `--select`, text format, and large streams.

use std::fs;

use crate::support::*;

#[test]
fn records_are_found_filtered_and_trimmed() {
    let ask = |flags: &str| {
        run(
            &format!("decode --hex {NODE} {flags}"),
            "0801 2a050802120161 2a020803",
        )
    };
    assert_eq!(
        ask("--each kids --select id").text(),
        "{\"id\":2}\n{\"id\":3}\n"
    );
    assert_eq!(
        ask("--each kids --where id>1 --where -label=a").text(),
        "{\"id\":3}\n"
    );
    assert_eq!(ask("--where id=2").text(), "");
    assert_eq!(
        ask("--each kids --select id --text").text(),
        "# record 0\nid: 2\n# record 1\nid: 3\n"
    );
    ask("--where id=1&&lable=a").ends(2, &["the filter", "^"]);
    ask("--each id").ends(2, &["records are messages"]);
    run("decode --where id=1", "").ends(2, &["--proto"]);
}

#[test]
fn stream_survives_text_format() {
    let stream = unhex("02080100041a020802");
    let text = run(&format!("decode --delimited --text {NODE}"), &stream);
    assert_eq!(
        run(&format!("encode --delimited --text {NODE}"), text.bytes()).bytes(),
        stream
    );
    let encode = |text| run(&format!("encode --grpc --text --hex {NODE}"), text);
    assert_eq!(
        encode("# One.\nid: 1\n\nlabel: 'a'\n").text(),
        "00000000050801120161\n"
    );
    encode("# frame 0\nid: 1\n# frame 1\nid: x\n").ends(1, &["line 4, column 5"]);
}

/// Enough frames for several batches on each core, with a bad one at `bad`.
fn large_stream(bad: u32) -> Vec<u8> {
    let frame = |id: u32| {
        let label = if id == bad {
            vec![0xff]
        } else {
            format!("{id:0>400}").into_bytes()
        };
        field(0, &field(0x12, &label))[1..].to_vec()
    };
    (0..6000).flat_map(frame).collect()
}

#[test]
fn large_file_keeps_its_order_and_its_faults_their_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stream");
    fs::write(&path, [large_stream(4000), vec![9]].concat()).unwrap();
    let decode = |flags| {
        feed(
            command(&format!("decode --delimited {flags} {NODE}")).arg(&path),
            "",
        )
    };
    let line = |id| format!("{{\"label\":\"{id:0>400}\"}}");

    let stopped = decode("");
    assert!(stopped.ends(1, &["frame 4000"]).lines() == Vec::from_iter((0..4000).map(line)));
    assert_eq!(stopped.stderr.lines().count(), 1);
    let all = decode("--keep-going");
    assert!(all.lines() == Vec::from_iter((0..6000).filter(|&id| id != 4000).map(line)));
    let faults = Vec::from_iter(all.ends(1, &["2 faults"]).stderr.lines());
    assert!(faults[0].contains("frame 4000") && faults[1].contains("frame 6000"));
}

#[test]
fn shells_get_completions_and_help_stays_short() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            run(&format!("completions {shell}"), "")
                .text()
                .contains("keep-going")
        );
    }
    run("completions dos", "").ends(2, &["bash"]);
    for verb in ["decode", "encode", "explain", "check"] {
        assert!(
            run(&format!("{verb} --help"), "").text().lines().count() <= 70,
            "{verb}"
        );
    }
}
