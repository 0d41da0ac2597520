use std::fs;
use std::io::Write;

use crate::support::*;

#[test]
fn file_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let decode = |hex| {
        feed(
            command(&format!("decode --delimited --hex {NODE} -o")).arg(&path),
            hex,
        )
    };
    decode("020801 05").ends(1, &[]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(decode("020801").text(), "");
    decode("020802 05").ends(1, &[]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"id\":1}\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn output_may_replace_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both");
    fs::write(&path, b"\x08\x01").unwrap();
    feed(command("decode -o").args([&path, &path]), "").ends(0, &[]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "1: 1\n");
}

#[test]
fn unwritable_output_is_named() {
    run("decode -o absent/out", "").ends(2, &["cannot write absent/out"]);
    run("decode -o .", "").ends(2, &["cannot write ."]);
}

#[cfg(unix)]
#[test]
fn link_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    feed(command("decode -o").arg(&link), b"\x08\x01").ends(0, &[]);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "1: 1\n");
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[cfg(unix)]
#[test]
fn link_to_nothing_gets_its_target_as_from_a_shell() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("inner")).unwrap();
    for (link, target) in [
        ("link", "inner/next"),
        ("inner/next", "target"),
        ("loop", "loop"),
        ("astray", "absent/target"),
    ] {
        symlink(target, at(link)).unwrap();
    }
    let decode = |name, input: &[u8]| feed(command("decode -o").arg(at(name)), input);
    decode("link", b"\x08").ends(1, &[]);
    assert!(!at("inner/target").exists());

    decode("link", b"\x08\x01").ends(0, &[]);
    assert_eq!(fs::read_to_string(at("inner/target")).unwrap(), "1: 1\n");
    fs::write(at("ordinary"), "").unwrap();
    let permissions = |name| at(name).metadata().unwrap().permissions();
    assert_eq!(permissions("inner/target"), permissions("ordinary"));

    decode("loop", b"").ends(2, &["cannot write"]);
    decode("astray", b"").ends(2, &["cannot write"]);
    assert!(
        ["link", "inner/next", "loop", "astray"]
            .map(at)
            .iter()
            .all(|link| link.is_symlink())
    );
}

#[test]
fn output_never_replaces_the_schema() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("lib")).unwrap();
    fs::write(at("lib/b.proto"), "syntax = 'proto3'; enum B { Z = 0; }").unwrap();
    fs::write(
        at("a.proto"),
        "syntax = 'proto3'; import 'b.proto'; message A { B b = 1; }",
    )
    .unwrap();
    let set = wireview_codegen::descriptor_set(&["a.proto"], &[at("."), at("lib")]);
    fs::write(at("set"), set.unwrap()).unwrap();
    let contents = || ["a.proto", "lib/b.proto", "set"].map(|name| fs::read(at(name)).unwrap());
    let before = contents();
    for (verb, input) in [
        ("generate", ""),
        ("decode", ""),
        ("explain", ""),
        ("encode", "{}"),
    ] {
        let run = |args| {
            feed(
                command(&format!("{verb} {args}")).current_dir(&folder),
                input,
            )
        };
        for args in [
            "-p a.proto -I lib -o a.proto",
            "-p a.proto -I lib -o lib/../a.proto",
            "-p a.proto -I lib -o lib/b.proto",
            "--descriptor-set set -o ./set",
        ] {
            run(args).ends(2, &["the schema is read from it"]);
        }
        run("-p a.proto -I lib -o other").ends(0, &[]);
    }
    assert_eq!(contents(), before);
}

#[test]
fn closed_pipe_ends_quietly() {
    let message = b"\x20\x01".repeat(100_000);
    let runs = [
        ("decode".into(), message.clone()),
        ("explain".into(), message.clone()),
        (format!("check {NODE}"), message.clone()),
        (format!("decode {NODE}"), message),
        (format!("decode --delimited {NODE}"), vec![0; 100_000]),
        (
            format!("encode --grpc --base64 {NODE}"),
            b"{}\n".repeat(100_000),
        ),
    ];
    for (args, input) in runs {
        let mut child = spawn(&mut command(&args));
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(&input).ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &*output.stderr),
            (Some(0), &b""[..]),
            "{args}"
        );
    }
}
