//! `wireview generate`.

use std::io::Write;

use crate::args::Generate;
use crate::failure::Result;
use crate::output::{self, Output};
use crate::schema;

pub fn run(args: &Generate) -> Result {
    let mut builder = args.options.builder();
    let files = [&args.files[..], &args.schema.proto].concat();
    builder
        .files(&files)
        .includes(&schema::includes(&files, &args.schema.includes));
    if let Some(path) = &args.schema.descriptor_set {
        builder.descriptor_set(schema::descriptor_set(path)?);
    }
    let (code, mut sources) = builder.__generate_with_sources()?;
    sources.extend(args.schema.descriptor_set.clone());
    output::spare_schema(args.output.path.as_deref(), &sources)?;
    Output::with(args.output.path.as_deref(), |out| {
        Ok(out.write_all(code.as_bytes())?)
    })
}
