//! The services of a schema.

use core::{fmt, ptr};

use super::{MessageType, Schema};
use crate::descriptor;

/// A service of a [`Schema`]. Two are equal if they are the same service of the same schema.
///
/// ```
#[doc = include_str!("example.md")]
/// let users = schema.service("Users").unwrap();
/// assert!(users.methods().map(|method| method.name()).eq(["Find"]));
/// let find = users.method("Find").unwrap();
/// assert_eq!((find.input(), find.output()), (user_type, user_type));
/// assert!(find.is_server_streaming() && !find.is_client_streaming());
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Service<'s> {
    pub(super) schema: &'s Schema,
    pub(super) id: usize,
}

/// A method of a [`Service`]. All that it tells takes constant time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Method<'s> {
    pub(super) service: Service<'s>,
    pub(super) nth: usize,
}

impl Schema {
    /// The services of all files, in the order of their declarations.
    pub fn services(&self) -> impl ExactSizeIterator<Item = Service<'_>> + Clone {
        (0..self.model.services.len()).map(|id| Service { schema: self, id })
    }

    /// The service with this full name, by a linear search.
    pub fn service(&self, full_name: &str) -> Option<Service<'_>> {
        self.services().find(|service| service.name() == full_name)
    }
}

impl<'s> Service<'s> {
    /// The full name, such as `shop.Orders`.
    pub fn name(self) -> &'s str {
        &self.model().item.name
    }

    /// The methods in the order of their declarations.
    pub fn methods(self) -> impl ExactSizeIterator<Item = Method<'s>> + Clone {
        (0..self.model().methods.len()).map(move |nth| Method { service: self, nth })
    }

    /// The method with this name, by a linear search.
    pub fn method(self, name: &str) -> Option<Method<'s>> {
        self.methods().find(|method| method.name() == name)
    }

    fn model(self) -> &'s descriptor::Service {
        &self.schema.model.services[self.id]
    }
}

impl<'s> Method<'s> {
    /// The name without that of its service, such as `Place`.
    pub fn name(self) -> &'s str {
        &self.model().item.name
    }

    /// The type of its requests.
    pub fn input(self) -> MessageType<'s> {
        self.service.schema.at(self.model().input)
    }

    /// The type of its responses.
    pub fn output(self) -> MessageType<'s> {
        self.service.schema.at(self.model().output)
    }

    /// Whether the client sends a stream of requests.
    pub fn is_client_streaming(self) -> bool {
        self.model().client_streaming
    }

    /// Whether the server sends a stream of responses.
    pub fn is_server_streaming(self) -> bool {
        self.model().server_streaming
    }

    fn model(self) -> &'s descriptor::Method {
        &self.service.model().methods[self.nth]
    }
}

impl PartialEq for Service<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.model(), other.model())
    }
}

impl Eq for Service<'_> {}

impl fmt::Debug for Service<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Method<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.service.name(), self.name())
    }
}
