//! The traits of tonic 0.14.

use alloc::string::ToString;
use alloc::sync::Arc;

use bytes::{Buf, BufMut};
use tonic::Status;
use tonic::codec::{self, DecodeBuf, Decoder, EncodeBuf, Encoder};

use super::{Codec, Encoded};
use crate::{Error, Message, Shared};

impl<Out: 'static, In: Message + 'static> codec::Codec for Codec<Out, In> {
    type Encode = Encoded<Out>;
    type Decode = Shared<In>;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self::default()
    }

    fn decoder(&mut self) -> Self {
        Self::default()
    }
}

impl<Out, In> Encoder for Codec<Out, In> {
    type Item = Encoded<Out>;
    type Error = Status;

    fn encode(&mut self, message: Encoded<Out>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message.into_bytes()?);
        Ok(())
    }
}

impl<Out, In: Message> Decoder for Codec<Out, In> {
    type Item = Shared<In>;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Shared<In>>, Status> {
        let bytes = buffer.copy_to_bytes(buffer.remaining());
        Ok(Some(Shared::parse(bytes)?))
    }
}

/// `INTERNAL`, with the error's text as its message and the error as its source.
impl From<Error> for Status {
    #[cold]
    fn from(error: Error) -> Self {
        let mut status = Self::internal(error.to_string());
        status.set_source(Arc::new(error));
        status
    }
}
