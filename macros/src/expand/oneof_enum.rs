//! Emits the enum that a oneof's view is.
//!
//! An enum that named its payloads through traits would be invariant in its lifetime. So a payload
//! that the tokens do not spell out is a type parameter, and the view is an alias that fills those
//! in. Each mention of a variant costs the compiler time for every parameter, so there are as few
//! parameters and as few mentions as can be.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::{carried, paragraph, signature};
use crate::model::{Field, Item};
use crate::types::Class;

/// The enum, with what its variants hold.
pub struct OneofEnum<'i> {
    item: &'i Item<'i>,
    pub ident: Ident,
    /// The type in each variant.
    payloads: Vec<TokenStream>,
    /// The different views that `view = ...` names.
    named_views: Vec<TokenStream>,
    /// The different open enums.
    open_enums: Vec<TokenStream>,
    /// The type parameters, and what the alias gives for each.
    parameters: Vec<(Ident, TokenStream)>,
    borrows: bool,
}

impl<'i> OneofEnum<'i> {
    pub fn new(item: &'i Item<'i>) -> Self {
        let mut this = Self {
            item,
            ident: format_ident!("__{}", item.view()),
            payloads: Vec::new(),
            named_views: Vec::new(),
            open_enums: Vec::new(),
            parameters: Vec::new(),
            borrows: false,
        };
        let mut known = BTreeMap::new();
        for field in &item.fields {
            let value = read_as(item, field);
            let payload = known
                .entry(value.to_string())
                .or_insert_with(|| this.admit(field, value));
            this.payloads.push(payload.clone());
        }
        this
    }

    /// How the enum names a payload that no earlier variant has.
    fn admit(&mut self, field: &Field, value: TokenStream) -> TokenStream {
        match field.shape.leaf().class {
            _ if field.options.member_view.is_some() => {
                self.borrows = true;
                self.named_views.push(value.clone());
                value
            }
            Class::Str | Class::Bytes => {
                self.borrows = true;
                value
            }
            Class::Number(_) => value,
            Class::OpenEnum => {
                self.open_enums.push(value.clone());
                value
            }
            _ => {
                let parameter = format_ident!("__T{}", self.parameters.len());
                self.parameters.push((parameter.clone(), value));
                quote!(#parameter)
            }
        }
    }

    /// The enum's lifetime, if it has one, and then `types`.
    fn generics(&self, types: impl Iterator<Item = impl quote::ToTokens>) -> TokenStream {
        let lifetime = self.borrows.then(|| quote!('a,));
        quote!(<#lifetime #(#types),*>)
    }

    /// The enum's generics, with `bound` after each type parameter.
    fn bounded(&self, bound: TokenStream) -> TokenStream {
        self.generics(self.parameters.iter().map(|(ty, _)| quote!(#ty #bound)))
    }

    /// The alias and the enum.
    pub fn declarations(&self) -> TokenStream {
        let Self { item, ident, .. } = self;
        let (vis, view, docs) = (&item.input.vis, item.view(), carried(&item.input.attrs));
        let about = paragraph(&format!(
            "A view of the oneof `{}`.",
            item.input.ident.unraw()
        ));
        let behind = format!(" The enum behind `{view}`. Name that instead: this name may change.");
        let variants = item.fields.iter().zip(&self.payloads).map(|(field, ty)| {
            let (variant, docs) = (field.ident, carried(field.attrs));
            let about = paragraph(&format!("Field {}.", field.number));
            quote!(#(#docs)* #about #variant(#ty))
        });
        let arguments = self.generics(self.parameters.iter().map(|(_, argument)| argument));
        let parameters = self.bounded(quote!());
        // Only a derived `PartialEq` lets a constant be a pattern.
        let derive =
            (self.named_views.is_empty()).then(|| quote!(#[derive(::core::cmp::PartialEq)]));
        quote! {
            #(#docs)*
            #about
            #[allow(dead_code, deprecated, non_camel_case_types)]
            #vis type #view<'a> = #ident #arguments;

            #[doc = #behind]
            #derive
            #[allow(dead_code, deprecated, non_camel_case_types, clippy::all, clippy::pedantic, clippy::nursery)]
            #vis enum #ident #parameters {
                #(#variants,)*
            }
        }
    }

    /// `Clone`, `Copy` and `Debug`, and `PartialEq` unless that is derived.
    pub fn standard_impls(&self) -> TokenStream {
        let (ident, generics) = (&self.ident, self.bounded(quote!()));
        let copy = self.bounded(quote!(: ::core::marker::Copy));
        let debug = self.bounded(quote!(: ::core::fmt::Debug));
        let variants: Vec<_> = self.item.fields.iter().map(|field| field.ident).collect();
        let names = variants.iter().map(|variant| variant.unraw().to_string());
        let shown =
            self.item
                .fields
                .iter()
                .map(|field| match field.is_redacted() || self.item.is_secret {
                    true => quote!(&__w::Redacted),
                    false => quote!(value),
                });
        // Their bounds have a lifetime so that they are checked where the impl is used, not here.
        let open_enums = &self.open_enums;
        let partial_eq = (!self.named_views.is_empty()).then(|| self.partial_eq(&variants));
        quote! {
            impl #copy ::core::marker::Copy for #ident #generics {}

            impl #copy ::core::clone::Clone for #ident #generics {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }

            impl #debug ::core::fmt::Debug for #ident #generics where #(for<'__x> #open_enums: ::core::fmt::Debug,)* {
                #[inline]
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    match *self {
                        #(Self::#variants(ref value) => __w::debug_member(f, #names, #shown),)*
                    }
                }
            }

            #partial_eq
        }
    }

    /// A view has `PartialEq` only if its user has written one, and the derive would demand it.
    fn partial_eq(&self, variants: &[&Ident]) -> TokenStream {
        let (ident, generics, views) = (&self.ident, self.bounded(quote!()), &self.named_views);
        let bounded = self.bounded(quote!(: ::core::cmp::PartialEq));
        quote! {
            impl #bounded ::core::cmp::PartialEq for #ident #generics where #(#views: ::core::cmp::PartialEq,)* {
                #[inline]
                fn eq(&self, other: &Self) -> __w::bool {
                    match (self, other) {
                        #((Self::#variants(value), Self::#variants(other)) => ::core::cmp::PartialEq::eq(value, other),)*
                        _ => false,
                    }
                }
            }
        }
    }
}

/// What a member is read as.
fn read_as(item: &Item, field: &Field) -> TokenStream {
    if let Some(view) = &field.options.member_view {
        return quote!(#view<'a>);
    }
    let (leaf, encoding) = (
        field.shape.leaf(),
        signature::trailing_encoding(item, field),
    );
    signature::value(item, &leaf.class, leaf, encoding)
}
