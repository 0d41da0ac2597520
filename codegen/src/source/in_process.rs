//! Compiles proto2 and proto3 with protox.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use miette::Diagnostic;
use protox::file::{File, FileResolver, GoogleFileResolver};

use super::{Sources, json_clash, read, scan};
use crate::Error;

pub(super) enum Outcome {
    Compiled(Vec<u8>),
    /// This file uses editions, which protox cannot parse.
    Editions(PathBuf),
}

pub(super) fn compile(sources: &Sources) -> Result<Outcome, Error> {
    let stop = Rc::new(Cell::new(None));
    let mut compiler = protox::Compiler::with_file_resolver(Resolver {
        sources: sources.clone(),
        stop: Rc::clone(&stop),
        public_imports: RefCell::default(),
    });
    compiler.include_imports(true).include_source_info(true);
    match compiler.open_files(&sources.names) {
        Ok(compiler) => Ok(Outcome::Compiled(json_clash::unmarked_set(compiler))),
        Err(error) => stop.take().unwrap_or_else(|| Err(explain(sources, &error))),
    }
}

struct Resolver {
    sources: Sources,
    /// Why the resolver itself ended the compilation. protox gives no custom error back.
    stop: Rc<Cell<Option<Result<Outcome, Error>>>>,
    public_imports: RefCell<BTreeMap<String, Vec<String>>>,
}

impl FileResolver for Resolver {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        let file = self.parse(name)?;
        let distant = self.distant_imports(&file.file_descriptor_proto().dependency);
        let Some(source) = file.source().filter(|_| !distant.is_empty()) else {
            return Ok(json_clash::mark(file));
        };
        // At the end, they move no line of the source.
        let imports = distant
            .iter()
            .map(|name| format!("\nimport \"{}\";", name.as_bytes().escape_ascii()));
        File::from_source(name, &(source.to_owned() + &imports.collect::<String>()))
            .map(json_clash::mark)
    }
}

impl Resolver {
    fn parse(&self, name: &str) -> Result<File, protox::Error> {
        let Some(path) = self.sources.find(name) else {
            return GoogleFileResolver::new().open_file(name);
        };
        let stop = match read(&path) {
            Err(error) => Err(error),
            Ok(source) if scan::uses_editions(&source) => Ok(Outcome::Editions(path)),
            Ok(source) => match scan::too_deep(&source) {
                None => return File::from_source(name, &scan::without_range_options(&source)),
                Some(offset) => {
                    let message = format!("nested more than {} deep", scan::MAX_NESTING);
                    Err(at_offset(&path, &source, offset, &message))
                }
            },
        };
        self.stop.set(Some(stop));
        Err(protox::Error::new("stopped by the file resolver"))
    }

    /// The files that `imports` reach only through two or more steps of `import public`. protox
    /// follows one step, so it has to be told of these.
    fn distant_imports(&self, imports: &[String]) -> Vec<String> {
        let mut seen: BTreeSet<_> = imports.iter().cloned().collect();
        let mut step = |names: &[String]| -> Vec<String> {
            let next = names.iter().flat_map(|name| self.public_imports(name));
            next.filter(|name| seen.insert(name.clone())).collect()
        };
        let (mut reached, mut distant) = (step(imports), Vec::new());
        while !reached.is_empty() {
            reached = step(&reached);
            distant.extend_from_slice(&reached);
        }
        distant
    }

    /// A file that cannot be parsed has none: protox reports it when it gets there.
    fn public_imports(&self, name: &str) -> Vec<String> {
        let mut known = self.public_imports.borrow_mut();
        let find = || -> Option<Vec<String>> {
            let file = self.parse(name).inspect_err(|_| self.stop.set(None)).ok()?;
            let proto = file.file_descriptor_proto();
            let indices = proto.public_dependency.iter();
            indices
                .map(|&at| proto.dependency.get(at as usize).cloned())
                .collect()
        };
        known
            .entry(name.into())
            .or_insert_with(|| find().unwrap_or_default())
            .clone()
    }
}

fn explain(sources: &Sources, error: &protox::Error) -> Error {
    let mut message = error.to_string();
    if error.is_file_not_found() {
        message += &format!(" in the include folders ({})", sources.folders());
    }
    if let Some(help) = error.help() {
        message += &format!("; {help}");
    }
    let Some(path) = error.file().and_then(|name| sources.find(name)) else {
        return Error::new(message);
    };
    // Of two labels, the later is the mistake and the earlier what it clashes with.
    let label = error
        .labels()
        .into_iter()
        .flatten()
        .map(|label| label.offset())
        .max();
    match (read(&path), label) {
        (Ok(source), Some(offset)) if error.is_parse() => {
            at_offset(&path, &source, offset, &message)
        }
        (Ok(source), Some(offset)) => {
            at_offset(&path, &source, undo_widening(&source, offset), &message)
        }
        // What is missing at the end of a file has no label.
        (Ok(source), None) if error.is_parse() => {
            at_offset(&path, &source, source.trim_end().len(), &message)
        }
        _ => Error::new(format_args!("{}: {message}", path.display())),
    }
}

/// After parsing, protox takes a column in bytes for one in characters. This takes it back.
fn undo_widening(source: &str, offset: usize) -> usize {
    let before = source.get(..offset).unwrap_or(source);
    let line = before.rsplit('\n').next().unwrap_or(before);
    before.len() - line.len() + line.chars().count()
}

fn at_offset(path: &Path, source: &str, offset: usize, message: &str) -> Error {
    let before = source.get(..offset).unwrap_or(source);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    Error::at(path, source, line, column, message)
}
