//! gRPC with tonic: messages arrive as [`Shared`](crate::Shared) and leave as [`Encoded`].
//!
//! `wireview-codegen` writes clients and servers that use the [`Codec`] here. No name in this module
//! depends on tonic's version: each `tonic-*` feature only implements that version's traits.
//!
//! A message is parsed on arrival, which checks its own fields. The rest is checked as it is read,
//! or all at once by [`validate`](crate::View::validate). Either way a fault becomes the status
//! `INTERNAL`, which gRPC prescribes for a message that cannot be parsed: `?` converts an
//! [`Error`](crate::Error).
//!
//! ```
//! use tonic::{Code, Request, Response, Status};
//! use wireview::grpc::Encoded;
//! use wireview::{Encode, Shared, View};
//!
//! #[derive(View, Encode)]
//! struct Hello {
//!     #[wire(1)]
//!     name: String,
//! }
//!
//! fn greet(request: Request<Shared<Hello>>) -> Result<Response<Encoded<Hello>>, Status> {
//!     let name = request.get_ref().view().name()?.to_uppercase();
//!     Ok(Response::new(Hello { name }.into()))
//! }
//!
//! let status = greet(Request::new(Shared::parse(&b"\x0a\x01\xff"[..])?)).unwrap_err();
//! assert_eq!(status.code(), Code::Internal);
//! assert_eq!(status.message(), "invalid UTF-8 in Hello.name at byte 2");
//! # Ok::<(), wireview::Error>(())
//! ```

mod codec;
mod encoded;
mod tonic_0_14;

pub use codec::Codec;
pub use encoded::Encoded;
