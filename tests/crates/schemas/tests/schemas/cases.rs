//! Each hard schema, through the names that the documented rules give it.

use wireview::{Decode, Encode, Enum, Message, Open, View, ViewOf};
use wireview_test_support::cases::unhex;
use wireview_test_support::{Rebuild, rebuild};

use crate::{borrowed, extern_paths, owned, tuned};

/// `message` is written as `hex`, and read back by `decode` and by its view's accessors.
#[track_caller]
pub fn round_trip<M>(message: M, hex: &str)
where
    M: Message + Encode + Decode + PartialEq + std::fmt::Debug + for<'a> Rebuild<ViewOf<'a, M>>,
{
    let bytes = unhex(hex);
    assert_eq!(message.encode_to_vec().unwrap(), bytes);
    assert_eq!(M::decode(&bytes).unwrap(), message);
    assert_eq!(rebuild::<M>(&bytes).unwrap(), message);
}

/// A struct with the given fields, and defaults for the rest.
#[macro_export]
macro_rules! with {
    ($($path:ident)::+ { $($field:ident: $value:expr),* $(,)? }) => {
        $($path)::+ { $($field: $value,)* ..::core::default::Default::default() }
    };
}

#[test]
fn bom_crlf() {
    use owned::bom_crlf::bom_crlf::Note;
    round_trip(with!(Note { text: "a".into() }), "0a0161");
}

#[test]
fn case_collisions() {
    use owned::case_collisions::case_collisions::*;
    let mixed = with!(HttpHeader {
        part: Some(with!(http_header::Part { size: Some(9) }))
    });
    let record = with!(Record {
        user_id: Some(1),
        user_id__: Some(2),
        user_id_: Some(3),
        upper: Some(with!(HttpHeader_ {
            part: Some(http_header_::Part::default())
        })),
        mixed: Some(mixed),
        lower: Some(HttpHeader__::default()),
        key: Some(record::Key::RawUrl("u".into())),
    });
    round_trip(record, "0801 1002 1803 22020a00 2a040a020809 3200 420175");
    assert_eq!(
        (Io::Write.name(), Io_::Read.name()),
        ("IO_WRITE", "IO_READ")
    );
}

#[test]
fn cross_package() {
    use owned::cross_package::{fleet, geo};
    let point = with!(geo::r#type::Point {
        datum: geo::r#type::point::Datum::Local.into()
    });
    let stop = with!(fleet::trips::v1::trip::Stop {
        place: Some(fleet::trips::v1::trip::stop::Place::Point(point.clone())),
        at: Some(wireview::well_known::Timestamp::decode(b"\x08\x05").unwrap()),
    });
    let trip = with!(fleet::trips::v1::Trip {
        fleet_id: Some(with!(fleet::Id { number: 7 })),
        next_id: Some(with!(fleet::trips::v2::Id { uuid: vec![1] })),
        stops: vec![stop],
    });
    let hex = "12020807 1a030a0101 2208 0a021801 22020805";
    round_trip(trip.clone(), hex);

    use extern_paths::fleet::trips::v1 as other;
    let mixed = other::Trip::decode(&unhex(hex)).unwrap();
    assert_eq!(mixed.fleet_id, trip.fleet_id);
    assert_eq!(
        mixed.stops[0].place,
        Some(other::trip::stop::Place::Point(point))
    );
}

#[test]
fn doc_comments() {
    use owned::doc_comments::doc_comments::*;
    round_trip(
        with!(Shelf {
            slots: 3,
            place: Some(shelf::Place::Room("r".into()))
        }),
        "1803 220172",
    );
}

#[test]
fn enum_values() {
    use owned::enum_values::enum_values::*;
    let numbers = [
        State::Busy,
        State::Lost,
        State::Min,
        State::Max,
        State::Hex,
        State::Octal,
    ];
    assert_eq!(
        numbers.map(Enum::number),
        [1, -1, i32::MIN, i32::MAX, 16, 15]
    );
    let sizes = [
        Size::Size4k,
        Size::Size8,
        Size::Size,
        Size::Unknown,
        Size::Sizeable,
    ];
    assert_eq!(sizes.map(Enum::number), [4, 8, 9, 10, 11]);
    let empty = JobView::default();
    assert_eq!(
        (empty.state_or_default(), empty.limit_or_default()),
        (State::Busy, Size::Size8)
    );
    round_trip(
        with!(Job {
            history: vec![State::Hex, State::Busy]
        }),
        "22021001",
    );
}

#[test]
fn groups_and_extensions() {
    use owned::groups_extensions::groups_extensions::*;
    let header = with!(survey::HeaderInfo { title: "t".into() });
    let mut message = with!(Survey {
        headerinfo: Some(header.clone()),
        answer: Some(survey::Answer::Freetext(survey::FreeText::default())),
        header_as_message: Some(header),
    });
    let audit = with!(Audit {
        by: Some("b".into())
    });
    let extensions = SurveyExtensions {
        weights: vec![-1],
        audit: Some(audit),
    };
    message.unknown_fields.append(&extensions).unwrap();
    let hex = "0b0a01740c 1314 22030a0174 a2060101 ab060a0162ac06";
    round_trip(message, hex);

    let bytes = unhex(hex);
    let view: SurveyExtensionsView = wireview::reparse(SurveyView::parse(&bytes).unwrap()).unwrap();
    assert_eq!(SurveyExtensions::try_from(view).unwrap(), extensions);
    round_trip(
        plugin::SurveyExtensions {
            plugin: Some(Plugin::default()),
        },
        "c23e00",
    );
}

#[test]
fn import_public() {
    use owned::import_public::{import_public::Drawing, shapes};
    let circles = vec![with!(shapes::Circle { radius: 1.0 })];
    round_trip(
        with!(Drawing {
            circles: circles,
            fill: shapes::Fill::Solid.into()
        }),
        "0a050d0000803f 1001",
    );
}

#[test]
fn keywords() {
    use owned::keywords::keywords::*;
    let inner = with!(Self_ {
        self_: 1,
        super_: 2,
        crate_: 3,
        r#gen: vec![4],
        r#true: 5
    });
    let message = with!(Type {
        r#enum: Some(r#type::Enum::Self_(inner))
    });
    round_trip(message, "0a0b 0801 1002 1803 3a0104 7005");
    assert_eq!(
        [Side::Self_, Side::Loop, Side::Crate].map(Enum::name),
        ["SIDE_SELF", "loop", "crate"]
    );
}

#[test]
fn proto2_fields_may_share_a_json_name() {
    use owned::legacy::legacy::Twins;
    round_trip(
        with!(Twins {
            foo_bar: Some(1),
            foo_bar_: Some(2)
        }),
        "0801 1002",
    );
    let schema = crate::dynamic::load("legacy");
    let fields = schema.message("legacy.Twins").unwrap().fields();
    assert_eq!(
        Vec::from_iter(fields.map(|field| field.json_name())),
        ["fooBar"; 2]
    );
}

#[test]
fn a_message_set_keeps_its_items() {
    let hex = "0b 1004 1a00 0c";
    round_trip(
        owned::legacy::legacy::Bag::decode(&unhex(hex)).unwrap(),
        hex,
    );
}

#[test]
fn method_names() {
    use owned::method_names::method_names::*;
    let message = with!(Clash {
        default: 2,
        unknown_fields: vec![3],
        validate: true
    });
    round_trip(message, "1002 5a0103 6001");
    let view = ClashView::parse(b"\x60\x01").unwrap();
    assert_eq!((view.validate_(), view.validate()), (true, Ok(())));
}

#[test]
fn no_package() {
    use owned::no_package::*;
    let price = Some(with!(Money { cents: 5 }));
    let item = with!(shop::Item {
        price: price.clone(),
        label: Some(shop::Money::default())
    });
    let lines = vec![with!(order::Line { price: price })];
    round_trip(
        with!(Order {
            items: vec![item],
            lines: lines
        }),
        "12060a0208051200 1a040a020805",
    );
}

#[test]
fn prelude_names() {
    use owned::prelude_names::prelude_names as p;
    let entries = [("k".into(), with!(p::String { text: "v".into() }))].into();
    round_trip(
        with!(p::HashMap { entries: entries }),
        "0a08 0a016b 12030a0176",
    );
    let user = with!(p::User {
        option: Some(with!(p::Option { value: Some(0) })),
        result: Some(Open::Known(p::Result::Err)),
        outcome: Some(p::user::Outcome::None(p::None::default())),
    });
    round_trip(user, "0a020800 1801 4200");
}

#[test]
fn crate_names() {
    use owned::crate_names::{core::wireview as w, std as s};
    let holder = with!(w::Holder {
        outer: Some(with!(w::String {
            data: Some(with!(w::Bytes { data: vec![1] }))
        })),
        part: Some(with!(s::thing_::Part { of_message: 2 })),
        other_part: Some(with!(s::thing::Part { of_package: 3 })),
        _2nd: 4,
        a_b: Some(w::holder::AB::Value1(-1)),
    });
    round_trip(holder, "12050a030a0101 3a020802 42020803 4804 6001");
}

#[test]
fn proto2_defaults() {
    use owned::proto2_defaults::proto2_defaults::*;
    let view = SettingsView::parse(b"\x78\x00").unwrap();
    assert_eq!(
        (view.ceiling_or_default(), view.floor_or_default()),
        (f32::INFINITY, -f64::INFINITY)
    );
    assert!(view.unset_or_default().is_nan() && view.minus_zero_or_default().is_sign_negative());
    assert_eq!(
        (view.whole_or_default(), view.bare_dot_or_default()),
        (3.0, 5.0)
    );
    assert_eq!(view.leading_dot_or_default(), 0.0025);
    assert_eq!(
        (view.lowest_or_default(), view.lowest64_or_default()),
        (i32::MIN, i64::MIN)
    );
    assert_eq!(
        (view.highest_or_default(), view.mode_or_default()),
        (u64::MAX, 0o755)
    );
    assert_eq!(view.quoted_or_default(), Ok("say \"hi\" {0}\t\\ and more"));
    assert_eq!(view.unicode_or_default(), Ok("éé🦀é"));
    assert_eq!(view.magic_or_default(), b"\x89\x00\x07\x0b?\xff1");
    round_trip(Settings::default(), "7801");
}

#[test]
fn required_fields_start_at_their_defaults() {
    let hex = "0802 1205706c61696e 1a020031 2014 280a 316e861bf0f9210940";
    round_trip(owned::required::required::Preset::default(), hex);
    round_trip(tuned::required::required::Preset::default(), hex);
    assert_eq!(
        borrowed::required::required::Preset::default()
            .encode_to_vec()
            .unwrap(),
        unhex(hex)
    );
    round_trip(owned::required::required::Hen::default(), "0a00");
}

#[test]
fn recursion() {
    let hex = "1206 1a040a021200";
    {
        use owned::recursion::recursion::*;
        let expr = |kind| Box::new(with!(Expr { kind: Some(kind) }));
        let callee = expr(expr::Kind::Negated(Box::default()));
        let call = expr(expr::Kind::Call(Box::new(with!(expr::Call {
            callee: Some(callee)
        }))));
        round_trip(*expr(expr::Kind::Negated(call)), hex);
    }
    use borrowed::recursion::recursion::*;
    let empty = Expr::default();
    let callee = Expr {
        kind: Some(expr::Kind::Negated(&empty)),
    };
    let call = with!(expr::Call {
        callee: Some(&callee)
    });
    let call = Expr {
        kind: Some(expr::Kind::Call(&call)),
    };
    let mut buffer = [0; 8];
    assert_eq!(
        Expr {
            kind: Some(expr::Kind::Negated(&call))
        }
        .encode_to_slice(&mut buffer),
        Ok(8)
    );
    assert_eq!(buffer[..], unhex(hex));
}

#[test]
fn view_suffix() {
    use owned::view_suffix::view_suffix as v;
    let page = with!(v::Page {
        body: Some(v::page::Body::Rendered(v::page::BodyView::default()))
    });
    round_trip(
        with!(v::PageView {
            page: Some(page),
            seen_at: 1
        }),
        "0a022200 1001",
    );
    let page: v::PageView_ = v::PageViewView_::parse(b"\x0a\x02\x22\x00")
        .unwrap()
        .page()
        .unwrap()
        .unwrap();
    assert!(matches!(
        page.body(),
        Ok(Some(v::page::BodyView_::Rendered(_)))
    ));
    assert_eq!(
        v::ReportView_::parse(b"\x08\x01").unwrap().view(),
        Open::Known(v::ReportView::Full)
    );
}

#[test]
fn options_change_what_is_kept_and_checked() {
    use tuned::bom_crlf::bom_crlf::Note;
    let bytes = b"\x0a\x01\xff\x10\x01";
    assert!(owned::bom_crlf::bom_crlf::Note::decode(bytes).is_err());
    round_trip(Note::decode(bytes).unwrap(), "0a01ff");
}

#[test]
fn derives_on_everything_also_suit_enums() {
    use crate::hashed::Key;
    let other = Key {
        size: 1,
        ..Key::default()
    };
    let keys = std::collections::HashSet::from([Key::default(), other, Key::default()]);
    assert_eq!(keys.len(), 2);
}
