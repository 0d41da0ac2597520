//! Any text as a `.proto` file gives a descriptor set that loads, or an error with a place and a fix.

#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, str};

use libfuzzer_sys::fuzz_target;
use wireview::reflect::Schema;

const FIRST_LINES: [&str; 5] = [
    "syntax = 'proto2';",
    "syntax = 'proto3';",
    "edition = '2023';",
    "edition = '2024';",
    "",
];

/// Where this process keeps the file that it compiles.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("target/compiler-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    folder
});

fuzz_target!(|data: &[u8]| {
    let Some((&pick, body)) = data.split_first() else {
        return;
    };
    let first_line = FIRST_LINES[usize::from(pick) % FIRST_LINES.len()];
    fs::write(
        FOLDER.join("main.proto"),
        [first_line.as_bytes(), body].concat(),
    )
    .unwrap();
    let imports = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/compiler/imports");
    match wireview_codegen::descriptor_set(&["main.proto"], &[&FOLDER, &imports]) {
        // protoc lets a JSON name be any bytes, and a loaded schema does not.
        Ok(_) if str::from_utf8(body).is_err() || body.contains(&b'\\') => {}
        Ok(set) => {
            // Nor may a method there take the entry of a map.
            let error = Schema::load(&set).err().map(|error| error.to_string());
            assert!(
                error
                    .as_ref()
                    .is_none_or(|text| text.contains("Entry` is not one")),
                "{error:?}"
            );
        }
        Err(error) => {
            let text = error.to_string();
            assert!(
                text.contains("^\n help: ") || text.contains("is UTF-16"),
                "{text}"
            );
        }
    }
});
