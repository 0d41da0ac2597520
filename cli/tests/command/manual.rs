//! Runs the sessions in `docs/cli.md`, and compares what they print with what the page shows.

use std::path::Path;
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
    let page = fs::read_to_string(repository().join("docs/cli.md")).unwrap();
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
                String::from_utf8_lossy(&outcome.stdout).trim_end(),
                expected,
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
