//! Lets `cargo bench` at the root run the benchmark, which is a workspace of its own so that its
//! peers never slow down `cargo test`.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    // `cargo test --all-targets` runs this too, but without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/Cargo.toml");
    let status = Command::new(env!("CARGO"))
        .args([
            "bench",
            "--manifest-path",
            manifest,
            "--bench",
            "compare",
            "--",
        ])
        .args(arguments)
        .status()?;
    Ok(ExitCode::from(u8::from(!status.success())))
}
