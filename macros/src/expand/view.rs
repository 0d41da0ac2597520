//! Emits the view of a struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{
    always_inline, block, carried, encoding, literal, oneof_type, paragraph, signature, table,
};
use crate::model::{Field, Item, Role};
use crate::names::Accessors;
use crate::types::{Class, Shape};

/// With more fields than this, the pass picks each by a jump table, and is not inlined.
pub const NARROW: usize = 16;

pub fn expand(item: &Item) -> TokenStream {
    let Item {
        krate, detached, ..
    } = item;
    let (ident, vis, view) = (&item.input.ident, &item.input.vis, item.view());
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    let (slots, inline) = (literal(item.slots()), always_inline());
    let docs = carried(&item.input.attrs);
    let about = paragraph(&format!(
        "A view of `{}`: it reads the message in place, with no allocation.",
        ident.unraw()
    ));

    let table = table::table(item, quote!(__w::Oneof), |field| {
        let shape = shape(item, field, quote!('static));
        quote!(#shape::FIELD_TYPE)
    });
    let (accessors, scan, checks) = (accessors(item), scan(item), checks(item));
    let mut required = vec![0_u64; item.slots().div_ceil(64)];
    for field in item.fields.iter().filter(|field| field.is_required()) {
        required[field.slot / 64] |= 1 << (field.slot % 64);
    }
    let is_wide = item.fields.len() > NARROW;
    let fields = item.fields.iter().map(|field| field.ident);
    // The bound has a lifetime so that it is checked where the impl is used, not here.
    let try_from = item.input.generics.params.is_empty().then(|| {
        quote! {
            #krate::__if_alloc!({
                impl<'a> ::core::convert::TryFrom<#view<'a>> for #ident where for<'x> #ident: #krate::Decode {
                    type Error = #krate::Error;

                    #[inline]
                    fn try_from(view: #view<'a>) -> #krate::Result<Self> {
                        __w::from_view(&view)
                    }
                }
            } else {});
        }
    });

    let impls = block(
        krate,
        quote! {
            #table

            impl<'a> #view<'a> {
                #accessors
            }

            impl<'a> #krate::View<'a> for #view<'a> {
                type Message = #detached;
                type __Index = [__w::u64; #slots];
                const __TABLE: &'static __w::Table = &__TABLE;
                const __EMPTY: [__w::u64; #slots] = [0; #slots];
                const __REQUIRED: &'static [__w::u64] = &[#(#required),*];
                const __WIDE: __w::bool = #is_wide;

                #inline
                fn __scan(index: &mut [__w::u64; #slots], cursor: &mut __w::Cursor<'a>) -> __w::Option<__w::Infallible> {
                    #scan
                }

                #inline
                fn __is_well_formed(&self) -> __w::bool {
                    let (source, index): (_, &[__w::u64]) = (self.source, &self.index);
                    #(#checks &&)* true
                }

                #[inline(always)]
                fn __new(source: __w::Source<'a>, index: [__w::u64; #slots]) -> Self {
                    Self { source, index }
                }

                #[inline(always)]
                fn __parts(&self) -> (__w::Source<'a>, &[__w::u64; #slots]) {
                    (self.source, &self.index)
                }
            }

            impl #impl_generics #krate::Message for #ident #generics #where_clause {
                type View<'__v> = #view<'__v>;
                type __Index = [__w::u64; #slots];
            }

            impl #krate::Message for #view<'_> {
                type View<'a> = #view<'a>;
                type __Index = [__w::u64; #slots];
            }

            impl #krate::Encode for #view<'_> {
                #[inline]
                fn __visit<__V: __w::Visitor>(&self, visitor: &mut __V) -> __w::Step {
                    __w::Visitor::source(visitor, self.source)
                }
            }

            impl ::core::default::Default for #view<'_> {
                #[inline]
                fn default() -> Self {
                    Self { source: __w::Source::EMPTY, index: [0; #slots] }
                }
            }

            impl ::core::fmt::Debug for #view<'_> {
                #[inline]
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __w::debug(&__TABLE, self.source, f)
                }
            }

            #try_from

            // A struct that exists only for its view is not dead code.
            #[allow(dead_code)]
            fn __use(message: &#detached) {
                #(let _ = &message.#fields;)*
            }
        },
    );

    quote! {
        #(#docs)*
        #about
        #[derive(::core::clone::Clone, ::core::marker::Copy)]
        #[allow(dead_code, non_camel_case_types)]
        #vis struct #view<'a> {
            source: #krate::__private::Source<'a>,
            index: [::core::primitive::u64; #slots],
        }

        #impls
    }
}

/// `<Type as Shape>` for a numbered field.
fn shape(item: &Item, field: &Field, lifetime: TokenStream) -> TokenStream {
    let (ty, encoding) = (&field.ty, encoding(item, field));
    if field.is_required() {
        quote_spanned!(ty.span()=> <__w::Required<#ty> as __w::ViewField<#lifetime, #encoding>>)
    } else {
        quote_spanned!(ty.span()=> <#ty as __w::ViewField<#lifetime, #encoding>>)
    }
}

fn oneof(field: &Field) -> TokenStream {
    let ty = oneof_type(field);
    quote_spanned!(field.ty.span()=> <#ty as __w::Oneof>)
}

/// The index pass. Fields are expected in number order, so a narrow message tries each in turn
/// and goes round again only for one that is out of order or unknown.
fn scan(item: &Item) -> TokenStream {
    let step = |field: &Field| {
        let (slot, number) = (literal(field.slot), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(tag = #oneof::scan(index, #slot, tag, cursor)?;);
        }
        let shape = shape(item, field, quote!('a));
        quote!(tag = #shape::scan(index, #slot, #number, tag, cursor)?;)
    };
    let mut round = TokenStream::new();
    if item.fields.len() > NARROW {
        let arms = item.numbered().into_iter().map(|field| {
            let (number, step) = (literal(field.number), step(field));
            quote!(#number => { #step })
        });
        let oneofs = item.with_role(Role::Oneof).map(step);
        round = quote!(match tag >> 3 { #(#arms)* _ => { #(#oneofs)* } });
    } else {
        // The numbers of a oneof cannot be seen here, so it follows the field declared before it.
        let mut last = 0;
        let mut order: Vec<_> = (item
            .fields
            .iter()
            .filter(|field| field.role != Role::Unknown))
        .map(|field| {
            last = if field.role == Role::Oneof {
                last
            } else {
                field.number
            };
            (last, field)
        })
        .collect();
        order.sort_by_key(|&(number, _)| number);
        let first_long = order.iter().position(|&(number, _)| number >= 16);
        for (i, (_, field)) in order.into_iter().enumerate() {
            round.extend((first_long == Some(i)).then(|| quote!(tag = cursor.widen(tag)?;)));
            round.extend(step(field));
        }
    }
    quote! {
        let index: &mut [__w::u64] = index;
        let mut tag = cursor.peek()?;
        loop {
            cursor.begin_round();
            #round
            tag = cursor.end_round(tag)?;
        }
    }
}

/// For each field that can hide a fault, whether it is sound.
fn checks(item: &Item) -> Vec<TokenStream> {
    let is_settled = |field: &Field| {
        let is_plain = matches!(
            field.shape.leaf().class,
            Class::Number(_) | Class::OpenEnum | Class::Bytes
        );
        field.role == Role::Unknown
            || (is_plain
                && !field.is_required()
                && matches!(field.shape, Shape::Bare(_) | Shape::Optional(_)))
    };
    let check = |field: &Field| {
        let (slot, number) = (literal(field.slot), literal(field.number));
        if field.role == Role::Oneof {
            let (oneof, case) = (oneof(field), literal(field.slot - 1));
            return quote!(#oneof::is_well_formed(source, index[#case] as __w::u32, index[#slot]));
        }
        let shape = shape(item, field, quote!('a));
        quote!(#shape::is_well_formed(__w::FieldRef::new(source, &__TABLE, #number), index, #slot))
    };
    item.fields
        .iter()
        .filter(|field| !is_settled(field))
        .map(check)
        .collect()
}

fn accessors(item: &Item) -> TokenStream {
    let inline = always_inline();
    let fields = item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown);
    let mut names = Accessors::new(fields.clone().map(|field| field.ident));
    let mut out = TokenStream::new();
    for field in fields {
        let (vis, name, docs) = (field.vis, names.plain(field.ident), carried(field.attrs));
        let (slot, number) = (literal(field.slot), literal(field.number));
        if field.role == Role::Oneof {
            let about = paragraph(
                "The member that is set. Each call checks it, and fails if it is malformed.",
            );
            let (ty, oneof, case) = (oneof_type(field), oneof(field), literal(field.slot - 1));
            let krate = super::crate_at(item, &field.ty);
            let view = quote_spanned!(field.ty.span()=> #krate::OneofViewOf<'a, #ty>);
            out.extend(quote_spanned! {field.ty.span()=>
                #(#docs)* #about #inline
                #vis fn #name(&self) -> #krate::Result<::core::option::Option<#view>> {
                    #oneof::get(self.source, &__TABLE, self.index[#case] as __w::u32, self.index[#slot])
                }
            });
            continue;
        }
        let about = paragraph(&format!(
            "Field {}. {}",
            field.number,
            signature::cost(field)
        ));
        let (output, shape) = (
            signature::accessor(item, field),
            shape(item, field, quote!('a)),
        );
        // The span makes the compiler report an unfit type at the field.
        out.extend(quote_spanned! {field.ty.span()=>
            #(#docs)* #about #inline
            #vis fn #name(&self) -> #output {
                #shape::get(__w::FieldRef::new(self.source, &__TABLE, #number), &self.index, #slot)
            }
        });
        if let Some(default) = &field.options.default {
            let (or_default, output) = (
                names.or_default(field.ident),
                signature::or_default(item, field),
            );
            let about = format!(
                " As `{}`, with the schema's default if the field is absent.",
                name.unraw()
            );
            // A variant also serves as the default of an open enum.
            let default = match default {
                Expr::Path(_)
                    if matches!(field.shape.leaf().class, Class::OpenEnum | Class::Opaque) =>
                {
                    quote_spanned!(default.span()=> ::core::convert::Into::into(#default))
                }
                _ => quote!(#default),
            };
            out.extend(quote! {
                #[doc = #about] #inline
                #vis fn #or_default(&self) -> #output {
                    __w::OrDefault::or_default(self.#name(), #default)
                }
            });
        }
    }
    out
}
