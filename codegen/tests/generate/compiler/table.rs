//! The schemas of `tests/cases/compiler`.

use std::fs;
use std::path::{Path, PathBuf};

use wireview::reflect::Schema;
use wireview_codegen::{Builder, descriptor_set};

use super::{cases, compare, files, protoc};
use crate::assert_has;

/// The verdict and the source of each line of `verdicts.txt`.
pub fn rows() -> Vec<(String, String)> {
    let table = fs::read_to_string(cases().join("verdicts.txt")).unwrap();
    let lines = table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows = lines.map(|line| {
        let (verdict, rest) = line.split_once(' ').unwrap();
        let (edition, body) = rest.trim_start().split_once(':').unwrap();
        let first_line = match edition {
            "none" => String::new(),
            "proto2" | "proto3" => format!("syntax = \"{edition}\";\n"),
            _ => format!("edition = \"{edition}\";\n"),
        };
        let body = body
            .get(1..)
            .unwrap_or("")
            .replace('¶', "\n")
            .replace('→', "\t");
        (verdict.to_owned(), first_line + &body)
    });
    rows.collect()
}

fn hash(bytes: &[u8]) -> String {
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.iter().fold(0x811c_9dc5, step))
}

/// Checks that `verdict` gives each row what the table says. It takes the include folders.
fn check_rows(verdict: fn(&[PathBuf]) -> Result<String, String>) {
    let folder = tempfile::tempdir().unwrap();
    let (rows, mut wrong) = (rows(), Vec::new());
    for (expected, source) in &rows {
        fs::write(folder.path().join("main.proto"), source).unwrap();
        match verdict(&[folder.path().into(), cases().join("imports")]) {
            Ok(hash) if hash == *expected => {}
            Err(_) if expected == "refused" => {}
            Ok(found) | Err(found) => {
                wrong.push(format!("{source}\nexpected {expected}, found {found}\n"))
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(rows.len() > 350);
}

#[test]
fn verdicts_and_descriptors_are_those_of_protoc() {
    check_rows(|includes| match descriptor_set(&["main.proto"], includes) {
        Ok(set) => {
            Schema::load(&set).unwrap();
            Ok(hash(files(&set).last().unwrap().record))
        }
        Err(error) => {
            assert_has(&error.to_string(), &[".proto:", "^\n help: "]);
            Err(error.to_string())
        }
    });
}

#[test]
#[ignore = "needs protoc"]
fn the_table_holds_the_answers_of_protoc() {
    check_rows(|includes| {
        protoc(&["main.proto".into()], includes, &["--include_source_info"]).map(|set| hash(&set))
    });
}

/// The folders that each hold a kind of schema which other compilers have refused.
fn reported_cases() -> Vec<PathBuf> {
    let folders = fs::read_dir(cases())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders
        .filter(|folder| folder.join("main.proto").is_file())
        .collect();
    assert_eq!(folders.len(), 15);
    folders
}

#[test]
fn reported_cases_load_and_give_code() {
    for folder in reported_cases() {
        let fail = |error: &dyn std::fmt::Display| panic!("{}: {error}", folder.display());
        let set = descriptor_set(&["main.proto"], &[&folder])
            .inspect_err(|error| fail(error))
            .unwrap();
        Schema::load(&set).inspect_err(|error| fail(error)).unwrap();
        let code = Builder::new()
            .descriptor_set(set)
            .files(&[Path::new("main.proto")])
            .generate();
        code.inspect_err(|error| fail(error)).unwrap();
    }
}

#[test]
#[ignore = "needs protoc"]
fn reported_cases_give_the_descriptors_of_protoc() {
    for folder in reported_cases() {
        let outcome = compare(&["main.proto".into()], std::slice::from_ref(&folder));
        assert!(
            matches!(outcome, Ok(Some(_))),
            "{}: {outcome:?}",
            folder.display()
        );
    }
}
