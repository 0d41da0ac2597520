//! A schema of many folders, with a file for each package. Bytes are spelt from the encoding guide.

use wireview::reflect::Schema;
use wireview::{Decode, Encode, View};

mod by_folder {
    wireview::include_protos!("by_folder.rs");
}

mod in_one_run {
    wireview::include_protos!();
}

/// A coupon for an order of one line: the item `tea` at 5 cents.
const COUPON: &[u8] = b"\x0a\x0d\x0a\x0b\x0a\x05\x0a\x03tea\x12\x02\x08\x05";

macro_rules! check_packages {
    ($root:ident) => {{
        use $root::shop::v1::{Coupon, CouponView, Line, Order};
        let line = Line {
            item: Some($root::shop::Item {
                sku: "tea".into(),
                ..Default::default()
            }),
            price: Some($root::acme::r#type::Money {
                cents: 5,
                ..Default::default()
            }),
            ..Default::default()
        };
        let order = Order {
            lines: vec![line],
            ..Default::default()
        };
        let coupon = Coupon {
            order: Some(Box::new(order)),
            ..Default::default()
        };
        assert_eq!(coupon.encode_to_vec().unwrap(), COUPON);
        assert_eq!(Coupon::decode(COUPON).unwrap(), coupon);
        CouponView::parse(COUPON).unwrap().validate().unwrap();
        assert_eq!($root::Loose::decode(b"\x0a\x01a").unwrap().name, "a");
        assert_eq!($root::std::Unit::Piece as i32, 0);
        let _: Option<$root::shop::v1::orders_client::OrdersClient<()>> = None;

        let schema = Schema::load($root::FILE_DESCRIPTOR_SET).unwrap();
        for name in [
            "Loose",
            "shop.Item",
            "shop.v1.Coupon",
            "acme.type.Money",
            "google.protobuf.Timestamp",
        ] {
            assert!(schema.message(name).is_some(), "{name}");
        }
    }};
}

#[test]
fn the_runs_for_all_folders_make_one_tree() {
    check_packages!(by_folder);
}

#[test]
fn one_run_makes_the_same_tree() {
    check_packages!(in_one_run);
}

#[test]
fn extensions_that_are_dealt_out_among_runs_are_named_after_their_files() {
    use by_folder::acme::api::{AuthMethodOptionsExtensions, RouteMethodOptionsExtensions};
    let options = b"\x8a\xb5\x18\x01a\x92\xb5\x18\x01b";
    let role = AuthMethodOptionsExtensions::decode(options).unwrap().role;
    let route = RouteMethodOptionsExtensions::decode(options).unwrap().route;
    assert_eq!((role.as_deref(), route.as_deref()), (Some("a"), Some("b")));

    let both = in_one_run::acme::api::MethodOptionsExtensions::decode(options).unwrap();
    assert_eq!((both.role, both.route), (role, route));
}
