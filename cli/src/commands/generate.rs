//! `wireview generate`.

use std::io::Write;
use std::path::Path;

use wireview_codegen::Builder;

use crate::args::Generate;
use crate::failure::{Failure, Result};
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
    if builder.__has_file_per_package() {
        return write_packages(args, &mut builder);
    }
    let (code, mut sources) = builder.__generate_with_sources()?;
    sources.extend(args.schema.descriptor_set.clone());
    output::spare_schema(args.output.path.as_deref(), &sources)?;
    Output::with(args.output.path.as_deref(), |out| {
        Ok(out.write_all(code.as_bytes())?)
    })
}

/// `-o` names the file that includes the packages, or a folder for a `mod.rs` that does.
fn write_packages(args: &Generate, builder: &mut Builder) -> Result {
    let path = args.output.path.as_deref();
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return Err(Failure::setup("--file-per-package writes several files")
            .hint("name a folder for them with -o"));
    };
    let main_file = match path.is_dir() || path.extension().is_none() {
        true => path.join("mod.rs"),
        false => path.into(),
    };
    output::spare_schema(Some(&main_file), args.schema.descriptor_set.as_slice())?;
    let name = main_file.file_name().and_then(|name| name.to_str());
    let (Some(folder), Some(name)) = (main_file.parent(), name) else {
        return Err(Failure::setup("the name after -o is not UTF-8"));
    };
    Ok(builder.out_dir(folder).file_name(name).compile()?)
}
