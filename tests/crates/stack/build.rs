//! Writes a schema of wide, recursive messages, and generates its code and that of `deep_wide`.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::{env, fs};

/// Fields of every kind, with these numbers.
fn fields(numbers: RangeInclusive<usize>, kinds: &[&str]) -> String {
    let field = |number| format!("{} f{number} = {number};\n", kinds[number % kinds.len()]);
    numbers.map(field).collect()
}

/// Each message has 300 fields. The ways down have the highest numbers, and so come last.
fn schema() -> String {
    let singular = ["string", "int64", "bytes", "Leaf", "double"];
    let lists = [
        "repeated string",
        "repeated sint32",
        "repeated Leaf",
        "map<int32, string>",
    ];
    let optional = singular.map(|kind| format!("optional {kind}"));
    let kinds = optional.iter().map(String::as_str).chain(lists);
    let wide = fields(1..=293, &kinds.collect::<Vec<_>>());
    let (part, members) = (
        fields(1..=300, &["optional string"]),
        fields(1..=299, &singular),
    );
    let oneofs: String = (1..=100)
        .map(|n| {
            format!(
                "oneof o{n} {{ {} }}\n",
                fields(3 * n - 2..=3 * n, &singular)
            )
        })
        .collect();
    format!(
        r#"syntax = "proto2";
        package wide;
        message Leaf {{ optional int32 id = 1; }}
        message Part {{ {part} }}
        message Wide {{
            {wide}
            optional Part part = 294;
            optional Wide child = 295;
            repeated Wide kids = 296;
            map<int32, Wide> by = 297;
            optional group Limb = 298 {{ optional Wide wide = 1; }}
            oneof way {{ Wide pick = 299; Part other = 300; }}
        }}
        message Choice {{ oneof kind {{ {members} Choice next = 300; }} }}
        message Oneofs {{ {oneofs} oneof last {{ Oneofs next = 301; }} }}"#
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let (out, hostile) = (PathBuf::from(env::var("OUT_DIR")?), "../../cases/hostile");
    println!("cargo::rerun-if-changed={hostile}/deep_wide.proto");
    fs::write(out.join("wide.proto"), schema())?;
    let mut compiler = protox::Compiler::new([&out, &hostile.into()])?;
    let files = compiler.open_files(["wide.proto", "deep_wide.proto"])?;
    let set = files.encode_file_descriptor_set();
    fs::write(out.join("schema.binpb"), &set)?;
    wireview_codegen::Builder::new()
        .descriptor_set(set)
        .visitors(true)
        .compile()?;
    Ok(())
}
