//! The files that every schema may import without having them.
//!
//! Each is declared here from its names, numbers and option values. CI compares the results with
//! those of protoc's copies.

/// The name of the file that declares the options.
pub const DESCRIPTOR: &str = "google/protobuf/descriptor.proto";

/// The text of [`DESCRIPTOR`].
pub const DESCRIPTOR_TEXT: &str = include_str!("descriptor.proto");

const FOLDER: &str = "google/protobuf/";

const FILES: [(&str, &str); 20] = [
    ("any.proto", include_str!("any.proto")),
    ("api.proto", include_str!("api.proto")),
    (
        "c_sharp_features.proto",
        include_str!("c_sharp_features.proto"),
    ),
    ("compiler/plugin.proto", include_str!("plugin.proto")),
    ("cpp_features.proto", include_str!("cpp_features.proto")),
    (
        "cpp_file_options.proto",
        include_str!("cpp_file_options.proto"),
    ),
    ("cpp_options.proto", include_str!("cpp_options.proto")),
    ("descriptor.proto", DESCRIPTOR_TEXT),
    ("duration.proto", include_str!("duration.proto")),
    ("empty.proto", include_str!("empty.proto")),
    ("field_mask.proto", include_str!("field_mask.proto")),
    ("go_features.proto", include_str!("go_features.proto")),
    ("java_features.proto", include_str!("java_features.proto")),
    (
        "json_enumvalue_options.proto",
        include_str!("json_enumvalue_options.proto"),
    ),
    ("json_options.proto", include_str!("json_options.proto")),
    ("source_context.proto", include_str!("source_context.proto")),
    ("struct.proto", include_str!("struct.proto")),
    ("timestamp.proto", include_str!("timestamp.proto")),
    ("type.proto", include_str!("type.proto")),
    ("wrappers.proto", include_str!("wrappers.proto")),
];

/// The text of the file that is imported as `name`.
pub fn text(name: &str) -> Option<&'static str> {
    let name = name.strip_prefix(FOLDER)?;
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

/// The name of the file that a schema must import before it may refer to `full_name`.
pub fn file_that_declares(full_name: &str) -> Option<String> {
    let (package, name) = full_name.trim_start_matches('.').rsplit_once('.')?;
    let package = format!("package {package};");
    let declarations = [
        format!("\nmessage {name} "),
        format!("\nenum {name} "),
        format!("Features {name} = "),
        format!("Options {name} = "),
    ];
    let declares = |text: &str| declarations.iter().any(|line| text.contains(line));
    let file = FILES
        .iter()
        .find(|file| file.1.contains(&package) && declares(file.1))?;
    Some(format!("{FOLDER}{}", file.0))
}
