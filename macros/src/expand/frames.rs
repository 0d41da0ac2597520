//! Keeps the stack frames of generated functions small.
//!
//! A debug build gives every temporary of a function a place of its own, so a function with a step
//! for each field would take stack in proportion, on every level of a recursion. Steps therefore go
//! into closures of a bounded size, which a release build inlines again.

use proc_macro2::TokenStream;
use quote::quote;

use super::always_inline;

/// How many steps share a frame.
const STEPS: usize = 32;

fn in_own_frame(body: TokenStream) -> TokenStream {
    let inline = always_inline();
    quote!(__w::in_own_frame(#inline || #body))
}

/// An expression that runs `steps` in order until one is false, and says whether all were true.
pub fn all(steps: &[TokenStream]) -> TokenStream {
    if steps.is_empty() {
        return quote!(true);
    }
    if steps.len() <= STEPS {
        return quote!(#(#steps)&&*);
    }
    let parts = steps.chunks(STEPS).map(|part| in_own_frame(all(part)));
    all(&parts.collect::<Vec<_>>())
}

/// The body of a function that matches `value`. Each arm ends in a comma, and none returns early.
pub fn dispatch(value: TokenStream, arms: &[TokenStream], otherwise: TokenStream) -> TokenStream {
    if arms.len() <= STEPS {
        return quote!(match #value { #(#arms)* _ => #otherwise });
    }
    let parts = arms.chunks(STEPS).map(|part| {
        in_own_frame(quote!(__w::Some(match #value { #(#part)* _ => return __w::None })))
    });
    quote! {
        #(if let __w::Some(outcome) = #parts { return outcome; })*
        #otherwise
    }
}
