//! Finding the files of a schema, by the habits of protoc.

use std::collections::HashMap;
use std::env;
use std::fmt::Display;
use std::path::{self, PathBuf};

use wireview::{Decode, Encode, UnknownFields, View};

use crate::failure::{Failure, Result};
use crate::read;

/// `google.protobuf.FileDescriptorSet`
#[derive(View, Encode, Decode, Default)]
struct Set {
    #[wire(1)]
    files: Vec<File>,
}

/// `google.protobuf.FileDescriptorProto`
#[derive(View, Encode, Decode)]
struct File {
    #[wire(1)]
    name: String,
    #[wire(9)]
    source_code_info: Option<Vec<u8>>,
    #[wire(unknown)]
    rest: UnknownFields,
}

/// Each argument may be a list, as in `a:b`, unless a file has that whole name.
pub fn split(lists: &[PathBuf]) -> Vec<PathBuf> {
    let parts = lists.iter().flat_map(|list| match list.exists() {
        true => vec![list.clone()],
        false => env::split_paths(list).collect(),
    });
    parts.filter(|part| !part.as_os_str().is_empty()).collect()
}

/// The descriptor set of these `.proto` files, and all the files that were read for it.
pub fn compile(files: &[PathBuf], includes: &[PathBuf]) -> Result<(Vec<u8>, Vec<PathBuf>)> {
    let compiled = with_includes(files, includes, |folders| {
        wireview_compiler::compile(files, folders)
    })?;
    Ok((compiled.set, compiled.files))
}

/// Runs `compile` with the include folders for `files`.
///
/// With no `-I` that is the current folder, as in protoc. If a file or an import is not there, or with
/// `-I`, it is the given folders, those among `files`, those that hold the others, and the current one.
pub fn with_includes<T>(
    files: &[PathBuf],
    given: &[PathBuf],
    mut compile: impl FnMut(&[PathBuf]) -> Result<T, wireview_compiler::Error>,
) -> Result<T> {
    let (mut folders, here) = (split(given), PathBuf::from("."));
    let is_here = |file: &PathBuf| {
        !file.is_dir()
            && !file
                .components()
                .any(|part| part == path::Component::ParentDir)
    };
    if folders.is_empty() && files.iter().all(is_here) {
        match compile(std::slice::from_ref(&here)) {
            Err(error) if error.is_not_found() => {}
            outcome => return Ok(outcome?),
        }
    }
    folders.extend(wireview_compiler::__internal::roots(files, &folders));
    let parents = files
        .iter()
        .filter(|file| file.is_file())
        .filter_map(|file| file.parent());
    for folder in parents.map(PathBuf::from).chain(
        files
            .iter()
            .all(|file| !file.is_dir())
            .then(|| here.clone()),
    ) {
        let folder = if folder.as_os_str().is_empty() {
            here.clone()
        } else {
            folder
        };
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    Ok(compile(&folders)?)
}

/// The descriptor sets as one, and their paths. A file may be in several, if it is the same in all.
pub fn descriptor_sets(given: &[PathBuf]) -> Result<(Vec<u8>, Vec<PathBuf>)> {
    // A descriptor set is no part of the data, so its faults are the setup's.
    let read = |path: &PathBuf| {
        read::whole_file(path).map_err(|failure| Failure::setup(failure.within(path.display())))
    };
    let paths = split(given);
    if let [only] = &paths[..] {
        return Ok((read(only)?, paths));
    }
    let (mut joined, mut firsts) = (Set::default(), HashMap::new());
    for path in &paths {
        let set = Set::decode(&read(path)?)
            .map_err(|error| no_descriptor_set(std::slice::from_ref(path), error))?;
        for file in set.files {
            let (at, first) = *firsts
                .entry(file.name.clone())
                .or_insert((joined.files.len(), path));
            match joined.files.get(at) {
                None => joined.files.push(file),
                // Each version of protoc has its own copies of Google's files.
                Some(known)
                    if known.rest == file.rest || file.name.starts_with("google/protobuf/") => {}
                Some(_) => {
                    let (first, second) = (first.display(), path.display());
                    return Err(Failure::setup(format_args!(
                        "{first} and {second} have different versions of {}",
                        file.name
                    )));
                }
            }
        }
    }
    Ok((joined.encode_to_vec().map_err(Failure::setup)?, paths))
}

pub fn no_descriptor_set(paths: &[PathBuf], problem: impl Display) -> Failure {
    let names = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
    Failure::setup(format_args!("{names}: {problem}"))
        .hint("`protoc --include_imports -o FILE` writes a descriptor set; a .proto file goes after --proto")
}

/// The names of the files in a descriptor set, as far as it is well formed.
pub fn file_names(set: &[u8]) -> impl Iterator<Item = &str> {
    let files = SetView::parse(set).into_iter().flat_map(|set| set.files());
    files.filter_map(|file| file.ok()?.name().ok())
}
