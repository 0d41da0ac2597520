//! Emits serde's traits for a struct with `#[wire(serde)]` and for its view.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use crate::model::Item;

pub fn expand(item: &Item) -> Option<TokenStream> {
    let option = item.options.get("serde")?;
    let (krate, ident, view) = (&item.krate, &item.input.ident, item.view());
    let (_, arguments, _) = item.input.generics.split_for_impl();
    // Each bound has a lifetime so that it is checked where the impl is used, not here. A struct
    // that lacks `Encode` or `Decode` then only lacks one of the traits.
    let (mut writing, mut reading) = (item.input.generics.clone(), item.input.generics.clone());
    (writing.make_where_clause().predicates).push(parse_quote!(for<'__x> Self: #krate::Encode));
    (reading.make_where_clause().predicates).push(parse_quote!(for<'__x> Self: #krate::Decode));
    reading.params.insert(0, parse_quote!('__de));
    let (writing, _, writing_bounds) = writing.split_for_impl();
    let (reading, _, reading_bounds) = reading.split_for_impl();
    let serialize = quote! {
        fn serialize<__S: __w::serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
            #krate::json::serialize(self, serializer)
        }
    };
    let impls = quote! {
        impl __w::serde::Serialize for #view<'_> {
            #serialize
        }

        impl #writing __w::serde::Serialize for #ident #arguments #writing_bounds {
            #serialize
        }

        impl #reading __w::serde::Deserialize<'__de> for #ident #arguments #reading_bounds {
            fn deserialize<__D: __w::serde::Deserializer<'__de>>(deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                #krate::json::deserialize(deserializer)
            }
        }
    };
    let refusal = quote_spanned! {option.span()=>
        ::core::compile_error!("`serde` needs wireview's feature `serde`: turn it on in Cargo.toml");
    };
    Some(quote!(#krate::__if_serde!({ #impls } else { #refusal });))
}

/// The method of `View` that gives the options which `serde = ...` names.
pub fn options(item: &Item) -> Option<TokenStream> {
    let (krate, function) = (&item.krate, item.options.serde_options.as_ref()?);
    Some(quote! {
        #krate::__if_serde!({
            fn __serde_options() -> &'static #krate::json::Options {
                #function()
            }
        } else {});
    })
}
