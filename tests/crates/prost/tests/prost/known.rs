//! Reading the views of well-known types back into prost's spelling of them.

use prost_types::value::Kind;
use wireview::Result;
use wireview::well_known::value::KindView;
use wireview::well_known::*;
use wireview_test_support::Rebuild;

/// Lets this crate implement `Rebuild` between types that it does not own.
pub struct Prost;

macro_rules! rebuild {
    ($($view:ident => $owned:ty $({ $($field:ident),* })? $(= $accessor:ident)?;)*) => {$(
        impl Rebuild<$view<'_>, Prost> for $owned {
            fn rebuild(view: $view<'_>, buffer: &[u8]) -> Result<Self> {
                $(Ok(Self { $($field: Rebuild::rebuild(view.$field(), buffer)?),* }))?
                $(Rebuild::rebuild(view.$accessor(), buffer))?
            }
        }
    )*};
}

rebuild! {
    BoolValueView => bool = value;
    BytesValueView => Vec<u8> = value;
    DoubleValueView => f64 = value;
    FloatValueView => f32 = value;
    Int32ValueView => i32 = value;
    Int64ValueView => i64 = value;
    StringValueView => String = value;
    UInt32ValueView => u32 = value;
    UInt64ValueView => u64 = value;
    AnyView => prost_types::Any { type_url, value };
    DurationView => prost_types::Duration { seconds, nanos };
    FieldMaskView => prost_types::FieldMask { paths };
    ListValueView => prost_types::ListValue { values };
    StructView => prost_types::Struct { fields };
    TimestampView => prost_types::Timestamp { seconds, nanos };
    ValueView => prost_types::Value { kind };
}

impl Rebuild<EmptyView<'_>, Prost> for () {
    fn rebuild(_: EmptyView<'_>, _: &[u8]) -> Result<()> {
        Ok(())
    }
}

impl Rebuild<KindView<'_>, Prost> for Kind {
    fn rebuild(view: KindView<'_>, buffer: &[u8]) -> Result<Self> {
        Ok(match view {
            KindView::NullValue(null) => Self::NullValue(null.number()),
            KindView::NumberValue(number) => Self::NumberValue(number),
            KindView::StringValue(text) => Self::StringValue(text.into()),
            KindView::BoolValue(flag) => Self::BoolValue(flag),
            KindView::StructValue(view) => Self::StructValue(Rebuild::rebuild(view, buffer)?),
            KindView::ListValue(view) => Self::ListValue(Rebuild::rebuild(view, buffer)?),
        })
    }
}
