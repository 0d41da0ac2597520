//! The type that tonic's codec traits are implemented on.

use core::fmt;
use core::marker::PhantomData;

/// A tonic codec that sends [`Encoded<Out>`](super::Encoded) and receives
/// [`Shared<In>`](crate::Shared).
///
/// A received message is cut from tonic's buffer with no copy, and fails as
/// [`View::parse`](crate::View::parse) does. One that is sent is copied once, into tonic's buffer.
/// Size limits and compression are tonic's to set.
///
/// Generated clients and servers name it for you. By hand, it goes wherever tonic takes a codec:
///
/// ```
/// use wireview::grpc::Codec;
/// # #[derive(wireview::View)]
/// # struct Ping { #[wire(1)] id: u32 }
///
/// let server = tonic::server::Grpc::new(Codec::<Ping, Ping>::default());
/// ```
pub struct Codec<Out, In>(PhantomData<fn(Out) -> In>);

impl<Out, In> Default for Codec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out, In> Clone for Codec<Out, In> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<Out, In> fmt::Debug for Codec<Out, In> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Codec")
    }
}
