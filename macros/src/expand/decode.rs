//! Emits `Decode`: the pass whose steps fill the struct.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{always_inline, block, encoding, literal, pass, special_encoding, table};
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
                    fn step(_: &mut __w::Option<Self>, _: &mut __w::Pass<'_>, _: &mut __w::Decoder<'_>, _: &mut __w::Keeper<'_>) -> __w::bool {
                        false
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
    let flags = Vec::from_iter(
        item.fields
            .iter()
            .filter(|field| field.is_required())
            .map(flag),
    );
    let rounds = match item.options.get("message_set") {
        Some(_) => items(item),
        None => pass::rounds(
            item,
            quote!(pass),
            quote!(__w::end_round(pass, decoder, keeper)),
            |field| step(item, field),
        ),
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
                let pass = &mut decoder.pass(span);
                let keeper: &mut __w::Keeper<'_> = &mut #keeper;
                #(let mut #flags = false;)*
                #rounds
                decoder.finish(pass.cursor(), true #(& #flags)*)
            }
        }
    }
}

/// The variable that says whether a required field has occurred.
fn flag(field: &Field) -> Ident {
    format_ident!("has_{}", field.number)
}

fn step(item: &Item, field: &Field) -> TokenStream {
    let (name, number) = (field.ident, literal(field.number));
    if field.role == Role::Oneof {
        let ty = super::oneof_type(field);
        return quote!(<#ty as __w::DecodeOneof>::step(&mut self.#name, pass, decoder, keeper));
    }
    if field.is_required() {
        let (ty, encoding, flag) = (&field.ty, encoding(item, field), flag(field));
        return quote!(__w::step_required::<#ty, #encoding>((&mut self.#name, &mut #flag), #number, pass, decoder, keeper));
    }
    let as_field = as_field(item, field);
    quote!(#as_field::step(&mut self.#name, #number, pass, decoder, keeper))
}

/// The pass over a MessageSet.
fn items(item: &Item) -> TokenStream {
    let arms = item.with_role(Role::Numbered).map(|field| {
        let (name, number, as_field) = (field.ident, literal(field.number), as_field(item, field));
        quote!(#number => #as_field::take(&mut self.#name, #number, tag, cursor, decoder, __w::None),)
    });
    quote! {
        __w::take_items(pass, decoder, keeper, |number, tag, cursor, decoder| match number {
            #(#arms)*
            _ => __w::Some(false),
        });
    }
}

fn oneof(item: &Item) -> TokenStream {
    let (ident, inline, numbers) = (&item.input.ident, always_inline(), table::numbers(item));
    let members = table::fields(item, |field| {
        let as_value = as_value(item, field);
        quote!(#as_value::FIELD_TYPE)
    });
    let steps = pass::members(item, quote!(pass), |field| {
        let (variant, ty, encoding, number) = (
            field.ident,
            &field.ty,
            encoding(item, field),
            literal(field.number),
        );
        // A message merges into the member that is there, and a user's own `Bytes` may be one.
        let unwrap = match field.shape.leaf().class {
            Class::Number(_) => quote!(__w::never_merged),
            _ => {
                quote!(|oneof| if let Self::#variant(value) = oneof { __w::Some(value) } else { __w::None })
            }
        };
        quote!(__w::step_member::<Self, #ty, #encoding>(holder, (Self::#variant, #unwrap), #number, pass, decoder, keeper))
    });
    quote! {
        impl __w::DecodeOneof for #ident {
            const MEMBERS: &'static [__w::Field] = &#members;
            const NUMBERS: &'static [__w::u32] = #numbers;

            #inline
            fn step(
                holder: &mut __w::Option<Self>,
                pass: &mut __w::Pass<'_>,
                decoder: &mut __w::Decoder<'_>,
                keeper: &mut __w::Keeper<'_>,
            ) -> __w::bool {
                #steps
            }
        }
    }
}
