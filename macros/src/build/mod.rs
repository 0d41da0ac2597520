//! The macro `build!`. It knows nothing about the message: it pairs each value with a call whose
//! signature checks it, and the runtime's `build` module explains those.

mod literal;
mod untyped;
mod value;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use self::literal::Body;
pub use self::literal::Literal;
use self::untyped::Untyped;

/// `leaves` as a balanced tree of pairs, which is an expression or a type as they are.
pub fn pairs(leaves: &[TokenStream]) -> TokenStream {
    match leaves {
        [] => quote!(()),
        [leaf] => leaf.clone(),
        _ => {
            let (left, right) = leaves.split_at(leaves.len() / 2);
            let (left, right) = (pairs(left), pairs(right));
            quote!((#left, #right))
        }
    }
}

/// One struct expression, with no block around it: a block would end the values' temporaries.
pub fn expand(literal: &Literal) -> TokenStream {
    let Literal { krate, path, body } = literal;
    let w = quote!(#krate::__private);
    let subject = match body {
        Body::Struct { .. } => quote!(|#path { .. }| #w::None),
        Body::Variant { .. } => {
            quote!(|__oneof| match __oneof { #path(_) => #w::Some(()), _ => #w::None })
        }
    };
    let (subject, name) = (quote!(#w::subject(#subject)), quote!(#path));
    let ask_at = |place, method, arguments| {
        call_at(
            place,
            &call_at(place, &subject, "here", quote!()),
            method,
            arguments,
        )
    };
    let ask = |method, arguments| ask_at(&name, method, arguments);

    let (entries, base, check) = match body {
        Body::Variant { variant, value } => {
            let find = quote! {
                |__oneof| match __oneof { #path(__value) => #w::Some(__value), _ => #w::None },
                |__specs| __specs.#variant
            };
            let entry = entry(krate, &ask("variant", find), value);
            (entry, quote!(#w::Variant), "partial")
        }
        Body::Struct { fields, base } => {
            let entries = fields.iter().map(|(field, value)| {
                let find = quote!(|__message| &__message.#field, |__specs| __specs.#field);
                entry(krate, &ask("field", find), value)
            });
            let entries = pairs(&entries.collect::<Vec<_>>());
            match base {
                Some(base) => {
                    let checked = ask_at(base, "has_base", quote!());
                    (
                        entries,
                        quote!(#w::Over { base: #base, checked: #checked }),
                        "partial",
                    )
                }
                None => (entries, quote!(#w::NoBase), "complete"),
            }
        }
    };
    let checked = ask(check, quote!());
    quote!(#krate::Built { __entries: #entries, __base: #base, __checked: #checked })
}

/// A value and its check.
fn entry(krate: &Ident, named: &TokenStream, value: &TokenStream) -> TokenStream {
    let w = quote!(#krate::__private);
    let (typed, method) = match Untyped::of(value) {
        None => (quote!(#value), "takes"),
        Some(Untyped::Converted) => (quote!(#value), "takes_declared"),
        Some(Untyped::Empty) => (quote!(#w::Empty), "takes"),
        Some(Untyped::None) => (
            quote!(#w::identity::<#w::Option<#w::Nothing>>(#value)),
            "takes",
        ),
        Some(Untyped::Edit) => (
            quote!(#w::identity::<#krate::Edit<#w::Nothing>>(#value)),
            "takes",
        ),
    };
    let checked = call_at(value, named, method, quote!());
    quote!(#w::Entry { value: #typed, checked: #checked })
}

/// `(receiver).method(arguments)`, placed so that an unmet bound is reported at the tokens of `place`.
fn call_at(
    place: &TokenStream,
    receiver: &TokenStream,
    method: &str,
    arguments: TokenStream,
) -> TokenStream {
    let mut spans = place.clone().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    let last = spans.last().unwrap_or(first);
    let method = Ident::new(method, first);
    let callee = quote_spanned!(first=> (#receiver).#method);
    quote_spanned!(last=> #callee(#arguments))
}
