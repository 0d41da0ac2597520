//! The seeded messages as JSON and as MessagePack, each at its best: strings are borrowed, and
//! MessagePack has its compact form, without field names.

use std::convert::Infallible;
use std::error::Error;

use anyhow::Result;
use bench_prost::{packet, say_hi, user};
use bench_suite::{Case, Contestant, Entry, Job, Messages, Proof, Role, Term, Workload, load_all};
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::payload::lay_out;

const JSON: Contestant = Contestant {
    name: "serde_json",
    role: Role::Format,
};
const MESSAGE_PACK: Contestant = Contestant {
    name: "rmp-serde",
    role: Role::Format,
};

pub fn enter(cases: &mut Vec<Case>) {
    enter_record::<Packet>(cases, "packet");
    enter_record::<User>(cases, "user");
    enter_record::<SayHi>(cases, "say_hi");
}

fn enter_record<R: Record>(cases: &mut Vec<Case>, schema: &'static str) {
    enter_format(
        Entry::new(cases, schema, JSON),
        json_from::<R>,
        |record, out| Ok(serde_json::to_writer(out, record)?),
    );
    enter_format(
        Entry::new(cases, schema, MESSAGE_PACK),
        rmp_serde::from_slice::<R>,
        |record, out| Ok(rmp_serde::encode::write(out, record)?),
    );
}

/// One UTF-8 check of the whole text is faster than the check of each string in `from_slice`.
#[inline]
fn json_from<R: Record>(bytes: &'static [u8]) -> serde_json::Result<R> {
    serde_json::from_str(std::str::from_utf8(bytes).map_err(serde::de::Error::custom)?)
}

fn enter_format<R: Record, E: Error>(
    mut entry: Entry,
    read: impl Fn(&'static [u8]) -> Result<R, E> + Copy + 'static,
    write: impl Fn(&R, &mut Vec<u8>) -> Result<()> + Copy + 'static,
) {
    // The reader's input is the writer's output, so the reader's checksum proves both.
    let jobs = move |messages| -> Result<(Job, Job)> {
        let mut writing = Job::writing(records(messages)?, write)?;
        let Proof::Output(output) = &writing.proof else {
            unreachable!("a writer has output")
        };
        let mut reading = Job::reading(lay_out(output), read, R::checksum)?;
        reading.own_size = Some(output.iter().map(Vec::len).sum());
        writing.proof = reading.proof.clone();
        Ok((reading, writing))
    };
    entry
        .job(Workload::ReadAll, move |messages| Ok(jobs(messages)?.0))
        .job(Workload::Encode, move |messages| Ok(jobs(messages)?.1));
}

fn records<R: Record>(messages: Messages) -> Result<Vec<R>> {
    Ok(load_all(messages, R::Protobuf::decode)?
        .leak()
        .iter()
        .map(R::borrow)
        .collect())
}

/// A serde struct with the fields of a protobuf message.
trait Record: Serialize + Deserialize<'static> + 'static {
    type Protobuf: Message + Default;

    fn borrow(message: &'static Self::Protobuf) -> Self;

    /// What the generated `read_all` gives for the same values.
    fn checksum(&self) -> Result<u64, Infallible>;
}

#[inline]
fn total<const N: usize>(terms: [u64; N]) -> Result<u64, Infallible> {
    Ok(terms.into_iter().fold(1, u64::wrapping_add))
}

#[derive(Serialize, Deserialize)]
struct Packet<'a> {
    id: i32,
    sequence: i64,
    reading: f32,
    source: &'a str,
    timestamp: u64,
    note: &'a str,
    status: i32,
}

impl Record for Packet<'static> {
    type Protobuf = packet::Packet;

    fn borrow(message: &'static packet::Packet) -> Self {
        let &packet::Packet {
            id,
            sequence,
            reading,
            ref source,
            timestamp,
            ref note,
            status,
        } = message;
        Self {
            id,
            sequence,
            reading,
            source,
            timestamp,
            note,
            status,
        }
    }

    #[inline]
    fn checksum(&self) -> Result<u64, Infallible> {
        total([
            self.id.term(),
            self.sequence.term(),
            self.reading.term(),
            self.source.term(),
            self.timestamp.term(),
            self.note.term(),
            self.status.term(),
        ])
    }
}

#[derive(Serialize, Deserialize)]
struct User<'a> {
    user_id: i32,
    name: &'a str,
    age: i32,
    email: &'a str,
}

impl Record for User<'static> {
    type Protobuf = user::User;

    fn borrow(user: &'static user::User) -> Self {
        Self {
            user_id: user.user_id,
            name: &user.name,
            age: user.age,
            email: &user.email,
        }
    }

    #[inline]
    fn checksum(&self) -> Result<u64, Infallible> {
        total([
            self.user_id.term(),
            self.name.term(),
            self.age.term(),
            self.email.term(),
        ])
    }
}

#[derive(Serialize, Deserialize)]
struct SayHi<'a> {
    id: i32,
    something: &'a str,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra_info: Option<&'a str>,
}

impl Record for SayHi<'static> {
    type Protobuf = say_hi::SayHi;

    fn borrow(hi: &'static say_hi::SayHi) -> Self {
        Self {
            id: hi.id,
            something: &hi.something,
            extra_info: hi.extra_info.as_deref(),
        }
    }

    #[inline]
    fn checksum(&self) -> Result<u64, Infallible> {
        total([
            self.id.term(),
            self.something.term(),
            self.extra_info.map_or(0, str::term),
        ])
    }
}
