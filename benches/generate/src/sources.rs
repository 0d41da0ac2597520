//! Compiles `.proto` files with protox.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use protox::Compiler;
use protox::file::{File, FileResolver, GoogleFileResolver};
use protox::prost_reflect::{DescriptorPool, MessageDescriptor};

/// Gives the message `root` of `file`, and the encoded descriptor set of that file.
pub fn compile(include: &Path, file: &str, root: &str) -> Result<(MessageDescriptor, Vec<u8>)> {
    let mut compiler = Compiler::with_file_resolver(Folder(include.to_owned()));
    compiler
        .include_imports(true)
        .open_file(file)
        .with_context(|| format!("reading from {}", include.display()))?;
    // The compiler's own pool says that no proto2 field is packed; one read from its output is right.
    let encoded = compiler.encode_file_descriptor_set();
    let message = DescriptorPool::decode(encoded.as_slice())?
        .get_file_by_name(file)
        .and_then(|file| file.messages().find(|message| message.name() == root))
        .with_context(|| format!("{file} has no message {root}"))?;
    Ok((message, encoded))
}

/// Finds files in a folder, and then among the well-known types.
struct Folder(PathBuf);

impl FileResolver for Folder {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        let path = self.0.join(name);
        if !path.exists() {
            return GoogleFileResolver::new().open_file(name);
        }
        let source = fs::read_to_string(path).map_err(protox::Error::new)?;
        File::from_source(
            name,
            &source.lines().map(spell_out_range).collect::<String>(),
        )
    }
}

/// protox takes options after `extensions N to N`, but not after its short form `extensions N`.
fn spell_out_range(line: &str) -> String {
    let range = line
        .trim_start()
        .strip_prefix("extensions ")
        .and_then(|rest| rest.split_once(" ["));
    match range {
        Some((number, options)) if number.parse::<u32>().is_ok() => {
            format!("extensions {number} to {number} [{options}\n")
        }
        _ => format!("{line}\n"),
    }
}
