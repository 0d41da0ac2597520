//! Opening the schema and the input that the arguments name.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use wireview::reflect::Schema;
use wireview_input::failure::{Failure, Result};
use wireview_input::form::Envelope;
use wireview_input::outline::Outline;
use wireview_input::read::{self, Input, Reader, Source, Watcher};
use wireview_input::schema::{self, Chosen};
use wireview_input::schema_files::{compile, descriptor_sets, no_descriptor_set};

use crate::args::Data;
use crate::output::Output;
use crate::progress::Progress;
use crate::table::{self, Table};
use crate::tell;

/// The schema and the files that it was read from. `None` if the arguments name none.
pub fn schema(data: &Data) -> Result<Option<(Chosen, Vec<PathBuf>)>> {
    let files = &data.schema;
    let (schema, set, sources) = if !files.descriptor_set.is_empty() {
        let (set, paths) = descriptor_sets(&files.descriptor_set)?;
        let schema = Schema::load(&set).map_err(|error| no_descriptor_set(&paths, error))?;
        (schema, set, paths)
    } else if files.proto.is_empty() {
        return Ok(None);
    } else {
        let (set, sources) = compile(&files.proto, &files.includes)?;
        (Schema::load(&set).map_err(Failure::setup)?, set, sources)
    };
    let names: Vec<_> = schema.messages().map(|ty| ty.name()).collect();
    let envelope = data.format.form().envelope;
    let name = match &data.message {
        _ if names.is_empty() => return Err(Failure::setup("the schema declares no message")),
        Some(wanted) => Some(schema::find(&names, wanted)?.to_owned()),
        None if envelope.is_some() => None,
        None => Some(schema::only(&names)?.to_owned()),
    };
    let mut chosen = Chosen::new(schema.into(), name);
    if envelope == Some(Envelope::Confluent) {
        chosen.outline = Outline::new(&set, files.proto.first().map(PathBuf::as_path))
            .map_err(Failure::setup)?;
    }
    Ok(Some((chosen, sources)))
}

/// The input of a command that writes to `output` as it reads.
pub fn input<'s>(data: &Data, chosen: Option<&'s Chosen>, output: &Output) -> Result<Input<'s>> {
    let source = source(data.file.as_deref(), data, output, None)?;
    Ok(Input::new(source, data.settings(), chosen))
}

/// The file at `path`, or standard input. It shows `shared`, if there is that, in place of its own progress.
pub fn source(
    path: Option<&Path>,
    data: &Data,
    output: &Output,
    shared: Option<Progress>,
) -> Result<Source> {
    let (source, is_stream) = (Source::open(path)?, data.format.form().is_stream());
    let is_typed = source.is_stdin() && io::stdin().is_terminal();
    if is_typed {
        let key = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        tell::hint(format_args!("reading standard input; end it with {key}"));
    }
    let is_live = is_stream && (source.size().is_none() || io::stdout().is_terminal());
    // Results that scroll by are progress enough, and so is what somebody types.
    let shows_progress = !(is_typed || is_stream && output.is_terminal());
    let watching = Watching {
        output: is_live.then(|| output.clone()),
        progress: shared
            .or_else(|| Progress::new(source.size()))
            .filter(|_| shows_progress),
    };
    Ok(source.watched_by(watching))
}

struct Watching {
    /// Flushed before each read, so that a live stream shows each message as it comes.
    output: Option<Output>,
    progress: Option<Progress>,
}

impl Watcher for Watching {
    fn before_read(&mut self) -> io::Result<()> {
        self.output.as_mut().map_or(Ok(()), Output::flush)
    }

    fn after_read(&mut self, len: usize) {
        match &self.progress {
            Some(progress) if len > 0 => progress.advance(len),
            _ => self.progress = None,
        }
    }
}

/// Tells what is wrong with an input although reading it gave no error, and gives the number of warnings. See
/// [`Input::doubt`] for what `is_doubtful`.
pub fn close(input: &Input<'_>, is_doubtful: bool, output: &Output) -> Result<u64> {
    output.clone().flush()?;
    let warnings = input.finish()?.into_iter().map(tell::warn).count();
    let hints = is_doubtful
        .then(|| input.doubt())
        .flatten()
        .into_iter()
        .map(tell::hint);
    Ok((warnings + hints.count()) as u64)
}

pub enum ToEncode {
    /// UTF-8 without a byte order mark.
    Text(Reader<'static>),
    /// A file of text that reaches the limit.
    TooLong,
    Table(Table),
}

/// The input of `encode`, of whose text there may be `limit` bytes.
pub fn to_encode(data: &Data, may_be_table: bool, limit: u64, output: &Output) -> Result<ToEncode> {
    let path = data.file.as_deref();
    let source = source(path, data, output, None)?;
    let is_too_long = source.reaches(limit);
    let (head, reader) = read::peek(read::unpacked(source, data.settings())?, table::is_decided)?;
    Ok(if may_be_table && table::starts_table(&head) {
        ToEncode::Table(Table::open(&head, reader, path)?)
    } else if is_too_long {
        ToEncode::TooLong
    } else {
        ToEncode::Text(read::to_utf8(reader))
    })
}
