//! Emits the view of a struct.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::accessors::accessors;
use super::pass::{self, NARROW};
use super::view_field::{as_field, oneof, remarks};
use super::{always_inline, block, documented, frames, literal, specs, table};
use crate::model::{Field, Item, Role};

pub fn expand(item: &Item) -> TokenStream {
    let Item {
        krate, detached, ..
    } = item;
    let (ident, vis, view) = (&item.input.ident, &item.input.vis, item.view());
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    let (slots, inline) = (table::slot_count(item), always_inline());
    let docs = documented(
        &item.input.attrs,
        &format!(
            "A view of `{}`: it reads the message in place, with no allocation.",
            ident.unraw()
        ),
    );

    let table = table::table(
        item,
        quote!(__w::Oneof),
        &item.options.extended_by,
        |field| {
            let as_field = as_field(item, field, quote!('static));
            let remarks = remarks(item, field);
            quote!(#as_field::FIELD_TYPE #remarks)
        },
    );
    let ([accessors, validated_accessors], parts) = (accessors(item), parts(item));
    let (scan, checks) = (scan(item), frames::all(&checks(item)));
    let required = item.fields.iter().filter(|field| field.is_required());
    let required: Vec<_> = required.map(|field| literal(field.nth)).collect();
    let required = (!required.is_empty())
        .then(|| quote!(const __REQUIRED: &'static [__w::u32] = &[#(#required),*];));
    let wide = (item.fields.len() > NARROW).then(|| {
        quote!(
            const __WIDE: __w::bool = true;
        )
    });
    let specs = specs::declaration(item);
    let (required_names, required_fields) = specs::required(item);
    let (standard_traits, try_from, uses) = (standard_traits(item), try_from(item), uses(item));
    let (serde, serde_options) = (super::serde::expand(item), super::serde::options(item));

    let impls = block(
        krate,
        quote! {
            #table
            #specs
            #required_names
            type __Index = [__w::Slot; #slots];

            #[inline(always)]
            fn __at<'a, 'i>(parts: &'i #parts<'a>, number: __w::u32, nth: __w::u32) -> __w::At<'a, 'i> {
                __w::At(__w::FieldRef::new(parts.source, &__TABLE, number), &parts.index, nth)
            }

            impl<'a> #view<'a> {
                #accessors
            }

            impl<'a> #parts<'a> {
                #validated_accessors
            }

            impl<'a> __w::HasAccessors for #view<'a> {
                type Accessors = #parts<'a>;

                #[inline(always)]
                fn __accessors(&self) -> &#parts<'a> {
                    &self.parts
                }
            }

            impl<'a> #krate::View<'a> for #view<'a> {
                type Message = #detached;
                type __Index = __Index;
                type __Specs = __Specs;
                type __RequiredFields = #required_fields;
                const __TABLE: &'static __w::Table = &__TABLE;
                #required
                #wide
                #serde_options

                #inline
                fn __scan<const __CHECKS: __w::bool>(index: &mut [__w::Slot], pass: &mut __w::Pass<'a>) {
                    #scan
                }

                #inline
                fn __is_well_formed(source: __w::Source<'a>, index: &[__w::Slot]) -> __w::bool {
                    #checks
                }

                #[inline(always)]
                fn __new(source: __w::Source<'a>, index: __Index) -> Self {
                    Self { parts: #parts { source, index } }
                }

                #[inline(always)]
                fn __parts(&self) -> (__w::Source<'a>, &__Index) {
                    (self.parts.source, &self.parts.index)
                }
            }

            impl #impl_generics #krate::Message for #ident #generics #where_clause {
                type View<'__v> = #view<'__v>;
                type __Index = __Index;
                type __Struct = #detached;
            }

            impl #krate::Message for #view<'_> {
                type View<'a> = #view<'a>;
                type __Index = __Index;
                type __Struct = #detached;
            }

            impl #krate::Encode for #view<'_> {
                #[inline]
                fn __visit<__V: __w::Visitor>(&self, visitor: &mut __V) -> __w::Step {
                    __w::Visitor::source(visitor, self.parts.source)
                }
            }

            #standard_traits
            #try_from
            #serde
            #uses
        },
    );

    let behind =
        format!(" The accessors of `Validated<{view}>`. Name that instead: this name may change.");
    quote! {
        #docs
        #[allow(dead_code, non_camel_case_types)]
        #vis struct #view<'a> {
            parts: #parts<'a>,
        }

        #[doc = #behind]
        #[derive(::core::clone::Clone, ::core::marker::Copy)]
        #[allow(dead_code, missing_debug_implementations, non_camel_case_types)]
        #vis struct #parts<'a> {
            source: #krate::__private::Source<'a>,
            index: [#krate::__private::Slot; #slots],
        }

        #impls
    }
}

/// The struct inside the view, which has the accessors of its validated form.
pub fn parts(item: &Item) -> syn::Ident {
    format_ident!("__{}Validated", item.view())
}

fn scan(item: &Item) -> TokenStream {
    // A pass that gives up leaves the message to the table's, which knows the items of a MessageSet.
    if item.options.get("message_set").is_some() {
        return TokenStream::new();
    }
    pass::rounds(item, quote!(pass), quote!(pass.end_round()), |field| {
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::scan::<__CHECKS>(index, #nth, pass));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::scan::<__CHECKS>(index, #nth, #number, pass))
    })
}

/// For each field that can hide a fault, whether its slot shows that it is well formed. Lists come
/// first: one that is not empty takes a pass, which would repeat the other checks.
fn checks(item: &Item) -> Vec<TokenStream> {
    let check = |field: &Field| {
        let nth = literal(field.nth);
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::is_well_formed(source, __w::oneof_slots(index, #nth)));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::is_well_formed(source, index, #nth))
    };
    let mut fields = Vec::from_iter(&item.fields);
    fields.retain(|field| field.role != Role::Unknown && !field.is_plain());
    fields.sort_by_key(|field| !field.is_list());
    fields.into_iter().map(check).collect()
}

fn standard_traits(item: &Item) -> TokenStream {
    let (view, parts) = (item.view(), parts(item));
    quote! {
        impl ::core::marker::Copy for #view<'_> {}

        impl ::core::clone::Clone for #view<'_> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::default::Default for #view<'_> {
            #[inline]
            fn default() -> Self {
                Self { parts: #parts { source: __w::Source::EMPTY, index: __w::Slots::EMPTY } }
            }
        }

        impl ::core::fmt::Debug for #view<'_> {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __w::debug(&__TABLE, self.parts.source, f)
            }
        }
    }
}

/// The conversion from the view to its struct, if that has no generics.
fn try_from(item: &Item) -> Option<TokenStream> {
    let (krate, ident, view) = (&item.krate, &item.input.ident, item.view());
    // The bound has a lifetime so that it is checked where the impl is used, not here.
    item.input.generics.params.is_empty().then(|| {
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
    })
}

/// A struct that exists only for its view is not dead code. `has_view` is a hint to another derive, which uses the fields.
fn uses(item: &Item) -> Option<TokenStream> {
    let (detached, fields) = (&item.detached, item.fields.iter().map(|field| field.ident));
    item.options.get("has_view").is_none().then(|| {
        quote! {
            #[allow(dead_code)]
            fn __use(message: &#detached) {
                #(let _ = &message.#fields;)*
            }
        }
    })
}
