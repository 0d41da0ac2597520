//! A folder as the schema.

use std::path::Path;

use wireview_codegen::Builder;

use crate::{assert_has, project};

const FILES: [(&str, &str); 7] = [
    (
        "protos/a/a.proto",
        "package a; import 'b/deep/b.proto'; message A { optional b.B b = 1; }",
    ),
    ("protos/b/deep/b.proto", "package b; message B {}"),
    ("protos/c.proto", "message C {}"),
    ("protos/notes.txt", "not a schema"),
    ("protos/.backup/c.proto", "message C {}"),
    ("protos/target/c.proto", "message C {}"),
    ("protos/target/CACHEDIR.TAG", ""),
];
const NAMES: [&str; 3] = ["a/a.proto", "b/deep/b.proto", "c.proto"];

fn code(files: &[impl AsRef<Path>], includes: &[&Path]) -> String {
    Builder::new()
        .files(files)
        .includes(includes)
        .generate()
        .unwrap()
}

#[test]
fn a_folder_stands_for_its_files_and_is_their_include_folder() {
    let (folder, _) = project(&FILES);
    let protos = folder.path().join("protos");
    let expected = code(&NAMES, &[&protos]);
    assert_has(&expected, &["struct A ", "struct B ", "struct C "]);
    assert_eq!(code(&[&protos], &[]), expected);
    assert_eq!(code(&[&protos], &[&protos]), expected);
    assert_eq!(
        code(&[&protos], &[&folder.path().join("elsewhere")]),
        expected
    );
    assert_eq!(
        code(
            &[protos.join("a/a.proto"), protos.join("b"), protos.clone()],
            &[]
        ),
        expected
    );
    assert_eq!(
        wireview_codegen::descriptor_set(&[&protos], &[] as &[&str]).unwrap(),
        wireview_codegen::descriptor_set(&NAMES, &[&protos]).unwrap()
    );
}

#[test]
fn a_folder_inside_an_include_folder_keeps_its_place_in_the_names() {
    let (folder, _) = project(&FILES);
    let protos = folder.path().join("protos");
    let expected = code(&["a/a.proto"], &[&protos]);
    assert_eq!(
        code(&[protos.join("a"), protos.join("b")], &[&protos]),
        expected
    );
    assert_eq!(code(&["a"], &[&protos]), expected);

    let set = wireview_codegen::descriptor_set(&NAMES, &[&protos]).unwrap();
    let from_set = Builder::new().descriptor_set(set).files(&["a/"]).generate();
    assert_eq!(from_set.unwrap(), expected);
}

#[test]
#[cfg(unix)]
fn links_that_lead_back_are_read_once() {
    let (folder, _) = project(&FILES);
    let protos = folder.path().join("protos");
    std::os::unix::fs::symlink(&protos, protos.join("a/loop")).unwrap();
    std::os::unix::fs::symlink(protos.join("b"), protos.join("alias")).unwrap();
    assert_eq!(code(&[&protos], &[]), code(&NAMES, &[&protos]));
}

#[test]
fn a_folder_without_a_schema_is_an_error() {
    let (folder, _) = project(&[("docs/a.txt", "")]);
    let error = Builder::new()
        .files(&[folder.path()])
        .generate()
        .unwrap_err();
    assert_has(&error.to_string(), &["holds no .proto file"]);
}
