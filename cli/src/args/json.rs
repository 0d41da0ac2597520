//! The choices of ProtoJSON. The comments on them are their help text.

use clap::Args;
use wireview::json::Options;

#[derive(Args)]
pub struct Printing {
    /// Print zero values, empty lists and empty maps too
    #[arg(long, requires = "schema")]
    defaults: bool,
    /// Print field names as the schema has them, not in lowerCamelCase
    #[arg(long, requires = "schema")]
    proto_names: bool,
}

#[derive(Args)]
pub struct Reading {
    /// Skip the keys and enum names that the schema lacks
    #[arg(long)]
    ignore_unknown: bool,
}

impl Printing {
    pub fn options(&self) -> Options {
        Options::new()
            .with_defaults(self.defaults)
            .with_proto_names(self.proto_names)
    }
}

impl Reading {
    pub fn options(&self) -> Options {
        Options::new().with_ignore_unknown(self.ignore_unknown)
    }
}
