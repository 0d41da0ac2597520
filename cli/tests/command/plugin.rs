//! The options of the plugin, in requests that are made here.

use std::fs;
use std::process::Command;

use wireview::{Decode, Encode};

use crate::generate::builder;
use crate::support::*;

/// `google.protobuf.compiler.CodeGeneratorRequest`
#[derive(Encode)]
struct Request<'a> {
    #[wire(1)]
    file_to_generate: &'a str,
    #[wire(2)]
    parameter: &'a str,
    #[wire(15)]
    proto_file: Vec<Vec<u8>>,
}

/// `google.protobuf.FileDescriptorSet`
#[derive(Decode)]
struct DescriptorSet {
    #[wire(1)]
    file: Vec<Vec<u8>>,
}

/// `google.protobuf.compiler.CodeGeneratorResponse`
#[derive(Decode)]
struct Response {
    #[wire(1)]
    error: Option<String>,
    #[wire(15)]
    file: Vec<File>,
}

#[derive(Decode)]
struct File {
    #[wire(15)]
    content: String,
}

/// The text of the first file, or the error.
fn answer(parameter: &str) -> Result<String, String> {
    let set = wireview_codegen::descriptor_set(&["cases3.proto"], &[wire_cases()]).unwrap();
    let request = Request {
        file_to_generate: "cases3.proto",
        parameter,
        proto_file: DescriptorSet::decode(&set).unwrap().file,
    };
    let outcome = feed(&mut Command::new(PLUGIN), request.encode_to_vec().unwrap());
    let mut response = Response::decode(outcome.bytes()).unwrap();
    response
        .error
        .map_or_else(|| Ok(response.file.remove(0).content), Err)
}

#[test]
fn every_method_of_the_builder_is_an_option() {
    let source = fs::read_to_string(repository().join("codegen/src/builder/mod.rs")).unwrap();
    let methods = source
        .split("pub fn ")
        .filter_map(|rest| rest.split_once("(&mut self"));
    // protoc's own arguments say these.
    let given = ["files", "includes", "descriptor_set", "out_dir"];
    let names = methods
        .map(|(name, _)| name)
        .filter(|name| !given.contains(name));
    let names: Vec<_> = names.collect();
    assert!(names.len() > 20);
    for name in names {
        let error = answer(name).err().unwrap_or_default();
        assert!(!error.contains("none of that name"), "{error}");
    }
    assert!(
        answer("nonsense")
            .unwrap_err()
            .contains("none of that name")
    );
}

#[test]
fn a_switch_takes_true_and_false_and_the_last_wins() {
    let plain = builder().generate().unwrap();
    let dropping = builder().unknown_fields(false).generate().unwrap();
    for options in [
        "views_only=false",
        "views_only,views_only=false",
        "no_unknown_fields=false",
        "unknown_fields",
    ] {
        assert_eq!(answer(options).unwrap(), plain, "{options}");
    }
    for options in [
        "no_unknown_fields",
        "no-unknown-fields=true",
        "unknown_fields=false",
    ] {
        assert_eq!(answer(options).unwrap(), dropping, "{options}");
    }
    for (options, expected) in [
        ("views_only=no", "`=false`"),
        ("bytes", "`=PATH`"),
        ("extern_path=.a", "`=NAME=RUST`"),
        ("file=", "`=NAME`"),
    ] {
        assert!(answer(options).unwrap_err().contains(expected), "{options}");
    }
}
