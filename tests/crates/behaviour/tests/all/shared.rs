//! Views that own their bytes.

use wireview::bytes::Bytes;
use wireview::{Encode, ErrorKind, Limits, Shared, View};
use wireview_test_oracle::shapes::{Tree, TreeView};
use wireview_test_oracle::write::len;
use wireview_test_support::cases::unhex;
use wireview_test_support::{allocations, visit};

#[test]
fn parts_share_the_buffer_and_outlive_the_whole() {
    let input = Bytes::from(len(1, &len(15, b"blob")));
    let whole = Shared::<Tree>::parse(input.clone()).unwrap();
    let ((left, blob), count) = allocations(|| {
        let left = whole.clone().share(whole.view().left().unwrap().unwrap());
        let blob = left.slice(left.view().blob().unwrap());
        (left, blob)
    });
    drop(whole);
    assert_eq!(
        (blob.as_ptr(), blob.len(), count),
        (input[4..].as_ptr(), 4, 0)
    );
    let bytes = std::thread::spawn(move || left.to_bytes())
        .join()
        .unwrap()
        .unwrap();
    assert_eq!(bytes.as_ptr_range(), input[2..].as_ptr_range());
}

#[test]
fn a_split_part_stays_whole() {
    let whole = Shared::<Tree>::parse(unhex("0a022001 2007 0a022002")).unwrap();
    let view = whole.view().left().unwrap().unwrap();
    let left = whole.share(view);
    assert_eq!((left.to_bytes(), visit(left.view())), (None, visit(view)));
    assert_eq!(left.encode_to_vec(), Ok(unhex("2001 2002")));
}

#[test]
fn a_part_keeps_its_offsets_and_its_depth() {
    let limits = Limits::new().with_max_depth(1);
    let whole = Shared::<Tree>::parse_with(unhex("0a05 2a01ff 0a00"), limits).unwrap();
    let left = whole.share(whole.view().left().unwrap().unwrap());
    assert_eq!(left.view().validate().unwrap_err().offset(), 4);
    assert_eq!(left.view().left().unwrap_err().kind(), ErrorKind::TooDeep);
}

#[test]
fn what_belongs_to_another_buffer_is_copied() {
    let (empty, other) = (Shared::<Tree>::default(), unhex("2007"));
    let copy = empty.share(TreeView::parse(&other).unwrap());
    assert_eq!(empty.slice(&other), other);
    drop(other);
    assert!(copy.view().nums().unwrap().iter().eq([7]));
    assert_eq!(
        Shared::<Tree>::parse(vec![0x20]).unwrap_err().kind(),
        ErrorKind::Truncated
    );
}
