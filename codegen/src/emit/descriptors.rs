//! The schema's descriptor set as a constant, for gRPC's reflection service.

use std::collections::{BTreeMap, BTreeSet};

use wireview::{Decode, Encode, UnknownFields};

use super::syntax::{Attribute, Body, Node};
use crate::Error;
use crate::plan::Plan;

/// The width at which a line of the literal is broken.
const LINE_WIDTH: usize = 90;

/// `google.protobuf.FileDescriptorSet`
#[derive(Decode, Encode)]
struct Set {
    #[wire(1)]
    files: Vec<File>,
}

/// `google.protobuf.FileDescriptorProto`
#[derive(Decode, Encode)]
struct File {
    #[wire(1)]
    name: String,
    #[wire(9)]
    source_code_info: Option<Vec<u8>>,
    #[wire(unknown)]
    rest: UnknownFields,
}

/// `FILE_DESCRIPTOR_SET`, if it is wanted. A share leaves it to `include_packages!`.
pub(super) fn constant(plan: &Plan<'_>) -> Result<Option<Node>, Error> {
    if !plan.options.embed_descriptor_set || plan.share.is_some() {
        return Ok(None);
    }
    let literal = literal(plan)?;
    Ok(Some(Node {
        docs: vec!["The schema and its imports, as an encoded `FileDescriptorSet`.".into()],
        attributes: vec![Attribute::List("allow", vec!["dead_code".into()])],
        body: Body::Text(format!("pub const FILE_DESCRIPTOR_SET: &[u8] = {literal};")),
    }))
}

/// A byte string of the descriptors, without their comments and line numbers.
pub(super) fn literal(plan: &Plan<'_>) -> Result<String, Error> {
    let wanted = wanted_files(plan);
    let mut set = Set::decode(plan.descriptor_set).map_err(Error::new)?;
    set.files.retain(|file| wanted.contains(&*file.name));
    for file in &mut set.files {
        file.source_code_info = None;
    }
    let mut text = String::from("b\"");
    let mut width = LINE_WIDTH;
    for byte in set.encode_to_vec().map_err(Error::new)? {
        if width >= LINE_WIDTH {
            text += "\\\n    ";
            width = 0;
        }
        let escaped = match byte {
            // Rust drops the spaces at the start of a continued line.
            b' ' => "\\x20".into(),
            _ => byte.escape_ascii().to_string(),
        };
        width += escaped.len();
        text += &escaped;
    }
    Ok(text + "\"")
}

/// The named files and all that they import. In a share, the imports belong to other runs.
fn wanted_files<'a>(plan: &Plan<'a>) -> BTreeSet<&'a str> {
    let files = &plan.pool.files;
    let by_name: BTreeMap<_, _> = files.iter().map(|file| (&file.name, file)).collect();
    let mut pending: Vec<_> = plan.selection.named.iter().map(|&id| &files[id]).collect();
    let mut wanted = BTreeSet::new();
    while let Some(file) = pending.pop() {
        if wanted.insert(file.name.as_str()) && plan.share.is_none() {
            pending.extend(file.imports.iter().filter_map(|name| by_name.get(name)));
        }
    }
    wanted
}
