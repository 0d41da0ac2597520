//! Puts generated files on the disk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::emit::{File, HEADER};

/// Writes `files` into `folder`, except those that are there already. The first is the one that
/// the user named. `sources` are the files of the schema.
pub(crate) fn all(folder: &Path, files: &[File], sources: &[PathBuf]) -> Result<(), Error> {
    let mut changed = Vec::new();
    for (index, File { name, text }) in files.iter().enumerate() {
        let path = folder.join(name);
        let refuse = |why| Error::new(format_args!("cannot write {}: {why}", path.display()));
        if let Ok(real) = path.canonicalize() {
            let is_target = |source: &PathBuf| source.canonicalize().is_ok_and(|path| path == real);
            if index == 0 && sources.iter().any(is_target) {
                return Err(refuse("the schema is read from it"));
            } else if real.is_dir() {
                return Err(refuse("it is a folder"));
            }
        }
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => {}
            Ok(old) if index > 0 && !old.starts_with(HEADER.as_bytes()) => {
                return Err(refuse("it holds code that wireview did not generate"));
            }
            _ => changed.push((path, text.as_str())),
        }
    }
    match (files, &changed[..]) {
        ([_], [(path, text)]) => write(path, text),
        _ => replace_together(&changed),
    }
}

/// Writes every file under another name first, so that a full disk leaves the old ones in place.
fn replace_together(files: &[(PathBuf, &str)]) -> Result<(), Error> {
    let draft = |path: &Path| path.with_extension(format!("{}.draft", std::process::id()));
    let written = (files.iter()).try_for_each(|(path, text)| write(&draft(path), text));
    let outcome = written.and_then(|()| {
        files.iter().try_for_each(|(path, _)| {
            fs::rename(draft(path), path).map_err(|error| Error::io("write", path, &error))
        })
    });
    for (path, _) in files.iter().filter(|_| outcome.is_err()) {
        // Some drafts were never made, and the first error is the one to report.
        let _ = fs::remove_file(draft(path));
    }
    outcome
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
    }
    fs::write(path, text).map_err(|error| Error::io("write", path, &error))
}
