//! Generates quick-protobuf's types, borrowed and owned, and their walkers.

use std::fs;
use std::path::Path;

use anyhow::anyhow;
use bench_generate::{Dialect, out_dir, units, write_walkers};
use pb_rs::ConfigBuilder;
use pb_rs::types::FileDescriptor;

/// quick-protobuf has no groups (`groups`, `message2`), and skips numbers that arrive unpacked
/// where the schema says packed (`pprof`).
const UNREADABLE: [&str; 3] = ["groups", "message2", "pprof"];

fn main() -> anyhow::Result<()> {
    let mut units = units()?;
    units.retain(|unit| !UNREADABLE.contains(&unit.schema.name));
    let out_dir = out_dir()?;
    let mut types = String::new();
    for unit in &units {
        let name = unit.schema.name;
        types += &format!("pub mod {name} {{\n");
        for (module, owned) in [("view", false), ("owned", true)] {
            let folder = out_dir.join(name).join(module);
            fs::create_dir_all(&folder)?;
            ConfigBuilder::new(&[&unit.proto], None, Some(&&folder), &[&out_dir])
                .and_then(|config| FileDescriptor::run(&config.dont_use_cow(owned).build()))
                .map_err(|error| anyhow!("{name}: {error}"))?;
            if owned {
                drop_stray_lifetimes(&folder.join(format!("{name}.rs")))?;
            }
            types += &format!("#[path = {:?}] pub mod {module};\n", folder.join("mod.rs"));
        }
        types += "}\n";
    }
    fs::write(out_dir.join("types.rs"), types)?;
    write_walkers(&units, &[Dialect::QuickBorrowed, Dialect::QuickOwned])
}

/// With `dont_use_cow`, pb-rs still names a lifetime on types that hold packed fixed-width numbers,
/// which does not compile.
fn drop_stray_lifetimes(file: &Path) -> std::io::Result<()> {
    let code = fs::read_to_string(file)?.replace("<'a>", "");
    let code = code
        .replace("impl From<&'a str>", "impl From<&str>")
        .replace("s: &'a str", "s: &str");
    fs::write(
        file,
        code.replace("impl MessageRead for", "impl<'a> MessageRead<'a> for"),
    )
}
