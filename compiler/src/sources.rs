//! Finding `.proto` files by the names under which they are imported.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use wireview::View;

use crate::Error;
use crate::folders::mapping;

/// The files to compile, and where they and their imports are.
#[derive(Clone)]
pub(crate) struct Sources {
    /// The name of each file within its include folder.
    pub names: Vec<String>,
    pub includes: Vec<PathBuf>,
}

impl Sources {
    pub fn locate(
        files: &[impl AsRef<Path>],
        includes: &[impl AsRef<Path>],
    ) -> Result<Self, Error> {
        if files.is_empty() {
            return Err(Error::new("no .proto file was given"));
        }
        let mut includes: Vec<&Path> = includes.iter().map(AsRef::as_ref).collect();
        if includes.is_empty() {
            includes.extend(files.iter().filter_map(|file| file.as_ref().parent()));
            includes.dedup();
        }
        let here = |folder: &Path| match folder.as_os_str().is_empty() {
            true => PathBuf::from("."),
            false => folder.into(),
        };
        let mut sources = Self {
            names: Vec::new(),
            includes: includes.into_iter().map(here).collect(),
        };
        for file in files {
            let name = sources.name_of(file.as_ref())?;
            if !sources.names.contains(&name) {
                sources.names.push(name);
            }
        }
        Ok(sources)
    }

    /// The file that `import "name"` means, unless it is one that compilers carry with them.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let mut candidates = self.includes.iter().filter_map(|include| {
            let (prefix, folder) = mapping(include);
            let rest = Path::new(name).strip_prefix(prefix).ok()?;
            // A single file may be given a name too.
            Some(if rest.as_os_str().is_empty() {
                folder.into()
            } else {
                folder.join(rest)
            })
        });
        candidates.find(|path| path.is_file())
    }

    /// The name under which other files would import `file`.
    fn name_of(&self, file: &Path) -> Result<String, Error> {
        let within = |resolve: fn(&Path) -> Option<PathBuf>| {
            let file = resolve(file).filter(|file| file.is_file())?;
            self.includes.iter().find_map(|include| {
                let (prefix, folder) = mapping(include);
                import_name(&prefix.join(file.strip_prefix(resolve(folder)?).ok()?))
            })
        };
        let by_path = within(|path| path::absolute(path).ok())
            .or_else(|| within(|path| path.canonicalize().ok()));
        if let Some(name) = by_path {
            return match self.find(&name) {
                Some(first) if first.canonicalize().ok() != file.canonicalize().ok() => {
                    Err(Error::new(format_args!(
                        "{} is hidden by {}, which comes first in the include folders",
                        file.display(),
                        first.display()
                    )))
                }
                _ => Ok(name),
            };
        }
        let known = |name: &String| self.find(name).is_some() || is_googles(name);
        import_name(file).filter(known).ok_or_else(|| {
            let problem = match fs::metadata(file) {
                Ok(metadata) if metadata.is_dir() => "is a folder, not a file in",
                Ok(_) => "is not inside",
                Err(_) => "was not found, by that path or in",
            };
            let (file, folders) = (file.display(), self.folders());
            let mut error = Error::new(format_args!(
                "{file} {problem} the include folders ({folders})"
            ));
            error.is_not_found = true;
            error
        })
    }

    /// The include folders, for a message.
    pub fn folders(&self) -> String {
        let folders = self.includes.iter().map(|folder| folder.to_string_lossy());
        folders.collect::<Vec<_>>().join(", ")
    }
}

/// Whether `name` is among the files that come with protobuf itself.
pub fn is_googles(name: &str) -> bool {
    name.starts_with("google/protobuf/")
}

fn import_name(relative: &Path) -> Option<String> {
    let parts = relative
        .components()
        .filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| match part {
        Component::Normal(part) => part.to_str(),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// The names of the files in a descriptor set, as far as it is well formed.
pub fn file_names(set: &[u8]) -> impl Iterator<Item = &str> {
    #[derive(View)]
    struct Set<'a> {
        #[wire(1)]
        files: &'a [File<'a>],
    }
    #[derive(View)]
    struct File<'a> {
        #[wire(1)]
        name: &'a str,
    }
    let files = SetView::parse(set).into_iter().flat_map(|set| set.files());
    files.filter_map(|file| file.ok()?.name().ok())
}
