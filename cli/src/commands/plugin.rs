//! `protoc-gen-wireview`: one request on standard input, one response on standard output.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Parser;
use wireview::{Decode, Encode};

use crate::code_options::CodeOptions;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::{args, input, schema};

/// The code generator of wireview, as a plugin of protoc and buf
///
/// protoc runs it:  protoc --wireview_out=DIR --wireview_opt=views_only,file=shop.rs shop.proto
///
/// The options are `file=NAME`, and those under "Code" in `wireview generate --help` without their dashes in front.
#[derive(Parser)]
#[command(name = "protoc-gen-wireview", version)]
struct Arguments {}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Parameter {
    #[arg(long, default_value = "wireview_protos.rs")]
    file: String,
    #[command(flatten)]
    options: CodeOptions,
}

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
    file: Option<File>,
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
const EDITION_2024: i32 = 1001;

pub fn run() -> Result {
    args::parse::<Arguments>();
    let misused = |problem: String| {
        Failure::setup(problem).hint("this program is run by protoc or buf; see --help")
    };
    if io::stdin().is_terminal() {
        return Err(misused("standard input is a terminal".into()));
    }
    let request = Request::decode(&input::read_whole(io::stdin())?)
        .map_err(|error| misused(format!("the input is no CodeGeneratorRequest: {error}")))?;
    let outcome = generate(request);
    let response = Response {
        error: outcome.as_ref().err().map(Failure::to_string),
        supported_features: PROTO3_OPTIONAL | EDITIONS,
        minimum_edition: EDITION_PROTO2,
        maximum_edition: EDITION_2024,
        file: outcome.ok(),
    };
    let response = response.encode_to_vec().map_err(Failure::setup)?;
    Output::with(None, |out| Ok(out.write_all(&response)?))
}

fn generate(request: Request) -> Result<File> {
    let Parameter { file, options } = parse_parameter(&request.parameter)?;
    let set = DescriptorSet {
        descriptors: request.descriptors,
    };
    let set = set.encode_to_vec().map_err(Failure::setup)?;
    // Only protoc knows the folder of the output, which may well be that of the schema.
    let target = Path::new(&file).strip_prefix(".").unwrap_or(file.as_ref());
    if schema::file_names(&set).any(|name| Path::new(name) == target) {
        return Err(Failure::setup(format_args!(
            "`file={file}` names a file of the schema, which the code could replace"
        )));
    }
    let mut builder = options.builder();
    builder.descriptor_set(set);
    let content = builder.files(&request.files_to_generate).generate();
    Ok(File {
        name: file,
        content: content?,
    })
}

/// Reads `views_only,bytes=.` as `--views-only --bytes=.`.
fn parse_parameter(parameter: &str) -> Result<Parameter> {
    let options = split(parameter)
        .map(str::trim)
        .filter(|option| !option.is_empty());
    let flags = options.map(|option| {
        let (name, value) = option.split_at(option.find('=').unwrap_or(option.len()));
        format!(
            "--{}{}",
            name.replace('_', "-"),
            if value == "=true" { "" } else { value }
        )
    });
    Parameter::try_parse_from(flags).map_err(|error| {
        let error = error.to_string();
        let problem = error
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        Failure::setup(format_args!(
            "{problem} in the options; `protoc-gen-wireview --help` says which there are"
        ))
    })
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
