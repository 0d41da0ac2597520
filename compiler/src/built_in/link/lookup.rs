//! What a name means at some place.
//!
//! Only the first word of a name is sought from the innermost scope outwards. So in the package
//! `a.b`, the name `b.M` means `a.b.M`, even if there is no such thing and there is a package `b`.

use std::collections::HashMap;

use crate::built_in::model::{FileId, Id, ImportKind, Kind, Passed, Pool, Type};
use crate::built_in::report::Report;
use crate::built_in::standard;
use crate::built_in::suggest::Nearest;

/// The declarations that one file may refer to.
pub struct Visible {
    pub file: FileId,
    /// The files, by the items that stand for them, and the packages that those are in. Where the
    /// value is false, `import option` shows only the file's extensions.
    reached: HashMap<Id, bool>,
    /// What its ordinary imports pass on, and what its `import option`s do.
    passed: [Passed; 2],
    /// Whether an import is lost to a mistake, which would explain any unknown name.
    pub lacks_import: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// The type of a field. Only this search passes over inner names of the wrong kind.
    Type,
    Message,
    Extension,
}

/// What came close to the name that was not found.
#[derive(Default)]
pub struct Miss {
    not_imported: Option<Id>,
    /// What the first word of the name was taken to mean.
    first_word: Option<Id>,
}

impl Visible {
    pub fn from(pool: &Pool, file: FileId) -> Self {
        let imports = &pool.files[file].imports;
        let passed = [false, true].map(|is_option| {
            let some = imports
                .iter()
                .filter(|import| (import.kind == ImportKind::Option) == is_option);
            Passed::union(some.filter_map(|import| pool.exports.of(import.file?)))
        });
        let mut visible = Self {
            file,
            reached: HashMap::new(),
            lacks_import: imports.iter().any(|import| import.file.is_none())
                || passed.iter().any(|passed| passed.lacks_file),
            passed,
        };
        visible.add(pool, file, true);
        for import in imports {
            if let Some(imported) = import.file {
                visible.add(pool, imported, import.kind != ImportKind::Option);
            }
        }
        visible
    }

    fn add(&mut self, pool: &Pool, file: FileId, is_whole: bool) {
        let mut id = pool.files[file].root();
        *self.reached.entry(id).or_default() |= is_whole;
        while self.reached.insert(pool.items[id].scope, true).is_none() {
            id = pool.items[id].scope;
        }
    }

    /// If the file or the package of this item is reached: whether that is for more than its extensions.
    fn reach(&self, pool: &Pool, id: Id) -> Option<bool> {
        let direct = self.reached.get(&id).copied();
        let is_in = |passed| pool.exports.reaches(passed, id);
        match direct == Some(true) || is_in(&self.passed[0]) {
            true => Some(true),
            false => direct.or_else(|| is_in(&self.passed[1]).then_some(false)),
        }
    }

    pub fn has(&self, pool: &Pool, id: Id) -> bool {
        let item = &pool.items[id];
        match item.kind {
            Kind::Package => self.reach(pool, id).is_some(),
            _ if item.file == self.file => true,
            _ => (self.reach(pool, pool.files[item.file].root()))
                .is_some_and(|is_whole| is_whole || item.field().is_some()),
        }
    }

    /// What `name` means in `scope`. It may be of another kind than `wanted`.
    pub fn find(&self, pool: &Pool, mut scope: Id, name: &str, wanted: Wanted) -> Result<Id, Miss> {
        let mut miss = Miss::default();
        let mut member = |scope: Id, path: &str| {
            let found = pool.member(scope, path)?;
            if self.has(pool, found) {
                return Some(found);
            }
            if !matches!(pool.items[found].kind, Kind::Package) {
                miss.not_imported.get_or_insert(found);
            }
            None
        };
        if let Some(absolute) = name.strip_prefix('.') {
            return member(pool.top(scope), absolute).ok_or(miss);
        }
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        while pool.items[scope].scope != scope {
            if let Some(found) = member(scope, first) {
                match pool.items[found].kind {
                    Kind::Message(_) | Kind::Enum(_) if rest.is_empty() => return Ok(found),
                    _ if rest.is_empty() && wanted != Wanted::Type => return Ok(found),
                    Kind::Message(_) | Kind::Enum(_) | Kind::Service | Kind::Package
                        if !rest.is_empty() =>
                    {
                        return member(found, rest).ok_or(Miss {
                            first_word: Some(found),
                            ..miss
                        });
                    }
                    _ => {}
                }
            }
            scope = pool.items[scope].scope;
        }
        member(scope, name).ok_or(miss)
    }

    /// As [`find`](Self::find) for the name at the offset `at`, but reports a failure.
    pub fn require(
        &self,
        pool: &Pool,
        scope: Id,
        name: &str,
        at: usize,
        wanted: Wanted,
        report: &mut Report,
    ) -> Option<Id> {
        let found = match self.find(pool, scope, name, wanted) {
            Ok(found) => found,
            Err(_) if self.lacks_import || report.has_mistake_at(at) => return None,
            Err(miss) => {
                let fix = if report.is_full() {
                    String::new()
                } else {
                    self.fix(pool, scope, name, wanted, &miss)
                };
                report.add(at, &format!("`{name}` is not defined"), &fix);
                return None;
            }
        };
        let item = &pool.items[found];
        if wanted.accepts(&item.kind) {
            return Some(found);
        }
        let noun = match wanted {
            Wanted::Type => "a type",
            Wanted::Message => "a message",
            Wanted::Extension => "an extension",
        };
        let mut outer = pool.items[found].scope;
        let hidden = loop {
            let further = pool.items[outer].scope;
            match pool
                .member(further, name)
                .filter(|&id| wanted.accepts(&pool.items[id].kind))
            {
                None if further != outer => outer = further,
                hidden => break hidden,
            }
        };
        let fix = match hidden {
            Some(hidden) => format!(
                "write `.{}`, since the innermost name wins",
                pool.full_name(hidden)
            ),
            None => format!("name {noun} here"),
        };
        let message = format!("`{name}` is {}, not {noun}", item.kind.noun());
        report
            .add(at, &message, &fix)
            .note(item.file, item.at, "it is declared here");
        None
    }

    fn fix(&self, pool: &Pool, scope: Id, name: &str, wanted: Wanted, miss: &Miss) -> String {
        let import = |file: &str| format!("add `import \"{file}\";`");
        let path = name.trim_start_matches('.');
        let (prefix, last) = path.rsplit_once('.').unwrap_or(("", path));
        let mut nearest = Nearest::to(last);
        let mut same_name = None;
        for (id, item) in pool.items.iter().enumerate() {
            if !wanted.accepts(&item.kind) || item.scope == id || pool.top(id) != pool.top(scope) {
                continue;
            }
            if item.name == last && (same_name.is_none() || self.has(pool, id)) {
                same_name = Some(id);
            } else if self.has(pool, id) {
                nearest.offer(&item.name);
            }
        }
        if wanted == Wanted::Type && prefix.is_empty() {
            Type::KEYWORDS
                .iter()
                .for_each(|(keyword, _)| nearest.offer(keyword));
        }
        match (
            miss.not_imported,
            same_name,
            standard::file_that_declares(path),
        ) {
            (Some(id), ..)
                if self
                    .reach(pool, pool.files[pool.items[id].file].root())
                    .is_some() =>
            {
                "`import option` brings in only options, so use a plain `import`".into()
            }
            (Some(id), ..) => import(&pool.files[pool.items[id].file].name),
            (_, Some(id), _) if self.has(pool, id) => match miss.first_word {
                Some(first) => format!(
                    "its first word means `{}` here, so write `.{}`",
                    pool.full_name(first),
                    pool.full_name(id)
                ),
                None => format!("did you mean `{}`?", pool.full_name(id)),
            },
            (_, _, Some(file)) => import(&file),
            (_, Some(id), _) => {
                format!(
                    "{} and write `{}`",
                    import(&pool.files[pool.items[id].file].name),
                    pool.full_name(id)
                )
            }
            _ => nearest
                .question()
                .unwrap_or_else(|| "declare it, or import the file that does".into()),
        }
    }
}

impl Wanted {
    fn accepts(self, kind: &Kind) -> bool {
        matches!(
            (self, kind),
            (Self::Type, Kind::Message(_) | Kind::Enum(_))
                | (Self::Message, Kind::Message(_))
                | (Self::Extension, Kind::Field(_))
        )
    }
}
