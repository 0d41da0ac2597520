use std::fs;

use serde_json::json;

use crate::support::*;

const BOTH: &str = "check -p cases2.proto -p cases3.proto";

#[test]
fn name_may_be_short_full_or_a_type_url() {
    for name in [
        "Needs",
        "cases2.Needs",
        ".cases2.Needs",
        "type.googleapis.com/cases2.Needs",
    ] {
        assert!(
            run(&format!("{BOTH} --hex -m {name}"), "0801 1200")
                .text()
                .contains("cases2.Needs")
        );
    }
}

#[test]
fn ambiguous_name_lists_the_candidates() {
    run(&format!("{BOTH} -m Node"), "").ends(2, &["cases2.Node", "cases3.Node"]);
    run(BOTH, "").ends(2, &["--message", "cases2.Needs"]);
}

#[test]
fn wrong_name_gets_suggestions() {
    for name in ["Defualts", "defaults", "cases3.Defaults", "Default"] {
        run(&format!("{BOTH} -m {name}"), "").ends(2, &["did you mean cases2.Defaults?"]);
    }
    run(&format!("{BOTH} -m Zebra"), "").ends(2, &["no message `Zebra`", "cases3.Numbers"]);
}

#[test]
fn only_message_needs_no_name_and_imports_are_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let main = "\u{feff}syntax = 'proto3';\r\nimport 'kind.proto';\r\nimport 'google/protobuf/any.proto';\r\n\
        message Box { Kind kind = 1; google.protobuf.Any item = 2; }\r\n";
    fs::write(folder.path().join("main.proto"), main).unwrap();
    fs::write(
        folder.path().join("lib/kind.proto"),
        "syntax = 'proto3'; enum Kind { A = 0; B = 1; }",
    )
    .unwrap();
    let in_folder = |args: &str, input: &[u8]| feed(command(args).current_dir(&folder), input);

    let bytes = field(
        0x12,
        &[field(0x0a, b"x/Box"), field(0x12, b"\x08\x01")].concat(),
    );
    let json = json!({"item": {"@type": "x/Box", "kind": "B"}});
    assert_eq!(
        in_folder("decode --proto main.proto -I . -I lib", &bytes).json(),
        json
    );
    assert_eq!(
        in_folder("decode --proto main.proto -I lib", &bytes).json(),
        json
    );
    assert_eq!(
        in_folder(
            "encode --proto main.proto -I lib",
            json.to_string().as_bytes()
        )
        .bytes(),
        bytes
    );
    in_folder("decode --proto main.proto", &bytes).ends(2, &["kind.proto", "-I DIR"]);
}

#[test]
fn faulty_schema_is_not_bad_data() {
    run("decode --proto README.md", "").ends(2, &["README.md:"]);
    run("decode --proto absent.proto", "").ends(2, &["absent.proto"]);
    run("decode --descriptor-set cases3.proto", "").ends(2, &["cases3.proto", "--proto"]);
}

#[test]
fn flags_that_would_be_ignored_are_refused() {
    for flags in [
        "-m Node",
        "-I .",
        "--pretty",
        "--hex --base64",
        "--grpc --delimited",
        "-p a --descriptor-set b",
    ] {
        run(&format!("decode {flags}"), "").ends(2, &["Usage"]);
    }
}
