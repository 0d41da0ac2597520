//! Emits the enum that a oneof's view is.
//!
//! An enum that named its payloads through traits would be invariant in its lifetime. So a payload
//! that the tokens do not spell out is a type parameter, and the view is an alias that fills those
//! in. Each mention of a variant costs the compiler time for every parameter, so there are as few
//! parameters and as few mentions as can be.
//!
//! A validated view gives the same enum with other parameters. Only if the tokens name the views of
//! its members does it need an enum of its own.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{always_inline, crate_at, documented, encoding, frames, literal, signature};
use crate::model::{Field, Item};
use crate::types::Class;

/// The enum, with what its variants hold.
pub struct OneofEnum<'i> {
    item: &'i Item<'i>,
    pub ident: Ident,
    is_validated: bool,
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
    pub fn new(item: &'i Item<'i>, is_validated: bool) -> Self {
        let names_views = (item.fields.iter()).any(|field| field.options.member_view.is_some());
        let suffix = if is_validated && names_views {
            "Validated"
        } else {
            ""
        };
        let mut this = Self {
            item,
            ident: format_ident!("__{}{suffix}", item.view()),
            is_validated,
            payloads: Vec::new(),
            named_views: Vec::new(),
            open_enums: Vec::new(),
            parameters: Vec::new(),
            borrows: false,
        };
        let mut known = BTreeMap::new();
        for field in &item.fields {
            let value = read_as(item, field, is_validated);
            // Both forms must share their parameters alike.
            let payload = known
                .entry(read_as(item, field, false).to_string())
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

    /// Whether its variants hold the same types in a view and in a validated one.
    pub fn is_always_valid(&self) -> bool {
        self.parameters.is_empty() && self.named_views.is_empty()
    }

    /// Whether it only gives other parameters to the enum of the plain view.
    fn is_borrowed(&self) -> bool {
        self.is_validated && self.named_views.is_empty()
    }

    /// The alias and the enum.
    pub fn declarations(&self) -> TokenStream {
        let Self { item, ident, .. } = self;
        let (vis, oneof) = (&item.input.vis, item.input.ident.unraw());
        let (view, about) = match self.is_validated {
            true => (
                item.validated(),
                format!("The oneof `{oneof}` of a validated view."),
            ),
            false => (item.view(), format!("A view of the oneof `{oneof}`.")),
        };
        let docs = documented(&item.input.attrs, &about);
        let behind = format!(" The enum behind `{view}`. Name that instead: this name may change.");
        let variants = item.fields.iter().zip(&self.payloads).map(|(field, ty)| {
            let (variant, docs) = (
                field.ident,
                documented(field.attrs, &format!("Field {}.", field.number)),
            );
            quote!(#docs #variant(#ty))
        });
        let arguments = self.generics(self.parameters.iter().map(|(_, argument)| argument));
        let parameters = self.bounded(quote!());
        // Only a derived `PartialEq` lets a constant be a pattern.
        let derive =
            (self.named_views.is_empty()).then(|| quote!(#[derive(::core::cmp::PartialEq)]));
        let alias = quote! {
            #docs
            #[allow(dead_code, deprecated, non_camel_case_types)]
            #vis type #view<'a> = #ident #arguments;
        };
        if self.is_borrowed() {
            return alias;
        }
        quote! {
            #alias

            #[doc = #behind]
            #derive
            #[allow(dead_code, deprecated, non_camel_case_types, clippy::all, clippy::pedantic, clippy::nursery)]
            #vis enum #ident #parameters {
                #(#variants,)*
            }
        }
    }

    /// `Clone`, `Copy`, `Debug`, what `build!` needs, and `PartialEq` unless that is derived.
    pub fn impls(&self) -> TokenStream {
        if self.is_borrowed() {
            return TokenStream::new();
        }
        let member = self.member();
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
            #member
        }
    }

    /// Shows the member that it holds, so that `build!` can write it.
    fn member(&self) -> TokenStream {
        let (item, ident, generics) = (self.item, &self.ident, self.bounded(quote!()));
        let shows = item.fields.iter().map(|field| {
            let (variant, encoding, number) =
                (field.ident, encoding(item, field), literal(field.number));
            quote!(Self::#variant(value) => __w::show_member::<#encoding>(value, #number, visitor),)
        });
        let visit = frames::dispatch(quote!(self), &Vec::from_iter(shows), quote!(__w::Ok(())));
        let members = item.fields.iter().zip(&self.payloads);
        let bounds = members
            .filter(|(_, payload)| payload.to_string().starts_with("__T"))
            .map(|(field, payload)| {
                let encoding = encoding(item, field);
                quote!(#payload: __w::EncodeField<#encoding>)
            });
        let inline = always_inline();
        quote! {
            #[doc(hidden)]
            impl #generics __w::Member<__w::Choice<__Specs>> for #ident #generics where #(#bounds,)* {
                #inline
                fn visit<__V: __w::Visitor>(&self, visitor: &mut __V) -> __w::Step {
                    #visit
                }
            }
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
fn read_as(item: &Item, field: &Field, is_validated: bool) -> TokenStream {
    let (krate, leaf) = (crate_at(item, field.span), field.shape.leaf());
    let encoding = signature::trailing_encoding(item, field);
    match (&field.options.member_view, &leaf.class, &leaf.ty) {
        (Some(view), ..) if is_validated => quote!(#krate::Validated<#view<'a>>),
        (Some(view), ..) => quote!(#view<'a>),
        (_, Class::Message | Class::Opaque, ty) if is_validated => {
            quote_spanned!(ty.span()=> #krate::generic::ValidOf<'a, #ty #encoding>)
        }
        _ => signature::value(item, &leaf.class, leaf, encoding),
    }
}
