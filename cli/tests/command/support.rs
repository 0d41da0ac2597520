use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use serde_json::Value;

pub const WIREVIEW: &str = env!("CARGO_BIN_EXE_wireview");
pub const PLUGIN: &str = env!("CARGO_BIN_EXE_protoc-gen-wireview");

/// The arguments for `cases3.Node`: `id = 1`, `label = 2`, `child = 3`, `nums = 4`, `kids = 5`.
pub const NODE: &str = "--proto cases3.proto -m Node";

/// The arguments for `shop.Order`, the message of the captures.
pub const ORDER: &str = "--proto ../captures/captures.proto -m Order";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn wire_cases() -> PathBuf {
    repository().join("tests/cases/wire")
}

pub fn protoc() -> Command {
    Command::new(env::var_os("PROTOC").expect("PROTOC names the protoc program"))
}

/// The command with these arguments, in the folder of the wire cases.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(WIREVIEW);
    command
        .args(args.split_whitespace())
        .current_dir(wire_cases());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Outcome {
    feed(&mut command(args), input)
}

pub fn spawn(command: &mut Command) -> std::process::Child {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    piped.spawn().unwrap()
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = spawn(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Outcome {
        status: output.status.code().expect("it was not killed"),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn bytes(&self) -> &[u8] {
        assert_eq!(self.status, 0, "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap()
    }

    /// The lines of standard output, whatever the exit status.
    pub fn lines(&self) -> Vec<&str> {
        std::str::from_utf8(&self.stdout).unwrap().lines().collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// Asserts the exit status, and that standard error has each of `parts`.
    #[track_caller]
    pub fn ends(&self, status: i32, parts: &[&str]) -> &Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        for part in parts {
            assert!(
                self.stderr.contains(part),
                "no {part:?} in {:?}",
                self.stderr
            );
        }
        self
    }
}

pub fn unhex(hex: &str) -> Vec<u8> {
    let pairs = (0..hex.len()).step_by(2).map(|at| &hex[at..at + 2]);
    pairs
        .map(|pair| u8::from_str_radix(pair, 16).unwrap())
        .collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// `payload` after `tag` and its length.
pub fn field(tag: u8, payload: &[u8]) -> Vec<u8> {
    let mut length = [0; 10];
    let len = wireview::raw::encode_varint(payload.len() as u64, &mut length).unwrap();
    [&[tag], &length[..len], payload].concat()
}

/// A line of `cases.jsonl`.
pub struct Case(pub Value);

impl Case {
    pub fn all() -> Vec<Self> {
        let lines = fs::read_to_string(wire_cases().join("cases.jsonl")).unwrap();
        let cases: Vec<_> = lines
            .lines()
            .map(|line| Self(serde_json::from_str(line).unwrap()))
            .collect();
        assert!(cases.len() > 100);
        cases
    }

    pub fn get(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap()
    }

    /// The arguments that name its schema.
    pub fn schema(&self) -> String {
        let message = self.get("message");
        format!(
            "--proto {}.proto --message {message}",
            message.split('.').next().unwrap()
        )
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        run(&format!("{args} {}", self.schema()), input)
    }
}

/// JSON has one kind of number, but `serde_json` tells `1` from `1.0`.
pub fn normalized(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().unwrap().into(),
        Value::Array(items) => items.iter().map(normalized).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (key.clone(), normalized(value)))
            .collect(),
        other => other.clone(),
    }
}
