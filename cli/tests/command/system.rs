//! What needs a terminal, or the kernel's account of a process.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::{fs, thread};

use crate::support::*;

/// What a terminal receives from a line of shell.
fn on_terminal(line: &str) -> Outcome {
    let mut script = Command::new("script");
    script
        .args(["--quiet", "--return", "/dev/null", "--command", line])
        .current_dir(wire_cases());
    script
        .env("W", WIREVIEW)
        .env("TERM", "xterm")
        .env("SHELL", "/bin/sh");
    feed(script.env_remove("NO_COLOR").env_remove("CLICOLOR"), "")
}

#[test]
#[ignore = "needs script, of util-linux"]
fn terminal_gets_colour_and_indented_json_but_no_binary() {
    assert!(
        on_terminal("echo 0801 | $W explain --hex")
            .text()
            .contains("\x1b[36m08")
    );
    assert!(
        !on_terminal("echo 0801 | NO_COLOR=1 $W explain --hex")
            .text()
            .contains('\x1b')
    );
    assert_eq!(
        on_terminal(&format!("echo 0801 | $W decode --hex {NODE}")).text(),
        "{\r\n  \"id\": 1\r\n}\r\n"
    );
    let refused = on_terminal(&format!("echo {{}} | $W encode {NODE}"));
    assert!(String::from_utf8_lossy(&refused.ends(2, &[]).stdout).contains("--hex"));
}

#[test]
#[ignore = "needs script, of util-linux"]
fn slow_work_on_a_file_shows_progress() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stream");
    fs::write(&path, b"\x02\x08\x01".repeat(1 << 16)).unwrap();
    // The pipe holds the command up, from its first line of output on.
    let line = format!(
        "$W decode --delimited '{}' | (read line; sleep 1; cat >/dev/null)",
        path.display()
    );
    assert!(on_terminal(&line).text().contains("/192.00 KiB"));
}

#[test]
#[ignore = "needs script, of util-linux"]
fn slow_pipe_shows_progress() {
    let line = r"(printf '\002\010\001'; sleep 1; printf '\002\010\001') | $W check --delimited";
    assert!(on_terminal(line).text().contains("6 B read"));
}

#[test]
fn stream_takes_constant_memory() {
    let mut child = spawn(&mut command(&format!("decode --delimited {NODE}")));
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(stdout).lines();
    let frame = &field(0, &field(0x12, &[b'a'; 4000]))[1..];
    let mut peak_kib_after = |frames| {
        thread::scope(|scope| {
            scope.spawn(|| (0..frames).for_each(|_| stdin.write_all(frame).unwrap()));
            assert_eq!(lines.by_ref().take(frames).count(), frames);
        });
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .split_once("VmHWM:")
            .unwrap()
            .1
            .split_whitespace()
            .next();
        peak.unwrap().parse::<u64>().unwrap()
    };
    let (early, late) = (peak_kib_after(250), peak_kib_after(2500));
    assert!(
        late < early + 1024,
        "10 MB more took it from {early} to {late} KiB"
    );
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
