//! The program with buffa, which also checks the input through a view.

use buffa::{HasMessageView, Message};

#[allow(warnings, clippy::all)]
mod protos {
    include!(concat!(env!("OUT_DIR"), "/buffa.rs"));
}

macro_rules! round_trip {
    ($message:ty, $input:expr) => {{
        <$message>::decode_view($input)?;
        <$message>::decode_from_slice($input)?.encode_to_vec()
    }};
}

include!("program.rs");
