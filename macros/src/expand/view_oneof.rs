//! Emits the view of a oneof's enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{always_inline, block, carried, encoding, literal, paragraph, signature, table};
use crate::model::{Field, Item};

pub fn expand(item: &Item) -> TokenStream {
    let Item {
        krate, detached, ..
    } = item;
    let (ident, vis, view) = (&item.input.ident, &item.input.vis, item.view());
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    // An enum that named its payloads through traits would be invariant in its lifetime. So the
    // payloads are parameters, and the view is an alias that fills them in.
    let generic = format_ident!("__{}", view);
    let parameters: Vec<_> = (0..item.fields.len())
        .map(|i| format_ident!("T{i}"))
        .collect();
    let payloads = item.fields.iter().map(|field| {
        let leaf = field.shape.leaf();
        signature::value(
            item,
            &leaf.class,
            leaf,
            signature::trailing_encoding(item, field),
        )
    });
    let variants: Vec<_> = item.fields.iter().map(|field| field.ident).collect();
    let variant_docs = item.fields.iter().map(|field| {
        let (docs, about) = (
            carried(field.attrs),
            paragraph(&format!("Field {}.", field.number)),
        );
        quote!(#(#docs)* #about)
    });
    let docs = carried(&item.input.attrs);
    let about = paragraph(&format!("A view of the oneof `{}`.", ident.unraw()));

    let behind = format!(" The enum behind `{view}`. Name that instead: this name may change.");

    let call = |field: &Field, function: TokenStream| {
        let (ty, encoding) = (&field.ty, encoding(item, field));
        quote_spanned!(ty.span()=> __w::#function::<#ty, #encoding>)
    };
    let each = |function: TokenStream| {
        item.fields
            .iter()
            .map(|field| call(field, function.clone()))
            .collect::<Vec<_>>()
    };
    let (scans, gets, checks) = (
        each(quote!(scan_member)),
        each(quote!(get_member)),
        each(quote!(member_is_well_formed)),
    );
    let numbers: Vec<_> = item
        .fields
        .iter()
        .map(|field| literal(field.number))
        .collect();
    let members = table::fields(item, |field| {
        let type_of = call(field, quote!(member_type));
        quote!(#type_of())
    });
    let (sorted, inline) = (table::numbers(item), always_inline());
    let scan = if item.fields.len() > super::view::NARROW {
        quote!(match pass.number() { #(#numbers => #scans(index, nth, #numbers, pass),)* _ => true })
    } else {
        quote!(#(#scans(index, nth, #numbers, pass))&&*)
    };

    let impls = block(
        krate,
        quote! {
            impl #impl_generics __w::Oneof for #ident #generics #where_clause {
                type View<'__v> = #view<'__v>;
                const MEMBERS: &'static [__w::Field] = &#members;
                const NUMBERS: &'static [__w::u32] = #sorted;

                #inline
                fn scan(index: &mut [__w::Slot], nth: __w::u32, pass: &mut __w::Pass<'_>) -> __w::bool {
                    #scan
                }

                #inline
                fn get<'__v>(
                    source: __w::Source<'__v>,
                    table: &'static __w::Table,
                    (member, slot): (__w::u32, __w::Slot),
                ) -> #krate::Result<__w::Option<<Self as __w::Oneof>::View<'__v>>> {
                    __w::Ok(__w::Some(match member {
                        #(#numbers => #generic::#variants(#gets(__w::FieldRef::new(source, table, #numbers), slot)?),)*
                        _ => return __w::Ok(__w::None),
                    }))
                }

                #inline
                fn is_well_formed(source: __w::Source<'_>, (member, slot): (__w::u32, __w::Slot)) -> __w::bool {
                    match member {
                        #(#numbers => #checks(source, slot),)*
                        _ => true,
                    }
                }
            }

            // An enum that exists only for its view is not dead code.
            #[allow(dead_code)]
            fn __use(oneof: &#detached) {
                #(
                    let _ = #ident::#variants;
                    if let #ident::#variants(value) = oneof {
                        let _ = value;
                    }
                )*
            }
        },
    );

    quote! {
        #(#docs)*
        #about
        #[allow(dead_code, deprecated, non_camel_case_types)]
        #vis type #view<'a> = #generic<#(#payloads),*>;

        #[doc = #behind]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[allow(dead_code, deprecated, non_camel_case_types, clippy::all, clippy::pedantic, clippy::nursery)]
        #vis enum #generic<#(#parameters),*> {
            #(#variant_docs #variants(#parameters),)*
        }

        #impls
    }
}
