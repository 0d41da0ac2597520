//! A mask for a derived message.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::Error;
use super::selection::Selection;
use crate::view::node;
use crate::well_known::{FieldMask, FieldMaskView};
use crate::{Message, Result, View, ViewOf};

/// A field mask that has been checked against the message `M`. The [module](super) has an example.
///
/// Make one from paths with [`new`](Self::new), or from a [`FieldMask`] or its view with `try_from`.
/// For a type that is loaded at run time there is `reflect::Mask`.
pub struct Mask<M> {
    selection: Selection,
    message: PhantomData<fn() -> M>,
}

impl<M: Message> Mask<M> {
    /// Checks the paths, in time in proportion to their length times the fields of a message.
    ///
    /// A path is the names of fields as the schema spells them, joined by dots. It fails at a name
    /// that the struct does not declare, such as that of a oneof or `*`, and where a path goes on
    /// past a list, a map, a group or a scalar. A path inside another one adds nothing.
    pub fn new(paths: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        Selection::new(M::View::__TABLE.into(), paths).map(Self::of)
    }

    /// Whether there are no paths. Such a mask selects nothing, while many APIs take it to mean everything.
    pub fn is_empty(&self) -> bool {
        self.selection.is_empty()
    }

    /// Makes [`update`](Self::update) replace a message at the end of a path, instead of merging into it.
    #[must_use]
    pub fn with_replace_messages(mut self, replace: bool) -> Self {
        self.selection.replaces_messages = replace;
        self
    }

    /// Makes [`update`](Self::update) replace a list or a map, instead of adding to it.
    ///
    /// ```
    /// use wireview::well_known::{FieldMask, FieldMaskView};
    /// use wireview::{View, mask::Mask};
    ///
    /// let (stored, sent) = (FieldMaskView::parse(b"\x0a\x01a")?, FieldMaskView::parse(b"\x0a\x01b")?);
    /// let mask = Mask::<FieldMask>::new(["paths"])?;
    /// assert_eq!(mask.update(stored, sent)?, b"\x0a\x01a\x0a\x01b");
    /// assert_eq!(mask.with_replace_repeated(true).update(stored, sent)?, b"\x0a\x01b");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_replace_repeated(mut self, replace: bool) -> Self {
        self.selection.replaces_repeated = replace;
        self
    }

    /// The encoding of a message with only the selected fields: an update of the empty one.
    ///
    /// It reads the messages on the paths and the fields that it selects, and fails if those are
    /// malformed. A selected message is copied as it is, with its unknown fields, and the strings,
    /// lists and messages inside it are not checked. The result lacks the required fields that are
    /// not selected.
    pub fn project(&self, view: ViewOf<'_, M>) -> Result<Vec<u8>> {
        self.selection.project(node(&view))
    }

    /// The encoding of `destination` with the selected fields taken from `source`.
    ///
    /// | A path that ends at | If the source has it | If not |
    /// |---|---|---|
    /// | a number, string, bytes or enum | sets it | clears it |
    /// | a message | merges it in | keeps it |
    /// | a list or a map | appends, and replaces equal keys | keeps it |
    /// | either of those, when told to replace it | sets it | clears it |
    ///
    /// A path through a message that the source lacks changes nothing. All other fields of the
    /// destination stay, unknown ones too, except the other members of a oneof that is set.
    ///
    /// It first validates both, and fails as that does. It takes time in proportion to their sizes,
    /// and copies a message once more for each one around it on a path.
    pub fn update(&self, destination: ViewOf<'_, M>, source: ViewOf<'_, M>) -> Result<Vec<u8>> {
        destination.validate()?;
        source.validate()?;
        self.selection.update(node(&destination), node(&source))
    }

    fn of(selection: Selection) -> Self {
        let message = PhantomData;
        Self { selection, message }
    }
}

impl<M: Message> TryFrom<&FieldMask> for Mask<M> {
    type Error = Error;

    fn try_from(mask: &FieldMask) -> Result<Self, Error> {
        Self::new(&mask.paths)
    }
}

/// It also fails at a path that is not UTF-8.
impl<M: Message> TryFrom<FieldMaskView<'_>> for Mask<M> {
    type Error = Error;

    fn try_from(mask: FieldMaskView<'_>) -> Result<Self, Error> {
        let mut selection = Selection::default();
        for (index, path) in mask.paths().iter().enumerate() {
            let path = path.map_err(|error| Error {
                problem: error.to_string(),
                index,
                path: String::new(),
                position: 0,
            })?;
            selection.add(M::View::__TABLE.into(), index, path)?;
        }
        Ok(Self::of(selection))
    }
}

impl<M> Clone for Mask<M> {
    fn clone(&self) -> Self {
        Self {
            selection: self.selection.clone(),
            message: PhantomData,
        }
    }
}

impl<M> fmt::Debug for Mask<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask").finish_non_exhaustive()
    }
}
