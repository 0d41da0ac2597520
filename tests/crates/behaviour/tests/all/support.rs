//! The helpers that the other tests rely on.

use wireview::{Decode, View};
use wireview_test_support::{ReadAll, allocations, rebuild, visit, with_message};

#[test]
fn read_all_reaches_every_value() {
    #[derive(View, ReadAll, Debug, PartialEq)]
    struct Row {
        #[wire(1)]
        cells: Vec<u32>,
    }

    let buffer = b"\x0a\x02\x01\x02";
    assert_eq!(rebuild::<Row>(buffer), Ok(Row { cells: vec![1, 2] }));
    let (tally, count) = allocations(|| visit(RowView::parse(buffer)?));
    assert_eq!((tally.unwrap().values, count), (2, 0));
}

#[test]
fn a_name_picks_its_message() {
    assert!(with_message!("cases2.Needs", M => M::decode(b"").is_err()));
    assert!(with_message!("cases2.Empty", M => M::decode(b"").is_ok()));
}
