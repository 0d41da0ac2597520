//! Restates a schema as one file that every contestant's compiler takes.
//!
//! The file has the types that the root can reach, in a package of its own, so `descriptor.proto`
//! does not clash with a library's built-in copy. Names, numbers, types, presence and packing stay.
//! Options, defaults and extension ranges, which change no payload's bytes, go.

use std::fmt::Write;

use anyhow::Result;
use protox::prost_reflect::{
    Cardinality, EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor, Syntax,
};

use crate::dialect::real_oneof;

/// The text of a `.proto` file that declares `root` in `package`.
pub fn restate(root: &MessageDescriptor, package: &str) -> Result<String> {
    let proto2 = root.parent_file().syntax() == Syntax::Proto2;
    let syntax = if proto2 { "proto2" } else { "proto3" };
    let mut printer = Printer {
        text: format!("syntax = \"{syntax}\";\npackage {package};\n"),
        package,
        proto2,
        top_level: vec![Kind::Message(root.clone())],
    };
    let mut printed = 0;
    while let Some(kind) = printer.top_level.get(printed).cloned() {
        match kind {
            Kind::Message(message) => printer.message(&message)?,
            Kind::Enum(enumeration) => printer.enumeration(&enumeration)?,
            _ => unreachable!("only messages and enums are listed"),
        }
        printed += 1;
    }
    Ok(printer.text)
}

struct Printer<'a> {
    text: String,
    package: &'a str,
    proto2: bool,
    /// The top-level types that are known to be needed. Printing one may add others.
    top_level: Vec<Kind>,
}

impl Printer<'_> {
    fn message(&mut self, message: &MessageDescriptor) -> Result<()> {
        write!(self.text, "message {} ", message.name())?;
        self.body(message)
    }

    fn body(&mut self, message: &MessageDescriptor) -> Result<()> {
        self.text += "{\n";
        for enumeration in message.child_enums() {
            self.enumeration(&enumeration)?;
        }
        for child in message.child_messages() {
            let is_group = |field: FieldDescriptor| {
                field.is_group() && field.kind().as_message() == Some(&child)
            };
            if !child.is_map_entry() && !message.fields().any(is_group) {
                self.message(&child)?;
            }
        }
        for field in message.fields() {
            match real_oneof(&field) {
                None => self.field(self.label(&field), &field)?,
                Some(oneof) if oneof.fields().next() == Some(field) => {
                    writeln!(self.text, "oneof {} {{", oneof.name())?;
                    for member in oneof.fields() {
                        self.field("", &member)?;
                    }
                    self.text += "}\n";
                }
                Some(_) => {}
            }
        }
        self.text += "}\n";
        Ok(())
    }

    fn label(&self, field: &FieldDescriptor) -> &'static str {
        match field.cardinality() {
            _ if field.is_map() => "",
            Cardinality::Repeated => "repeated ",
            Cardinality::Required => "required ",
            _ if self.proto2 || field.field_descriptor_proto().proto3_optional() => "optional ",
            _ => "",
        }
    }

    fn field(&mut self, label: &str, field: &FieldDescriptor) -> Result<()> {
        let number = field.number();
        let kind = field.kind();
        let type_name = match &kind {
            Kind::Message(entry) if field.is_map() => format!(
                "map<{}, {}>",
                self.type_name(&entry.map_entry_key_field().kind()),
                self.type_name(&entry.map_entry_value_field().kind()),
            ),
            Kind::Message(group) if field.is_group() => {
                write!(self.text, "{label}group {} = {number} ", group.name())?;
                return self.body(group);
            }
            kind => self.type_name(kind),
        };
        let packable = !matches!(kind, Kind::Message(_) | Kind::String | Kind::Bytes);
        let packing = match field.is_list() && packable {
            true => format!(" [packed = {}]", field.is_packed()),
            false => String::new(),
        };
        Ok(writeln!(
            self.text,
            "{label}{type_name} {} = {number}{packing};",
            field.name()
        )?)
    }

    fn type_name(&mut self, kind: &Kind) -> String {
        match kind {
            Kind::Message(message) => self.refer(message.full_name(), &message.parent_file()),
            Kind::Enum(enumeration) => {
                self.refer(enumeration.full_name(), &enumeration.parent_file())
            }
            scalar => format!("{scalar:?}"),
        }
    }

    fn enumeration(&mut self, enumeration: &EnumDescriptor) -> Result<()> {
        writeln!(self.text, "enum {} {{", enumeration.name())?;
        for value in &enumeration.enum_descriptor_proto().value {
            writeln!(self.text, "{} = {};", value.name(), value.number())?;
        }
        self.text += "}\n";
        Ok(())
    }

    /// Gives a type's new full name, and lists the top-level type that holds it as needed.
    fn refer(&mut self, full_name: &str, file: &FileDescriptor) -> String {
        let path = full_name[file.package_name().len()..].trim_start_matches('.');
        let outermost = path.split('.').next();
        let messages = file
            .messages()
            .filter(|message| Some(message.name()) == outermost);
        let enums = file
            .enums()
            .filter(|enumeration| Some(enumeration.name()) == outermost);
        for kind in messages.map(Kind::Message).chain(enums.map(Kind::Enum)) {
            if !self.top_level.contains(&kind) {
                self.top_level.push(kind);
            }
        }
        format!(".{}.{path}", self.package)
    }
}
