//! Emits the `Debug` that hides `debug_redact` fields, and the check that a type has no other.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Generics, parse_quote};

use super::block;
use crate::model::{Item, Role};

/// `Debug`, and the marker `RedactedDebug`.
pub fn expand(item: &Item) -> TokenStream {
    let (krate, ident, generics) = (&item.krate, &item.input.ident, with_debug_bounds(item));
    let (impl_generics, generics, where_clause) = generics.split_for_impl();
    let shown = item.fields.iter().map(|field| {
        let (ident, name) = (field.ident, field.ident.unraw().to_string());
        let value = match field.role {
            _ if field.is_redacted() => quote!(&__w::Redacted),
            _ if item.is_oneof => quote!(value),
            _ if field.number == 2 && item.name() == "google.protobuf.Any" => {
                quote!(&__w::Payload(&self.#ident))
            }
            Role::Unknown => {
                quote!(__w::redacted_unknown(#krate::UnknownFields::as_bytes(&self.#ident)))
            }
            _ => quote!(&self.#ident),
        };
        match item.is_oneof {
            true => quote!(Self::#ident(ref value) => __w::debug_member(f, #name, #value),),
            false => quote!(out.field(#name, #value);),
        }
    });
    let name = ident.unraw().to_string();
    let body = match item.is_oneof {
        true => quote!(match *self { #(#shown)* _ => __w::Ok(()) }),
        false => quote!(let mut out = f.debug_struct(#name); #(#shown)* out.finish()),
    };
    block(
        krate,
        quote! {
            impl #impl_generics ::core::fmt::Debug for #ident #generics #where_clause {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    #body
                }
            }

            impl #impl_generics #krate::RedactedDebug for #ident #generics #where_clause {}
        },
    )
}

/// If a field is hidden, code that compiles only if the type has `RedactedDebug` or no `Debug`.
pub fn guard(item: &Item) -> Option<TokenStream> {
    let mut fields = item.fields.iter();
    let option = fields.find_map(|field| field.options.get("debug_redact"))?;
    let (ident, generics) = (&item.input.ident, with_debug_bounds(item));
    let (impl_generics, generics, where_clause) = generics.split_for_impl();
    let value = quote!(value);
    let check =
        quote_spanned!(option.span()=> __w::assert_redacts(__w::DebugProbe(#value).debug()));
    Some(block(
        &item.krate,
        quote! {
            use __w::WithoutDebug as _;
            fn __check #impl_generics (#value: &#ident #generics) #where_clause {
                #check
            }
        },
    ))
}

/// The item's generics, bounded as the standard derive bounds them.
fn with_debug_bounds(item: &Item) -> Generics {
    let mut generics = item.input.generics.clone();
    for parameter in item.input.generics.type_params() {
        let ident = &parameter.ident;
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(#ident: ::core::fmt::Debug));
    }
    generics
}
