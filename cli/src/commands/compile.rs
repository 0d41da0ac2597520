//! `wireview compile`.

use std::io::Write;

use wireview::raw;
use wireview_input::failure::{Failure, Result};
use wireview_input::schema_files::with_includes;

use crate::args::Compile;
use crate::output::{self, Content, Output};

pub fn run(args: &Compile) -> Result {
    let files = [&args.files[..], &args.proto].concat();
    let (mut set, sources) = with_includes(&files, &args.includes, |folders| {
        wireview_compiler::compile(&files, folders).map(|compiled| (compiled.set, compiled.files))
    })?;
    if args.no_comments {
        set = without_comments(&set).map_err(Failure::setup)?;
    }
    output::spare_schema(args.output.path.as_deref(), &sources)?;
    output::check_name(args.output.path.as_deref(), Content::Other, None)?;
    Output::with(args.output.path.as_deref(), |out| {
        if out.is_terminal() {
            return Err(Failure::setup("binary data would garble the terminal")
                .hint("add -o FILE, or redirect the output"));
        }
        Ok(out.write_all(&set)?)
    })
}

/// A `FileDescriptorSet` whose files have no `source_code_info`.
fn without_comments(set: &[u8]) -> wireview::Result<Vec<u8>> {
    const FILE_TAG: u8 = 0x0a;
    const SOURCE_CODE_INFO: u32 = 9;
    let mut stripped = Vec::new();
    for file in raw::fields(set) {
        let mut kept = Vec::new();
        for field in file?.fields().into_iter().flatten() {
            let field = field?;
            if field.number() != SOURCE_CODE_INFO {
                kept.extend_from_slice(&set[field.range()]);
            }
        }
        let mut length = [0; 10];
        let width = raw::encode_varint(kept.len() as u64, &mut length)?;
        stripped.push(FILE_TAG);
        stripped.extend_from_slice(&length[..width]);
        stripped.append(&mut kept);
    }
    Ok(stripped)
}
