//! The wire cases, to JSON and back.

use wireview::json::{self, ErrorKind, Value};
use wireview::{Decode, Encode, Shared, View, ViewOf};
use wireview_test_support::cases::{self, Verdict};
use wireview_test_support::with_message;

/// A `String` must be UTF-8 in proto2 too, so this case takes a field declared as bytes.
const HIDES_BAD_UTF8: &str = "utf8_bad_proto2_overridden";

#[test]
fn bad_utf8_may_be_hidden_in_an_unchecked_string() {
    #[derive(View, Encode, Decode)]
    struct Lax {
        #[wire(14, string)]
        f_string: Option<Vec<u8>>,
    }
    let all = cases::all();
    let case = all.iter().find(|case| case.name == HIDES_BAD_UTF8).unwrap();
    let view = LaxView::parse(&case.bytes).unwrap();
    assert_eq!(json::to_value(&view).ok(), case.json);
    assert_eq!(
        json::to_value(&Lax::decode(&case.bytes).unwrap()).ok(),
        case.json
    );
    assert!(
        json::to_value(&wireview_test_support::cases2::AllView::parse(&case.bytes).unwrap())
            .is_err()
    );
}

#[test]
fn accepted_cases_give_their_json() {
    let mut count = 0;
    for case in cases::all() {
        let (Some(expected), Verdict::Accept) = (&case.json, case.verdict) else {
            continue;
        };
        if case.name == HIDES_BAD_UTF8 {
            continue;
        }
        with_message!(case.message, M => {
            let view = ViewOf::<M>::parse(&case.bytes).unwrap();
            let text = json::to_string(&view).unwrap();
            let mut written = Vec::new();
            json::to_writer(&mut written, &view).unwrap();
            assert_eq!(written, text.as_bytes(), "{}", case.name);
            let printed = [
                serde_json::from_str::<Value>(&text).unwrap(),
                json::to_value(&view).unwrap(),
                json::to_value(&Shared::<M>::parse(case.bytes.clone()).unwrap()).unwrap(),
                json::to_value(&M::decode(&case.bytes).unwrap()).unwrap(),
                json::to_value(&M::try_from(view).unwrap()).unwrap(),
            ];
            for (way, value) in printed.iter().enumerate() {
                assert_eq!(value, expected, "{}, way {way}", case.name);
            }
        });
        count += 1;
    }
    assert!(count > 50, "only {count} cases have JSON");
}

#[test]
fn json_of_the_cases_reads_back() {
    for case in cases::all() {
        let Some(expected) = &case.json else { continue };
        with_message!(case.message, M => {
            let bytes = json::to_wire::<M>(&expected.to_string()).unwrap();
            let view = ViewOf::<M>::parse(&bytes).unwrap();
            assert_eq!(&json::to_value(&view).unwrap(), expected, "{}", case.name);
            let from_text: M = json::from_str(&expected.to_string()).unwrap();
            let from_value: M = json::from_value(expected).unwrap();
            assert_eq!(from_text.encode_to_vec().unwrap(), bytes, "{}", case.name);
            assert_eq!(from_value.encode_to_vec().unwrap(), bytes, "{}", case.name);
        });
    }
}

#[test]
fn json_gives_the_bytes_that_upb_writes() {
    let all = cases::all();
    let case = all
        .iter()
        .find(|case| case.name == "scalar_extremes")
        .unwrap();
    let text = case.json.as_ref().unwrap().to_string();
    assert_eq!(
        with_message!(case.message, M => json::to_wire::<M>(&text)).ok(),
        case.reencoded
    );
}

#[test]
fn rejected_cases_write_nothing() {
    let mut count = 0;
    for case in cases::all()
        .iter()
        .filter(|case| case.verdict == Verdict::Reject)
    {
        with_message!(case.message, M => {
            let Ok(view) = ViewOf::<M>::parse(&case.bytes) else { continue };
            let mut written = Vec::new();
            let error = json::to_writer(&mut written, &view).expect_err(&case.name);
            assert_eq!((error.kind(), written.len()), (ErrorKind::Wire, 0), "{}", case.name);
        });
        count += 1;
    }
    assert!(count > 5, "only {count} cases fail below the root");
}
