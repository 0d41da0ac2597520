//! Google's C++ and upb parsers. Each job is a process of `google/parsers.cc`, which keeps its own
//! clock and sleeps between its turns.

mod program;

use std::env;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use bench_suite::{
    Case, Contestant, Entry, Job, Messages, Proof, Role, Workload, repository, schemas,
};

use crate::options::Options;

const PARSERS: [Contestant; 3] = [
    Contestant {
        name: "cpp-arena",
        role: Role::Google,
    },
    Contestant {
        name: "cpp-reused",
        role: Role::Google,
    },
    Contestant {
        name: "upb",
        role: Role::Google,
    },
];

/// Adds the parsers' cases if `WIREVIEW_PROTOBUF` is set and `options` select any of them.
pub fn enter(cases: &mut Vec<Case>, options: &Options) -> Result<()> {
    let wanted = PARSERS
        .into_iter()
        .any(|parser| options.wants_contestant(parser));
    if !wanted || !options.wants_workload(Workload::ReadAll.name()) {
        return Ok(());
    }
    let Some(prefix) = env::var_os("WIREVIEW_PROTOBUF").filter(|prefix| !prefix.is_empty()) else {
        eprintln!("WIREVIEW_PROTOBUF is not set: leaving out Google's C++ and upb parsers");
        return Ok(());
    };
    let schemas = Vec::from_iter(schemas().filter(|schema| {
        schema
            .payloads
            .iter()
            .any(|payload| options.wants_payload(payload.name))
    }));
    let program = program::build(&repository().join(prefix), &schemas)
        .context("building Google's parsers with the protobuf in WIREVIEW_PROTOBUF")?;
    for schema in schemas {
        for parser in PARSERS {
            let program = program.clone();
            Entry::new(cases, schema.name, parser).job(Workload::ReadAll, move |messages| {
                job(&program, [schema.name, parser.name], messages)
            });
        }
    }
    Ok(())
}

fn job(program: &Path, arguments: [&str; 2], messages: Messages) -> Result<Job> {
    let mut process = Process::start(program, arguments)?;
    process.send(messages.len() as u64)?;
    for message in messages {
        process.send(message.len() as u64)?;
        process.input.write_all(message)?;
    }
    let mut output = Vec::new();
    for _ in 0..process.receive()? {
        let mut message = vec![0; process.receive()?.try_into()?];
        process.output.read_exact(&mut message)?;
        output.push(message);
    }
    let time = Box::new(move |passes| {
        process.send(passes)?;
        Ok(Duration::from_nanos(process.receive()?))
    });
    Ok(Job {
        proof: Proof::Output(output),
        own_size: None,
        time,
    })
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(program: &Path, arguments: [&str; 2]) -> Result<Self> {
        let mut command = Command::new(program);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .context("no pipes")?;
        Ok(Self {
            child,
            input,
            output: BufReader::new(output),
        })
    }

    fn send(&mut self, number: u64) -> Result<()> {
        Ok(self.input.write_all(&number.to_ne_bytes())?)
    }

    fn receive(&mut self) -> Result<u64> {
        let mut number = [0; 8];
        self.output
            .read_exact(&mut number)
            .context("the parser's process has ended")?;
        Ok(u64::from_ne_bytes(number))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
