//! Emits `Encode`: each field shown to a visitor, in number order.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, parse_quote};

use super::{always_inline, block, encoding, frames, literal, table};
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
    let visit = quote!(<__V: __w::Visitor>(&self, _: &mut __V) -> __w::Step { __w::Ok(()) });
    block(
        krate,
        if item.is_oneof {
            quote! {
                impl #impl_generics __w::EncodeOneof for #ident #generics #where_clause {
                    type Enum = Self;
                    const NUMBERS: &'static [__w::u32] = &[];
                    const TYPES: &'static [__w::Type] = &[];
                    fn number(&self) -> __w::u32 { 0 }
                    fn visit #visit
                }
            }
        } else {
            quote!(impl #impl_generics #krate::Encode for #ident #generics #where_clause { fn __visit #visit })
        },
    )
}

fn is_generic(item: &Item, field: &Field) -> bool {
    fn mentions(tokens: TokenStream, generics: &Generics) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(ident) => {
                generics.type_params().any(|param| param.ident == ident)
                    || generics.const_params().any(|param| param.ident == ident)
            }
            TokenTree::Group(group) => mentions(group.stream(), generics),
            _ => false,
        })
    }
    let generics = &item.input.generics;
    !generics.params.is_empty() && mentions(field.declared.to_token_stream(), generics)
}

/// The item's generics, with a bound for each field whose type depends on them.
fn bounded(item: &Item) -> Generics {
    let mut generics = item.input.generics.clone();
    for field in item.fields.iter().filter(|field| is_generic(item, field)) {
        let (ty, encoding) = (field.declared, encoding(item, field));
        let bound = if field.role == Role::Oneof {
            quote!(__w::OneofField)
        } else {
            quote!(__w::EncodeField<#encoding>)
        };
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: #bound));
    }
    generics
}

/// Shows `value`, a reference to the field's value.
fn show(item: &Item, field: &Field, value: TokenStream) -> TokenStream {
    let (ty, number) = (field.declared, literal(field.number));
    let encoding = match item.options.get("message_set") {
        Some(_) => quote!(__w::InItem),
        None => encoding(item, field),
    };
    let (always, unpacked) = (item.is_oneof || field.is_required(), field.is_unpacked());
    quote!(__w::Visitor::field::<#encoding, #ty>(visitor, #value, #number, __w::Style { always: #always, unpacked: #unpacked }))
}

fn message(item: &Item) -> TokenStream {
    let (krate, ident, generics) = (&item.krate, &item.input.ident, bounded(item));
    let (impl_generics, generics, where_clause) = generics.split_for_impl();
    let body = visit(item);

    // What does not depend on parameters is checked at once, the rest when it is instantiated.
    let (mut early, mut late) = (TokenStream::new(), TokenStream::new());
    for field in item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown)
    {
        if is_generic(item, field) {
            late.extend(
                patch_check(item, field, field.declared).map(|check| quote!(const { #check };)),
            );
        } else {
            early.extend(
                patch_check(item, field, &field.ty).map(|check| quote!(const _: () = #check;)),
            );
        }
    }
    if !item
        .with_role(Role::Oneof)
        .any(|field| is_generic(item, field))
    {
        early.extend(table::disjoint(item, |field| {
            let ty = &field.ty;
            quote_spanned!(field.span=> <<#ty as __w::OneofField>::Oneof as __w::EncodeOneof>::NUMBERS)
        }));
    }
    quote! {
        #early

        impl #impl_generics #krate::Encode for #ident #generics #where_clause {
            #[inline]
            fn __visit<__V: __w::Visitor>(&self, visitor: &mut __V) -> __w::Step {
                #late
                #body
            }
        }
    }
}

/// The body of `__visit`.
fn visit(item: &Item) -> TokenStream {
    let oneofs: Vec<_> = item
        .with_role(Role::Oneof)
        .map(|field| field.ident)
        .collect();
    let members_below = |number: TokenStream| {
        (!oneofs.is_empty()).then(|| {
            quote!((next >= #number || __w::goes_on(members_below(#number, &mut next, visitor))))
        })
    };
    let (mut steps, mut last) = (Vec::new(), 0);
    for field in item.numbered() {
        if field.number > last + 1 {
            steps.extend(members_below(literal(field.number).into_token_stream()));
        }
        let name = field.ident;
        let show = show(item, field, quote!(&self.#name));
        steps.push(quote!(__w::goes_on(#show)));
        last = field.number;
    }
    steps.extend(members_below(quote!(__w::NONE)));
    for field in item.with_role(Role::Unknown) {
        let (krate, name) = (&item.krate, field.ident);
        let bytes = quote_spanned!(field.span=> #krate::UnknownFields::as_bytes(&self.#name));
        steps.push(quote!(__w::goes_on(__w::Visitor::encoded(visitor, #bytes))));
    }
    let steps = frames::all(&steps);
    if oneofs.is_empty() {
        return quote!(__w::step(#steps));
    }

    let each = |step: fn(&Ident, Literal) -> TokenStream| {
        let steps = oneofs
            .iter()
            .enumerate()
            .map(|(nth, name)| step(name, literal(nth)));
        frames::all(&steps.collect::<Vec<_>>())
    };
    let announce = each(
        |name, nth| quote!(__w::OneofField::announce(&self.#name, visitor, &mut members[#nth])),
    );
    let show_next = each(
        |name, nth| quote!((*next != members[#nth] || __w::goes_on(__w::OneofField::visit(&self.#name, visitor)))),
    );
    let count = literal(oneofs.len());
    quote! {
        let mut members = [__w::NONE; #count];
        __w::step(#announce)?;
        let mut next = __w::next_member(&members, 0);
        let members_below = |number: __w::u32, next: &mut __w::u32, visitor: &mut __V| -> __w::Step {
            while *next < number {
                __w::step(#show_next)?;
                *next = __w::next_member(&members, *next);
            }
            __w::Ok(())
        };
        __w::step(#steps)
    }
}

/// The check of one field against the message that `patches` names.
fn patch_check(item: &Item, field: &Field, ty: &syn::Type) -> Option<TokenStream> {
    let target = crate::types::detached(item.options.patches.as_ref()?, &item.detached);
    let (encoding, number) = (encoding(item, field), literal(field.number));
    let as_field = quote!(<#ty as __w::EncodeField<#encoding>>);
    Some(if field.role == Role::Oneof {
        quote_spanned!(field.ident.span()=> __w::assert_patches_oneof::<#target, <#ty as __w::OneofField>::Oneof>())
    } else {
        quote_spanned!(field.ident.span()=> __w::assert_patches::<#target>(#number, #as_field::TYPE, #as_field::IS_LIST))
    })
}

fn oneof(item: &Item) -> TokenStream {
    let (ident, generics, inline) = (&item.input.ident, bounded(item), always_inline());
    let (impl_generics, generics, where_clause) = generics.split_for_impl();
    let variants: Vec<_> = item.fields.iter().map(|field| field.ident).collect();
    let numbers: Vec<_> = item
        .fields
        .iter()
        .map(|field| literal(field.number))
        .collect();
    let shows = item.fields.iter().map(|field| {
        let (variant, show) = (field.ident, show(item, field, quote!(value)));
        quote!(Self::#variant(value) => #show,)
    });
    let visit = frames::dispatch(
        quote!(self),
        &shows.collect::<Vec<_>>(),
        quote!(__w::Ok(())),
    );
    let types = item.fields.iter().map(|field| {
        let (ty, encoding) = (field.declared, encoding(item, field));
        quote_spanned!(ty.span()=> <#ty as __w::EncodeField<#encoding>>::TYPE)
    });
    quote! {
        impl #impl_generics __w::EncodeOneof for #ident #generics #where_clause {
            type Enum = Self;
            const NUMBERS: &'static [__w::u32] = &[#(#numbers),*];
            const TYPES: &'static [__w::Type] = &[#(#types),*];

            #[inline(always)]
            fn number(&self) -> __w::u32 {
                match self {
                    #(Self::#variants(_) => #numbers,)*
                }
            }

            #inline
            fn visit<__V: __w::Visitor>(&self, visitor: &mut __V) -> __w::Step {
                #visit
            }
        }
    }
}
