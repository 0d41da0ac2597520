//! Messages that hold one scalar, to give it presence.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Decode, Encode, View, Visit};

// The derives read a field's type from its tokens, so it must not arrive as one opaque `ty`.
macro_rules! wrapper {
    ($name:ident, $full_name:tt, [$($ty:tt)+], $example:literal $(, $more:ident)*) => {
        #[doc = concat!("One `", stringify!($($ty)+), "` as a message. In JSON it is the bare value.")]
        ///
        /// ```
        #[doc = concat!("use wireview::well_known::", stringify!($name), ";")]
        /// use wireview::{Decode, Encode};
        ///
        #[doc = concat!("let wrapped = ", stringify!($name), "::from(", $example, ");")]
        #[doc = concat!("assert_eq!(", stringify!($name), "::decode(&wrapped.encode_to_vec()?)?, wrapped);")]
        /// # Ok::<(), wireview::Error>(())
        /// ```
        #[derive(View, Visit, Encode, Decode, Clone, Debug, Default, PartialEq, PartialOrd $(, $more)*)]
        #[wire(name = $full_name)]
        pub struct $name {
            /// The value inside.
            #[wire(1)]
            pub value: $($ty)+,
        }

        impl From<$($ty)+> for $name {
            fn from(value: $($ty)+) -> Self {
                Self { value }
            }
        }

        impl From<$name> for $($ty)+ {
            fn from(wrapper: $name) -> Self {
                wrapper.value
            }
        }
    };
}

wrapper! { DoubleValue, "google.protobuf.DoubleValue", [f64], "0.5", Copy }
wrapper! { FloatValue, "google.protobuf.FloatValue", [f32], "0.5", Copy }
wrapper! { Int64Value, "google.protobuf.Int64Value", [i64], "-7", Copy, Eq, Hash, Ord }
wrapper! { UInt64Value, "google.protobuf.UInt64Value", [u64], "7", Copy, Eq, Hash, Ord }
wrapper! { Int32Value, "google.protobuf.Int32Value", [i32], "-7", Copy, Eq, Hash, Ord }
wrapper! { UInt32Value, "google.protobuf.UInt32Value", [u32], "7", Copy, Eq, Hash, Ord }
wrapper! { BoolValue, "google.protobuf.BoolValue", [bool], "true", Copy, Eq, Hash, Ord }
wrapper! { StringValue, "google.protobuf.StringValue", [String], "String::from(\"hi\")", Eq, Hash, Ord }
wrapper! { BytesValue, "google.protobuf.BytesValue", [Vec<u8>], "vec![1, 2]", Eq, Hash, Ord }
