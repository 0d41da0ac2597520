//! Compiles with Google's `protoc`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Error;
use crate::sources::Sources;

/// `reason` says why protoc is needed, in case there is none.
pub(super) fn compile(sources: &Sources, reason: &str) -> Result<Vec<u8>, Error> {
    let program = env::var_os("PROTOC").unwrap_or_else(|| "protoc".into());
    let output_file = tempfile::NamedTempFile::new()
        .map_err(|error| Error::io("create a file in", &env::temp_dir(), &error))?
        .into_temp_path();
    let mut command = Command::new(&program);
    command.args(["--include_imports", "--include_source_info"]);
    command.arg(flag("--descriptor_set_out=", &output_file));
    command.args(
        sources
            .includes
            .iter()
            .map(|folder| flag("--proto_path=", folder)),
    );
    let output = command.args(&sources.names).output().map_err(|error| {
        let program = program.to_string_lossy();
        let lines = [
            &format!("{reason}, so protoc is needed, but `{program}` cannot be run: {error}"),
            "Either install protoc (27 or later for edition 2023, 32 for 2024, 36 for 2026) from \
             https://github.com/protocolbuffers/protobuf/releases and put it on the PATH or in \
             the PROTOC variable,",
            "or run `protoc --include_imports --include_source_info -o schema.binpb` with your \
             files elsewhere, and use that descriptor set in their place.",
        ];
        Error::joined(lines.map(Error::new))
    })?;
    if output.status.success() {
        return fs::read(&output_file).map_err(|error| Error::io("read", &output_file, &error));
    }
    let report = String::from_utf8_lossy(&output.stderr);
    let lines =
        (report.lines()).map(|line| locate(sources, line).unwrap_or_else(|| Error::new(line)));
    let status = output.status;
    let last = Error::new(format_args!(
        "protoc failed ({status}); it ran because {reason}"
    ));
    Err(Error::joined(lines.chain([last])))
}

fn flag(name: &str, path: &Path) -> OsString {
    let mut flag = OsString::from(name);
    flag.push(path);
    flag
}

/// Adds the source line to a report of the form `file:line:column: message`.
fn locate(sources: &Sources, report: &str) -> Option<Error> {
    let (place, message) = report.split_once(": ")?;
    let mut parts = place.rsplitn(3, ':');
    let stop: usize = parts.next()?.parse().ok()?;
    let line: usize = parts.next()?.parse().ok()?;
    let name = parts.next()?;
    let path = sources.find(name).unwrap_or_else(|| name.into());
    let source = fs::read(&path).ok()?;
    let source = String::from_utf8_lossy(&source);
    let source = source.trim_start_matches('\u{feff}');
    // protoc counts bytes, and takes a tab to the next multiple of 8.
    let mut width = 0;
    let before = source
        .lines()
        .nth(line.checked_sub(1)?)?
        .chars()
        .take_while(|&c| {
            width += if c == '\t' {
                8 - width % 8
            } else {
                c.len_utf8()
            };
            width < stop
        });
    Some(Error::at(&path, source, line, before.count() + 1, message))
}
