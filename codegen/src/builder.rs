//! The builder: takes the options, and runs the stages in order.

use std::path::{Path, PathBuf};
use std::{env, fs};

use wireview::descriptor::Pool;

use crate::options::{Options, Selector, Target};
use crate::source::Sources;
use crate::{Error, emit, plan::Plan};

/// Generates code with options.
///
/// Several options take a `path` of protobuf names, which picks out a declaration and all that is
/// inside it. `"."` is everything; `".shop.Order"` is a full name; without the leading dot, as in
/// `"Order.id"`, the names may stand anywhere in a full name. A path that matches nothing is an
/// error. Such options add up when they are called again.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let protos = folder.path();
/// std::fs::write(
///     protos.join("shop.proto"),
///     "syntax = 'proto3'; package shop; message Order { bytes photo = 1; }",
/// )?;
/// let code = wireview_codegen::Builder::new()
///     .files(&["shop.proto"])
///     .includes(&[protos])
///     .bytes(".shop.Order.photo")
///     .message_attribute(".", "#[derive(Eq, Hash)]")
///     .unknown_fields(false)
///     .generate()?;
/// assert!(code.contains("pub photo: Bytes,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Builder {
    files: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    descriptor_set: Option<Vec<u8>>,
    out_dir: Option<PathBuf>,
    file_name: Option<String>,
    options: Options,
}

impl Builder {
    /// A builder with no files and the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `.proto` files, each by its path or by its name within an include folder.
    ///
    /// Code is generated for them and for what they import. An imported `google/protobuf` file is
    /// left out unless one of its types is used.
    pub fn files(&mut self, files: &[impl AsRef<Path>]) -> &mut Self {
        self.files
            .extend(files.iter().map(|file| file.as_ref().into()));
        self
    }

    /// Adds folders in which imports are sought, in order. With none, the folders of the files serve.
    pub fn includes(&mut self, folders: &[impl AsRef<Path>]) -> &mut Self {
        self.includes
            .extend(folders.iter().map(|folder| folder.as_ref().into()));
        self
    }

    /// Reads the schema from an encoded `FileDescriptorSet`, which must hold the imports too.
    ///
    /// [`files`](Self::files) then names files of the set; without it, all of them are generated.
    pub fn descriptor_set(&mut self, encoded: impl Into<Vec<u8>>) -> &mut Self {
        self.descriptor_set = Some(encoded.into());
        self
    }

    /// Generates nothing for the package or type `full_name`, and refers to it as `rust_path`.
    ///
    /// With `(".geo", "::maps::geo")`, the message `geo.Point` is `::maps::geo::Point`. The longest
    /// matching name wins. That code must agree with this on [`views_only`](Self::views_only).
    pub fn extern_path(&mut self, full_name: &str, rust_path: &str) -> &mut Self {
        let full_name = full_name.trim_start_matches('.').into();
        self.options.externs.push((full_name, rust_path.into()));
        self
    }

    /// Puts `attribute` on the structs and on both kinds of enum under `path`.
    pub fn type_attribute(&mut self, path: &str, attribute: &str) -> &mut Self {
        self.message_attribute(path, attribute)
            .oneof_attribute(path, attribute)
            .enum_attribute(path, attribute)
    }

    /// Puts `attribute` on the structs of the messages and extensions under `path`.
    pub fn message_attribute(&mut self, path: &str, attribute: &str) -> &mut Self {
        self.attribute(Target::Message, path, attribute)
    }

    /// Puts `attribute` on the enums of the oneofs under `path`.
    pub fn oneof_attribute(&mut self, path: &str, attribute: &str) -> &mut Self {
        self.attribute(Target::Oneof, path, attribute)
    }

    /// Puts `attribute` on the protobuf enums under `path`.
    pub fn enum_attribute(&mut self, path: &str, attribute: &str) -> &mut Self {
        self.attribute(Target::Enum, path, attribute)
    }

    /// Puts `attribute` on the fields, oneof members and enum values under `path`.
    pub fn field_attribute(&mut self, path: &str, attribute: &str) -> &mut Self {
        self.attribute(Target::Field, path, attribute)
    }

    fn attribute(&mut self, target: Target, path: &str, attribute: &str) -> &mut Self {
        let entry = (target, Selector(path.into()), attribute.into());
        self.options.attributes.push(entry);
        self
    }

    /// Declares the `bytes` fields under `path` as `Bytes`, which needs wireview's feature `bytes`.
    pub fn bytes(&mut self, path: &str) -> &mut Self {
        self.options.bytes.push(Selector(path.into()));
        self
    }

    /// Declares the `string` fields under `path` as bytes, so that they need not be UTF-8.
    pub fn strings_as_bytes(&mut self, path: &str) -> &mut Self {
        self.options.strings_as_bytes.push(Selector(path.into()));
        self
    }

    /// Declares the maps under `path` as `BTreeMap`, not `HashMap`.
    pub fn btree_map(&mut self, path: &str) -> &mut Self {
        self.options.btree_maps.push(Selector(path.into()));
        self
    }

    /// Generates borrowed structs that derive only `View` and `Encode`, and need no heap.
    /// Off by default.
    pub fn views_only(&mut self, enabled: bool) -> &mut Self {
        self.options.views_only = enabled;
        self
    }

    /// Generates owned messages for a crate that has `alloc` but not `std`. Every map is then a
    /// `BTreeMap`. Off by default.
    pub fn no_std(&mut self, enabled: bool) -> &mut Self {
        self.options.no_std = enabled;
        self
    }

    /// Whether owned messages keep the fields that the schema does not declare, extensions among
    /// them. On by default.
    pub fn unknown_fields(&mut self, keep: bool) -> &mut Self {
        self.options.drop_unknown_fields = !keep;
        self
    }

    /// Whether `Timestamp`, `Any` and the like come from `wireview::well_known`, or are generated
    /// like any other type. On by default; [`views_only`](Self::views_only) always generates them.
    pub fn well_known_types(&mut self, from_wireview: bool) -> &mut Self {
        self.options.own_well_known_types = !from_wireview;
        self
    }

    /// Generates a tonic 0.14 client for each service. Off by default.
    ///
    /// This crate and wireview both need their feature `tonic-0_14`.
    #[cfg(feature = "tonic-0_14")]
    pub fn tonic_clients(&mut self, enabled: bool) -> &mut Self {
        self.options.tonic_clients = enabled;
        self
    }

    /// Generates a tonic 0.14 server for each service. Off by default.
    ///
    /// This crate and wireview both need their feature `tonic-0_14`.
    #[cfg(feature = "tonic-0_14")]
    pub fn tonic_servers(&mut self, enabled: bool) -> &mut Self {
        self.options.tonic_servers = enabled;
        self
    }

    /// Whether clients have `connect`, which needs tonic's feature `channel`. On by default.
    #[cfg(feature = "tonic-0_14")]
    pub fn tonic_transport(&mut self, enabled: bool) -> &mut Self {
        self.options.no_tonic_transport = !enabled;
        self
    }

    /// The folder that [`compile`](Self::compile) writes to, in place of Cargo's `OUT_DIR`.
    pub fn out_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.out_dir = Some(folder.as_ref().into());
        self
    }

    /// The file that [`compile`](Self::compile) writes, in place of `wireview_protos.rs`.
    /// `wireview::include_protos!("name.rs")` reads it.
    pub fn file_name(&mut self, name: &str) -> &mut Self {
        self.file_name = Some(name.into());
        self
    }

    /// Returns the code as the text of one Rust file.
    ///
    /// # Errors
    ///
    /// If a schema is missing or invalid, or an option does not fit it.
    pub fn generate(&self) -> Result<String, Error> {
        self.__generate_with_sources().map(|(code, _)| code)
    }

    /// Writes the code to one file, unless that file holds it already. In a build script, also has
    /// Cargo run again when any schema that was read changes.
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
        let (code, inputs) = self.__generate_with_sources()?;
        // Cargo sets this variable for build scripts alone.
        if env::var_os("CARGO_CFG_TARGET_ARCH").is_some() && !inputs.is_empty() {
            println!("cargo:rerun-if-env-changed=PROTOC");
            for input in &inputs {
                println!("cargo:rerun-if-changed={}", input.display());
            }
        }
        let path = folder.join(self.file_name.as_deref().unwrap_or("wireview_protos.rs"));
        if let Ok(real) = path.canonicalize() {
            let is_target = |input: &PathBuf| input.canonicalize().is_ok_and(|input| input == real);
            if inputs.iter().any(is_target) {
                return Err(Error::new(format_args!(
                    "cannot write {}: the schema is read from it",
                    path.display()
                )));
            }
        }
        if fs::read(&path).is_ok_and(|old| old == code.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, &error))?;
        fs::write(&path, code).map_err(|error| Error::io("write", &path, &error))
    }

    /// The code, and the files that it was made from. The command needs them to spare them.
    #[doc(hidden)]
    pub fn __generate_with_sources(&self) -> Result<(String, Vec<PathBuf>), Error> {
        let resolve = |set: &[u8]| Pool::resolve_with_comments(set).map_err(Error::new);
        let (pool, requested, inputs) = match &self.descriptor_set {
            Some(set) => {
                let names = self.files.iter().map(|file| file.to_string_lossy().into());
                (resolve(set)?, names.collect(), Vec::new())
            }
            None => {
                let sources = Sources::locate(&self.files, &self.includes)?;
                let pool = resolve(&sources.compile()?)?;
                let inputs = pool
                    .files
                    .iter()
                    .filter_map(|file| sources.find(&file.name));
                let inputs = inputs.collect();
                (pool, sources.names, inputs)
            }
        };
        self.options.check(&pool)?;
        let plan = Plan::new(&pool, &requested, &self.options)?;
        Ok((emit::file(&plan)?, inputs))
    }
}
