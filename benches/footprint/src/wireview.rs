//! The program with wireview, which also checks the input through a view.

use wireview::{Decode, Encode, View, ViewOf};

#[allow(warnings, clippy::all)]
mod protos {
    wireview::include_protos!();
}

macro_rules! round_trip {
    ($message:ty, $input:expr) => {{
        ViewOf::<$message>::parse($input)?.validate()?;
        <$message>::decode($input)?.encode_to_vec()?
    }};
}

include!("program.rs");
