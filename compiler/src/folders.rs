//! A folder in the place of a file stands for every `.proto` file under it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::Error;

/// The files and include folders that the user gave, with no folder left among the files.
pub(crate) struct Expanded {
    pub files: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    /// The folders that stood among the files.
    pub folders: Vec<PathBuf>,
}

impl Expanded {
    pub fn new(files: &[PathBuf], includes: &[PathBuf]) -> Result<Self, Error> {
        let mut expanded = Self {
            files: Vec::new(),
            includes: [includes, &roots(files, includes)].concat(),
            folders: Vec::new(),
        };
        for file in files {
            // Like a file, a folder is given by its path or by its name within an include folder.
            let within = includes.iter().map(|folder| folder.join(file));
            let found = [file.clone()]
                .into_iter()
                .chain(within)
                .find(|path| path.exists());
            match found.filter(|path| path.is_dir() && !file.as_os_str().is_empty()) {
                Some(folder) => {
                    expanded.files.extend(protos_under(&folder)?);
                    expanded.folders.push(folder);
                }
                None => {
                    let parent = file.parent().filter(|_| includes.is_empty());
                    let new = parent.filter(|new| !expanded.includes.iter().any(|old| old == new));
                    expanded.includes.extend(new.map(PathBuf::from));
                    expanded.files.push(file.clone());
                }
            }
        }
        Ok(expanded)
    }
}

/// An include folder as the start of the names of its files, and its place. As in protoc, `a/b=folder`
/// gives them names that start with `a/b`, unless a folder has that whole name.
pub(crate) fn mapping(include: &Path) -> (&Path, &Path) {
    match include.to_str().and_then(|text| text.split_once('=')) {
        Some((prefix, folder)) if !include.exists() => (prefix.as_ref(), folder.as_ref()),
        _ => ("".as_ref(), include),
    }
}

/// The folders among `files` that become include folders: those that lie neither in one of
/// `includes` nor in each other.
pub fn roots(files: &[PathBuf], includes: &[PathBuf]) -> Vec<PathBuf> {
    let folders = || files.iter().filter(|path| path.is_dir());
    let is_root = |folder: &&PathBuf| {
        let is_above = |other: &PathBuf| contains(other, folder) && !contains(folder, other);
        !includes
            .iter()
            .any(|include| contains(mapping(include).1, folder))
            && !folders().any(is_above)
    };
    folders().filter(is_root).cloned().collect()
}

/// Whether `inner` is `outer` or lies in it, as the two are spelt or once links are followed.
pub fn contains(outer: &Path, inner: &Path) -> bool {
    // The empty path means the current folder.
    let outer = Path::new(".").join(outer);
    let compare = |resolve: fn(&Path) -> Option<PathBuf>| {
        let (outer, inner) = (resolve(&outer)?, resolve(inner)?);
        let rest = inner.strip_prefix(outer).ok()?;
        (!rest.iter().any(|part| part == "..")).then_some(())
    };
    let found = compare(|path| path::absolute(path).ok());
    found
        .or_else(|| compare(|path| path.canonicalize().ok()))
        .is_some()
}

/// The `.proto` files at any depth under `top`, in the order of their paths.
///
/// Hidden names are passed over, and so are caches such as Cargo's `target`, which may hold copies
/// of the schema. A folder that links lead to again is read once, under its own name if it has one.
fn protos_under(top: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut protos, mut seen) = (Vec::new(), BTreeSet::new());
    // The order of this set puts links after all real folders.
    let mut pending = BTreeSet::from([(false, top.to_owned())]);
    while let Some((_, folder)) = pending.pop_first() {
        let unreadable = |error| Error::io("read", &folder, &error);
        if !seen.insert(folder.canonicalize().map_err(unreadable)?) {
            continue;
        }
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if !path.is_dir() {
                protos.extend((path.extension() == Some("proto".as_ref())).then_some(path));
            } else if !path.join("CACHEDIR.TAG").exists() {
                pending.insert((path.is_symlink(), path));
            }
        }
    }
    if protos.is_empty() {
        let top = top.display();
        return Err(Error::new(format_args!(
            "the folder {top} holds no .proto file"
        )));
    }
    protos.sort();
    Ok(protos)
}
