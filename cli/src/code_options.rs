//! The options for generated code, which `wireview generate` and the plugin share.

use clap::Args;
use wireview_codegen::Builder;

// The comments here are help text. PATH is as in `Builder`.
#[derive(Args)]
#[command(
    after_help = "A PATH picks out declarations by their protobuf names: `.` is all of them, \
`.shop.Order` is a full name, and `Order.id` may stand anywhere in one."
)]
pub struct CodeOptions {
    /// Borrowed structs that derive only View and Encode, and need no heap
    #[arg(long)]
    views_only: bool,
    /// Owned messages for a crate with alloc but without std
    #[arg(long)]
    no_std: bool,
    /// Owned messages drop the fields that the schema does not declare
    #[arg(long)]
    no_unknown_fields: bool,
    /// Generate Timestamp, Any and the like, in place of using wireview's
    #[arg(long)]
    no_well_known_types: bool,
    /// A tonic client for each service
    #[arg(long)]
    tonic_clients: bool,
    /// A tonic server for each service
    #[arg(long)]
    tonic_servers: bool,
    /// Declare these bytes fields as Bytes
    #[arg(long, value_name = "PATH")]
    bytes: Vec<String>,
    /// Declare these string fields as bytes, so that they need not be UTF-8
    #[arg(long, value_name = "PATH")]
    strings_as_bytes: Vec<String>,
    /// Declare these maps as BTreeMap
    #[arg(long, value_name = "PATH")]
    btree_map: Vec<String>,
    /// Refer to a package or type by a Rust path, and generate nothing for it
    #[arg(long, value_name = "NAME=RUST", value_parser = pair)]
    extern_path: Vec<Pair>,
    /// Put an attribute on these structs and enums
    #[arg(long, value_name = "PATH=ATTR", value_parser = pair)]
    type_attribute: Vec<Pair>,
    /// Put an attribute on the structs of these messages
    #[arg(long, value_name = "PATH=ATTR", value_parser = pair)]
    message_attribute: Vec<Pair>,
    /// Put an attribute on the enums of these oneofs
    #[arg(long, value_name = "PATH=ATTR", value_parser = pair)]
    oneof_attribute: Vec<Pair>,
    /// Put an attribute on these protobuf enums
    #[arg(long, value_name = "PATH=ATTR", value_parser = pair)]
    enum_attribute: Vec<Pair>,
    /// Put an attribute on these fields, oneof members and enum values
    #[arg(long, value_name = "PATH=ATTR", value_parser = pair)]
    field_attribute: Vec<Pair>,
}

type Pair = (String, String);
type PathSetter = for<'b> fn(&'b mut Builder, &str) -> &'b mut Builder;
type PairSetter = for<'b> fn(&'b mut Builder, &str, &str) -> &'b mut Builder;

fn pair(text: &str) -> Result<Pair, &'static str> {
    let (left, right) = text
        .split_once('=')
        .ok_or("expected two parts with `=` between them")?;
    Ok((left.into(), right.into()))
}

impl CodeOptions {
    pub fn builder(&self) -> Builder {
        let mut builder = Builder::new();
        builder
            .views_only(self.views_only)
            .no_std(self.no_std)
            .unknown_fields(!self.no_unknown_fields)
            .well_known_types(!self.no_well_known_types)
            .tonic_clients(self.tonic_clients)
            .tonic_servers(self.tonic_servers);
        let with_path: [(_, PathSetter); 3] = [
            (&self.bytes, Builder::bytes),
            (&self.strings_as_bytes, Builder::strings_as_bytes),
            (&self.btree_map, Builder::btree_map),
        ];
        for (paths, set) in with_path {
            for path in paths {
                set(&mut builder, path);
            }
        }
        let with_pair: [(_, PairSetter); 6] = [
            (&self.extern_path, Builder::extern_path),
            (&self.type_attribute, Builder::type_attribute),
            (&self.message_attribute, Builder::message_attribute),
            (&self.oneof_attribute, Builder::oneof_attribute),
            (&self.enum_attribute, Builder::enum_attribute),
            (&self.field_attribute, Builder::field_attribute),
        ];
        for (pairs, set) in with_pair {
            for (path, value) in pairs {
                set(&mut builder, path, value);
            }
        }
        builder
    }
}
