//! Generates the functions that add a message's fields to a checksum.
//!
//! Every library gets the same functions with the same statements in the same order, so that they
//! do the same work. Each message counts one, and each value its `Term`.

use std::fmt::Write;

use anyhow::{Result, ensure};
use bench_suite::Schema;
use protox::prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

use crate::dialect::{Access, Dialect, real_oneof};

/// A module with the walkers `read_all`, `read_few` and `copy_packed` for `root`.
pub fn module(root: &MessageDescriptor, schema: &Schema, dialect: Dialect) -> Result<String> {
    let walker = |paths, copies| Walker {
        message: root.clone(),
        dialect,
        paths,
        copies,
    };
    let mut walkers = Walkers(Vec::new());
    let read_all = walkers.name(walker(None, false));
    let read_few = walkers.name(walker(Some(schema.few.to_vec()), false));
    let copy_packed = walkers.name(walker(Some(schema.packed.to_vec()), true));

    let mut code = format!(
        "pub mod {} {{
        use bench_suite::Term;
        pub use {} as Root;
        pub use self::{{{read_all} as read_all, {read_few} as read_few, {copy_packed} as copy_packed}};
        type Error = {};\n",
        dialect.module(),
        match dialect {
            Dialect::WireviewValidated => Dialect::WireviewView.message(root),
            _ => dialect.message(root),
        },
        dialect.error(),
    );
    if matches!(
        dialect,
        Dialect::WireviewView | Dialect::WireviewValidated | Dialect::WireviewOwned
    ) {
        code += "use wireview::Enum;\n";
    }
    let mut written = 0;
    while let Some(walker) = walkers.0.get(written).cloned() {
        code += &walkers.function(&walker)?;
        written += 1;
    }
    Ok(code + "}\n")
}

/// One generated function.
#[derive(Clone, PartialEq)]
struct Walker {
    message: MessageDescriptor,
    dialect: Dialect,
    /// The dotted paths of the fields to read, or `None` for all.
    paths: Option<Vec<&'static str>>,
    /// Whether a list of numbers is copied into a `Vec`, and not walked.
    copies: bool,
}

impl Walker {
    fn reads(&self, field: &FieldDescriptor) -> bool {
        self.paths
            .as_ref()
            .is_none_or(|paths| paths.iter().any(|path| head(path) == field.name()))
    }

    /// The paths that go on into `field`.
    fn paths_in(&self, field: &FieldDescriptor) -> Option<Vec<&'static str>> {
        let tail = |path: &&'static str| path.strip_prefix(field.name())?.strip_prefix('.');
        Some(self.paths.as_ref()?.iter().filter_map(tail).collect())
    }
}

fn head(path: &str) -> &str {
    path.split_once('.').map_or(path, |(head, _)| head)
}

/// The functions that are called so far. Writing one may add others.
struct Walkers(Vec<Walker>);

impl Walkers {
    fn name(&mut self, walker: Walker) -> String {
        let index = self
            .0
            .iter()
            .position(|known| *known == walker)
            .unwrap_or_else(|| {
                self.0.push(walker.clone());
                self.0.len() - 1
            });
        let reach = if walker.paths.is_some() { "few" } else { "all" };
        format!("{reach}_{}_{index}", walker.message.name())
    }

    fn function(&mut self, walker: &Walker) -> Result<String> {
        let Walker {
            message,
            dialect,
            paths,
            ..
        } = walker;
        for name in paths.iter().flatten().map(|path| head(path)) {
            let known = message.get_field_by_name(name).is_some();
            ensure!(known, "{} has no field {name}", message.full_name());
        }
        let mut code = format!(
            "#[inline]\npub fn {}(m: &{}) -> Result<u64, Error> {{\nlet mut sum = 1u64;\n",
            self.name(walker.clone()),
            dialect.message(message),
        );
        for field in message.fields().filter(|field| walker.reads(field)) {
            let Some(oneof) = real_oneof(&field) else {
                code += &self.statement(walker, &field);
                continue;
            };
            let members: Vec<_> = oneof
                .fields()
                .filter(|member| walker.reads(member))
                .collect();
            if members[0] == field {
                writeln!(code, "match &{} {{", dialect.oneof(&oneof))?;
                for member in &members {
                    let added = self.added(walker, member);
                    writeln!(code, "{} => sum = {added},", dialect.member(&oneof, member))?;
                }
                code += "_ => {}\n}\n";
            }
        }
        Ok(code + "Ok(sum)\n}\n")
    }

    fn statement(&mut self, walker: &Walker, field: &FieldDescriptor) -> String {
        if walker.copies && field.is_packed() {
            let list = walker.dialect.copy(field);
            return format!("sum = sum.wrapping_add(bench_suite::copied({list}));\n");
        }
        let (item, added) = match field.kind() {
            // A map is read whole or not at all.
            Kind::Message(entry) if field.is_map() => {
                let whole = Walker {
                    paths: None,
                    ..walker.clone()
                };
                let added = self.added(&whole, &entry.map_entry_value_field());
                ("(key, v)", format!("{added}.wrapping_add(key.term())"))
            }
            _ => ("v", self.added(walker, field)),
        };
        match walker.dialect.field(field) {
            Access::One(value) => format!("let v = &{value}; sum = {added};\n"),
            Access::Optional(option) => {
                format!("if let Some(v) = &{option} {{ sum = {added}; }}\n")
            }
            Access::Each(values) => format!("for {item} in {values} {{ sum = {added}; }}\n"),
            Access::EachOwned(values) => {
                format!("for v in {values} {{ let {item} = &v; sum = {added}; }}\n")
            }
            Access::TryEach(results) => {
                format!("for v in {results} {{ let {item} = &v?; sum = {added}; }}\n")
            }
        }
    }

    /// The expression that adds `v`, a value of `field`, to `sum`.
    fn added(&mut self, walker: &Walker, field: &FieldDescriptor) -> String {
        let term = match field.kind() {
            Kind::Message(message) => {
                let dialect = walker.dialect.inside(field);
                let paths = walker.paths_in(field);
                format!(
                    "{}(v)?",
                    self.name(Walker {
                        message,
                        dialect,
                        paths,
                        copies: walker.copies,
                    })
                )
            }
            Kind::Enum(enumeration) => {
                format!("{}.term()", walker.dialect.enum_number(&enumeration))
            }
            _ => "v.term()".to_owned(),
        };
        format!("sum.wrapping_add({term})")
    }
}
