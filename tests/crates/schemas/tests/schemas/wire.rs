//! The wire cases, through generated types in each style and through a run-time schema.

use wireview::json::{self, Options};
use wireview::{Decode, Encode, View, ViewOf};
use wireview_test_support::cases::{self, Case, Verdict};
use wireview_test_support::visit;

use crate::dynamic::{difference, load, read_all};
use crate::{borrowed, owned, tuned};

/// Evaluates an expression with `M` as the case's message in one style.
macro_rules! with_message {
    ($style:ident, $case:expr, $body:expr) => {
        with_message!($style, $case, $body, cases2::All cases2::Defaults cases2::Empty cases2::Needs cases2::Node
            cases3::All cases3::Empty cases3::Node cases3::Numbers)
    };
    ($style:ident, $case:expr, $body:expr, $($package:ident::$message:ident)*) => {
        match $case.message.as_str() {
            $(concat!(stringify!($package), ".", stringify!($message)) => {
                ($body)(&None::<$style::wire::$package::$message>)
            })*
            other => panic!("no message {other}"),
        }
    };
}

/// Whether a view of `M` accepts the case. If so, all of it is read, and compared as JSON.
fn view_accepts<M: wireview::Message>(case: &Case, _: &Option<M>) -> wireview::Result<()>
where
    for<'a> ViewOf<'a, M>: wireview_test_support::Visit + wireview::Message + Encode,
{
    let view = ViewOf::<M>::parse(&case.bytes)?;
    view.validate()?;
    visit(view).unwrap();
    check_json(case, || json::to_value(&view));
    Ok(())
}

fn check_json(case: &Case, ours: impl FnOnce() -> json::Result<json::Value>) {
    if let Some(expected) = &case.json {
        assert_eq!(
            difference(&ours().unwrap(), expected),
            None,
            "{}",
            case.name
        );
    }
}

fn decided() -> impl Iterator<Item = Case> {
    cases::all()
        .into_iter()
        .filter(|case| case.verdict != Verdict::Either)
}

#[test]
fn views_of_every_style_agree_with_google() {
    for case in decided() {
        let accept = case.verdict == Verdict::Accept;
        let as_owned = with_message!(owned, case, |m| view_accepts(&case, m));
        let as_borrowed = with_message!(borrowed, case, |m| view_accepts(&case, m));
        let as_tuned = with_message!(tuned, case, |m| view_accepts(&case, m));
        assert_eq!(as_owned, as_borrowed, "{}", case.name);
        if as_owned.is_err_and(|error| error.kind() == wireview::ErrorKind::InvalidUtf8) {
            // A `String` is checked in proto2 too, where Google's parsers take any bytes.
            assert!(
                !accept || case.message.starts_with("cases2"),
                "{}",
                case.name
            );
            assert_eq!(as_tuned, Ok(()), "{}", case.name);
        } else {
            assert_eq!(
                (as_owned.is_ok(), as_tuned.is_ok()),
                (accept, accept),
                "{}",
                case.name
            );
        }
    }
}

#[test]
fn owned_messages_are_written_as_google_writes_them() {
    fn reencode<M: Decode + Encode>(bytes: &[u8], _: &Option<M>) -> Vec<u8> {
        M::decode(bytes).unwrap().encode_to_vec().unwrap()
    }
    for case in decided().filter(|case| case.json.is_some() && !case.name.starts_with("utf8_bad")) {
        let mut ours = with_message!(owned, case, |m| reencode(&case.bytes, m));
        let mut googles = case.reencoded.unwrap();
        // The entries of a map come in any order.
        if case
            .json
            .is_some_and(|json| json.to_string().contains("\"map"))
        {
            ours.sort_unstable();
            googles.sort_unstable();
        }
        assert_eq!(ours, googles, "{}", case.name);
    }
}

#[test]
fn a_loaded_schema_agrees_with_google() {
    let (schema, options) = (load("wire"), Options::new());
    for case in decided() {
        let ty = schema.message(&case.message).unwrap();
        let validated = ty
            .parse(&case.bytes)
            .and_then(|message| message.validate().map(|()| message));
        assert_eq!(
            validated.is_ok(),
            case.verdict == Verdict::Accept,
            "{}: {validated:?}",
            case.name
        );
        let Ok(message) = validated else { continue };
        read_all(&message).unwrap();
        check_json(&case, || message.to_json_value(&options));
        if let Some(json) = &case.json {
            let bytes = ty.json_value_to_wire(json, &options).unwrap();
            check_json(&case, || ty.parse(&bytes).unwrap().to_json_value(&options));
        }
    }
}
