//! The options for generated code: one row for each method of `Builder`, which gives both a flag of
//! `wireview generate` and an option of the plugin.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use wireview_codegen::Builder;

use Setter::{Off, On, Pair, Path};

/// A method of `Builder`, by what it takes.
#[derive(Clone, Copy)]
enum Setter {
    /// A switch that is off by default. The flag turns it on.
    On(fn(&mut Builder, bool) -> &mut Builder),
    /// A switch that is on by default. The flag, which starts with `--no-`, turns it off.
    Off(fn(&mut Builder, bool) -> &mut Builder),
    Path(for<'b> fn(&'b mut Builder, &str) -> &'b mut Builder),
    /// Two texts with `=` between them, and what the help calls them.
    Pair(
        &'static str,
        for<'b> fn(&'b mut Builder, &str, &str) -> &'b mut Builder,
    ),
}

/// The flag, the method and the help text. Options reach the builder in this order.
#[rustfmt::skip]
const OPTIONS: &[(&str, Setter, &str)] = &[
    ("views-only", On(Builder::views_only),
        "Borrowed structs that derive only View and Encode, and need no heap"),
    ("no-std", On(Builder::no_std),
        "Owned messages for a crate with alloc but without std"),
    ("no-unknown-fields", Off(Builder::unknown_fields),
        "Owned messages drop the fields that the schema does not declare"),
    ("no-well-known-types", Off(Builder::well_known_types),
        "Generate Timestamp, Any and the like, in place of using wireview's"),
    ("prune-imports", On(Builder::prune_imports),
        "Of imported files, generate only the types that the named files need"),
    ("file-per-package", On(Builder::file_per_package),
        "Write each package to a file of its own, in the folder that -o names"),
    ("embed-descriptor-set", On(Builder::embed_descriptor_set),
        "Add the constant FILE_DESCRIPTOR_SET, for gRPC's reflection service"),
    ("visitors", On(Builder::visitors),
        "Messages get visitor traits, which read every field in one pass"),
    ("serde", On(Builder::serde),
        "Messages and views implement serde's traits, as ProtoJSON"),
    ("tonic-clients", On(Builder::tonic_clients),
        "A tonic client for each service"),
    ("tonic-servers", On(Builder::tonic_servers),
        "A tonic server for each service"),
    ("no-tonic-transport", Off(Builder::tonic_transport),
        "Clients have no `connect`, and so do not need tonic's feature `channel`"),
    ("bytes", Path(Builder::bytes),
        "Declare these bytes fields as Bytes"),
    ("strings-as-bytes", Path(Builder::strings_as_bytes),
        "Declare these string fields as bytes, so that they need not be UTF-8"),
    ("btree-map", Path(Builder::btree_map),
        "Declare these maps as BTreeMap"),
    ("boxed", Path(Builder::boxed),
        "Put these message fields and oneof members in a Box"),
    ("extern-path", Pair("NAME=RUST", Builder::extern_path),
        "Refer to a package or type by a Rust path, and generate nothing for it"),
    ("type-attribute", Pair("PATH=ATTR", Builder::type_attribute),
        "Put an attribute on these structs and enums"),
    ("message-attribute", Pair("PATH=ATTR", Builder::message_attribute),
        "Put an attribute on the structs of these messages"),
    ("oneof-attribute", Pair("PATH=ATTR", Builder::oneof_attribute),
        "Put an attribute on the enums of these oneofs"),
    ("enum-attribute", Pair("PATH=ATTR", Builder::enum_attribute),
        "Put an attribute on these protobuf enums"),
    ("field-attribute", Pair("PATH=ATTR", Builder::field_attribute),
        "Put an attribute on these fields, oneof members and enum values"),
];

const ABOUT_PATHS: &str = "A PATH picks out declarations by their protobuf names: `.` is all of \
    them, `.shop.Order` is a full name, and `Order.id` may stand anywhere in one.";

/// Each option that was given, as its row and its checked value. That of a switch is whether its
/// flag holds: `true` or `false`.
#[derive(Default)]
pub struct CodeOptions(Vec<(usize, String)>);

impl CodeOptions {
    /// Takes an option of the plugin, whose `name` has dashes for underscores. A switch that is on
    /// by default goes by its flag and by its method: `no-unknown-fields`, `unknown-fields=false`.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        let is_named = |&(flag, setter, _): &(&str, Setter, &str)| {
            flag == name || (matches!(setter, Off(_)) && flag.strip_prefix("no-") == Some(name))
        };
        let row = OPTIONS
            .iter()
            .position(is_named)
            .ok_or_else(|| unknown(name))?;
        let (flag, setter, _) = OPTIONS[row];
        let value = match (setter, value) {
            (On(_) | Off(_), value) => {
                let holds = value.map_or(Ok(true), str::parse::<bool>);
                let holds = holds.map_err(|_| "expected `=true` or `=false`")?;
                (holds == (flag == name)).to_string()
            }
            (Path(_), value) => value.ok_or("expected `=PATH`")?.into(),
            (Pair(parts, _), value) => {
                pair(value.unwrap_or_default()).map_err(|_| format!("expected `={parts}`"))?
            }
        };
        self.0.push((row, value));
        Ok(())
    }

    pub fn builder(&self) -> Builder {
        let mut given: Vec<_> = self.0.iter().collect();
        given.sort_by_key(|(row, _)| row);
        let mut builder = Builder::new();
        for (row, value) in given {
            match OPTIONS[*row].1 {
                On(set) => set(&mut builder, value == "true"),
                Off(set) => set(&mut builder, value != "true"),
                Path(set) => set(&mut builder, value),
                Pair(_, set) => {
                    let (left, right) = value.split_once('=').expect("`pair` has checked it");
                    set(&mut builder, left, right)
                }
            };
        }
        builder
    }
}

fn pair(text: &str) -> Result<String, &'static str> {
    match text.contains('=') {
        true => Ok(text.into()),
        false => Err("expected two parts with `=` between them"),
    }
}

fn unknown(name: &str) -> String {
    let flags = OPTIONS
        .iter()
        .map(|(flag, ..)| (strsim::osa_distance(flag, name), flag));
    match flags
        .min()
        .filter(|(edits, _)| *edits <= name.len().div_ceil(3))
    {
        Some((_, flag)) => format!(
            "there is none of that name, but there is `{}`",
            flag.replace('-', "_")
        ),
        None => "there is none of that name".into(),
    }
}

impl Args for CodeOptions {
    fn augment_args(command: Command) -> Command {
        let flags = OPTIONS.iter().map(|&(flag, setter, help)| {
            let arg = Arg::new(flag).long(flag).help(help);
            match setter {
                On(_) | Off(_) => arg.action(ArgAction::SetTrue),
                Path(_) => arg.action(ArgAction::Append).value_name("PATH"),
                Pair(parts, _) => arg
                    .action(ArgAction::Append)
                    .value_name(parts)
                    .value_parser(pair),
            }
        });
        command.args(flags).after_help(ABOUT_PATHS)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for CodeOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self::default();
        options.update_from_arg_matches(matches).map(|()| options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (row, (flag, setter, _)) in OPTIONS.iter().enumerate() {
            let values: Vec<String> = match setter {
                On(_) | Off(_) => vec![matches.get_flag(flag).to_string()],
                Path(_) | Pair(..) => matches
                    .get_many(flag)
                    .into_iter()
                    .flatten()
                    .cloned()
                    .collect(),
            };
            self.0.extend(values.into_iter().map(|value| (row, value)));
        }
        Ok(())
    }
}
