use std::fs;
use std::process::Command;

use crate::support::*;

fn compile(folder: &tempfile::TempDir, args: &str) -> Outcome {
    let mut command = Command::new(WIREVIEW);
    command
        .arg("compile")
        .args(args.split(' '))
        .current_dir(folder);
    feed(command.env("PROTOC", "absent"), "")
}

fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("protos")).unwrap();
    for (name, text) in [
        ("protos/a.proto", "edition = '2023'; import 'b.proto';"),
        ("protos/b.proto", "// Empty.\nmessage B {}"),
        (
            "bad.proto",
            "message A { optional Gone a = 1; optional int32 b = 1; }",
        ),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn the_set_has_imports_first_and_comments_unless_they_are_declined() {
    let folder = project();
    // From `protoc --include_imports -I protos a.proto`.
    let plain = unhex(
        "0a0e0a07622e70726f746f22030a01420a1f0a07612e70726f746f1a07622e70726f746f620865646974696f6e7370e807",
    );
    for args in [
        "protos/a.proto",
        "-I protos a.proto",
        "--proto protos/a.proto",
        "protos",
    ] {
        assert_eq!(
            compile(&folder, &format!("{args} --no-comments")).bytes(),
            plain
        );
    }
    compile(&folder, "protos/a.proto -o set").ends(0, &[]);
    let set = fs::read(folder.path().join("set")).unwrap();
    assert!(set.windows(8).any(|bytes| bytes == b" Empty.\n"));
}

#[test]
fn a_failure_shows_every_mistake_and_leaves_files_alone() {
    let folder = project();
    fs::write(folder.path().join("set"), "old").unwrap();
    compile(&folder, "bad.proto -o set").ends(2, &["bad.proto:1:22: ", "bad.proto:1:53: "]);
    assert_eq!(fs::read(folder.path().join("set")).unwrap(), b"old");
    compile(&folder, "protos/a.proto -o protos/b.proto").ends(2, &["the schema is read from it"]);
}
