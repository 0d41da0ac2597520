//! What rebuilding cannot show: defaults, structs written by hand, and the rest of prost-types.

use prost::Message as _;
use prost_reflect::DescriptorPool;
use wireview::{Encode, ErrorKind, Message, View, ViewOf};
use wireview_test_support::ReadAll;

use crate::schemas::{proto2_defaults, wire};
use crate::{AcceptedBy, compare, random};

/// Compares each `_or_default` of an empty view with prost's getter, as text for the sake of NaN.
macro_rules! assert_defaults {
    ($message:ty: $($getter:ident $(as $cast:ty)? = $accessor:ident() $(.$unwrap:ident())?),*) => {$(
        let read = ViewOf::<$message>::default().$accessor()$(.$unwrap())?;
        let owned = <$message>::default();
        let expected = owned.$getter() $(as $cast)?;
        assert_eq!(format!("{read:?}"), format!("{expected:?}"));
    )*};
}

#[test]
fn defaults_are_those_of_prosts_getters() {
    assert_defaults!(proto2_defaults::proto2_defaults::Settings:
        ceiling = ceiling_or_default(),
        floor = floor_or_default(),
        unset = unset_or_default(),
        minus_zero = minus_zero_or_default(),
        whole = whole_or_default(),
        bare_dot = bare_dot_or_default(),
        leading_dot = leading_dot_or_default(),
        lowest = lowest_or_default(),
        lowest64 = lowest64_or_default(),
        highest = highest_or_default(),
        mode = mode_or_default(),
        quoted = quoted_or_default().unwrap(),
        unicode = unicode_or_default().unwrap(),
        magic = magic_or_default()
    );
    assert_defaults!(wire::cases2::Defaults:
        d_bool = d_bool_or_default(),
        d_enum as i32 = d_enum_or_default()
    );
}

#[test]
fn a_missing_required_field_is_refused_though_prost_accepts_it() {
    assert_eq!(compare::<wire::cases2::Needs>(b""), AcceptedBy::Prost);
    let error = wire::cases2::NeedsView::parse(b"").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingRequired);
}

#[test]
fn omitted_tags_and_other_spellings_follow_prost() {
    #[derive(prost::Message, View, ReadAll, PartialEq)]
    struct Terse {
        #[prost(sint32)]
        first: i32,
        #[prost(string, tag = 7)]
        seventh: String,
        #[prost(fixed64, repeated)]
        eighth: Vec<u64>,
        #[prost(bool, tag(3))]
        third: bool,
        #[prost(message)]
        fourth: Option<std::string::String>,
        #[prost(float, optional, default = -1.5)]
        fifth: Option<f32>,
    }
    let terse = Terse {
        first: -1,
        seventh: "7".into(),
        eighth: vec![8],
        third: true,
        fourth: Some("4".into()),
        fifth: Some(5.0),
    };
    assert_eq!(compare::<Terse>(&terse.encode_to_vec()), AcceptedBy::Both);
    assert_defaults!(Terse: fifth = fifth_or_default());
}

#[derive(prost::Enumeration, Clone, Copy, Debug, PartialEq)]
enum Level {
    High = 5,
    Off = 0,
    Low = -1,
}

type Count = u32;
type Levels = std::collections::BTreeMap<u32, i32>;

#[derive(prost::Message, View, ReadAll, PartialEq, Clone)]
struct Tuned {
    #[prost(int32, default = "7")]
    seven: i32,
    #[prost(sint64, default = -7)]
    negative: i64,
    #[prost(fixed32, default = "0x10")]
    aliased: Count,
    #[prost(double, default = "-inf")]
    floor: f64,
    #[prost(bool, default = "true")]
    is_on: bool,
    #[prost(string, default = "a\"b")]
    text: String,
    #[prost(bytes = "vec", default = "b\"\\x01a\"")]
    data: Vec<u8>,
    #[prost(enumeration = "Level")]
    first: i32,
    #[prost(enumeration = "Level", default = "Low")]
    named: i32,
    #[prost(btree_map = "string, enumeration(Level)")]
    by_name: std::collections::BTreeMap<String, i32>,
    #[prost(btree_map = "uint32, enumeration(Level)")]
    by_number: Levels,
}

#[test]
fn what_prost_leaves_out_reads_as_prosts_default() {
    let (high, off) = (Level::High as i32, Level::Off as i32);
    let zeros = Tuned {
        seven: 0,
        negative: 0,
        aliased: 0,
        floor: 0.0,
        is_on: false,
        text: String::new(),
        data: Vec::new(),
        first: off,
        named: off,
        by_name: [("left out".into(), high), ("zero".into(), off)].into(),
        by_number: [(0, high), (1, off), (2, -1)].into(),
    };
    for message in [Tuned::default(), zeros.clone()] {
        assert_eq!(compare::<Tuned>(&message.encode_to_vec()), AcceptedBy::Both);
    }

    // The types are those of any bare field and any map.
    let view = TunedView::default();
    let read: (i32, i32, wireview::Result<&str>, &[u8]) =
        (view.seven(), view.first(), view.text(), view.data());
    assert_eq!(read, (7, 5, Ok("a\"b"), &b"\x01a"[..]));
    let bytes = zeros.encode_to_vec();
    let by_name: wireview::Map<&str, i32> = TunedView::parse(&bytes).unwrap().by_name();
    assert_eq!(
        (by_name.get("left out"), by_name.get("zero")),
        (Ok(Some(5)), Ok(Some(0)))
    );
}

#[test]
fn a_wrapper_may_be_spelled_in_any_way() {
    use prost::bytes::{self, Bytes};

    #[derive(prost::Message, View)]
    struct Wrapped {
        #[prost(message, optional)]
        text: Option<String>,
        #[prost(message, optional)]
        bare: Option<Bytes>,
        #[prost(message, repeated)]
        by_path: Vec<bytes::Bytes>,
    }
    let wrapped = Wrapped {
        text: Some("a".into()),
        bare: Some("b".into()),
        by_path: vec!["c".into()],
    };
    let encoded = wrapped.encode_to_vec();
    let view = WrappedView::parse(&encoded).unwrap();
    assert_eq!(view.text().unwrap().unwrap().value(), Ok("a"));
    assert_eq!(view.bare().unwrap().unwrap().value(), b"b");
    let list: wireview::Repeated<wireview::well_known::BytesValueView> = view.by_path();
    assert_eq!(list.iter().next().unwrap().unwrap().value(), b"c");
}

/// Checks that a view of `M` declares every field of random messages, with the schema's names and
/// wire types.
fn assert_declares_all<M: Message + prost::Message + Default>(name: &str) {
    let descriptor = DescriptorPool::global().get_message_by_name(name).unwrap();
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let message = random::message(&descriptor, &mut rng);
        // Going through prost-types drops the fields that are newer than it.
        let bytes = message.transcode_to::<M>().unwrap().encode_to_vec();
        let view = M::View::parse(&bytes).unwrap();
        view.validate().unwrap();
        assert_eq!(view.unknown_fields().count(), 0, "{name}");
        let text = format!("{view:?}");
        for field in wireview::raw::fields(&bytes) {
            let field = descriptor.get_field(field.unwrap().number()).unwrap();
            assert!(text.contains(&format!(" {}: ", field.name())), "{text}");
        }
    }
}

#[test]
fn api_and_type_messages_have_full_views() {
    macro_rules! each {
        ($($name:ident)*) => {$(
            assert_declares_all::<prost_types::$name>(concat!("google.protobuf.", stringify!($name)));
        )*};
    }
    each!(Api Enum EnumValue Field Method Mixin Option SourceContext Type);
}

#[test]
fn a_descriptor_is_opaque_and_can_be_read_again() {
    #[derive(prost::Message, View)]
    struct Holder {
        #[prost(message, optional, tag = "1")]
        schema: Option<prost_types::DescriptorProto>,
    }
    #[derive(View)]
    struct Named<'a> {
        #[wire(1)]
        name: &'a str,
    }
    let schema = prost_types::DescriptorProto {
        name: Some("Row".into()),
        ..Default::default()
    };
    let bytes = Holder {
        schema: Some(schema.clone()),
    }
    .encode_to_vec();
    let view = HolderView::parse(&bytes)
        .unwrap()
        .schema()
        .unwrap()
        .unwrap();
    assert_eq!(view.encode_to_vec().unwrap(), schema.encode_to_vec());
    assert_eq!(
        wireview::reparse::<NamedView>(view).unwrap().name(),
        Ok("Row")
    );
}

#[test]
fn a_struct_that_skips_debug_shows_no_values() {
    #[derive(prost::Message, View)]
    #[prost(skip_debug)]
    struct Login {
        #[prost(string, tag = "1")]
        password: String,
        #[prost(oneof = "Token", tags = "2")]
        token: Option<Token>,
    }

    #[derive(prost::Oneof, View)]
    #[prost(skip_debug)]
    enum Token {
        #[prost(string, tag = "2")]
        Bearer(String),
    }

    let view = LoginView::parse(b"\x0a\x04hush\x12\x04hush").unwrap();
    assert_eq!(
        format!("{view:?}"),
        "Login { password: [REDACTED], bearer: [REDACTED] }"
    );
    assert_eq!(
        format!("{:?}", view.token()),
        "Ok(Some(Bearer([REDACTED])))"
    );
    assert_eq!(view.password(), Ok("hush"));
}

#[test]
fn a_visitor_gets_what_prost_decodes() {
    use std::collections::BTreeMap;

    use wireview::well_known::{Int32Value, Timestamp};
    use wireview::{Result, Unread, Visit};

    #[derive(Clone, Copy, Debug, prost::Enumeration, View, Visit)]
    #[repr(i32)]
    enum Size {
        Small = 3,
    }

    #[derive(prost::Message, View, Visit, PartialEq)]
    struct Parcel {
        #[prost(message, optional, tag = "1")]
        sent: Option<prost_types::Timestamp>,
        #[prost(message, repeated, tag = "2")]
        counts: Vec<i32>,
        #[prost(btree_map = "sint32, enumeration(Size)", tag = "3")]
        sizes: BTreeMap<i32, i32>,
        #[prost(enumeration = "Size", tag = "4")]
        size: i32,
    }

    impl<'a> ParcelVisitor<'a> for Parcel {
        fn sent(&mut self, sent: Unread<'a, Timestamp>) -> Result<()> {
            self.sent.get_or_insert_default().seconds = sent.view()?.seconds();
            Ok(())
        }
        fn counts(&mut self, count: Unread<'a, Int32Value>) -> Result<()> {
            self.counts.push(count.view()?.value());
            Ok(())
        }
        fn sizes(&mut self, key: i32, size: i32) -> Result<()> {
            self.sizes.insert(key, size);
            Ok(())
        }
        fn size(&mut self, size: i32) -> Result<()> {
            self.size = size;
            Ok(())
        }
    }

    let (bytes, mut parcel) = (
        b"\x0a\x02\x08\x3c\x12\x02\x08\x07\x1a\x02\x08\x03\x20\x09",
        Parcel::default(),
    );
    Unread::<Parcel>::new(bytes)
        .unwrap()
        .visit(&mut parcel)
        .unwrap();
    assert_eq!(parcel, Parcel::decode(&bytes[..]).unwrap());
    assert_eq!(parcel.sizes[&-2], 3);
}
