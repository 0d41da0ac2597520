//! Reflection on derived types, which have tables and no schema.

use std::sync::LazyLock;

use super::error::UNKNOWN_ROOT;
use super::holder::Holder;
use super::{Error, Message, MessageType, Schema};
use crate::View;
use crate::descriptor::Pool;
use crate::schema::Table;
use crate::view::table_of;

impl MessageType<'static> {
    /// The type of a generated or derived message, with no schema to load. It costs nothing.
    ///
    /// It has what the derive knows: names, numbers, types, oneofs and defaults. It has no file,
    /// options or extensions.
    ///
    /// ```
    /// use wireview::{reflect::MessageType, well_known::Duration};
    ///
    /// let names = MessageType::of::<Duration>().fields().map(|field| field.name());
    /// assert!(names.eq(["seconds", "nanos"]));
    /// ```
    pub fn of<M: crate::Message>() -> Self {
        Self::derived(table_of::<M>())
    }

    pub(super) fn derived(table: &'static Table<'static>) -> Self {
        static EMPTY: LazyLock<Schema> = LazyLock::new(|| Schema::of_model(Pool::default()));
        let schema = &*EMPTY;
        Self { schema, table }
    }
}

impl<'a> Message<'static, 'a> {
    /// Any view as a message of the type that [`MessageType::of`] gives, over the same bytes.
    ///
    /// It costs one pass over the view's own fields, and fails only for a default view that lacks
    /// its required fields. Errors of a nested view have their offset, but no path.
    ///
    /// ```
    /// use wireview::reflect::{Message, Value};
    /// use wireview::{View, well_known::DurationView};
    ///
    /// let message = Message::of(&DurationView::parse(b"\x08\x3c")?)?;
    /// assert!(matches!(message.get("seconds")?, Some(Value::I64(60))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of<V: View<'a>>(view: &V) -> Result<Self, Error> {
        let (ty, source) = (MessageType::derived(V::__TABLE), view.__parts().0);
        let mut holder = Holder::root(ty, source);
        if source
            .span()
            .is_none_or(|span| span.len() != source.buffer.len())
        {
            holder.root.table = &UNKNOWN_ROOT;
        }
        Self::index(holder)
    }
}
