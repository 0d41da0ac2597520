//! Values that have no type of their own.
//!
//! A field takes values of many types, so the compiler cannot infer the type of `None` or of
//! `x.into()` as it does in a struct literal. The macro recognises the usual ones and gives them one.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const EMPTY: [&str; 5] = ["[]", "&[]", "&[][..]", "vec![]", "Vec::new()"];

/// The methods whose result has the type that the caller wants.
const CONVERTING: [&str; 4] = ["into", "collect", "sum", "product"];

/// Those that give it in a `Result`, which `?` or one of [`UNWRAPPING`] opens.
const FALLIBLE: [&str; 2] = ["try_into", "parse"];
const UNWRAPPING: [&str; 3] = ["unwrap", "expect", "unwrap_or_default"];

/// How such a value gets its type.
pub enum Untyped {
    /// `None`.
    None,
    /// `Edit::Keep` or `Edit::Clear`.
    Edit,
    /// One of [`EMPTY`].
    Empty,
    /// A conversion, `Default::default()` or `Some` of either: it gets the field's declared type.
    Converted,
}

impl Untyped {
    pub fn of(value: &TokenStream) -> Option<Self> {
        let text = unspaced(value);
        // A protobuf enum may have a variant `None` too, which is written after its own name.
        if text == "None" || is_path_to(&text, "Option::None") {
            Some(Self::None)
        } else if is_path_to(&text, "Edit::Keep") || is_path_to(&text, "Edit::Clear") {
            Some(Self::Edit)
        } else if EMPTY.contains(&&*text) {
            Some(Self::Empty)
        } else {
            is_converted(value).then_some(Self::Converted)
        }
    }
}

fn unspaced(value: &TokenStream) -> String {
    value.to_string().split_whitespace().collect()
}

/// Whether `text` is `item`, after any modules.
fn is_path_to(text: &str, item: &str) -> bool {
    text.strip_suffix(item).is_some_and(|modules| {
        let is_path = |letter: char| letter.is_alphanumeric() || "_:$".contains(letter);
        modules.is_empty() || (modules.ends_with("::") && modules.chars().all(is_path))
    })
}

pub fn is_default(value: &TokenStream) -> bool {
    is_path_to(&unspaced(value), "Default::default()")
}

fn is_converted(value: &TokenStream) -> bool {
    match &Vec::from_iter(value.clone())[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            is_converted(&group.stream())
        }
        [TokenTree::Ident(some), TokenTree::Group(inner)] if some == "Some" => {
            is_converted(&inner.stream())
        }
        [call @ .., TokenTree::Punct(mark)] if mark.as_char() == '?' => ends_in(call, &FALLIBLE),
        [
            call @ ..,
            TokenTree::Punct(_),
            TokenTree::Ident(method),
            TokenTree::Group(_),
        ] if UNWRAPPING.iter().any(|name| method == name) => ends_in(call, &FALLIBLE),
        tokens => ends_in(tokens, &CONVERTING) || is_default(value),
    }
}

/// Whether the last thing is a call of one of these methods, with no arguments.
fn ends_in(tokens: &[TokenTree], methods: &[&str]) -> bool {
    let [
        ..,
        TokenTree::Punct(dot),
        TokenTree::Ident(method),
        TokenTree::Group(arguments),
    ] = tokens
    else {
        return false;
    };
    dot.as_char() == '.'
        && arguments.stream().is_empty()
        && methods.iter().any(|name| method == name)
}
