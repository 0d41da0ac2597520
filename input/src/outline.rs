//! The messages of one `.proto` file, by their positions in it.

use std::collections::BTreeMap;
use std::path::Path;

use wireview::View;

#[derive(View)]
struct Set<'a> {
    #[wire(1)]
    files: &'a [File<'a>],
}

#[derive(View)]
struct File<'a> {
    #[wire(1)]
    name: &'a str,
    #[wire(2)]
    package: &'a str,
    #[wire(4)]
    messages: &'a [Message<'a>],
}

#[derive(View)]
struct Message<'a> {
    #[wire(1)]
    name: &'a str,
    #[wire(3)]
    nested: &'a [Message<'a>],
    #[wire(7)]
    options: Option<Options>,
}

#[derive(View)]
struct Options {
    #[wire(7)]
    map_entry: bool,
}

/// Indexes such as `[1, 0]` lead to the first message inside the second.
#[derive(Default)]
pub struct Outline {
    file: String,
    /// Where the entries of maps count as messages, and where they do not.
    names: [BTreeMap<Vec<usize>, String>; 2],
}

impl Outline {
    /// The outline of the file at `path` in a descriptor set that has been loaded. Without a path it
    /// is that of the last file, since imports come first.
    pub fn new(set: &[u8], path: Option<&Path>) -> wireview::Result<Self> {
        let files: Vec<_> = SetView::parse(set)?
            .files()
            .iter()
            .collect::<Result<_, _>>()?;
        let real = path.and_then(|path| path.canonicalize().ok());
        let is_at = |name: &str| {
            path.into_iter()
                .chain(real.as_deref())
                .any(|path| path.ends_with(name))
        };
        let file = match path {
            Some(_) => (files.iter().filter(|file| file.name().is_ok_and(is_at)))
                .max_by_key(|file| file.name().map_or(0, str::len)),
            None => files.last(),
        };
        let mut outline = Self::default();
        let Some(file) = file else {
            outline.file = path.map_or(String::new(), |path| path.display().to_string());
            return Ok(outline);
        };
        outline.file = file.name()?.into();
        for (index, message) in file.messages().iter().enumerate() {
            outline.add(&message?, file.package()?, [vec![index], vec![index]])?;
        }
        Ok(outline)
    }

    fn add(
        &mut self,
        message: &MessageView<'_>,
        parent: &str,
        indexes: [Vec<usize>; 2],
    ) -> wireview::Result<()> {
        let name = format!(
            "{parent}{}{}",
            if parent.is_empty() { "" } else { "." },
            message.name()?
        );
        let mut declared = 0;
        for (index, nested) in message.nested().iter().enumerate() {
            let nested = nested?;
            if !nested.options()?.unwrap_or_default().map_entry() {
                let inner = [
                    [&indexes[0][..], &[index]].concat(),
                    [&indexes[1][..], &[declared]].concat(),
                ];
                self.add(&nested, &name, inner)?;
                declared += 1;
            }
        }
        for (names, indexes) in self.names.iter_mut().zip(indexes) {
            names.insert(indexes, name.clone());
        }
        Ok(())
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The full names of the messages that `indexes` may mean.
    pub fn names(&self, indexes: &[usize]) -> Vec<&str> {
        let mut found = Vec::from_iter(
            self.names
                .iter()
                .filter_map(|names| Some(names.get(indexes)?.as_str())),
        );
        found.dedup();
        found
    }

    /// The indexes that may stand for the message of this name.
    pub fn indexes(&self, name: &str) -> Vec<&[usize]> {
        let all = self
            .names
            .iter()
            .flatten()
            .filter(|(_, known)| *known == name);
        let mut found = Vec::from_iter(all.map(|(indexes, _)| &indexes[..]));
        found.dedup();
        found
    }
}
