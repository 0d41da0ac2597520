//! What a schema declares, at run time.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bench_suite::Schema;
use prost::Message;
use prost_types::{DescriptorProto, FileDescriptorSet};

/// The encoded descriptor set of a restated schema.
pub fn descriptor_set(schema: &Schema) -> Result<Vec<u8>> {
    let path = Path::new(env!("OUT_DIR")).join(format!("{}.binpb", schema.name));
    fs::read(&path).with_context(|| format!("reading {}", path.display()))
}

/// The message types of a restated schema.
pub struct Types {
    root: String,
    /// By their full names, with a dot in front.
    messages: HashMap<String, DescriptorProto>,
}

impl Types {
    pub fn of(schema: &Schema) -> Result<Self> {
        let bytes = descriptor_set(schema)?;
        let package = format!(".{}", schema.name);
        let mut types = Self {
            root: format!("{package}.{}", schema.root),
            messages: HashMap::new(),
        };
        for file in FileDescriptorSet::decode(bytes.as_slice())?.file {
            types.add(&package, &file.message_type);
        }
        Ok(types)
    }

    fn add(&mut self, scope: &str, messages: &[DescriptorProto]) {
        for message in messages {
            let name = format!("{scope}.{}", message.name());
            self.add(&name, &message.nested_type);
            self.messages.insert(name, message.clone());
        }
    }

    pub fn root(&self) -> Result<&DescriptorProto> {
        self.message(&self.root)
    }

    pub fn message(&self, name: &str) -> Result<&DescriptorProto> {
        let message = self.messages.get(name);
        message.with_context(|| format!("the schema has no message {name}"))
    }
}
