//! `wireview compatible`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use wireview::reflect::{__internal, Field, Kind, MessageType, Schema};
use wireview_input::escape::{Escaped, Quoted};
use wireview_input::failure::{Failure, Result};
use wireview_input::schema::{find, own};
use wireview_input::schema_files::{descriptor_sets, split};

use crate::args::Compatible;
use crate::output::Output;

/// The old type and the new one.
type Pair<'s> = (MessageType<'s>, MessageType<'s>);

/// Sentences, by the message and the number of the field that they are about.
type Findings<'s> = BTreeSet<(&'s str, u32, String)>;

/// As for `diff`, the status 1 means that there are findings, and any failure gives 2.
pub fn run(args: &Compatible) -> Result {
    let load = |path| load(path, &args.includes).map_err(Failure::into_setup);
    let (old, new) = (load(&args.old)?, load(&args.new)?);
    let pairs = match &args.message[..] {
        [] => namesakes(&old, &new)?,
        wanted => wanted
            .iter()
            .map(|names| named(args, &old, &new, names))
            .collect::<Result<_>>()?,
    };
    let findings = compare(&pairs);
    let printed = Output::with(None, |out| {
        Ok(findings
            .iter()
            .try_for_each(|(.., line)| writeln!(out, "{line}"))?)
    });
    match printed {
        Err(failure) if !failure.is_closed_pipe() => Err(failure.into_setup()),
        _ if findings.is_empty() => Ok(()),
        _ => Err(Failure::silent()),
    }
}

/// Imports start at the nearest folder around the schema that has them. The current one may hold the other version.
fn load(path: &PathBuf, includes: &[PathBuf]) -> Result<Schema> {
    let paths = std::slice::from_ref(path);
    if !path.is_dir() && path.extension().is_none_or(|ending| ending != "proto") {
        let (set, paths) = descriptor_sets(paths)?;
        return Schema::load(&set).map_err(|error| {
            Failure::setup(format_args!("{}: {error}", paths[0].display()))
                .hint("a schema is a file whose name ends in .proto, a folder of those, or a descriptor set")
        });
    }
    let mut first = None;
    for root in path.ancestors().skip(usize::from(!path.is_dir())) {
        let root = if root == Path::new("") {
            Path::new(".")
        } else {
            root
        };
        let folders = [vec![root.into()], split(includes)].concat();
        match wireview_compiler::compile(paths, &folders) {
            Err(error) if error.is_not_found() => first = first.or(Some(error)),
            outcome => return Ok(Schema::load(&outcome?.set)?),
        }
    }
    Err(first.expect("a path has a folder").into())
}

fn names(schema: &Schema) -> Vec<&str> {
    schema.messages().map(MessageType::name).collect()
}

/// The messages that have the same name in both schemas, or belong to the same rpc.
fn namesakes<'s>(old: &'s Schema, new: &'s Schema) -> Result<Vec<Pair<'s>>> {
    let messages = own(&names(old)).into_iter();
    let mut pairs =
        Vec::from_iter(messages.filter_map(|name| old.message(name).zip(new.message(name))));
    for service in old.services() {
        for before in service.methods() {
            let after = new
                .service(service.name())
                .and_then(|service| service.method(before.name()));
            let types = after.map(|after| {
                [
                    (before.input(), after.input()),
                    (before.output(), after.output()),
                ]
            });
            pairs.extend(types.into_iter().flatten());
        }
    }
    match pairs.is_empty() {
        true => Err(
            Failure::setup("the schemas have no message of the same name")
                .hint("say which belong together, with --message OLD=NEW"),
        ),
        false => Ok(pairs),
    }
}

fn named<'s>(
    args: &Compatible,
    old: &'s Schema,
    new: &'s Schema,
    wanted: &str,
) -> Result<Pair<'s>> {
    let (before, after) = wanted.split_once('=').unwrap_or((wanted, wanted));
    let message = |schema: &'s Schema, name, path: &Path| {
        let name = find(&names(schema), name);
        let name = name.map_err(|failure| {
            let message = format!("{}: {failure}", path.display());
            failure.reworded(message)
        })?;
        Ok::<_, Failure>(
            schema
                .message(name)
                .expect("the name came from this schema"),
        )
    };
    Ok((
        message(old, before, &args.old)?,
        message(new, after, &args.new)?,
    ))
}

fn compare<'s>(pairs: &[Pair<'s>]) -> Findings<'s> {
    let (mut findings, mut enums) = (Findings::new(), HashSet::new());
    let mut owners = BTreeMap::new();
    let forward = __internal::compare(pairs, |old, new| {
        if let (Kind::Message(old) | Kind::Group(old), Kind::Message(new) | Kind::Group(new)) =
            (old.kind(), new.kind())
        {
            owners.insert((old.name(), new.name()), (old, new));
        }
        if old.json_name() != new.json_name() {
            note(
                &mut findings,
                old,
                &renamed(old.json_name(), new.json_name()),
            );
        }
        if let (Kind::Enum(old), Kind::Enum(new)) = (old.kind(), new.kind()) {
            if enums.insert((old.name(), new.name())) {
                for (number, before) in old.values() {
                    let after = new.value_name(number).filter(|&after| after != before);
                    let line = after.map(|after| {
                        format!(
                            "{}.{}: {}",
                            Escaped(old.name()),
                            Escaped(before),
                            renamed(before, after)
                        )
                    });
                    findings.extend(line.map(|line| (old.name(), number as u32, line)));
                }
            }
        }
    });
    // By number alone, such a field would look like one that is dropped and another that is added.
    owners.extend(
        pairs
            .iter()
            .map(|&(old, new)| ((old.name(), new.name()), (old, new))),
    );
    for (old, new) in owners.into_values() {
        for field in old.fields() {
            let moved = new
                .field(field.name())
                .filter(|new| new.name() == field.name() && new.number() != field.number());
            if let Some(moved) = moved {
                let text = format!(
                    "the number changes from {} to {}",
                    field.number(),
                    moved.number()
                );
                note(&mut findings, field, &text);
            }
        }
    }
    let reversed = Vec::from_iter(pairs.iter().map(|&(old, new)| (new, old)));
    let backward = __internal::compare(&reversed, |_, _| {});
    for (found, data) in [
        (forward, "old data, new reader"),
        (backward, "new data, old reader"),
    ] {
        for finding in found {
            let text = format!("{data}: {}", Escaped(&finding.problem()));
            note(
                &mut findings,
                finding.writer().unwrap_or(finding.reader()),
                &text,
            );
        }
    }
    findings
}

fn note<'s>(findings: &mut Findings<'s>, field: Field<'s>, text: &str) {
    let owner = field.owner().name();
    let line = format!("{}.{}: {text}", Escaped(owner), Escaped(field.name()));
    findings.insert((owner, field.number(), line));
}

fn renamed(old: &str, new: &str) -> String {
    format!(
        "the JSON name changes from {} to {}",
        Quoted(old.as_bytes()),
        Quoted(new.as_bytes())
    )
}
