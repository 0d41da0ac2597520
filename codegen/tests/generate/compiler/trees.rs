//! Real trees of schemas, and the files that are built in. `.ci/steps/41-compiler` fetches the trees.

use std::fs;
use std::path::PathBuf;

use wireview::reflect::Schema;
use wireview::text::Options;
use wireview_codegen::descriptor_set;

use super::{compare, names_under, package, protoc};

#[track_caller]
fn assert_equal(names: &[String], includes: &[PathBuf], least: usize) {
    let count = compare(names, includes).unwrap().expect("both refuse it");
    assert!(count >= least, "only {count} files were compared");
}

#[test]
#[ignore = "needs protoc and googleapis"]
fn googleapis() {
    let include = package("WIREVIEW_GOOGLEAPIS");
    let mut names = names_under(&include, "google");
    // The package also has test files of protobuf, which do not compile together.
    names.retain(|name| !name.starts_with("google/protobuf/"));
    assert_equal(&names, &[include], 6_000);
}

pub fn envoy_includes() -> Vec<PathBuf> {
    let folders = [
        "data-plane-api",
        "xds",
        "protoc-gen-validate",
        "googleapis",
        "opentelemetry-proto",
        "client_model",
        "cel-spec/proto",
    ];
    folders
        .map(|folder| package("WIREVIEW_ENVOY").join(folder))
        .into()
}

#[test]
#[ignore = "needs protoc and Envoy's API"]
fn envoy() {
    let includes = envoy_includes();
    assert_equal(&names_under(&includes[0], ""), &includes, 400);
}

#[test]
#[ignore = "needs protoc and googleapis"]
fn test_files_of_protobuf() {
    let include = package("WIREVIEW_GOOGLEAPIS");
    let names = names_under(&include, "google/protobuf");
    let compare =
        |name: &String| compare(std::slice::from_ref(name), std::slice::from_ref(&include));
    let accepted = names
        .iter()
        .filter_map(|name| compare(name).unwrap_or_else(|problem| panic!("{name}: {problem}")));
    assert!(accepted.count() >= 25);
}

#[test]
#[ignore = "needs protoc"]
fn the_unstable_edition() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.proto"), "import 'trial.proto';").unwrap();
    for (fields, files) in [
        (
            "int32 a = 1; uint64 b = 2; varint32 c = 3; uvarint64 d = 4; map<zigzag32, int64> e = 5;",
            Some(2),
        ),
        ("fixed32 a = 1;", None),
        ("bool a = 1; bool has_a = 2;", None),
    ] {
        fs::write(
            folder.path().join("trial.proto"),
            format!("edition = 'UNSTABLE'; message M {{ {fields} }}"),
        )
        .unwrap();
        assert_eq!(
            compare(&["main.proto".into()], &[folder.path().into()]),
            Ok(files)
        );
    }
}

#[test]
#[ignore = "needs protoc and the corpus"]
fn schemas_of_the_corpus() {
    let corpus = package("WIREVIEW_CORPUS");
    let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv")).unwrap();
    let mut schemas: Vec<Vec<&str>> = manifest
        .lines()
        .skip(1)
        .map(|line| line.split('\t').skip(1).take(2).collect())
        .collect();
    schemas.sort();
    schemas.dedup();
    assert!(schemas.len() >= 5);
    for schema in schemas {
        let name = schema[1]
            .strip_prefix(schema[0])
            .unwrap()
            .trim_start_matches('/');
        assert_equal(&[name.into()], &[corpus.join(schema[0])], 1);
    }
}

#[test]
#[ignore = "needs protoc"]
fn built_in_files_declare_what_those_of_protoc_do() {
    let program = super::protoc_program();
    let include = program.parent().unwrap().join("../include");
    let names = names_under(&include, "google/protobuf");
    assert_eq!(names.len(), 20);
    let theirs = protoc(&names, &[include], &["--include_imports"]).unwrap();
    let empty = tempfile::tempdir().unwrap();
    let ours = descriptor_set(&names, &[empty.path()]).unwrap();

    let schema = Schema::load(&theirs).unwrap();
    let lines = |set: &[u8]| -> Vec<String> {
        let set_type = schema.message("google.protobuf.FileDescriptorSet").unwrap();
        let text = set_type
            .parse(set)
            .unwrap()
            .to_text(&Options::new())
            .unwrap();
        // These two options hold sentences, and ours are our own.
        let without_prose = text
            .lines()
            .map(|line| match line.trim_start().split_once(':') {
                Some((name @ ("deprecation_warning" | "removal_error"), _)) => name.into(),
                _ => line.into(),
            });
        without_prose.collect()
    };
    let (ours, theirs) = (lines(&ours), lines(&theirs));
    assert_eq!(
        ours.iter()
            .zip(&theirs)
            .find(|(ours, theirs)| ours != theirs),
        None
    );
    assert_eq!(ours.len(), theirs.len());
}
