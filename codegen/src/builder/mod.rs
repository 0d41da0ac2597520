//! The builder and its options.
//!
//! The command and the plugin take each option from a row of `cli/src/code_options.rs`.

mod run;

pub use run::__internal;

use std::path::{Path, PathBuf};

use crate::options::{Options, Selector, Target};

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
    /// A folder stands for all the `.proto` files under it, except hidden ones. Unless it lies in
    /// an include folder, it becomes one.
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
    /// [`files`](Self::files) then names files or folders of the set; without it, all of them are generated.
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
    ///
    /// Here and in the next three methods, a derive that a type has already is left out.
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

    /// Declares the singular message fields and oneof members under `path` as `Box<M>`. That makes
    /// their struct or enum smaller, and costs an allocation for each one that is set.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let protos = folder.path();
    /// let schema = "message Photo {} message User { optional Photo photo = 1; }";
    /// std::fs::write(protos.join("user.proto"), schema)?;
    /// let code = wireview_codegen::Builder::new().files(&[protos]).boxed("User.photo").generate()?;
    /// assert!(code.contains("pub photo: Option<Box<Photo>>,"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn boxed(&mut self, path: &str) -> &mut Self {
        self.options.boxed.push(Selector(path.into()));
        self
    }

    /// Of imported files, generates only what the named files need: the types that their fields
    /// and services reach, and the extensions of those. Off by default.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let protos = folder.path();
    /// std::fs::write(protos.join("common.proto"), "message Money {} message Colour {}")?;
    /// let shop = protos.join("shop.proto");
    /// std::fs::write(&shop, "import 'common.proto'; message Order { optional Money sum = 1; }")?;
    /// let code = wireview_codegen::Builder::new().files(&[shop]).prune_imports(true).generate()?;
    /// assert!(code.contains("struct Money") && !code.contains("struct Colour"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prune_imports(&mut self, enabled: bool) -> &mut Self {
        self.options.prune_imports = enabled;
        self
    }

    /// Adds `pub const FILE_DESCRIPTOR_SET: &[u8]` beside the outermost modules. It is the encoded
    /// descriptor set of the files and their imports, without comments, as tonic-reflection and
    /// `wireview::reflect` take it. Off by default.
    ///
    /// ```no_run
    /// wireview_codegen::Builder::new().files(&["protos"]).embed_descriptor_set(true).compile()?;
    /// # Ok::<(), wireview_codegen::Error>(())
    /// ```
    pub fn embed_descriptor_set(&mut self, enabled: bool) -> &mut Self {
        self.options.embed_descriptor_set = enabled;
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

    /// Whether messages implement serde's `Serialize` and `Deserialize`, and their views `Serialize`,
    /// as ProtoJSON. It needs wireview's feature `serde`. Off by default.
    ///
    /// With [`views_only`](Self::views_only) there is no `Deserialize`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let shop = folder.path().join("shop.proto");
    /// std::fs::write(&shop, "message Order {}")?;
    /// let code = wireview_codegen::Builder::new().files(&[shop]).serde(true).generate()?;
    /// assert!(code.contains("serde"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn serde(&mut self, enabled: bool) -> &mut Self {
        self.options.serde = enabled;
        self
    }

    /// Whether messages and oneofs also derive `wireview::Visit`, the fastest way to read every field.
    /// Off by default.
    pub fn visitors(&mut self, enabled: bool) -> &mut Self {
        self.options.visitors = enabled;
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

    /// Has [`compile`](Self::compile) write each package to a file of its own, such as
    /// `shop.v1.rs`. Off by default.
    ///
    /// The main file then only includes them. They lie beside it if it is a `mod.rs`, and otherwise
    /// in a folder of its name. `compile` fails rather than replace a file there that wireview did
    /// not generate.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let (protos, out) = (folder.path(), folder.path().join("gen"));
    /// std::fs::write(protos.join("shop.proto"), "package shop.v1; message Order {}")?;
    /// let mut builder = wireview_codegen::Builder::new();
    /// builder.files(&[protos]).out_dir(&out).file_name("mod.rs");
    /// builder.file_per_package(true).compile()?;
    /// assert!(std::fs::read_to_string(out.join("shop.v1.rs"))?.contains("pub struct Order"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn file_per_package(&mut self, enabled: bool) -> &mut Self {
        self.options.file_per_package = enabled;
        self
    }
}
