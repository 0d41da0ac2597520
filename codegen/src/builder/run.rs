//! Runs the stages in order: input, plan, emit, write.

use std::env;
use std::path::PathBuf;

use wireview::reflect::__internal::descriptor::Pool;

use super::Builder;
use crate::emit::{self, File};
use crate::input::Input;
use crate::plan::Plan;
use crate::{Error, write};

impl Builder {
    /// Returns the code as the text of one Rust file, with or without
    /// [`file_per_package`](Self::file_per_package).
    ///
    /// # Errors
    ///
    /// If a schema is missing or invalid, or an option does not fit it.
    pub fn generate(&self) -> Result<String, Error> {
        __internal::generate_with_sources(self).map(|(code, _)| code)
    }

    /// Writes the code, except to a file that holds it already. In a build script, also has Cargo
    /// run again when any schema that was read changes.
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate), or if there is no folder to write to, the file is one of
    /// the schema's, or writing fails.
    pub fn compile(&self) -> Result<(), Error> {
        let folder = (self.out_dir.clone()).or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let folder = folder.ok_or_else(|| {
            Error::new("OUT_DIR is not set: call this from build.rs, or set `Builder::out_dir`")
        })?;
        let input = self.input()?;
        let files = self.with_plan(&input, false, |plan| emit::files(plan, self.main_file()))?;
        input.tell_cargo();
        write::all(&folder, &files, &input.files)
    }

    fn main_file(&self) -> &str {
        self.file_name.as_deref().unwrap_or("wireview_protos.rs")
    }

    fn input(&self) -> Result<Input, Error> {
        match &self.descriptor_set {
            Some(set) => Ok(Input::from_set(set, &self.files)),
            None => Input::compile(&self.files, &self.includes),
        }
    }

    fn with_plan<T>(
        &self,
        input: &Input,
        is_share: bool,
        emit: impl FnOnce(&Plan<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let pool = Pool::resolve_with_comments(&input.set).map_err(Error::new)?;
        self.options.check_conflicts()?;
        // A path that matches nothing in one run may be meant for another.
        if !is_share {
            self.options.check_paths(&pool)?;
        }
        emit(&Plan::new(&pool, input, &self.options, is_share)?)
    }
}

/// All that the command uses beyond the public API.
pub mod __internal {
    use super::{Builder, Error, File, PathBuf, Plan, emit};

    /// The code, and the files that it was made from, which the command must spare.
    pub fn generate_with_sources(builder: &Builder) -> Result<(String, Vec<PathBuf>), Error> {
        let input = builder.input()?;
        Ok((
            builder.with_plan(&input, false, emit::one_file)?,
            input.files,
        ))
    }

    /// The name and the text of each file that the plugin answers with.
    ///
    /// With a file for each package and none named to hold them together, this is taken for one of
    /// several runs.
    pub fn generate_for_plugin(builder: &Builder) -> Result<Vec<(String, String)>, Error> {
        let is_share = builder.options.file_per_package && builder.file_name.is_none();
        let emit = |plan: &Plan<'_>| emit::files(plan, builder.main_file());
        let files = builder
            .with_plan(&builder.input()?, is_share, emit)?
            .into_iter();
        Ok(files.map(|File { name, text }| (name, text)).collect())
    }

    /// Whether the code takes several files, so that the command cannot print it.
    pub fn has_file_per_package(builder: &Builder) -> bool {
        builder.options.file_per_package
    }
}
