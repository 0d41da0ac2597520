//! Against Google's compiler, and on real payloads.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::generate::builder;
use crate::support::*;

fn plugin(folder: &Path, options: &str, file: &str) -> Outcome {
    let mut protoc = protoc();
    protoc
        .current_dir(wire_cases())
        .args([file, "-I.", "-I../schemas"]);
    protoc
        .arg(format!("--plugin={PLUGIN}"))
        .arg(format!("--wireview_opt={options}"));
    feed(protoc.arg("--wireview_out").arg(folder), "")
}

#[test]
#[ignore = "needs protoc"]
fn plugin_writes_what_the_builder_does() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    plugin(folder.path(), "", "cases3.proto").ends(0, &[]);
    assert_eq!(read("wireview_protos.rs"), builder().generate().unwrap());

    let attribute = r#"#[a(b, c = "],")]"#;
    plugin(
        folder.path(),
        &format!("views_only=true,type_attribute=Node={attribute},file=a/b.rs"),
        "cases3.proto",
    )
    .ends(0, &[]);
    assert_eq!(
        read("a/b.rs"),
        builder()
            .views_only(true)
            .type_attribute("Node", attribute)
            .generate()
            .unwrap()
    );
}

#[test]
#[ignore = "needs protoc"]
fn plugin_takes_editions_and_reports_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        plugin(folder.path(), "", "editions_2023/main.proto")
            .ends(0, &[])
            .stderr,
        ""
    );
    plugin(folder.path(), "view_only", "cases3.proto").ends(1, &["`view_only`", "`views_only`"]);
    plugin(folder.path(), "bytes=Nowhere", "cases3.proto").ends(1, &["Nowhere"]);
    plugin(folder.path(), "bytes=a\x1b[2J", "cases3.proto").ends(1, &["a\\u{1b}[2J"]);
    plugin(folder.path(), "file=cases3.proto", "cases3.proto").ends(1, &["a file of the schema"]);
}

#[test]
#[ignore = "needs protoc"]
fn descriptor_set_replaces_the_proto_files() {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("set.binpb");
    feed(
        protoc()
            .current_dir(wire_cases())
            .args(["--include_source_info", "cases3.proto", "-o"])
            .arg(&set),
        "",
    )
    .ends(0, &[]);
    assert_eq!(
        feed(
            command("decode -m Node --descriptor-set").arg(&set),
            b"\x08\x07"
        )
        .text(),
        "{\"id\":7}\n"
    );
    assert_eq!(
        feed(command("generate --descriptor-set").arg(&set), "").text(),
        builder().generate().unwrap()
    );
}

#[test]
#[ignore = "needs protoc"]
fn tree_is_that_of_decode_raw() {
    let input = unhex(
        "089601120774657374696e671a030896012d0000c03f3100000000000002c03b08013c40ffffffffffffffffff01",
    );
    let ours = run("decode", &input);
    let without_comments: Vec<_> = ours
        .text()
        .lines()
        .map(|line| line.split("  #").next().unwrap())
        .collect();
    assert_eq!(
        without_comments,
        feed(protoc().arg("--decode_raw"), &input)
            .text()
            .lines()
            .collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs protoc and the corpus"]
fn real_payloads_survive_json_as_protoc_sees_them() {
    let corpus = PathBuf::from(env::var_os("WIREVIEW_CORPUS").expect("WIREVIEW_CORPUS is set"));
    let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv")).unwrap();
    assert!(manifest.lines().count() > 10);
    for line in manifest.lines().skip(1) {
        let [file, include, proto, message, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let is_stream = file.ends_with(".delimited");
        let ours = |verb: &str, input: &[u8]| {
            let mut command = command(&format!(
                "{verb} -I {include} --proto {proto} --message {message}"
            ));
            feed(
                command
                    .args(is_stream.then_some("--delimited"))
                    .current_dir(&corpus),
                input,
            )
        };
        let payload = fs::read(corpus.join(file)).unwrap();
        ours("check --strict", &payload).ends(0, &[]);
        let again = ours("encode", ours("decode", &gzip(&payload)).bytes());
        if is_stream {
            assert!(again.bytes() == payload, "{file}");
            continue;
        }
        let as_text = |input: &[u8]| {
            feed(
                protoc()
                    .args(["-I", include, proto, "--decode", message])
                    .current_dir(&corpus),
                input,
            )
        };
        assert!(
            as_text(again.bytes()).text() == as_text(&payload).text(),
            "{file}"
        );
        let text = as_text(&payload);
        assert!(
            ours("decode --text", &payload).text() == text.text(),
            "{file}"
        );
        let mut encode = protoc();
        encode.args(["-I", include, proto, "--encode", message]);
        let encoded = feed(encode.current_dir(&corpus), text.bytes());
        assert!(
            ours("encode --text", text.bytes()).bytes() == encoded.bytes(),
            "{file}"
        );
        assert!(
            ours("explain --sizes", &payload)
                .text()
                .contains(&format!(" {}  100.0%", payload.len())),
            "{file}"
        );
    }
}
