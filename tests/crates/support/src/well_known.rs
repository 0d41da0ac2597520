//! What `#[derive(ReadAll)]` would give the well-known types. `TryFrom` rebuilds them.

use wireview::well_known::{self, value::KindView};
use wireview::{Result, Unread, View, ViewOf};

use crate::{Rebuild, Tally, Visit};

macro_rules! read_all {
    ($($message:ident $view:ident($($accessor:ident),*);)*) => {$(
        impl Visit for well_known::$view<'_> {
            fn visit(self, tally: &mut Tally) {
                $(self.$accessor().visit(tally);)*
                self.unknown_fields().visit(tally);
            }
        }

        impl Rebuild<well_known::$view<'_>> for well_known::$message {
            fn rebuild(view: ViewOf<'_, Self>, _: &[u8]) -> Result<Self> {
                view.try_into()
            }
        }

        impl<'a> Rebuild<Unread<'a, Self>> for well_known::$message {
            fn rebuild(message: Unread<'a, Self>, _: &[u8]) -> Result<Self> {
                message.view()?.try_into()
            }
        }
    )*};
}

read_all! {
    Any AnyView(type_url, value);
    Duration DurationView(seconds, nanos);
    Empty EmptyView();
    FieldMask FieldMaskView(paths);
    ListValue ListValueView(values);
    Struct StructView(fields);
    Timestamp TimestampView(seconds, nanos);
    Value ValueView(kind);
    BoolValue BoolValueView(value);
    BytesValue BytesValueView(value);
    DoubleValue DoubleValueView(value);
    FloatValue FloatValueView(value);
    Int32Value Int32ValueView(value);
    Int64Value Int64ValueView(value);
    StringValue StringValueView(value);
    UInt32Value UInt32ValueView(value);
    UInt64Value UInt64ValueView(value);
}

impl Visit for KindView<'_> {
    fn visit(self, tally: &mut Tally) {
        match self {
            Self::NullValue(member) => member.visit(tally),
            Self::NumberValue(member) => member.visit(tally),
            Self::StringValue(member) => member.visit(tally),
            Self::BoolValue(member) => member.visit(tally),
            Self::StructValue(member) => member.visit(tally),
            Self::ListValue(member) => member.visit(tally),
        }
    }
}
