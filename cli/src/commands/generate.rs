//! `wireview generate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use wireview_codegen::{__internal, Builder};
use wireview_input::failure::{Failure, Result};
use wireview_input::schema_files::{descriptor_sets, with_includes};

use crate::args::Generate;
use crate::output::{self, Content, Output};

pub fn run(args: &Generate) -> Result {
    let files = [&args.files[..], &args.schema.proto].concat();
    let (mut builder, mut sources) = (args.options.builder(), Vec::new());
    builder.files(&files);
    if !args.schema.descriptor_set.is_empty() {
        let set;
        (set, sources) = descriptor_sets(&args.schema.descriptor_set)?;
        builder.descriptor_set(set);
    }
    if __internal::has_file_per_package(&builder) {
        aim_at_folder(args, &sources, &mut builder)?;
        return with_includes(&files, &args.schema.includes, |folders| {
            builder.clone().includes(folders).compile()
        });
    }
    let (code, protos) = with_includes(&files, &args.schema.includes, |folders| {
        __internal::generate_with_sources(builder.clone().includes(folders))
    })?;
    sources.extend(protos);
    output::check_name(args.output.path.as_deref(), Content::Other, None)?;
    output::spare_schema(args.output.path.as_deref(), &sources)?;
    Output::with(args.output.path.as_deref(), |out| {
        Ok(out.write_all(code.as_bytes())?)
    })
}

/// `-o` names the file that includes the packages, or a folder for a `mod.rs` that does.
fn aim_at_folder(args: &Generate, sources: &[PathBuf], builder: &mut Builder) -> Result {
    let path = args.output.path.as_deref();
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return Err(Failure::setup("--file-per-package writes several files")
            .hint("name a folder for them with -o"));
    };
    let main_file = match path.is_dir() || path.extension().is_none() {
        true => path.join("mod.rs"),
        false => path.into(),
    };
    output::spare_schema(Some(&main_file), sources)?;
    let name = main_file.file_name().and_then(|name| name.to_str());
    let (Some(folder), Some(name)) = (main_file.parent(), name) else {
        return Err(Failure::setup("the name after -o is not UTF-8"));
    };
    builder.out_dir(folder).file_name(name);
    Ok(())
}
