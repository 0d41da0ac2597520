//! From a Rust value to a message that can be printed by its table.

use super::error::Error;
use crate::encode::field::{EncodeField, Style};
use crate::encode::{Step, Stop, Visitor};
use crate::schema::MessageRef;
use crate::schema::registered::Registered;
use crate::source::Source;
use crate::table::{FieldPath, Node, check, rewrite};
use crate::view::check::is_well_formed;
use crate::view::table_of;
use crate::wire::Raw;
use crate::{Encode, ErrorKind, Limits, Message};

/// A message that is about to be printed.
#[derive(Clone, Copy)]
pub(crate) struct Printable<'s, 'a> {
    node: Node<'s, 'a>,
    /// Generated code that says whether it is well formed, leaving registered extensions aside. That is
    /// faster than the table's check, which is left to explain a failure.
    is_well_formed: fn(&[u8], Raw, u16) -> bool,
}

impl<'s, 'a> From<Node<'s, 'a>> for Printable<'s, 'a> {
    fn from(node: Node<'s, 'a>) -> Self {
        Self {
            node,
            is_well_formed: |_, _, _| false,
        }
    }
}

impl Printable<'_, '_> {
    /// Runs `print` on the bytes that a view has, or else on the encoded message.
    pub(crate) fn of<M: Message + Encode, T, E: From<crate::Error>>(
        message: &M,
        limits: Limits,
        mut print: impl FnMut(Printable<'_, '_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut run = |source: Source<'_>| {
            print(Printable {
                node: Node::new(table_of::<M>(), source),
                is_well_formed: |buffer, payload, depth| {
                    is_well_formed::<M::View<'_>>(buffer, payload.span(), depth)
                },
            })
        };
        let mut printed = None;
        let _ = message.__visit(&mut OnView(|source: Source<'_>| {
            printed = Some(run(source))
        }));
        printed.unwrap_or_else(|| run(Source::root(&message.encode_to_vec()?, limits)?))
    }

    /// How many bytes it has, unless it is split.
    #[inline]
    pub(crate) fn len(&self) -> Option<usize> {
        self.node.source.span().map(|span| span.len())
    }

    /// Runs `print` on the message with the `registered` types.
    #[inline]
    pub(crate) fn unchecked<T>(
        &self,
        registered: &Registered,
        print: impl FnOnce(Node<'_, '_>) -> T,
    ) -> T {
        let MessageRef { table, registry } = self.node.message_type;
        let registry = registry.with(registered);
        print(Node::new(
            MessageRef::new(table, &registry),
            self.node.source,
        ))
    }

    /// Validates the `node` that [`Printable::unchecked`] gave.
    pub(crate) fn validate(&self, node: Node<'_, '_>) -> crate::Result<()> {
        let (source, registered) = (node.source, node.message_type.registry.registered);
        let passes =
            |span| (self.is_well_formed)(source.buffer, Raw::from_span(span), source.depth());
        if registered.has_extensions() {
            node.check_scattering()?;
        } else if source.span().is_some_and(passes) {
            return Ok(());
        }
        check::validate(node)
    }

    /// Validates the message with the `registered` types, and then runs `print`, in which no read fails.
    pub(crate) fn checked<T, F>(
        &self,
        registered: &Registered,
        print: impl FnOnce(Node<'_, '_>) -> Result<T, Error<F>>,
    ) -> Result<T, Error<F>> {
        self.unchecked(registered, |node| match self.validate(node) {
            Ok(()) => print(node),
            // The message is well formed, but only a heap can read it in linear time.
            Err(error) if error.kind() == ErrorKind::TooManySplits => {
                let joined = rewrite::joined(&node)?;
                let source = Source::root(&joined, Limits::new())?;
                print(Node::new(
                    node.message_type,
                    source.with_depth(node.source.depth()),
                ))
            }
            Err(error) => Err(with_path(node, error)),
        })
    }
}

/// Validates a message that the one around it does not know of: the payload of an `Any`.
#[cfg(feature = "json")]
pub(crate) fn validate<F>(node: Node<'_, '_>) -> Result<(), Error<F>> {
    check::validate(node).map_err(|error| with_path(node, error))
}

/// Adds the path to what validating `node` has found. Paths start at the root of a buffer, so this
/// finds the fault again in the message's own bytes. A split message gets no path.
#[cold]
fn with_path<F>(node: Node<'_, '_>, error: crate::Error) -> Error<F> {
    let path = || {
        let bytes = node.source.span()?.of(node.source.buffer);
        let source = Source::root(bytes, Limits::new().with_max_depth(node.source.depth())).ok()?;
        let error = check::validate(Node::new(node.message_type, source)).err()?;
        Some(FieldPath::new(node.message_type, bytes, error))
    };
    path().into_iter().fold(error.into(), Error::within)
}

/// Calls its function if the message is a view, and stops at the first field of any other.
struct OnView<F>(F);

impl<C: FnMut(Source<'_>)> Visitor for OnView<C> {
    fn field<E, F: EncodeField<E>>(&mut self, _: &F, _: u32, _: Style) -> Step {
        Err(Stop)
    }

    fn encoded(&mut self, _: &[u8]) -> Step {
        Err(Stop)
    }

    fn source(&mut self, source: Source<'_>) -> Step {
        self.0(source);
        Ok(())
    }
}
