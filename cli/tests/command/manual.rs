//! Runs the sessions in `docs/cli.md`, and compares what they print with what the page shows.
//!
//! `WIREVIEW_MANUAL` names the tree of a release, whose page is taken in place of this one's. The
//! wording of errors may have changed since then.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::*;

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn run_sessions(with_protoc: bool) {
    let release = env::var_os("WIREVIEW_MANUAL").map(PathBuf::from);
    let tree = release.as_deref().unwrap_or(repository());
    let page = fs::read_to_string(tree.join("docs/cli.md")).unwrap();
    let promised = |text: &str| {
        let is_remark = |line: &str| {
            ["error:", "warning:", "hint:"]
                .iter()
                .any(|label| line.starts_with(label))
        };
        let lines = text
            .trim_end()
            .lines()
            .filter(|line| release.is_none() || !is_remark(line));
        Vec::from_iter(lines.map(String::from))
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shop.proto"), blocks(&page, "proto")[0]).unwrap();
    let protoc = with_protoc.then(|| protoc().get_program().to_owned());
    let programs = [Some(Path::new(WIREVIEW)), protoc.as_deref().map(Path::new)];
    let folders = programs
        .into_iter()
        .flatten()
        .filter_map(Path::parent)
        .map(Into::into);
    let path =
        env::join_paths(folders.chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();

    let mut count = 0;
    for block in blocks(&page, "console")
        .into_iter()
        .filter(|block| with_protoc || !block.contains("$ protoc"))
    {
        for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
            let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
            let mut shell = Command::new("sh");
            shell
                .arg("-c")
                .arg(format!("exec 2>&1; {line}"))
                .current_dir(&folder);
            let outcome = feed(shell.env("PATH", &path).env("NO_COLOR", "1"), "");
            assert_eq!(
                promised(&String::from_utf8_lossy(&outcome.stdout)),
                promised(expected),
                "{line}"
            );
            assert_eq!(outcome.status != 0, expected.contains("error:"), "{line}");
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn sessions_print_what_the_manual_shows() {
    run_sessions(false);
}

#[test]
#[ignore = "needs protoc"]
fn sessions_with_protoc_do_too() {
    run_sessions(true);
}
