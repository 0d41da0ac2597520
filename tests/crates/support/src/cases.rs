//! The cases of `tests/cases/wire`, whose README says what each key means.

use serde_json::Value;

/// What Google's two parsers say of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Both accept it.
    Accept,
    /// Both refuse it.
    Reject,
    /// They differ.
    Either,
}

/// One line of `cases.jsonl`.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name.
    pub name: String,
    /// The full name of its message, for [`with_message`](crate::with_message).
    pub message: String,
    /// The input.
    pub bytes: Vec<u8>,
    /// Google's verdict.
    pub verdict: Verdict,
    /// Its ProtoJSON value.
    pub json: Option<Value>,
    /// What upb writes for it.
    pub reencoded: Option<Vec<u8>>,
}

/// The bytes that `text` spells in hexadecimal. White space is ignored.
pub fn unhex(text: &str) -> Vec<u8> {
    hex::decode(text.replace(char::is_whitespace, "")).expect("hexadecimal digits")
}

/// Every case, in the file's order.
pub fn all() -> Vec<Case> {
    let lines = include_str!("../../../cases/wire/cases.jsonl").lines();
    lines.map(parse).collect()
}

fn parse(line: &str) -> Case {
    let case: Value = serde_json::from_str(line).expect("a line of JSON");
    let text = |key: &str| case[key].as_str().expect("a string");
    Case {
        name: text("name").into(),
        message: text("message").into(),
        bytes: unhex(text("hex")),
        verdict: match text("verdict") {
            "accept" => Verdict::Accept,
            "reject" => Verdict::Reject,
            "either" => Verdict::Either,
            other => panic!("unknown verdict {other}"),
        },
        json: case.get("json").cloned(),
        reencoded: case["reencoded"].as_str().map(unhex),
    }
}

/// Evaluates an expression with a type alias for the struct of a message of the wire cases:
/// `with_message!("cases2.Needs", M => M::decode(b""))`.
#[macro_export]
macro_rules! with_message {
    ($name:expr, $alias:ident => $body:expr) => {
        $crate::with_message!(@ $name, $alias, $body,
            cases2::All cases2::Defaults cases2::Empty cases2::Needs cases2::Node
            cases3::All cases3::Empty cases3::Node cases3::Numbers)
    };
    (@ $name:expr, $alias:ident, $body:expr, $($package:ident::$message:ident)*) => {
        match ::core::convert::AsRef::<str>::as_ref(&$name) {
            $(concat!(stringify!($package), ".", stringify!($message)) => {
                type $alias = $crate::$package::$message;
                $body
            })*
            other => panic!("no wire case has the message {other}"),
        }
    };
}
