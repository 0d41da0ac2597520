//! Where the files of packages go. `tests/crates/buf` compiles them.

use std::fs;

use wireview_codegen::Builder;

use crate::{assert_has, project};

const FILES: [(&str, &str); 3] = [
    (
        "x/a.proto",
        "package a.type; import 'y/b.proto'; message A { optional a.B b = 1; }",
    ),
    ("y/b.proto", "package a; import 'c.proto'; message B {}"),
    ("c.proto", "message C {}"),
];

#[test]
fn packages_lie_where_submodules_of_the_main_file_would() {
    let (folder, mut builder) = project(&FILES);
    builder.out_dir(folder.path()).file_per_package(true);
    for (main_file, packages, included) in [
        ("one/mod.rs", "one", ""),
        ("two/shop.rs", "two/shop", "shop/"),
    ] {
        builder.file_name(main_file).compile().unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        for (name, item) in [
            ("a.type.rs", "struct A "),
            ("a.rs", "struct B "),
            ("_.rs", "struct C "),
        ] {
            let code = read(&format!("{packages}/{name}"));
            assert_has(&code, &[item]);
            assert_eq!(code.matches("pub struct").count(), 1);
            assert_has(
                &read(main_file),
                &[&format!("include!(\"{included}{name}\");")],
            );
        }
    }
}

#[test]
fn a_file_of_the_users_is_not_replaced_by_a_package() {
    let (folder, mut builder) = project(&[FILES[0], FILES[1], FILES[2], ("a.rs", "fn mine() {}")]);
    builder.out_dir(folder.path()).file_name("mod.rs");
    let error = builder.file_per_package(true).compile().unwrap_err();
    assert_has(&error.to_string(), &["a.rs", "did not generate"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("a.rs")).unwrap(),
        "fn mine() {}"
    );
    assert!(!folder.path().join("mod.rs").exists());
}

fn plugin_files(builder: &mut Builder) -> Result<Vec<String>, String> {
    let files = wireview_codegen::__internal::generate_for_plugin(builder.file_per_package(true));
    let files = files.map_err(|error| error.to_string())?;
    Ok(files.into_iter().map(|(name, _)| name).collect())
}

#[test]
fn a_run_of_the_plugin_writes_only_its_own_files_into_its_own_folder() {
    let (_folder, mut builder) = project(&FILES);
    assert_eq!(plugin_files(&mut builder).unwrap(), ["x/a.type.rs"]);
    assert_eq!(
        plugin_files(builder.files(&["y/b.proto"])).unwrap(),
        ["x/a.rs", "x/a.type.rs"]
    );
    assert_eq!(
        plugin_files(builder.file_name("mod.rs")).unwrap(),
        ["mod.rs", "_.rs", "a.rs", "a.type.rs"]
    );
}

#[test]
fn a_clash_that_other_runs_could_miss_is_refused() {
    let (_folder, mut builder) = project(&[
        ("a.proto", "message HTTPHeader {}"),
        ("b.proto", "message HttpHeader {}"),
    ]);
    let error = plugin_files(builder.files(&["b.proto"])).unwrap_err();
    assert_has(
        &error,
        &[
            "`HTTPHeader` in a.proto",
            "`HttpHeader` in b.proto",
            "strategy: all",
        ],
    );
    assert_eq!(
        plugin_files(builder.file_name("mod.rs")).unwrap(),
        ["mod.rs", "_.rs"]
    );
}
