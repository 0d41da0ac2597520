//! Messages in serde's formats.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wireview::well_known::{Any, Timestamp};
use wireview::{Decode, Encode, Shared, View};

macro_rules! generated {
    ($($module:ident)*) => {$(
        #[allow(dead_code)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
        }
    )*};
}
generated!(borrowed canonical derived);

use canonical::shop::{Order, OrderView};

/// As the specification spells each kind of field, in number order.
const TEXT: &str = concat!(
    r#"{"orderId":"-7","state":"PAID","photo":"/w==","token":"AAE=","weights":[0.1,"NaN"],"#,
    r#""parts":{"-1":{},"2":{"state":9}},"previous":{"card":""},"voucher":{"orderId":"1"},"#,
    r#""placedAt":"2024-01-31T12:00:00.500Z","extra":{"@type":"x/google.protobuf.Duration","value":"1s"},"#,
    r#""notes":{"a":[1,null,true]},"rating":0}"#,
);

fn wire() -> Vec<u8> {
    wireview::json::to_wire::<Order>(TEXT).unwrap()
}

#[test]
fn structs_views_and_shared_serialize_as_protojson() {
    let bytes = wire();
    for text in [
        serde_json::to_string(&Order::decode(&bytes).unwrap()),
        serde_json::to_string(&OrderView::parse(&bytes).unwrap()),
        serde_json::to_string(&Shared::<Order>::parse(bytes.clone()).unwrap()),
        serde_json::to_string(&borrowed::shop::OrderView::parse(&bytes).unwrap()),
    ] {
        assert_eq!(text.unwrap(), TEXT);
    }
    let tree: Value = TEXT.parse().unwrap();
    for order in [
        serde_json::from_str::<Order>(TEXT),
        serde_json::from_value(tree),
    ] {
        assert_eq!(wireview::json::to_string(&order.unwrap()).unwrap(), TEXT);
    }
}

#[test]
fn a_format_that_needs_lengths_gets_the_true_ones() {
    // An empty run, a zero, a key that comes twice and two members of the oneof.
    let odd = b"\x2a\x00\x08\x00\x32\x02\x08\x01\x32\x02\x08\x01\x4a\x00\x42\x01c";
    for (bytes, expected) in [
        (&wire()[..], TEXT),
        (odd, r#"{"parts":{"1":{}},"card":"c"}"#),
    ] {
        let packed = rmp_serde::to_vec(&OrderView::parse(bytes).unwrap()).unwrap();
        assert_eq!(
            rmp_serde::from_slice::<Value>(&packed).unwrap(),
            expected.parse::<Value>().unwrap()
        );
        let order: Order = rmp_serde::from_slice(&packed).unwrap();
        assert_eq!(serde_json::to_string(&order).unwrap(), expected);
    }
}

#[test]
fn a_message_fits_inside_a_serde_struct() {
    #[derive(View, Encode, Decode, Debug, PartialEq)]
    struct Plain {
        #[wire(1)]
        user_id: u64,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Reply {
        code: u8,
        #[serde(with = "wireview::json")]
        plain: Plain,
        #[serde(flatten)]
        order: Order,
    }
    let order = Order {
        order_id: 7,
        ..Order::default()
    };
    let reply = Reply {
        code: 1,
        plain: Plain { user_id: 2 },
        order,
    };
    let text = r#"{"code":1,"plain":{"userId":"2"},"orderId":"7"}"#;
    assert_eq!(serde_json::to_string(&reply).unwrap(), text);
    assert_eq!(serde_json::from_str::<Reply>(text).unwrap(), reply);
}

#[test]
fn the_type_of_an_any_may_come_last() {
    let text = r#"{"extra":{"value":{"a":[18446744073709551615,-1,0.5,"\n",null,{}]},"@type":"x/google.protobuf.Struct"}}"#;
    assert_eq!(
        serde_json::from_str::<Order>(text).unwrap(),
        wireview::json::from_str(text).unwrap()
    );
}

#[test]
fn errors_have_their_path_and_a_formats_own_come_back_unchanged() {
    let error =
        serde_json::from_str::<Order>(r#"{"parts":{"3":{"weights":[1,true]}}}"#).unwrap_err();
    assert!(
        error.is_data()
            && error
                .to_string()
                .starts_with("parts[3].weights[1]: expected a number"),
        "{error}"
    );
    assert!(
        serde_json::from_str::<Order>(r#"{"previous":{"weights":[1"#)
            .unwrap_err()
            .is_eof()
    );

    let placed_at = Some(Timestamp {
        seconds: i64::MAX,
        nanos: 0,
    });
    let order = Order {
        previous: Some(
            Order {
                placed_at,
                ..Order::default()
            }
            .into(),
        ),
        ..Order::default()
    };
    let error = serde_json::to_string(&order).unwrap_err();
    assert_eq!(
        error.to_string(),
        "previous.placedAt: timestamp outside the years 1 to 9999"
    );
    let bytes = wire();
    for room in 0..TEXT.len() {
        let error =
            serde_json::to_writer(&mut vec![0; room][..], &OrderView::parse(&bytes).unwrap());
        assert!(error.unwrap_err().is_io());
    }
}

#[test]
fn serdes_own_derives_work_on_generated_code() {
    use derived::shop::Order;
    let mut order = Order::decode(&[&wire()[..], b"\xf8\x07\x01"].concat()).unwrap();
    order.weights.pop();
    order.extra = Some(Any {
        type_url: "x/a.B".into(),
        value: vec![1],
    });
    let tree = serde_json::to_value(&order).unwrap();
    assert_eq!(
        [&tree["state"], &tree["placed_at"], &tree["unknown_fields"]],
        [
            &json!(1),
            &json!("2024-01-31T12:00:00.500Z"),
            &json!([0xf8, 7, 1])
        ]
    );
    assert_eq!(
        serde_json::from_str::<Order>(&tree.to_string()).unwrap(),
        order
    );
    assert_eq!(
        rmp_serde::from_slice::<Order>(&rmp_serde::to_vec(&order).unwrap()).unwrap(),
        order
    );
    assert_eq!(
        postcard::from_bytes::<Order>(&postcard::to_allocvec(&order).unwrap()).unwrap(),
        order
    );

    let mut tree = tree;
    tree["unknown_fields"] = json!([8]);
    assert!(serde_json::from_value::<Order>(tree.clone()).is_err());
    tree.as_object_mut().unwrap().remove("unknown_fields");
    tree["state"] = json!("PAID");
    order.unknown_fields.clear();
    assert_eq!(serde_json::from_value::<Order>(tree).unwrap(), order);
}

#[test]
fn an_any_may_hold_any_message_of_the_same_run() {
    let text = r#"{"extra":{"@type":"type.googleapis.com/shop.Order","orderId":"7"}}"#;
    let inner = Order {
        order_id: 7,
        ..Order::default()
    };
    let order = Order {
        extra: Some(Any::pack(&inner).unwrap()),
        ..Order::default()
    };
    assert_eq!(serde_json::from_str::<Order>(text).unwrap(), order);
    let bytes = order.encode_to_vec().unwrap();
    for printed in [
        serde_json::to_string(&order),
        serde_json::to_string(&Shared::<Order>::parse(bytes.clone()).unwrap()),
        serde_json::to_string(&borrowed::shop::OrderView::parse(&bytes).unwrap()),
    ] {
        assert_eq!(printed.unwrap(), text);
    }
}

#[test]
fn well_known_types_survive_the_buffers_of_flattened_and_tagged_types() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Inner {
        at: Timestamp,
        blob: wireview::well_known::BytesValue,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(tag = "kind")]
    enum Outer {
        Flat {
            #[serde(flatten)]
            inner: Inner,
        },
    }
    let inner = Inner {
        at: Timestamp {
            seconds: 60,
            nanos: 5,
        },
        blob: b"tea".to_vec().into(),
    };
    let (value, mut cbor) = (Outer::Flat { inner }, Vec::new());
    ciborium::into_writer(&value, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Outer, _>(&cbor[..]).unwrap(), value);
    assert_eq!(
        rmp_serde::from_slice::<Outer>(&rmp_serde::to_vec_named(&value).unwrap()).unwrap(),
        value
    );
}

/// The dates are those of RFC 8949, appendix A.
#[test]
fn cbor_may_have_dates_and_its_own_mark() {
    let read = |date: &[u8]| {
        let cbor = [b"\xd9\xd9\xf7\xa1\x68placedAt", date].concat();
        ciborium::from_reader::<Order, _>(&cbor[..])
            .map(|order| order.placed_at.unwrap().to_string())
    };
    assert_eq!(
        read(b"\xc0\x742013-03-21T20:04:00Z").unwrap(),
        "2013-03-21T20:04:00Z"
    );
    assert_eq!(
        read(b"\xc1\x1a\x51\x4b\x67\xb0").unwrap(),
        "2013-03-21T20:04:00Z"
    );
    assert_eq!(
        read(b"\xc1\xfb\x41\xd4\x52\xd9\xec\x20\0\0").unwrap(),
        "2013-03-21T20:04:00.500Z"
    );
    assert!(
        read(b"\xc4\x82\x21\x19\x6a\xb3")
            .unwrap_err()
            .to_string()
            .contains("tag 4")
    );
}
