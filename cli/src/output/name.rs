//! What the name after `-o` says about the file.

use std::fs;
use std::path::{Path, PathBuf};

use wireview_input::failure::{Failure, Result};

/// What a command is about to write.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// JSON, with each value on one line.
    JsonLines,
    IndentedJson,
    TextFormat,
    Snappy,
    Other,
}

const COMPRESSIONS: &str = "7z br bz2 lz4 lzma tgz xz zip zlib zst zstd zz";
const FOREIGN: &str =
    "avro bson cbor csv db htm html msgpack orc sqlite toml tsv xls xlsx xml yaml yml";

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub(super) fn is_gzip(path: &Path) -> bool {
    matches!(&*extension(path), "gz" | "gzip")
}

/// Refuses a name that promises another format than `content`. The `input` may keep its name.
pub fn check_name(target: Option<&Path>, content: Content, input: Option<&Path>) -> Result {
    let Some(target) = target else { return Ok(()) };
    let ending = match is_gzip(target) {
        true => extension(&target.with_extension("")),
        false => extension(target),
    };
    let is_among = |names: &str| names.split(' ').any(|name| name == ending);
    let hint = match (&*ending, content) {
        _ if is_among(COMPRESSIONS) => {
            "a name that ends in .gz gets gzip; for another compression, use a pipe"
        }
        _ if is_among("arrow feather parquet") => {
            "a table comes from `decode`, and is not put in gzip"
        }
        _ if is_among(FOREIGN) => "give -o another name, or redirect the output",
        _ if input.is_some_and(|input| is_same_file(input, target)) => return Ok(()),
        ("json", Content::JsonLines | Content::IndentedJson)
        | ("jsonl" | "ndjson", Content::JsonLines) => return Ok(()),
        ("jsonl" | "ndjson", Content::IndentedJson) => "leave out --pretty",
        ("json" | "jsonl" | "ndjson", _) => {
            "JSON comes from `decode` with a schema, and without --text"
        }
        ("txtpb" | "textproto" | "textpb" | "pbtxt", Content::TextFormat)
        | ("sz" | "snappy", Content::Snappy) => return Ok(()),
        ("txtpb" | "textproto" | "textpb" | "pbtxt", _) => "text format comes from `decode --text`",
        ("sz" | "snappy", _) => "snappy comes from `encode --snappy`",
        _ => return Ok(()),
    };
    let problem = format!(
        "cannot write {}: the output is not in the format .{ending}",
        target.display()
    );
    Err(Failure::setup(problem).hint(hint))
}

/// Whether two paths lead to one regular file. `-` is standard input.
pub fn is_same_file(source: &Path, target: &Path) -> bool {
    let source = if source == Path::new("-") {
        Path::new("/dev/stdin")
    } else {
        source
    };
    let real = |path| fs::canonicalize(path).ok().filter(|real| real.is_file());
    target != Path::new("-") && real(target).is_some_and(|target| Some(target) == real(source))
}

/// Refuses a `target` that is one of the files of the schema, under any name.
pub fn spare_schema(target: Option<&Path>, sources: &[PathBuf]) -> Result {
    match target.filter(|target| {
        target.exists() && sources.iter().any(|source| is_same_file(source, target))
    }) {
        Some(target) => {
            let problem = format!(
                "cannot write {}: the schema is read from it",
                target.display()
            );
            Err(Failure::setup(problem).hint("give -o another file"))
        }
        None => Ok(()),
    }
}
