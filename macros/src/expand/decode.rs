//! Emits `Decode`: one loop that hands each tag to its field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{always_inline, block, encoding, literal, table};
use crate::model::{Field, Item, Role};

pub fn expand(item: &Item) -> TokenStream {
    block(
        &item.krate,
        if item.is_oneof {
            oneof(item)
        } else {
            message(item)
        },
    )
}

/// An impl that does nothing, so that a mistake does not show again wherever the item is used.
pub fn fallback(item: &Item) -> TokenStream {
    let (krate, ident) = (&item.krate, &item.input.ident);
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    block(
        krate,
        if item.is_oneof {
            quote! {
                impl #impl_generics __w::DecodeOneof for #ident #generics #where_clause {
                    const MEMBERS: &'static [__w::Field] = &[];
                    const NUMBERS: &'static [__w::u32] = &[];
                    fn take(_: &mut __w::Option<Self>, _: __w::u32, _: &mut __w::Cursor<'_>, _: &mut __w::Decoder<'_>) -> __w::Option<__w::bool> {
                        __w::None
                    }
                }
            }
        } else {
            quote! {
                impl #impl_generics #krate::Decode for #ident #generics #where_clause {
                    const __TABLE: &'static __w::Table = &__w::Table::new("", &[], 1);
                    fn __empty() -> Self { ::core::unreachable!() }
                    fn __merge(&mut self, _: &mut __w::Decoder<'_>, _: __w::Span) -> __w::Option<()> { __w::None }
                }
            }
        },
    )
}

fn as_field(item: &Item, field: &Field) -> TokenStream {
    let (ty, encoding) = (&field.ty, encoding(item, field));
    quote_spanned!(ty.span()=> <#ty as __w::DecodeField<#encoding>>)
}

fn as_value(item: &Item, field: &Field) -> TokenStream {
    let (ty, encoding) = (&field.ty, encoding(item, field));
    quote_spanned!(ty.span()=> <#ty as __w::DecodeValue<#encoding>>)
}

fn message(item: &Item) -> TokenStream {
    let (krate, ident) = (&item.krate, &item.input.ident);
    let table = table::table(item, quote!(__w::DecodeOneof), &[], |field| {
        let (ty, encoding, as_field) = (&field.ty, encoding(item, field), as_field(item, field));
        if field.is_required() {
            quote!(__w::required_type::<#ty, #encoding>())
        } else {
            quote!(#as_field::FIELD_TYPE)
        }
    });
    let empties = item.fields.iter().map(|field| {
        let (name, as_field, as_value) =
            (field.ident, as_field(item, field), as_value(item, field));
        match field.role {
            Role::Oneof => quote_spanned!(field.ty.span()=> #name: __w::None),
            Role::Unknown => quote_spanned!(field.ty.span()=> #name: #krate::UnknownFields::new()),
            Role::Numbered if field.is_required() => quote!(#name: #as_value::empty()),
            Role::Numbered => quote!(#name: #as_field::absent()),
        }
    });
    let required = item.fields.iter().filter(|field| field.is_required());
    let boxed: Vec<_> = required.map(|field| as_value(item, field)).collect();
    let boxed = (!boxed.is_empty())
        .then(|| quote!(#[inline] fn __boxed() -> __w::usize { #(#boxed::boxed())+* }));
    let keeper = item
        .with_role(Role::Unknown)
        .next()
        .map_or(quote!(__w::None), |field| {
            let name = field.ident;
            quote!(__w::Some(&mut self.#name))
        });
    let mut flags = Vec::new();
    let mut arms = TokenStream::new();
    for field in item.numbered() {
        let (name, number) = (field.ident, literal(field.number));
        if field.is_required() {
            let (ty, encoding, flag) = (
                &field.ty,
                encoding(item, field),
                format_ident!("has_{}", field.number),
            );
            arms.extend(quote!(#number => {
                let is_taken = __w::take_bare::<#ty, #encoding>(&mut self.#name, #number, tag, cursor, decoder)?;
                #flag |= is_taken;
                is_taken
            }));
            flags.push(flag);
        } else {
            let as_field = as_field(item, field);
            arms.extend(quote!(#number => #as_field::take(&mut self.#name, #number, tag, cursor, decoder, #keeper)?,));
        }
    }
    let oneofs = item.with_role(Role::Oneof).map(|field| {
        let (name, ty) = (field.ident, super::oneof_type(field));
        quote!(<#ty as __w::DecodeOneof>::take(&mut self.#name, tag, cursor, decoder)?)
    });
    quote! {
        #table

        impl #krate::Decode for #ident {
            const __TABLE: &'static __w::Table = &__TABLE;

            #[inline]
            fn __empty() -> Self {
                Self { #(#empties),* }
            }

            #boxed

            #[inline]
            fn __merge(&mut self, decoder: &mut __w::Decoder<'_>, span: __w::Span) -> __w::Option<()> {
                let cursor = &mut decoder.cursor(span);
                #(let mut #flags = false;)*
                loop {
                    let start = cursor.pos();
                    let __w::Some(tag) = cursor.tag() else {
                        return decoder.finish(cursor, true #(& #flags)*);
                    };
                    let is_taken = match tag >> 3 {
                        #arms
                        _ => #(#oneofs ||)* false,
                    };
                    if !is_taken {
                        __w::keep_field(cursor, start, decoder, #keeper)?;
                    }
                }
            }
        }
    }
}

fn oneof(item: &Item) -> TokenStream {
    let (ident, inline, numbers) = (&item.input.ident, always_inline(), table::numbers(item));
    let members = table::fields(item, |field| {
        let as_value = as_value(item, field);
        quote!(#as_value::FIELD_TYPE)
    });
    let arms = item.fields.iter().map(|field| {
        let (variant, ty, encoding, number) = (field.ident, &field.ty, encoding(item, field), literal(field.number));
        quote! {
            #number => __w::take_member::<Self, #ty, #encoding>(
                holder,
                (Self::#variant, |oneof| if let Self::#variant(value) = oneof { __w::Some(value) } else { __w::None }),
                #number,
                tag,
                cursor,
                decoder,
            ),
        }
    });
    quote! {
        impl __w::DecodeOneof for #ident {
            const MEMBERS: &'static [__w::Field] = &#members;
            const NUMBERS: &'static [__w::u32] = #numbers;

            #inline
            fn take(
                holder: &mut __w::Option<Self>,
                tag: __w::u32,
                cursor: &mut __w::Cursor<'_>,
                decoder: &mut __w::Decoder<'_>,
            ) -> __w::Option<__w::bool> {
                match tag >> 3 {
                    #(#arms)*
                    _ => __w::Some(false),
                }
            }
        }
    }
}
