//! Views derived on prost's structs, against what prost decodes from the same bytes.

mod agreement;
mod build;
mod by_hand;
mod known;
mod random;

use std::fmt::Debug;

use wireview::{Message, View, ViewOf};
use wireview_test_support::{Rebuild, rebuild};

#[allow(deprecated, dead_code, clippy::all)]
mod schemas {
    use crate::{Schema, compare};

    include!(concat!(env!("OUT_DIR"), "/schemas.rs"));
}

type Compare = fn(&[u8]) -> AcceptedBy;

/// One run of prost-build: its descriptor set, and its messages by full name.
struct Schema {
    name: &'static str,
    set: &'static [u8],
    messages: &'static [(&'static str, Compare)],
}

#[derive(Debug, PartialEq)]
enum AcceptedBy {
    Both,
    View,
    Prost,
    Neither,
}

/// Tells who accepts `bytes`. If both do, every accessor must give what prost decoded.
fn compare<M>(bytes: &[u8]) -> AcceptedBy
where
    M: prost::Message + Default + Debug + PartialEq + Message + for<'a> Rebuild<ViewOf<'a, M>>,
{
    let checked = M::View::parse(bytes).and_then(|view| view.validate());
    match (checked, M::decode(bytes)) {
        (Ok(()), Ok(decoded)) => {
            let read = rebuild::<M>(bytes).unwrap();
            // The text also makes a NaN equal to itself.
            if read != decoded {
                assert_eq!(format!("{read:?}"), format!("{decoded:?}"));
            }
            AcceptedBy::Both
        }
        (Ok(()), Err(_)) => AcceptedBy::View,
        (Err(_), Ok(_)) => AcceptedBy::Prost,
        (Err(_), Err(_)) => AcceptedBy::Neither,
    }
}
