//! Checking that a type which `extern_path` leads to is the one that the schema means.
//!
//! The generator works out Rust names from the files that it sees. The crate that has the type may have
//! seen more, and so have given that name to another one: of `HTTPHeader` and `HttpHeader`, only one
//! can be `HttpHeader`.

use super::traits::{Message, View};
use crate::Enum;

/// Stops the build unless a Rust type is the message or enum of this name. The name comes in two
/// parts: the one that `extern_path` was given, and the one from which the Rust path was worked out.
///
/// Users commit generated code that calls this, so its form stays.
#[doc(hidden)]
#[macro_export]
macro_rules! __check_extern {
    ($kind:ident $rust:ty, $given:literal, $rest:literal) => {
        const _: () = ::core::assert!(
            $crate::__private::foreign::$kind::<$rust>($given, $rest),
            "{}",
            ::core::concat!(
                "`",
                ::core::stringify!($rust),
                "` is not `",
                $given,
                $rest,
                "`, which has another name in ",
                "its crate: give that to the generator, with `extern_path(\".",
                $given,
                $rest,
                "\", ...)`"
            ),
        );
    };
}

/// Whether `M` may be the message of this name. prost's attributes lose the name.
pub const fn message<M: Message>(given: &str, rest: &str) -> bool {
    let table = M::View::__TABLE;
    !table.named || is_named(table.names.message, given, rest)
}

/// Whether `K` may be the enum of this name.
pub const fn enumeration<K: Enum>(given: &str, rest: &str) -> bool {
    is_named(K::__TABLE.name, given, rest)
}

/// Only `rest` must agree, so that one package may stand in for another.
const fn is_named(name: &str, given: &str, rest: &str) -> bool {
    let (mut name, mut rest) = (name.as_bytes(), rest.as_bytes());
    // A type written by hand may have only its Rust name.
    if !given.is_empty() && !has_dot(name) {
        return true;
    }
    while let ([name_before @ .., found], [rest_before @ .., wanted]) = (name, rest) {
        if *found != *wanted {
            return false;
        }
        (name, rest) = (name_before, rest_before);
    }
    matches!((name, rest), ([] | [.., b'.'], []))
}

const fn has_dot(mut name: &[u8]) -> bool {
    while let [first, rest @ ..] = name {
        if *first == b'.' {
            return true;
        }
        name = rest;
    }
    false
}
