//! `protoc-gen-wireview`: one request on standard input, one response on standard output.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Parser;
use wireview::{Decode, Encode};
use wireview_input::failure::{Failure, Result};
use wireview_input::{read, schema_files};

use crate::args;
use crate::code_options::CodeOptions;
use crate::output::Output;

/// The code generator of wireview, as a plugin of protoc and buf
///
/// protoc runs it:  protoc --wireview_out=DIR --wireview_opt=views_only,file=shop.rs shop.proto
///
/// buf runs it once for each folder, so there it needs the option `file_per_package`. `wireview::include_packages!("DIR")` then declares the modules.
///
/// The options are `file=NAME`, and those under "Code" in `wireview generate --help` without their dashes in front. A switch also takes `=true` or `=false`.
#[derive(Parser)]
#[command(name = "protoc-gen-wireview", version)]
struct Arguments {}

/// `google.protobuf.compiler.CodeGeneratorRequest`
#[derive(Decode)]
struct Request {
    #[wire(1)]
    files_to_generate: Vec<String>,
    #[wire(2)]
    parameter: String,
    #[wire(15)]
    descriptors: Vec<Vec<u8>>,
}

/// `google.protobuf.FileDescriptorSet`
#[derive(Encode)]
struct DescriptorSet {
    #[wire(1)]
    descriptors: Vec<Vec<u8>>,
}

/// `google.protobuf.compiler.CodeGeneratorResponse`
#[derive(Encode)]
struct Response {
    #[wire(1)]
    error: Option<String>,
    #[wire(2)]
    supported_features: u64,
    #[wire(3)]
    minimum_edition: i32,
    #[wire(4)]
    maximum_edition: i32,
    #[wire(15)]
    files: Vec<File>,
}

#[derive(Encode)]
struct File {
    #[wire(1)]
    name: String,
    #[wire(15)]
    content: String,
}

const PROTO3_OPTIONAL: u64 = 1;
const EDITIONS: u64 = 2;
const EDITION_PROTO2: i32 = 998;
const EDITION_2026: i32 = 1002;

pub fn run() -> Result {
    args::parse::<Arguments>()?;
    let misused = |problem: String| {
        Failure::setup(problem).hint("this program is run by protoc or buf; see --help")
    };
    if io::stdin().is_terminal() {
        return Err(misused("standard input is a terminal".into()));
    }
    let request = Request::decode(&read::read_whole(io::stdin())?)
        .map_err(|error| misused(format!("the input is no CodeGeneratorRequest: {error}")))?;
    let outcome = generate(request);
    let response = Response {
        error: outcome.as_ref().err().map(Failure::to_string),
        supported_features: PROTO3_OPTIONAL | EDITIONS,
        minimum_edition: EDITION_PROTO2,
        maximum_edition: EDITION_2026,
        files: outcome.unwrap_or_default(),
    };
    let response = response.encode_to_vec().map_err(Failure::setup)?;
    Output::with(None, |out| Ok(out.write_all(&response)?))
}

fn generate(request: Request) -> Result<Vec<File>> {
    let set = DescriptorSet {
        descriptors: request.descriptors,
    };
    let set = set.encode_to_vec().map_err(Failure::setup)?;
    let (file, options) = parse_parameter(&request.parameter)?;
    let mut builder = options.builder();
    if let Some(file) = file {
        // Only protoc knows the folder of the output, which may well be that of the schema.
        let target = Path::new(file).strip_prefix(".").unwrap_or(file.as_ref());
        if schema_files::file_names(&set).any(|name| Path::new(name) == target) {
            return Err(Failure::setup(format_args!(
                "`file={file}` names a file of the schema, which the code could replace"
            )));
        }
        builder.file_name(file);
    }
    builder
        .descriptor_set(set)
        .files(&request.files_to_generate);
    let files = wireview_codegen::__internal::generate_for_plugin(&builder)?.into_iter();
    Ok(files
        .map(|(name, content)| File { name, content })
        .collect())
}

/// Reads options such as `views_only,bytes=.,file=a.rs`. The name of the file comes apart.
fn parse_parameter(parameter: &str) -> Result<(Option<&str>, CodeOptions)> {
    let (mut file, mut options) = (None, CodeOptions::default());
    let all = split(parameter).map(str::trim);
    for option in all.filter(|option| !option.is_empty()) {
        let (name, value) = match option.split_once('=') {
            Some((name, value)) => (name.replace('_', "-"), Some(value)),
            None => (option.replace('_', "-"), None),
        };
        let outcome = match (name.as_str(), value) {
            ("file" | "file-name", None | Some("")) => Err("expected `=NAME`".into()),
            ("file" | "file-name", name) => {
                file = name;
                Ok(())
            }
            _ => options.set(&name, value),
        };
        outcome.map_err(|problem| {
            Failure::setup(format_args!(
                "the option `{option}`: {problem}; see `protoc-gen-wireview --help`"
            ))
        })?;
    }
    Ok((file, options))
}

/// Splits at commas, except those inside the brackets or strings of an attribute.
fn split(parameter: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    parameter.split(move |c| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            '[' if !in_string => depth += 1,
            ']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    })
}
