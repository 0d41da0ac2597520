//! The command line. The comments here are its help text.

mod format;
mod json;
mod query;
mod table;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgGroup, Args, Parser};
use clap_complete::Shell;
use wireview_input::escape::Escaped;
use wireview_input::failure::Result;
use wireview_input::read;

use self::format::Format;
pub use self::query::Question;
use crate::code_options::CodeOptions;

const OVERVIEW: &str = "\
Examples:
  echo '08 96 01' | wireview explain --hex
  wireview decode order.binpb --proto shop.proto --message Order
  wireview decode log.gz --delimited --where 'level = ERROR' --proto log.proto
  wireview decode day-*.pb --delimited --proto log.proto -o log.parquet

An argument @FILE stands for the lines of that file.
Exit status: 0 on success, 1 if the data is bad, 2 for any other failure.";

/// Read, write and check Protocol Buffers
#[derive(Parser)]
#[command(name = "wireview", version, after_help = OVERVIEW, max_term_width = 100)]
pub enum Command {
    /// Turn messages into JSON, text format or a table, or into a tree of fields if there is no schema
    Decode(Decode),
    /// Turn JSON, text format or a table into messages
    Encode(Encode),
    /// Show what each byte means, or which fields take the space
    Explain(Explain),
    /// Validate a message, and warn where it disagrees with the schema
    Check(Check),
    /// Print the paths whose values differ between two inputs
    Diff(Diff),
    /// Check that two versions of a schema can read each other's data
    Compatible(Compatible),
    /// Write the Rust code for a schema
    Generate(Generate),
    /// Write the descriptor set of a schema, with its imports
    Compile(Compile),
    /// Print the script with which a shell completes these arguments
    Completions {
        #[arg(value_name = "SHELL")]
        shell: Shell,
    },
}

#[derive(Args)]
#[command(mut_arg("file", |arg| arg.index(1)))]
#[command(mut_arg("output", |arg| {
    arg.help("Write to FILE, which is replaced only on success; .parquet and .arrow get a table, and .gz gzip")
}))]
pub struct Decode {
    /// Further inputs, which are read in turn
    #[arg(index = 2, value_name = "FILE")]
    pub more: Vec<PathBuf>,
    /// Stop after N records
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
    /// Check the records, and print only how many there are
    #[arg(long, conflicts_with_all = ["pretty", "text"])]
    pub count: bool,
    /// Print only the records whose bytes contain TEXT
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub contains: Option<String>,
    /// Indent the JSON, as is done for one message on a terminal
    #[arg(long, requires = "schema", conflicts_with = "stream")]
    pub pretty: bool,
    /// Print text format, as `protoc --decode` does
    #[arg(long, conflicts_with = "pretty")]
    pub text: bool,
    /// With --text, print characters beyond ASCII as they are, not in octal
    #[arg(long, requires = "text")]
    pub utf8: bool,
    /// Print all that can be read, report each fault, and exit with 1 at the end
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub output: Destination,
    #[command(flatten)]
    pub data: Data,
    #[command(flatten, next_help_heading = "Query")]
    pub question: Question,
    #[command(flatten, next_help_heading = "JSON")]
    pub json: json::Printing,
    #[command(flatten, next_help_heading = "Table")]
    pub columns: table::Columns,
}

impl Decode {
    /// The inputs, of which there is at least one. `-` is standard input.
    pub fn files(&self) -> Vec<&Path> {
        let first = self.data.file.as_deref().unwrap_or("-".as_ref());
        [first]
            .into_iter()
            .chain(self.more.iter().map(PathBuf::as_path))
            .collect()
    }
}

#[derive(Args)]
#[command(mut_group("schema", |group| group.required(true)))]
#[command(mut_args = reversed)]
pub struct Encode {
    /// Read text format, as `protoc --encode` does
    #[arg(long)]
    pub text: bool,
    #[command(flatten)]
    pub output: Destination,
    #[command(flatten)]
    pub data: Data,
    /// The id of the schema, for --confluent
    #[arg(
        long,
        value_name = "ID",
        requires = "confluent",
        help_heading = "Format"
    )]
    pub schema_id: Option<u32>,
    /// The position of the message in its file, for --confluent, as in 0,1
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        requires = "confluent",
        help_heading = "Format"
    )]
    pub indexes: Vec<u32>,
    /// The apiVersion, for --kubernetes
    #[arg(
        long,
        value_name = "VERSION",
        requires = "kubernetes",
        help_heading = "Format"
    )]
    pub api_version: Option<String>,
    #[command(flatten, next_help_heading = "JSON")]
    pub json: json::Reading,
}

#[derive(Args)]
pub struct Explain {
    /// Chart the bytes that each field path takes
    #[arg(long)]
    pub sizes: bool,
    #[command(flatten)]
    pub output: Destination,
    #[command(flatten)]
    pub data: Data,
}

#[derive(Args)]
pub struct Check {
    /// Exit with 1 after a warning too
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub data: Data,
}

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if the values are the same, 1 if they differ, 2 for any failure."
)]
#[command(mut_arg("file", |arg| {
    let help = "The first input, perhaps in gzip or zstd; - is standard input";
    arg.index(1).required(true).value_name("A").help(help)
}))]
pub struct Diff {
    /// The second input
    #[arg(index = 2, value_name = "B")]
    pub second: PathBuf,
    #[command(flatten)]
    pub data: Data,
}

#[derive(Args)]
#[command(after_help = "\
Messages of the same name are compared, and so are those of the same rpc, with all that they hold.
Exit status: 0 if the schemas are compatible, 1 if they are not, 2 for any failure.")]
pub struct Compatible {
    /// The old schema: a .proto file, a folder of them, or a descriptor set
    pub old: PathBuf,
    /// The new schema
    pub new: PathBuf,
    /// Compare only this message, or OLD=NEW if its name has changed; may be repeated
    #[arg(short, long, value_name = "NAME")]
    pub message: Vec<String>,
    /// A folder of the imports that lie in neither schema's own folders, or NAME=DIR; may be repeated
    #[arg(short = 'I', long = "include", aliases = ["proto_path", "proto-path"], value_name = "DIR")]
    pub includes: Vec<PathBuf>,
}

#[derive(Args)]
#[command(mut_arg("proto", |arg| arg.help("The same as FILE")))]
pub struct Generate {
    /// The .proto files, or folders of them; with --descriptor-set, names in it [default: all of those]
    #[arg(value_name = "FILE", required_unless_present = "schema")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Destination,
    #[command(flatten, next_help_heading = "Schema")]
    pub schema: SchemaFiles,
    #[command(flatten, next_help_heading = "Code")]
    pub options: CodeOptions,
}

#[derive(Args)]
pub struct Compile {
    /// The .proto files, or folders of them
    #[arg(value_name = "FILE", required_unless_present = "proto")]
    pub files: Vec<PathBuf>,
    /// Leave out comments, and the line and column of each declaration
    #[arg(long)]
    pub no_comments: bool,
    #[command(flatten)]
    pub output: Destination,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE", help_heading = "Schema")]
    pub proto: Vec<PathBuf>,
    /// A folder of imports, or NAME=DIR; may be repeated [default: this folder, or else that of the file]
    #[arg(
        short = 'I',
        long = "include",
        aliases = ["proto_path", "proto-path"],
        value_name = "DIR",
        help_heading = "Schema"
    )]
    pub includes: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Destination {
    /// Write to FILE, which is replaced only on success; a name that ends in .gz gets gzip
    #[arg(short = 'o', long = "output", id = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

// What every command that handles messages takes.
#[derive(Args, Clone)]
#[command(mut_arg("includes", |arg| arg.requires("proto")))]
pub struct Data {
    /// The input, perhaps in gzip or zstd [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Schema")]
    pub schema: SchemaFiles,
    /// The type of the message: its full name, or a unique end of it
    #[arg(
        short,
        long,
        value_name = "NAME",
        requires = "schema",
        help_heading = "Schema"
    )]
    pub message: Option<String>,
    #[command(flatten, next_help_heading = "Format")]
    pub format: Format,
    #[command(flatten, next_help_heading = "Limits")]
    pub limits: Limits,
}

#[derive(Args, Clone)]
#[command(group = ArgGroup::new("schema"))]
pub struct SchemaFiles {
    /// A .proto file, or a folder of them; may be repeated
    #[arg(short, long, value_name = "FILE", group = "schema")]
    pub proto: Vec<PathBuf>,
    /// A folder of imports, or NAME=DIR; may be repeated [default: this folder, or else that of the file]
    #[arg(
        short = 'I',
        long = "include",
        aliases = ["proto_path", "proto-path"],
        value_name = "DIR",
        conflicts_with = "descriptor_set"
    )]
    pub includes: Vec<PathBuf>,
    /// A FileDescriptorSet with its imports, in place of .proto files; may be repeated
    #[arg(
        long,
        alias = "descriptor_set_in",
        value_name = "FILE",
        group = "schema"
    )]
    pub descriptor_set: Vec<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// The largest message in a stream
    #[arg(long, value_name = "SIZE", default_value = "4MiB", value_parser = size)]
    pub max_frame: u64,
    /// The most that compressed input may grow to [default: 256MiB; none for a stream]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_decompressed: Option<u64>,
    /// How deep messages may nest
    #[arg(long, value_name = "LEVELS", default_value_t = wireview::Limits::new().max_depth())]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    pub max_depth: u16,
}

impl Data {
    pub fn settings(&self) -> read::Settings {
        let Limits {
            max_frame,
            max_decompressed,
            max_depth,
        } = self.limits;
        read::Settings {
            form: self.format.form(),
            limits: read::Limits {
                max_frame,
                max_decompressed,
                max_depth,
            },
            is_as_is: self.format.as_is,
        }
    }
}

impl Limits {
    pub fn of_parser(self) -> wireview::Limits {
        wireview::Limits::new().with_max_depth(self.max_depth)
    }
}

/// The arguments of this process. After a mistake in them, or `--help`, it ends the process.
pub fn parse<P: Parser>() -> Result<P> {
    let args = expanded(env::args_os())?;
    Ok(P::try_parse_from(&args).unwrap_or_else(|error| {
        // clap echoes arguments as they are, among colours of its own. So what is shown is its
        // answer to the arguments once they are escaped.
        let escaped = args
            .iter()
            .map(|arg| Escaped(&arg.to_string_lossy()).to_string());
        match P::try_parse_from(escaped) {
            Err(escaped) => escaped.exit(),
            Ok(_) => clap::Error::new(error.kind()).exit(),
        }
    }))
}

/// As in protoc, `@FILE` stands for the lines of that file, unless it is the text after a flag or a
/// file of that name.
fn expanded(args: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    const TAKE_TEXT: [&str; 6] = [
        "--contains",
        "--where",
        "--select",
        "--each",
        "-o",
        "--output",
    ];
    let mut all = Vec::<OsString>::new();
    for arg in args {
        let is_text = all
            .last()
            .is_some_and(|flag| TAKE_TEXT.iter().any(|known| flag == known));
        match arg.to_str().and_then(|arg| arg.strip_prefix('@')) {
            Some(path) if !is_text && !Path::new(&arg).exists() => {
                let text = read::whole_text(path.as_ref())
                    .map_err(|failure| failure.within(path).into_setup())?;
                let lines = text
                    .split(['\r', '\n'])
                    .filter(|line| !line.trim().is_empty());
                all.extend(lines.map(OsString::from));
            }
            _ => all.push(arg),
        }
    }
    Ok(all)
}

/// For `encode`, the flags of the format describe the output.
fn reversed(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "file" => arg.help(
            "The JSON, text, Parquet or Arrow, perhaps in gzip or zstd [default: standard input]",
        ),
        "hex" => arg.help("Write hex digits"),
        "base64" => arg.help("Write base64"),
        "delimited" => arg.help("Read JSON Lines or rows; write each message after its length"),
        "grpc" => arg.help("Read JSON Lines or rows; write each message as a gRPC frame"),
        "literal" => arg.help("Write a string of \\x escapes"),
        "lines" => arg.help("Read JSON Lines or rows; write each message as a line of that text"),
        "framing" => arg.help("Read JSON Lines or rows; write each message with this header"),
        "snappy" => arg.help("Write snappy: raw for one message, framed for a stream"),
        "confluent" => {
            (arg.requires("schema_id")).help("Write the header of Confluent's schema registry")
        }
        "as_is" => arg.help("Do as the flags say, even where they seem to contradict the input"),
        "kubernetes" => (arg.requires("api_version")).help("Write the envelope of Kubernetes"),
        _ => arg,
    }
}

fn size(text: &str) -> Result<u64, &'static str> {
    parse_size::parse_size(text).map_err(|_| "expected a size such as 65536, 500KB or 64MiB")
}
