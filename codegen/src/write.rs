//! Puts generated files on the disk.

use std::fs;
use std::io::Write;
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
    let drafts = files.iter().map(|(path, text)| {
        let refuse = |error| Error::io("write", path, &error);
        // Unlike the default, `File::create_new` gives the permissions of any other new file.
        let mut draft = (tempfile::Builder::new()
            .make_in(folder_of(path)?, |path| fs::File::create_new(path)))
        .map_err(refuse)?;
        draft.write_all(text.as_bytes()).map_err(refuse)?;
        Ok((draft.into_temp_path(), path))
    });
    let mut drafts = drafts.collect::<Result<Vec<_>, Error>>()?.into_iter();
    drafts.try_for_each(|(draft, path)| {
        draft
            .persist(path)
            .map_err(|failure| Error::io("write", path, &failure.error))
    })
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    folder_of(path)?;
    fs::write(path, text).map_err(|error| Error::io("write", path, &error))
}

/// Makes the folder that is to hold `path`.
fn folder_of(path: &Path) -> Result<&Path, Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
    Ok(folder)
}
