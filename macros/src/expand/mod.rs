//! Emits code from a checked model. It only wires the runtime's functions together.
//!
//! Everything but the view's own type goes into a `const _` block, where `__w` is the runtime's
//! hidden module. Nothing relies on the prelude, whose names a schema may take.

mod accessors;
pub mod decode;
pub mod encode;
pub mod enumeration;
mod frames;
mod oneof_enum;
mod pass;
pub mod redact;
mod serde;
mod signature;
mod specs;
mod table;
pub mod view;
mod view_field;
pub mod view_oneof;
pub mod visit;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;

use crate::model::{Field, Item};

fn block(krate: &Path, items: TokenStream) -> TokenStream {
    quote! {
        #[allow(deprecated, irrefutable_let_patterns, non_snake_case, non_upper_case_globals, unreachable_patterns, unused, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = {
            use #krate::__private as __w;
            #items
        };
    }
}

/// The crate's path, placed at a type, so that an error in a type that starts with it points there.
fn crate_at(item: &Item, span: Span) -> TokenStream {
    let place = |mut token: proc_macro2::TokenTree| {
        token.set_span(span);
        token
    };
    quote::ToTokens::to_token_stream(&item.krate)
        .into_iter()
        .map(place)
        .collect()
}

fn always_inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

fn literal(number: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(number.try_into().unwrap_or(0))
}

/// The marker for an encoding option.
fn marker(krate: &Path, option: Option<&Ident>) -> TokenStream {
    match option.map(Ident::to_string).as_deref() {
        Some("sint") => quote!(#krate::encoding::Sint),
        Some("fixed") => quote!(#krate::encoding::Fixed),
        Some("group") => quote!(#krate::encoding::Group),
        Some(_) => quote!(#krate::encoding::Text),
        None => quote!(#krate::encoding::Plain),
    }
}

/// The marker for all of a field's encoding options.
fn encoding(item: &Item, field: &Field) -> TokenStream {
    let options = &field.options;
    if options.key.is_none() && options.value.is_none() {
        return marker(&item.krate, options.encoding.as_ref());
    }
    let (key, value) = (
        marker(&item.krate, options.key.as_ref()),
        marker(&item.krate, options.value.as_ref()),
    );
    quote!((#key, #value))
}

/// As [`encoding`], but `None` for the plain one, which the runtime's traits and aliases default to.
fn special_encoding(item: &Item, field: &Field) -> Option<TokenStream> {
    let options = &field.options;
    let is_special = options.encoding.is_some() || options.key.is_some() || options.value.is_some();
    is_special.then(|| encoding(item, field))
}

/// The type by which the runtime's traits know a numbered field of a view.
fn field_type(field: &Field) -> TokenStream {
    let ty = &field.ty;
    if field.is_required() {
        quote_spanned!(field.span=> __w::Required<#ty>)
    } else if field.options.absent_field.is_some() {
        quote_spanned!(field.span=> __w::Option<#ty>)
    } else {
        quote!(#ty)
    }
}

/// The enum in the type of a oneof field.
fn oneof_type(field: &Field) -> TokenStream {
    let ty = &field.ty;
    match &field.shape {
        crate::types::Shape::Optional(leaf) => quote::ToTokens::to_token_stream(&leaf.ty),
        _ => quote_spanned!(field.span=> <#ty as __w::HoldsOneof>::Oneof),
    }
}

/// The attributes that carry over to what stands for an item in its view, and then `text` as a paragraph of its own.
fn documented(attrs: &[syn::Attribute], text: &str) -> TokenStream {
    let is = |attr: &syn::Attribute, name| attr.path().is_ident(name);
    let carried = attrs
        .iter()
        .filter(|attr| is(attr, "doc") || is(attr, "deprecated"));
    let gap = attrs
        .iter()
        .any(|attr| is(attr, "doc"))
        .then(|| quote!(#[doc = ""]));
    let text = format!(" {text}");
    quote!(#(#carried)* #gap #[doc = #text])
}
