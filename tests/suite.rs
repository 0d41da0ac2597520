//! Lets `cargo test --workspace --all-features` also run the workspace in `tests/crates`.

use std::path::Path;
use std::process::Command;

#[test]
fn the_crates_of_the_suite_pass() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let status = Command::new(env!("CARGO"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/crates"))
        .args(["test", "--workspace", "--all-features", "--target-dir"])
        .arg(target)
        .status()
        .unwrap();
    assert!(status.success(), "cargo test in tests/crates: {status}");
}
