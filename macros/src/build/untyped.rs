//! Values that have no type of their own.
//!
//! A field takes values of many types, so the compiler cannot infer the type of `None` or of
//! `x.into()` as it does in a struct literal. The macro recognises the usual ones and gives them one.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const EMPTY: [&str; 5] = ["[]", "&[]", "&[][..]", "vec![]", "Vec::new()"];

/// How such a value gets its type.
pub enum Untyped {
    /// `None`.
    None,
    /// `Edit::Keep` or `Edit::Clear`.
    Edit,
    /// One of [`EMPTY`].
    Empty,
    /// `x.into()`, `x.collect()`, `Default::default()` or `Some` of one: it gets the field's declared type.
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
        [
            ..,
            TokenTree::Punct(dot),
            TokenTree::Ident(method),
            TokenTree::Group(arguments),
        ] if dot.as_char() == '.' => {
            (method == "into" || method == "collect") && arguments.stream().is_empty()
        }
        _ => is_default(value),
    }
}
