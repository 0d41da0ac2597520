//! `debug_redact` on structs that are written by hand.

use std::fmt;

use wireview::{Decode, Encode, RedactedDebug, UnknownFields, View};

/// The same declarations twice: with the standard `Debug`, and with ours.
macro_rules! without_secrets {
    ($module:ident, $debug:path) => {
        mod $module {
            #[derive(wireview::Decode, $debug)]
            pub struct Plain {
                #[wire(1)]
                pub r#type: Vec<i32>,
                #[wire(oneof)]
                pub choice: Option<Choice>,
                #[wire(unknown)]
                pub rest: wireview::UnknownFields,
            }

            #[derive(wireview::Decode, $debug)]
            pub enum Choice {
                #[wire(2)]
                Name(String),
            }
        }
    };
}

without_secrets!(standard, Debug);
without_secrets!(ours, wireview::RedactedDebug);

#[test]
fn other_fields_print_as_with_the_standard_derive() {
    let bytes = b"\x08\x01\x12\x01a";
    let (ours, standard) = (
        ours::Plain::decode(bytes).unwrap(),
        standard::Plain::decode(bytes).unwrap(),
    );
    assert_eq!(
        format!("{ours:?} {ours:#x?}"),
        format!("{standard:?} {standard:#x?}")
    );
}

#[test]
fn a_secret_of_the_wrong_type_is_hidden_among_the_unknown_fields() {
    #[derive(Decode, RedactedDebug)]
    struct Pin {
        #[wire(1, debug_redact)]
        digits: u32,
        #[wire(unknown)]
        rest: UnknownFields,
    }
    let pin = Pin::decode(b"\x0a\x041234").unwrap();
    assert_eq!(
        format!("{pin:?}"),
        "Pin { digits: [REDACTED], rest: [REDACTED] }"
    );
}

#[test]
fn a_generic_struct_hides_its_field() {
    #[derive(Encode, RedactedDebug)]
    struct Reply<'a, T> {
        #[wire(1)]
        user: &'a str,
        #[wire(2, debug_redact)]
        token: T,
    }
    let reply = Reply {
        user: "ada",
        token: "hush",
    };
    assert_eq!(
        format!("{reply:?}"),
        "Reply { user: \"ada\", token: [REDACTED] }"
    );
    assert_eq!(reply.encode_to_vec().unwrap(), b"\x0a\x03ada\x12\x04hush");
}

#[test]
fn a_struct_may_have_no_debug_or_one_of_its_own() {
    #[derive(View)]
    struct Mute<'a> {
        #[wire(1, debug_redact)]
        key: &'a str,
    }
    #[derive(Decode)]
    struct Own {
        #[wire(1, debug_redact)]
        key: String,
    }
    impl fmt::Debug for Own {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{} bytes", self.key.len())
        }
    }
    impl RedactedDebug for Own {}

    let bytes = b"\x0a\x04hush";
    assert_eq!(
        format!("{:?}", MuteView::parse(bytes).unwrap()),
        "Mute { key: [REDACTED] }"
    );
    assert_eq!(format!("{:?}", Own::decode(bytes).unwrap()), "4 bytes");
}
