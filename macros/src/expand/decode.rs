//! Emits `Decode`: one loop that hands each tag to its field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::{always_inline, block, encoding, frames, literal, special_encoding, table};
use crate::model::{Field, Item, Role};
use crate::types::Class;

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
    let (ty, encoding) = (&field.ty, special_encoding(item, field));
    quote_spanned!(field.span=> <#ty as __w::DecodeField<#encoding>>)
}

fn as_value(item: &Item, field: &Field) -> TokenStream {
    let (ty, encoding) = (&field.ty, encoding(item, field));
    quote_spanned!(field.span=> <#ty as __w::DecodeValue<#encoding>>)
}

/// A reference to the message's table.
fn message_table(item: &Item) -> TokenStream {
    let krate = &item.krate;
    if item.options.get("has_view").is_some() {
        let view = item.view();
        return quote!(<#view<'static> as #krate::View<'static>>::__TABLE);
    }
    let table = table::table(item, quote!(__w::DecodeOneof), &[], |field| {
        if field.is_required() {
            let (ty, encoding) = (&field.ty, encoding(item, field));
            return quote!(__w::required_type::<#ty, #encoding>());
        }
        let as_field = as_field(item, field);
        quote!(#as_field::FIELD_TYPE)
    });
    quote!({ #table &__TABLE })
}

fn message(item: &Item) -> TokenStream {
    let (krate, ident) = (&item.krate, &item.input.ident);
    let table = message_table(item);
    let empties = item.fields.iter().map(|field| {
        let name = field.ident;
        match field.role {
            Role::Oneof => quote_spanned!(field.span=> #name: __w::None),
            Role::Unknown => quote_spanned!(field.span=> #name: #krate::UnknownFields::new()),
            Role::Numbered if field.is_required() => {
                let as_value = as_value(item, field);
                quote!(#name: #as_value::empty())
            }
            Role::Numbered => {
                let as_field = as_field(item, field);
                quote!(#name: #as_field::absent())
            }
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
                __w::Some(is_taken)
            }));
            flags.push(flag);
        } else {
            let as_field = as_field(item, field);
            arms.extend(quote!(#number => #as_field::take(&mut self.#name, #number, tag, cursor, decoder, keeper),));
        }
    }
    let oneofs = item.with_role(Role::Oneof).map(|field| {
        let (name, ty) = (field.ident, super::oneof_type(field));
        quote!(<#ty as __w::DecodeOneof>::take(&mut self.#name, tag, cursor, decoder))
    });
    let oneofs = match &oneofs.collect::<Vec<_>>()[..] {
        [] => quote!(__w::Some(false)),
        [only] => only.clone(),
        several => {
            let declines = several
                .iter()
                .map(|take| quote!(__w::declines(#take, &mut outcome)));
            let all = frames::all(&declines.collect::<Vec<_>>());
            quote!({ let mut outcome = __w::None; #all; outcome })
        }
    };
    let take = |number| quote!(match #number { #arms _ => #oneofs, });
    let take = if item.options.get("message_set").is_some() {
        let take = take(quote!(number));
        quote!(__w::take_item(tag, cursor, |number, tag, cursor| #take))
    } else {
        take(quote!(tag >> 3))
    };
    quote! {
        impl #krate::Decode for #ident {
            const __TABLE: &'static __w::Table = #table;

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
                    let keeper: __w::Keeper<'_> = #keeper;
                    let outcome = #take;
                    match outcome {
                        __w::Some(true) => {}
                        __w::Some(false) if __w::keep_field(cursor, start, decoder, #keeper).is_some() => {}
                        _ => return __w::None,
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
        // A message merges into the member that is there, and a user's own `Bytes` may be one.
        let unwrap = match field.shape.leaf().class {
            Class::Number(_) => quote!(__w::never_merged),
            _ => quote!(|oneof| if let Self::#variant(value) = oneof { __w::Some(value) } else { __w::None }),
        };
        quote! {
            #number => __w::take_member::<Self, #ty, #encoding>(holder, (Self::#variant, #unwrap), #number, tag, cursor, decoder),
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
