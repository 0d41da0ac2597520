//! The choices of ProtoJSON. The comments on them are their help text.

use clap::Args;
use wireview::json::Options;

#[derive(Args)]
#[group(requires = "schema", conflicts_with = "text")]
pub struct Printing {
    /// Print zero values, empty lists and empty maps too
    #[arg(long)]
    defaults: bool,
    /// Print field names as the schema has them, not in lowerCamelCase
    #[arg(long)]
    proto_names: bool,
    /// Print enums as numbers, in a table too
    #[arg(long)]
    pub enum_numbers: bool,
    /// Print OpenTelemetry's JSON: ids in hex, and enums as numbers
    #[arg(long)]
    pub otlp: bool,
}

#[derive(Args)]
pub struct Reading {
    /// Skip the columns, and in JSON the field names and enum names, that the schema lacks
    #[arg(long)]
    pub ignore_unknown: bool,
    /// Read OpenTelemetry's JSON, which has ids in hex
    #[arg(long, conflicts_with = "text")]
    otlp: bool,
}

impl Printing {
    pub fn options(&self) -> Options {
        Options::new()
            .with_defaults(self.defaults)
            .with_proto_names(self.proto_names)
            .with_enum_numbers(self.enum_numbers)
            .with_otlp(self.otlp)
    }
}

impl Reading {
    pub fn options(&self) -> Options {
        Options::new()
            .with_ignore_unknown(self.ignore_unknown)
            .with_otlp(self.otlp)
    }
}
