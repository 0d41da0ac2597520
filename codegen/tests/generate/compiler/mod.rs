//! The compiler against protoc: by its recorded answers, and in the ignored tests by running it.

mod limits;
mod mutations;
mod table;
mod trees;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wireview::raw::{self, Value};

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/compiler")
}

/// A file of a descriptor set.
struct File<'a> {
    name: &'a str,
    /// The bytes that it has in the set, with its tag and length.
    record: &'a [u8],
}

fn files(set: &[u8]) -> Vec<File<'_>> {
    let files = raw::fields(set).map(|file| {
        let file = file.unwrap();
        let Value::Len(name) = file.fields().unwrap().next().unwrap().unwrap().value() else {
            panic!("a file does not start with its name");
        };
        File {
            name: std::str::from_utf8(name).unwrap(),
            record: &set[file.range()],
        }
    });
    files.collect()
}

/// The version that the compiler follows, which is newer than the one that other tests need.
fn protoc_program() -> PathBuf {
    env::var_os("WIREVIEW_PROTOC")
        .expect("WIREVIEW_PROTOC names protoc 36")
        .into()
}

/// The set that protoc writes with `flags`, or what it printed.
fn protoc(names: &[String], includes: &[PathBuf], flags: &[&str]) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let (list, set) = (folder.path().join("names"), folder.path().join("set"));
    fs::write(&list, names.join("\n")).unwrap();
    let mut command = Command::new(protoc_program());
    for include in includes {
        command.arg("-I").arg(include);
    }
    command
        .args(flags)
        .arg("-o")
        .arg(&set)
        .arg(format!("@{}", list.display()));
    let output = command.output().unwrap();
    match output.status.success() {
        true => Ok(fs::read(set).unwrap()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

/// Compiles with both. If they agree, gives the number of files in the set, or `None` for a refusal.
/// Files must be equal byte for byte, but for those that are built in, which have no comments here.
fn compare(names: &[String], includes: &[PathBuf]) -> Result<Option<usize>, String> {
    let theirs = protoc(
        names,
        includes,
        &["--include_imports", "--include_source_info"],
    );
    let (ours, theirs) = match (wireview_codegen::descriptor_set(names, includes), theirs) {
        (Ok(ours), Ok(theirs)) => (ours, theirs),
        (Err(_), Err(_)) => return Ok(None),
        (Err(error), Ok(_)) => return Err(format!("only protoc accepts it:\n{error}")),
        (Ok(_), Err(error)) => return Err(format!("only protoc refuses it:\n{error}")),
    };
    let (ours, theirs) = (files(&ours), files(&theirs));
    if !ours
        .iter()
        .map(|file| file.name)
        .eq(theirs.iter().map(|file| file.name))
    {
        return Err("the sets list different files".into());
    }
    let is_on_disk = |name| includes.iter().any(|include| include.join(name).is_file());
    let mut pairs = ours.iter().zip(&theirs);
    match pairs.find(|(ours, theirs)| ours.record != theirs.record && is_on_disk(ours.name)) {
        Some((file, _)) => Err(format!("the descriptors of {} differ", file.name)),
        None => Ok(Some(ours.len())),
    }
}

/// The names of the `.proto` files under the folder `within` of `include`.
fn names_under(include: &Path, within: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(include.join(within)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(include).unwrap().to_str().unwrap();
        if path.is_dir() {
            names.extend(names_under(include, name));
        } else if name.ends_with(".proto") {
            names.push(name.into());
        }
    }
    names.sort();
    names
}

/// A folder into which CI has unpacked a package of schemas.
fn package(variable: &str) -> PathBuf {
    env::var_os(variable)
        .unwrap_or_else(|| panic!("{variable} is not set"))
        .into()
}
