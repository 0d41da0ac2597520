//! `build!` on generated types. The bytes are spelt from the encoding guide.

use wireview::{Encode, View, build};
use wireview_test_support::cases::unhex;

use crate::owned::legacy::legacy::{BagExtensions, BagExtensionsView, Twins};
use crate::{borrowed, owned, tuned};

#[test]
fn every_style_takes_the_same_values() {
    macro_rules! in_styles {
        ($($style:ident)*) => {$({
            use $style::wire::cases3::{All, Color, Node, all};
            let built = build!(All {
                pick: build!(all::Pick::PickNode(build!(Node { label: "a" }))),
                map_sint64_bytes: [(-1, b"b")],
                unpacked_enum: [Color::Red],
                f_string: "c",
            });
            let expected = unhex("720163 d80101 e202050801120162 a20303120161");
            assert_eq!(built.encode_to_vec(), Ok(expected));
        })*};
    }
    in_styles!(owned borrowed tuned);
}

#[test]
fn an_extension_of_a_message_set_is_written_and_replaced_as_an_item() -> wireview::Result<()> {
    let (old, other) = ("0b 1004 1a020801 0c", "0b 108407 1a030a0161 0c");
    let input = unhex(&format!("{old} {other}"));
    let (view, twins) = (BagExtensionsView::parse(&input)?, build!(Twins {}));
    let new = "0b 1004 1a00 0c";
    assert_eq!(build!(BagExtensions { twins }).encode_to_vec()?, unhex(new));
    let replaced = build!(BagExtensions { twins, ..view }).encode_to_vec()?;
    assert_eq!(replaced, unhex(&format!("{other} {new}")));
    let dropped = build!(BagExtensions {
        twins: None,
        ..view
    })
    .encode_to_vec()?;
    assert_eq!(dropped, unhex(other));
    Ok(())
}
