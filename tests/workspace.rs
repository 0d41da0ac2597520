//! Keeps tests from being left out in silence.

use std::fs;
use std::path::{Path, PathBuf};

/// Adds the folder of each package below `folder` that has a test. Tells whether `folder` has a
/// test that belongs to a package further up.
fn find_tested_packages(folder: &Path, packages: &mut Vec<PathBuf>) -> bool {
    let mut has_test = false;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.is_symlink() && !path.ends_with("target") {
            has_test |= find_tested_packages(&path, packages);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(path).unwrap();
            has_test |= source.contains("#[test]") || source.contains("#[tokio::test");
        }
    }
    if has_test && folder.join("Cargo.toml").exists() {
        packages.push(folder.into());
        return false;
    }
    has_test
}

/// `--workspace` turns these features on, so without them cargo was asked for this package alone.
#[test]
#[cfg_attr(
    not(all(feature = "prost-0_14", feature = "tonic-0_14")),
    ignore = "MOST TESTS DID NOT RUN. They are in other packages: cargo test --workspace --all-features"
)]
fn the_workspace_holds_every_test_but_those_listed_for_ci() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let (_, members) = manifest.split_once("\nmembers = [").unwrap();
    let (members, _) = members.split_once(']').unwrap();
    let members: Vec<_> = members.split('"').map(|name| root.join(name)).collect();

    let mut outside = Vec::new();
    for folder in ["benches", "examples", "fuzz", "tests"] {
        find_tested_packages(&root.join(folder), &mut outside);
    }
    assert!(outside.contains(&root.join("tests/crates/behaviour")));
    // CONTRIBUTING.md names the step of CI that runs these.
    let for_ci = root.join("tests/no-std");
    outside.retain(|package| !members.contains(package) && !package.starts_with(&for_ci));
    assert!(outside.is_empty(), "not in the workspace: {outside:?}");
}
