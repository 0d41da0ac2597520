//! Which files are read, generated and written.

use std::process::Command;
use std::{env, fs};

use wireview_codegen::Builder;

use crate::{assert_has, project};

const FILES: [(&str, &str); 3] = [
    (
        "a.proto",
        "package a; import 'sub/b.proto'; message A { optional b.B b = 1; }",
    ),
    (
        "sub/b.proto",
        "package b; import 'google/protobuf/descriptor.proto'; message B {}",
    ),
    ("c.proto", "package c; message C {}"),
];

#[test]
fn imports_are_generated_and_unused_google_files_are_not() {
    let (_folder, builder) = project(&FILES);
    let code = builder.generate().unwrap();
    assert_has(
        &code,
        &["pub struct A {", "pub struct B {", "Option<super::b::B>"],
    );
    assert!(!code.contains("google"), "{code}");
}

#[test]
fn a_google_file_is_generated_when_used_or_asked_for() {
    let source =
        "import 'google/protobuf/api.proto'; message A { optional google.protobuf.Api a = 1; }";
    let (_folder, builder) = project(&[("a.proto", source)]);
    let code = builder.generate().unwrap();
    assert_has(
        &code,
        &[
            "pub struct Api {",
            "pub struct SourceContext {",
            "::well_known::Any>",
        ],
    );

    let (_folder, mut builder) = project(&FILES);
    let code = builder
        .files(&["google/protobuf/descriptor.proto"])
        .generate()
        .unwrap();
    assert_has(&code, &["pub struct FileDescriptorSet {"]);
}

#[test]
fn a_descriptor_set_gives_the_same_code_as_its_sources() {
    let (folder, builder) = project(&FILES);
    let set = wireview_codegen::descriptor_set(&["a.proto", "c.proto"], &[folder.path()]).unwrap();
    let mut from_set = Builder::new();
    assert_has(
        &from_set.descriptor_set(set).generate().unwrap(),
        &["struct A", "struct C"],
    );
    assert_eq!(
        from_set.files(&["a.proto"]).generate().unwrap(),
        builder.generate().unwrap()
    );
    let error = from_set.files(&["d.proto"]).generate().unwrap_err();
    assert_has(&error.to_string(), &["no file named d.proto"]);
}

#[test]
fn without_include_folders_those_of_the_files_serve() {
    let (folder, builder) = project(&FILES);
    let code = Builder::new()
        .files(&[folder.path().join("sub/../a.proto")])
        .generate()
        .unwrap();
    assert_eq!(code, builder.generate().unwrap());
}

#[test]
fn compile_writes_to_the_chosen_place() {
    let (folder, mut builder) = project(&FILES);
    builder
        .out_dir(folder.path().join("new/folder"))
        .file_name("x.rs")
        .compile()
        .unwrap();
    let written = fs::read_to_string(folder.path().join("new/folder/x.rs")).unwrap();
    assert_eq!(written, builder.generate().unwrap());
}

/// Runs `test` again in a process with the variables of a build script, and there compiles `file`.
/// Gives what that process printed, or `None` inside it.
fn as_build_script(test: &str, folder: &std::path::Path, file: &str) -> Option<String> {
    if let Some(include) = env::var_os("WIREVIEW_TEST_INCLUDE") {
        match test.contains("descriptor_set") {
            true => drop(wireview_codegen::descriptor_set(&[file], &[include]).unwrap()),
            false => println!("{:?}", wireview_codegen::compile(&[file], &[include])),
        }
        return None;
    }
    let output = Command::new(env::current_exe().unwrap())
        .args([test, "--exact", "--nocapture"])
        .env("WIREVIEW_TEST_INCLUDE", folder)
        .env("OUT_DIR", folder)
        .env("CARGO_CFG_TARGET_ARCH", env::consts::ARCH)
        .env("PROTOC", folder.join("no-protoc"))
        .output();
    Some(String::from_utf8(output.unwrap().stdout).unwrap())
}

#[test]
fn cargo_is_told_of_every_import() {
    let (folder, _) = project(&FILES);
    let Some(output) = as_build_script(
        "files::cargo_is_told_of_every_import",
        folder.path(),
        "a.proto",
    ) else {
        return;
    };
    let watch = |name| {
        format!(
            "cargo:rerun-if-changed={}\n",
            folder.path().join(name).display()
        )
    };
    assert_has(
        &output,
        &[&watch("a.proto"), &watch("sub/b.proto"), "Ok(())"],
    );
    assert_eq!(output.matches("rerun-if-changed").count(), 2);
    assert!(folder.path().join("wireview_protos.rs").is_file());
}

#[test]
fn later_editions_without_protoc_say_what_to_do() {
    let (folder, _) = project(&[
        ("a.proto", "import 'e.proto';"),
        ("e.proto", "/* New. */ edition = '2028';"),
    ]);
    let test = "files::later_editions_without_protoc_say_what_to_do";
    if let Some(output) = as_build_script(test, folder.path(), "a.proto") {
        assert_has(
            &output,
            &[
                "e.proto:1:22: the edition `2028` is not known",
                "no-protoc` cannot be run",
                "PROTOC variable",
            ],
        );
    }
}

#[test]
fn descriptor_set_has_cargo_watch_a_folder_for_new_files() {
    let (folder, _) = project(&FILES);
    let test = "files::descriptor_set_has_cargo_watch_a_folder_for_new_files";
    if let Some(output) = as_build_script(test, folder.path(), "sub") {
        let watched = output
            .lines()
            .filter_map(|line| line.split_once("cargo:rerun-if-changed="));
        let watched: Vec<_> = watched
            .map(|(_, path)| std::path::Path::new(path))
            .collect();
        assert_eq!(
            watched,
            ["sub/b.proto", "sub"].map(|name| folder.path().join(name))
        );
    }
}

#[test]
fn compile_never_replaces_the_schema() {
    let (folder, mut builder) = project(&FILES);
    for (name, text) in &FILES[..2] {
        let error = builder
            .out_dir(folder.path())
            .file_name(name)
            .compile()
            .unwrap_err();
        assert_has(&error.to_string(), &[name, "the schema is read from it"]);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text);
    }
}
