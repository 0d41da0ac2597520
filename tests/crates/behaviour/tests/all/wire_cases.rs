//! Google's answers to the cases of `tests/cases/wire`.

use std::fmt::Display;

use serde_json::Value;
use wireview::{Decode, Encode, ErrorKind, View, ViewOf};
use wireview_test_oracle::agree::{Subject, Witness};
use wireview_test_oracle::read;
use wireview_test_oracle::schema::Schema;
use wireview_test_support::cases::{self, Case, Verdict};
use wireview_test_support::{cases2, cases3, rebuild, with_message};

/// We refuse where Google's parsers differ, and a `String` that is not UTF-8 in proto2 too.
fn is_accepted(case: &Case) -> bool {
    case.verdict == Verdict::Accept && !case.name.starts_with("utf8_bad_proto2")
}

/// upb's bytes, with the entries of maps in key order.
fn expected(case: &Case) -> Vec<u8> {
    if case.name == "map_unknown_in_entry" {
        // upb makes the whole entry an unknown field. We keep its key and value, as C++ does.
        return cases::unhex("c202 05 0a016b 1001");
    }
    let reencoded = case.reencoded.clone().unwrap();
    let message = read::decode(Schema::named(&case.message), &reencoded).unwrap();
    let (mut sorted, mut original) = (message.encode(), reencoded);
    let ordered = sorted.clone();
    let has_map = (40..=45).any(|number| {
        message
            .fields
            .get(&number)
            .is_some_and(|entries| entries.len() > 1)
    });
    if has_map {
        sorted.sort_unstable();
        original.sort_unstable();
    }
    assert_eq!(sorted, original, "more than the order of entries changed");
    ordered
}

fn each_case(check: impl Fn(&Case)) {
    let all = cases::all();
    assert!(all.len() >= 108);
    for case in &all {
        let _witness = Witness(&case.name, &case.bytes);
        check(case);
    }
}

#[test]
fn naive_decoder_gives_googles_answers() {
    each_case(|case| {
        let message = read::decode(Schema::named(&case.message), &case.bytes);
        let bytes = message
            .filter(|message| message.is_complete())
            .map(|message| message.encode());
        assert_eq!(bytes, is_accepted(case).then(|| expected(case)));
    });
}

#[test]
fn parse_and_validate_give_the_verdict() {
    each_case(|case| {
        let outcome = with_message!(case.message, M => ViewOf::<M>::parse(&case.bytes).and_then(|view| view.validate()));
        assert_eq!(outcome.is_ok(), is_accepted(case), "{outcome:?}");
    });
}

#[test]
fn accessors_give_what_upb_reads() {
    each_case(|case| {
        let bytes = with_message!(case.message, M => rebuild::<M>(&case.bytes).and_then(|message| message.encode_to_vec()));
        if is_accepted(case) {
            assert_eq!(bytes, Ok(expected(case)));
        } else {
            // Only a fault that a later occurrence hides is out of the accessors' reach.
            assert!(bytes.is_err() || case.name.contains("overridden"));
        }
    });
}

#[test]
fn decode_and_try_from_give_what_upb_reads() {
    each_case(|case| {
        let outcomes = with_message!(case.message, M => {
            let converted = ViewOf::<M>::parse(&case.bytes).and_then(M::try_from);
            [M::decode(&case.bytes), converted].map(|message| message.ok().map(|message| message.encode_to_vec().unwrap()))
        });
        for bytes in outcomes {
            assert_eq!(bytes, is_accepted(case).then(|| expected(case)));
        }
    });
}

#[test]
fn every_prefix_of_every_case_agrees_with_the_naive_decoder() {
    each_case(|case| {
        for len in (0..=case.bytes.len()).filter(|&len| len < 150 || len == case.bytes.len()) {
            Subject::named(&case.message).check(&case.bytes[..len]);
        }
    });
}

/// A mistake that reading and writing share would cancel out above, so this looks at values.
#[test]
fn scalars_are_those_of_the_json() {
    fn check(found: impl Display, json: &Value, zero: &str) {
        let text = json.as_str().map_or_else(|| json.to_string(), String::from);
        assert_eq!(found.to_string(), if json.is_null() { zero } else { &text });
    }
    each_case(|case| {
        let Some(json) = case.json.as_ref().filter(|_| case.message == "cases3.All") else {
            return;
        };
        let view = cases3::AllView::parse(&case.bytes).unwrap();
        let owned = cases3::All::decode(&case.bytes).unwrap();
        macro_rules! integers {
            ($($field:ident $key:literal)*) => {$(
                check(view.$field(), &json[$key], "0");
                check(owned.$field, &json[$key], "0");
            )*};
        }
        integers! {
            f_int32 "fInt32" f_int64 "fInt64" f_uint32 "fUint32" f_uint64 "fUint64" f_sint32 "fSint32"
            f_sint64 "fSint64" f_fixed32 "fFixed32" f_fixed64 "fFixed64" f_sfixed32 "fSfixed32" f_sfixed64 "fSfixed64"
        }
        check(view.f_bool(), &json["fBool"], "false");
        check(view.f_string().unwrap(), &json["fString"], "");
        for (found, key) in [
            (view.f_float().into(), "fFloat"),
            (view.f_double(), "fDouble"),
        ] {
            let special = json[key].as_str().map(|text| text.parse::<f64>().unwrap());
            check(
                found,
                &special
                    .or(json[key].as_f64())
                    .unwrap_or(0.0)
                    .to_string()
                    .into(),
                "",
            );
        }
    });
}

#[test]
fn proto2_string_declared_as_bytes_takes_anything() {
    #[derive(View, Decode, Encode)]
    struct Lenient {
        #[wire(14, string)]
        f_string: Option<Vec<u8>>,
        #[wire(40, key = string)]
        map_string_int32: std::collections::BTreeMap<Vec<u8>, i32>,
    }
    each_case(|case| {
        if case.name.starts_with("utf8_bad_proto2") {
            assert_eq!(
                cases2::All::decode(&case.bytes).unwrap_err().kind(),
                ErrorKind::InvalidUtf8
            );
            assert_eq!(LenientView::parse(&case.bytes).unwrap().validate(), Ok(()));
            assert_eq!(
                Lenient::decode(&case.bytes).unwrap().encode_to_vec().ok(),
                case.reencoded
            );
        }
    });
}
