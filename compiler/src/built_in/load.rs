//! Follows imports, and takes each file through the stages.

use std::collections::{HashMap, HashSet};
use std::fs;

use super::link::{self, Visible};
use super::locations::Locations;
use super::model::{File, FileId, Id, Kind, Pool};
use super::options::{self, Schemas};
use super::parse::{self, Outcome};
use super::report::Report;
use super::wire::Writer;
use super::{check, standard, write};
use crate::Error;
use crate::sources::Sources;

pub struct Refusal {
    pub error: Error,
    /// Whether a file is of an edition that came after those known here.
    pub has_later_edition: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Its imports are being loaded.
    Open(Outcome),
    /// Its names can be used.
    Linked,
    Broken,
}

struct Loader<'a> {
    sources: &'a Sources,
    requested: HashSet<&'a str>,
    pool: Pool,
    report: Report,
    by_name: HashMap<String, FileId>,
    /// One for each file of the pool.
    states: Vec<State>,
    /// The outermost package.
    top: Id,
    /// An outermost package of its own for the built-in `descriptor.proto`, which serves the
    /// schemas that have options and do not import that file. Its names cannot clash with theirs.
    spare_top: Option<Id>,
    schemas: Schemas,
    has_later_edition: bool,
    lacks_file: bool,
    set: Writer,
}

/// The encoded `FileDescriptorSet`, in which each file follows its imports.
pub fn compile(sources: &Sources) -> Result<Vec<u8>, Refusal> {
    let mut pool = Pool::default();
    let mut loader = Loader {
        sources,
        requested: sources.names.iter().map(String::as_str).collect(),
        top: pool.add(Kind::Package, String::new(), 0, 0, None),
        pool,
        report: Report::default(),
        by_name: HashMap::new(),
        states: Vec::new(),
        spare_top: None,
        schemas: Schemas::default(),
        has_later_edition: false,
        lacks_file: false,
        set: Writer::default(),
    };
    let mut error = match sources.names.iter().try_for_each(|name| loader.load(name)) {
        Ok(()) if loader.report.is_empty() => return Ok(loader.set.0),
        Ok(()) => loader.report.into_error(&loader.pool),
        Err(error) => error,
    };
    error.is_not_found = loader.lacks_file;
    Err(Refusal {
        error,
        has_later_edition: loader.has_later_edition,
    })
}

impl Loader<'_> {
    /// Compiles a file and all that it imports. Imports may chain to any length, so the way back
    /// is kept in a list and not on the stack.
    fn load(&mut self, name: &str) -> Result<(), Error> {
        if self.by_name.contains_key(name) {
            return Ok(());
        }
        let first = self
            .open(name)?
            .ok_or_else(|| Error::new(self.not_found(name)))?;
        let mut open = vec![(first, 0)];
        while let Some((file, position)) = open.pop() {
            let Some(import) = self.pool.files[file].imports.get(position) else {
                self.finish(file);
                continue;
            };
            open.push((file, position + 1));
            let (name, at) = (import.name.clone(), import.at);
            self.report.file = file;
            let imported = match self.by_name.get(&name) {
                Some(&known) if matches!(self.states[known], State::Open(_)) => {
                    self.report_cycle(&open, known, at);
                    None
                }
                Some(&known) => Some(known),
                None if !is_plain_path(&name) => {
                    let fix =
                        "give its path from an include folder, with `/` and without `.` or `..`";
                    self.report.add(
                        at,
                        &format!("`{name}` cannot be imported by that name"),
                        fix,
                    );
                    None
                }
                None => {
                    let opened = self.open(&name)?;
                    match opened {
                        Some(opened) => open.push((opened, 0)),
                        None => {
                            let fix = "give its path from an include folder, or add the folder that this path starts in";
                            let message = self.not_found(&name);
                            self.report.add(at, &message, fix);
                        }
                    }
                    opened
                }
            };
            self.pool.files[file].imports[position].file = imported;
        }
        Ok(())
    }

    fn not_found(&self, name: &str) -> String {
        format!(
            "`{name}` was not found in the include folders ({})",
            self.sources.folders()
        )
    }

    fn report_cycle(&mut self, open: &[(FileId, usize)], again: FileId, at: usize) {
        let mut cycle = String::new();
        if !self.report.is_full() {
            for (file, _) in open.iter().skip_while(|(file, _)| *file != again) {
                cycle += &format!("{} -> ", self.pool.files[*file].name);
            }
        }
        let message = format!(
            "these imports form a cycle: {cycle}{}",
            self.pool.files[again].name
        );
        self.report.add(
            at,
            &message,
            "move what the files need of each other to a file of its own",
        );
    }

    /// Reads and parses a file, if there is one of that name.
    fn open(&mut self, name: &str) -> Result<Option<FileId>, Error> {
        let path = self.sources.find(name);
        let source = match (&path, standard::text(name)) {
            (Some(path), _) => fs::read(path).map_err(|error| Error::io("read", path, &error))?,
            (None, Some(text)) => text.into(),
            (None, None) => {
                self.lacks_file = true;
                return Ok(None);
            }
        };
        if let (Some(path), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) = (&path, &source[..]) {
            return Err(Error::new(format_args!(
                "{} is UTF-16; save it as UTF-8",
                path.display()
            )));
        }
        let is_requested = self.requested.contains(name);
        let file = self.parse(File {
            is_requested,
            ..File::new(name, path, source)
        });
        self.by_name.insert(name.into(), file);
        Ok(Some(file))
    }

    fn parse(&mut self, file: File) -> FileId {
        let id = self.pool.files.len();
        self.pool.files.push(file);
        let outcome = parse::parse(&mut self.pool, id, &mut self.report);
        self.has_later_edition |= outcome == Outcome::LaterEdition;
        self.states.push(State::Open(outcome));
        id
    }

    /// Runs the stages that need the imports of `id`.
    fn finish(&mut self, id: FileId) {
        if self.states[id] != State::Open(Outcome::Whole) {
            return self.states[id] = State::Broken;
        }
        for import in &mut self.pool.files[id].imports {
            import.file = import
                .file
                .filter(|&file| self.states[file] == State::Linked);
        }
        let items = &self.pool.items[self.pool.files[id].items.clone()];
        if self.spare_top.is_none() && items.iter().any(|item| !item.written_options.is_empty()) {
            let top = self.pool.add(Kind::Package, String::new(), 0, 0, None);
            self.spare_top = Some(top);
            let spare = self.parse(File::new(
                standard::DESCRIPTOR,
                None,
                standard::DESCRIPTOR_TEXT.into(),
            ));
            self.analyse(spare, top);
        }
        self.analyse(id, self.top);

        if self.report.is_empty() {
            write::file(&self.pool, &self.pool.files[id], &mut self.set);
        }
        self.pool.files[id].locations = Locations::default();
    }

    fn analyse(&mut self, file: FileId, top: Id) {
        let (pool, report) = (&mut self.pool, &mut self.report);
        report.file = file;
        link::declare(pool, file, top, report);
        pool.note_exports(file);
        let visible = Visible::from(pool, file);
        link::resolve(pool, &visible, report);
        let tops = [top, self.spare_top.unwrap_or(top)];
        options::interpret(pool, &visible, tops, &mut self.schemas, report);
        check::file(pool, file, report);
        self.states[file] = State::Linked;
    }
}

/// Whether `name` is the only way to spell a path inside an include folder.
fn is_plain_path(name: &str) -> bool {
    let is_plain = |part: &str| !matches!(part, "" | "." | "..");
    name.split('/').all(is_plain)
        && !name.contains('\0')
        && !(cfg!(windows) && name.contains(['\\', ':']))
}
