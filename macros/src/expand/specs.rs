//! Emits the types through which `build!` learns a field's number and encoding from its name.
//!
//! They have no bounds and no code, so they cost the compiler little until a `build!` uses them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{encoding, field_type, literal, oneof_type, signature};
use crate::build::pairs;
use crate::model::{Field, Item, Role};

/// The struct `__Specs`, with a field for each of the item's fields or variants.
pub fn declaration(item: &Item) -> TokenStream {
    let fields = item.fields.iter().map(|field| {
        let (vis, ident, spec) = (field.vis, field.ident, spec(item, field));
        quote!(#vis #ident: #spec)
    });
    let vis = &item.input.vis;
    quote!(#[doc(hidden)] #vis struct __Specs { #(#fields),* })
}

fn spec(item: &Item, field: &Field) -> TokenStream {
    match field.role {
        Role::Unknown => quote!(__w::UnknownSpec),
        Role::Oneof => {
            let oneof = oneof_type(field);
            quote_spanned!(field.span=> __w::OneofSpec<#oneof>)
        }
        Role::Numbered if item.options.get("message_set").is_some() => {
            let (number, ty) = (literal(field.number), &field.ty);
            quote!(__w::ItemSpec<#number, #ty>)
        }
        Role::Numbered if field.options.is_bare_enum && !item.is_oneof => {
            let (number, view) = (literal(field.number), item.view());
            quote!(__w::ProstEnumSpec<#number, #view<'static>>)
        }
        Role::Numbered => {
            let (number, mut ty) = (literal(field.number), field_type(field));
            if item.is_oneof {
                let member = &field.ty;
                ty = quote!(__w::Required<#member>);
            }
            let options = if field.is_unpacked() {
                let encoding = encoding(item, field);
                quote!(, #encoding, true)
            } else {
                signature::trailing_encoding(item, field)
            };
            quote!(__w::Numbered<#number, #ty #options>)
        }
    }
}

/// A module with a type named after each required field, and the tree of those fields.
pub fn required(item: &Item) -> (Option<TokenStream>, TokenStream) {
    let fields = item.fields.iter().filter(|field| field.is_required());
    let (names, needs): (Vec<_>, Vec<_>) = fields
        .map(|field| {
            let (ident, number) = (field.ident, literal(field.number));
            (ident, quote!(__w::Needs<#number, __required::#ident>))
        })
        .unzip();
    let module = (!names.is_empty()).then(|| {
        quote! {
            #[doc(hidden)]
            #[allow(non_camel_case_types)]
            mod __required { #(pub enum #names {})* }
        }
    });
    (module, pairs(&needs))
}
