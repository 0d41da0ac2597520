//! Generates a wireview visitor that adds up what the walker `read_all` does.

use std::fmt::Write;

use anyhow::Result;
use heck::{ToSnakeCase, ToUpperCamelCase};
use protox::prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

use crate::dialect::Dialect::WireviewOwned;
use crate::dialect::real_oneof;

/// A module `visitor` with the function `read_all`.
pub fn module(root: &MessageDescriptor) -> Result<String> {
    let mut code = format!(
        "pub mod visitor {{
        use bench_suite::Term;
        use wireview::{{Enum, Result, Unread}};
        struct Sum(u64);
        #[inline]
        pub fn read_all(message: &Unread<'_, {}>) -> Result<u64> {{
            let mut sum = Sum(1);
            message.visit(&mut sum)?;
            Ok(sum.0)
        }}\n",
        WireviewOwned.message(root)
    );
    let mut messages = vec![root.clone()];
    let mut written = 0;
    while let Some(message) = messages.get(written).cloned() {
        let own = message.fields().filter(|field| real_oneof(field).is_none());
        let own = own.map(|field| (WireviewOwned.identifier(field.name()), field));
        implement(&mut code, &WireviewOwned.message(&message), own)?;
        for oneof in message.oneofs() {
            if oneof.fields().all(|field| real_oneof(&field).is_some()) {
                let path = WireviewOwned.scope(oneof.full_name(), "")
                    + &oneof.name().to_upper_camel_case();
                let name =
                    |field: &FieldDescriptor| field.name().to_upper_camel_case().to_snake_case();
                implement(
                    &mut code,
                    &path,
                    oneof
                        .fields()
                        .map(|field| (format!("r#{}", name(&field)), field)),
                )?;
            }
        }
        for field in message.fields() {
            match value_of(&field).kind() {
                Kind::Message(inner) if !messages.contains(&inner) => messages.push(inner),
                _ => {}
            }
        }
        written += 1;
    }
    Ok(code + "}\n")
}

/// The field itself, or the value of a map's entry.
fn value_of(field: &FieldDescriptor) -> FieldDescriptor {
    match field.kind() {
        Kind::Message(entry) if field.is_map() => entry.map_entry_value_field(),
        _ => field.clone(),
    }
}

fn implement(
    code: &mut String,
    path: &str,
    methods: impl Iterator<Item = (String, FieldDescriptor)>,
) -> Result<()> {
    writeln!(code, "impl<'a> {path}Visitor<'a> for Sum {{")?;
    for (name, field) in methods {
        let value = value_of(&field);
        let (key, key_term) = match field.kind() {
            Kind::Message(entry) if field.is_map() => (
                format!("key: {}, ", given(&entry.map_entry_key_field())),
                ".wrapping_add(key.term())",
            ),
            _ => (String::new(), ""),
        };
        let (term, outcome) = match value.kind() {
            Kind::Message(_) => ("1", "v.visit(self)"),
            Kind::Enum(_) => ("v.number().term()", "Ok(())"),
            _ => ("v.term()", "Ok(())"),
        };
        writeln!(
            code,
            "#[inline] fn {name}(&mut self, {key}v: {}) -> Result<()> {{ self.0 = self.0.wrapping_add({term}){key_term}; {outcome} }}",
            given(&value)
        )?;
    }
    Ok(writeln!(code, "}}")?)
}

/// The type of a method's argument.
fn given(field: &FieldDescriptor) -> String {
    match field.kind() {
        Kind::Double => "f64".into(),
        Kind::Float => "f32".into(),
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => "i32".into(),
        Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => "i64".into(),
        Kind::Uint32 | Kind::Fixed32 => "u32".into(),
        Kind::Uint64 | Kind::Fixed64 => "u64".into(),
        Kind::Bool => "bool".into(),
        Kind::String => "&'a str".into(),
        Kind::Bytes => "&'a [u8]".into(),
        Kind::Message(message) => format!("Unread<'a, {}>", WireviewOwned.message(&message)),
        Kind::Enum(enumeration) => {
            let path = WireviewOwned.scope(enumeration.full_name(), "")
                + &enumeration.name().to_upper_camel_case();
            match enumeration.parent_file().syntax() {
                protox::prost_reflect::Syntax::Proto3 => format!("wireview::Open<{path}>"),
                protox::prost_reflect::Syntax::Proto2 => path,
            }
        }
    }
}
