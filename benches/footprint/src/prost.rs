//! The program with prost.

use prost::Message;

#[allow(warnings, clippy::all)]
mod protos {
    include!(concat!(env!("OUT_DIR"), "/prost.rs"));
}

macro_rules! round_trip {
    ($message:ty, $input:expr) => {
        <$message>::decode($input)?.encode_to_vec()
    };
}

include!("program.rs");
