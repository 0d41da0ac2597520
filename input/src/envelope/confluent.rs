//! The header that the serializers of Confluent's schema registry put before a Kafka record.
//!
//! It is a zero and the schema's id in four bytes, or a one and its GUID in 16. Then come the
//! *indexes*, which lead to the message among the declarations of the schema's file: `[1, 0]` is the
//! first message inside the second. They are zigzag varints after their count, and the commonest
//! path, `[0]`, is written as a count of zero.
//!
//! Confluent's clients differ on whether the entry of a map counts among the nested messages.

use wireview::raw;

use super::{Opened, type_of};
use crate::failure::{Failure, Result};
use crate::schema::Chosen;

/// protoc lets declarations nest 32 deep.
const MAX_INDEXES: usize = 32;

pub fn open<'s, 'a>(bytes: &'a [u8], chosen: Option<&'s Chosen>) -> Result<Opened<'s, 'a>> {
    let id_len = match bytes.first() {
        Some(0) | None => 4,
        Some(1) => 16,
        Some(magic) => {
            return Err(Failure::data(format_args!(
                "Confluent's header starts with 0 or 1, not with {magic:#04x}"
            )));
        }
    };
    let mut rest = bytes.get(1 + id_len..).unwrap_or_default();
    let mut next = |limit: usize| {
        let at = bytes.len() - rest.len();
        let (bits, len) = raw::decode_varint(rest).map_err(|_| {
            Failure::data(format_args!("Confluent's header is cut short at byte {at}"))
        })?;
        rest = &rest[len..];
        let number = usize::try_from(raw::decode_zigzag(bits))
            .ok()
            .filter(|&number| number <= limit);
        number.ok_or_else(|| {
            Failure::data(format_args!(
                "invalid message index in Confluent's header at byte {at}"
            ))
            .hint("the header is the same for Avro and JSON, but only protobuf has indexes")
        })
    };
    let indexes = match next(MAX_INDEXES)? {
        0 => vec![0],
        count => (0..count)
            .map(|_| next(i32::MAX as usize))
            .collect::<Result<_>>()?,
    };
    let ty = type_of(chosen, |chosen| {
        let names = chosen.outline.names(&indexes);
        if let [first, second] = names[..] {
            let problem = format!(
                "the indexes {indexes:?} of Confluent's header lead to {first} if the entries of maps count, and else to {second}"
            );
            return Err(Failure::data(problem).settled("name the type with --message"));
        }
        names.first().and_then(|name| chosen.schema().message(name)).ok_or_else(|| {
            let file = chosen.outline.file();
            Failure::data(format_args!("the indexes {indexes:?} of Confluent's header lead to no message of {file}"))
                .hint("give the registered file as the first --proto, or name the type with --message")
        })
    })?;
    Ok(Opened {
        bytes: rest,
        ty,
        event: None,
        end: Ok(()),
    })
}

/// The header for the chosen message, in the schema that has this `id`. Its indexes may be `given`.
pub fn header(id: u32, given: &[u32], chosen: &Chosen) -> Result<Vec<u8>> {
    let name = chosen.message_type()?.name();
    let given = Vec::from_iter(given.iter().map(|&index| index as usize));
    let list = |indexes: &[usize]| Vec::from_iter(indexes.iter().map(usize::to_string)).join(",");
    let indexes = match chosen.outline.indexes(name)[..] {
        _ if !given.is_empty() => &given,
        [only] => only,
        [first, second] => {
            let (first, second) = (list(first), list(second));
            return Err(Failure::setup(format_args!("{name} comes after a map, and Confluent's clients differ on whether its entry counts"))
                .hint(format_args!("add --indexes {first} if it does for your consumers, or --indexes {second}")));
        }
        _ => {
            return Err(Failure::setup(format_args!(
                "{name} is not declared in {}",
                chosen.outline.file()
            ))
            .hint("give the registered file as the first --proto"));
        }
    };
    let indexes = if indexes == [0] { &[] } else { indexes };
    let mut header = [&[0][..], &id.to_be_bytes()].concat();
    for &number in [indexes.len()].iter().chain(indexes) {
        let mut varint = [0; 10];
        let len = raw::encode_varint(2 * number as u64, &mut varint).map_err(Failure::setup)?;
        header.extend(&varint[..len]);
    }
    Ok(header)
}
