//! What stands before a message, or round it, to say what type it has.

pub mod confluent;
pub mod kubernetes;

use wireview::reflect::MessageType;

use crate::failure::Result;
use crate::form::Envelope;
use crate::schema::Chosen;

pub struct Opened<'s, 'a> {
    pub bytes: &'a [u8],
    /// The type that the arguments name, or else the envelope. `None` without a schema.
    pub ty: Option<MessageType<'s>>,
    /// What happened to the object, if it is one of a Kubernetes watch.
    pub event: Option<&'static str>,
    /// A failure if the envelope is cut short after the start of the message.
    pub end: Result,
}

pub fn open<'s, 'a>(
    envelope: Envelope,
    bytes: &'a [u8],
    chosen: Option<&'s Chosen>,
    is_in_stream: bool,
) -> Result<Opened<'s, 'a>> {
    match envelope {
        Envelope::Confluent => confluent::open(bytes, chosen),
        Envelope::Kubernetes => match kubernetes::watched(bytes) {
            Some((event, object)) if is_in_stream => Ok(Opened {
                event: Some(event),
                ..kubernetes::open(object, chosen)?
            }),
            _ => kubernetes::open(bytes, chosen),
        },
    }
}

/// The named type, or else the one that `find` takes from the envelope.
fn type_of<'s>(
    chosen: Option<&'s Chosen>,
    find: impl FnOnce(&'s Chosen) -> Result<MessageType<'s>>,
) -> Result<Option<MessageType<'s>>> {
    let found = chosen.map(|chosen| chosen.named_type().map_or_else(|| find(chosen), Ok));
    found.transpose()
}
