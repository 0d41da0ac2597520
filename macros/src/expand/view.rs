//! Emits the view of a struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{
    always_inline, block, carried, field_type, frames, literal, oneof_type, paragraph, signature,
    specs, table,
};
use crate::model::{Field, Item, Role};
use crate::names::Accessors;
use crate::types::Class;

/// With more fields than this, the pass steps over as many at once, and is not inlined.
pub const NARROW: usize = 16;

pub fn expand(item: &Item) -> TokenStream {
    let Item {
        krate, detached, ..
    } = item;
    let (ident, vis, view) = (&item.input.ident, &item.input.vis, item.view());
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    let (slots, inline) = (table::slot_count(item), always_inline());
    let docs = carried(&item.input.attrs);
    let about = paragraph(&format!(
        "A view of `{}`: it reads the message in place, with no allocation.",
        ident.unraw()
    ));

    let table = table::table(
        item,
        quote!(__w::Oneof),
        &item.options.extended_by,
        |field| {
            let as_field = as_field(item, field, quote!('static));
            quote!(#as_field::FIELD_TYPE)
        },
    );
    let (accessors, round, checks) = (accessors(item), round(item), frames::all(&checks(item)));
    let required = item.fields.iter().filter(|field| field.is_required());
    let required: Vec<_> = required.map(|field| literal(field.nth)).collect();
    let required = (!required.is_empty())
        .then(|| quote!(const __REQUIRED: &'static [__w::u32] = &[#(#required),*];));
    let wide = (item.fields.len() > NARROW).then(|| {
        quote!(
            const __WIDE: __w::bool = true;
        )
    });
    let fields = item.fields.iter().map(|field| field.ident);
    let specs = specs::declaration(item);
    let (required_names, required_fields) = specs::required(item);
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

    let serde = super::serde::expand(item);

    let impls = block(
        krate,
        quote! {
            #table
            #specs
            #required_names
            type __Index = [__w::Slot; #slots];

            impl<'a> #view<'a> {
                #accessors
            }

            impl<'a> #krate::View<'a> for #view<'a> {
                type Message = #detached;
                type __Index = __Index;
                type __Specs = __Specs;
                type __RequiredFields = #required_fields;
                const __TABLE: &'static __w::Table = &__TABLE;
                #required
                #wide

                #inline
                fn __scan(index: &mut [__w::Slot], pass: &mut __w::Pass<'a>) {
                    if pass.peek() {
                        while pass.begin_round() && #(#round &&)* pass.end_round() {}
                    }
                }

                #inline
                fn __is_well_formed(source: __w::Source<'a>, index: &[__w::Slot]) -> __w::bool {
                    #checks
                }

                #[inline(always)]
                fn __new(source: __w::Source<'a>, index: __Index) -> Self {
                    Self { source, index }
                }

                #[inline(always)]
                fn __parts(&self) -> (__w::Source<'a>, &__Index) {
                    (self.source, &self.index)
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
                    __w::Visitor::source(visitor, self.source)
                }
            }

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
                    Self { source: __w::Source::EMPTY, index: __w::Slots::EMPTY }
                }
            }

            impl ::core::fmt::Debug for #view<'_> {
                #[inline]
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __w::debug(&__TABLE, self.source, f)
                }
            }

            #try_from
            #serde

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
        #[allow(dead_code, non_camel_case_types)]
        #vis struct #view<'a> {
            source: #krate::__private::Source<'a>,
            index: [#krate::__private::Slot; #slots],
        }

        #impls
    }
}

/// `<Type as ViewField>` for a numbered field.
fn as_field(item: &Item, field: &Field, lifetime: TokenStream) -> TokenStream {
    let (ty, encoding) = (field_type(field), signature::trailing_encoding(item, field));
    quote_spanned!(field.span=> <#ty as __w::ViewField<#lifetime #encoding>>)
}

fn oneof(field: &Field) -> TokenStream {
    let ty = oneof_type(field);
    quote_spanned!(field.span=> <#ty as __w::Oneof>)
}

/// The steps of one round of the index pass. Fields are expected in number order, so a narrow
/// message tries each in turn.
fn round(item: &Item) -> Vec<TokenStream> {
    // A pass that gives up leaves the message to the table's, which knows the items of a MessageSet.
    if item.options.get("message_set").is_some() {
        return vec![quote!({
            let _ = &index;
            false
        })];
    }
    let step = |field: &Field| {
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::scan(index, #nth, pass));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::scan(index, #nth, #number, pass))
    };
    if item.fields.len() > NARROW {
        let numbered = item.numbered();
        let chunks = numbered.chunks(NARROW).map(|chunk| {
            let last = literal(chunk[chunk.len() - 1].number);
            let steps = chunk.iter().copied().map(step);
            quote!((pass.is_beyond(#last) || #(#steps)&&*))
        });
        chunks
            .chain(item.with_role(Role::Oneof).map(step))
            .collect()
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
        order.into_iter().map(|(_, field)| step(field)).collect()
    }
}

/// For each field that can hide a fault, whether it is well formed.
fn checks(item: &Item) -> Vec<TokenStream> {
    let check = |field: &Field| {
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::is_well_formed(source, __w::oneof_slots(index, #nth)));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::is_well_formed(__w::FieldRef::new(source, &__TABLE, #number), index, #nth))
    };
    item.fields
        .iter()
        .filter(|field| field.role != Role::Unknown && !field.is_plain())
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
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let about = paragraph(
                "The member that is set. Each call checks it, and fails if it is malformed.",
            );
            let (ty, oneof) = (oneof_type(field), oneof(field));
            let krate = super::crate_at(item, field.span);
            let view = quote_spanned!(field.span=> #krate::OneofViewOf<'a, #ty>);
            out.extend(quote_spanned! {field.span=>
                #(#docs)* #about #inline
                #vis fn #name(&self) -> #krate::Result<::core::option::Option<#view>> {
                    #oneof::get(self.source, &__TABLE, __w::oneof_slots(&self.index, #nth))
                }
            });
            continue;
        }
        let about = paragraph(&format!(
            "Field {}. {}",
            field.number,
            signature::cost(field)
        ));
        let (output, as_field) = (
            signature::accessor(item, field),
            as_field(item, field, quote!('a)),
        );
        let read = quote_spanned! {field.span=>
            #as_field::get(__w::FieldRef::new(self.source, &__TABLE, #number), &self.index, #nth)
        };
        let read = match (&field.options.absent_field, &field.options.absent_value) {
            (Some(absent), _) => quote!(__w::OrDefault::or_default(#read, #absent)),
            (_, Some(absent)) => quote!(__w::with_absent_value(#read, #absent)),
            _ => read,
        };
        // The span makes the compiler report an unfit type at the field.
        out.extend(quote_spanned! {field.span=>
            #(#docs)* #about #inline
            #vis fn #name(&self) -> #output {
                #read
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
