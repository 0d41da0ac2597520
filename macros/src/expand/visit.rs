//! Emits the visitor trait of a struct or a oneof, and the pass that calls its methods.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::signature::{self, trailing_encoding};
use super::{
    always_inline, block, crate_at, documented, field_type, literal, marker, oneof_type, pass,
};
use crate::model::{Field, Item, Role};
use crate::names::{self, Accessors};
use crate::types::{Class, Leaf, Shape};

/// A pass with at most this many fields is always inlined, unless it has a list of messages.
const SMALL: usize = 8;

pub fn expand(item: &Item) -> TokenStream {
    let (krate, vis, visitor) = (&item.krate, &item.input.vis, item.visitor());
    let names = method_names(item);
    let methods = item.with_role(Role::Numbered).map(|field| {
        let (name, parameters) = (&names[field.nth], parameters(item, field));
        let calls = match field.shape {
            Shape::Map(..) => ", once for each entry",
            Shape::List(_) => ", once for each element",
            _ => "",
        };
        let docs = documented(field.attrs, &format!("Field {}{calls}.", field.number));
        quote! {
            #docs #[inline]
            fn #name(&mut self, #parameters) -> #krate::Result<()> {
                ::core::result::Result::Ok(())
            }
        }
    });
    let about = format!(
        " Takes the fields of `{}` in one pass. A method runs for each value, and by default does nothing.",
        item.input.ident.unraw()
    );
    let pass = block(
        krate,
        if item.is_oneof {
            oneof(item, &names)
        } else {
            message(item, &names)
        },
    );
    quote! {
        #[doc = #about]
        #[allow(dead_code, deprecated, non_camel_case_types, non_snake_case, private_interfaces, unused_qualifications, unused_variables, clippy::all, clippy::pedantic, clippy::nursery)]
        #vis trait #visitor<'a> {
            #(#methods)*
        }

        #pass
    }
}

/// The name of the method for each numbered field.
fn method_names(item: &Item) -> Vec<Ident> {
    let fields = item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown);
    let idents = fields.clone().map(|field| field.ident);
    if item.is_oneof {
        return names::member_methods(idents);
    }
    let mut accessors = Accessors::new(idents);
    let named = fields.map(|field| (field.role, accessors.plain(field.ident)));
    named
        .filter_map(|(role, name)| (role == Role::Numbered).then_some(name))
        .collect()
}

/// The type by which the runtime knows a field or a member.
fn declared(item: &Item, field: &Field) -> TokenStream {
    let ty = &field.ty;
    match item.is_oneof {
        true => quote_spanned!(field.span=> ::core::option::Option<#ty>),
        false => field_type(field),
    }
}

fn parameters(item: &Item, field: &Field) -> TokenStream {
    let krate = crate_at(item, field.span);
    let given = |leaf: &Leaf, holder: TokenStream, encoding: TokenStream| match leaf.class {
        Class::Number(_) | Class::OpenEnum | Class::Str | Class::Bytes => {
            signature::value(item, &leaf.class, leaf, encoding)
        }
        _ => quote_spanned!(field.span=> #krate::VisitedOf<'a, #holder #encoding>),
    };
    let optional = |Leaf { ty, .. }: &Leaf| quote!(::core::option::Option<#ty>);
    let side = |leaf: &Leaf, option: &Option<Ident>| {
        let encoding = marker(&item.krate, option.as_ref());
        given(leaf, optional(leaf), quote!(, #encoding))
    };
    let encoding = trailing_encoding(item, field);
    let value = match &field.shape {
        Shape::Map(key, value) => {
            let (key, value) = (
                side(key, &field.options.key),
                side(value, &field.options.value),
            );
            return quote!(key: #key, value: #value);
        }
        Shape::Bare(leaf) if item.is_oneof || field.is_required() => {
            given(leaf, optional(leaf), encoding)
        }
        shape => {
            let ty = &field.ty;
            given(shape.leaf(), quote!(#ty), encoding)
        }
    };
    quote!(value: #value)
}

/// The step for a field or a member, which notes that it has occurred in the bit `nth`.
fn step(item: &Item, field: &Field, name: &Ident, nth: TokenStream) -> TokenStream {
    let (ty, encoding, number) = (
        declared(item, field),
        trailing_encoding(item, field),
        literal(field.number),
    );
    let visitor = item.visitor();
    let mut method = quote!(<__V as #visitor<'__v>>::#name);
    if matches!(field.shape, Shape::Map(..)) {
        method = quote!(|visitor, (key, value)| #method(visitor, key, value));
    }
    let absent = (field.options.absent_value.as_ref()).map_or(quote!(0), |absent| quote!(#absent));
    let as_field = quote_spanned!(field.span=> <#ty as __w::VisitField<'__v #encoding>>);
    quote!(#as_field::step(visiting, (seen, #nth), #number, #absent, visitor, #method))
}

/// `impl<...> #implemented for Item<...>`, for any visitor `__V` that meets these bounds too.
fn header(item: &Item, implemented: TokenStream, bounds: TokenStream) -> TokenStream {
    let (ident, visitor, lifetimes) = (
        &item.input.ident,
        item.visitor(),
        item.input.generics.lifetimes(),
    );
    let (_, generics, where_clause) = item.input.generics.split_for_impl();
    let predicates = where_clause.iter().flat_map(|clause| &clause.predicates);
    quote! {
        #[allow(private_bounds)]
        impl<'__v, #(#lifetimes,)* __V: #visitor<'__v> + ?::core::marker::Sized> #implemented<'__v, __V> for #ident #generics
        where #(#predicates,)* #bounds
    }
}

fn message(item: &Item, names: &[Ident]) -> TokenStream {
    let (krate, view) = (&item.krate, item.view());
    let oneofs = Vec::from_iter(item.with_role(Role::Oneof).map(oneof_type));
    let header = header(
        item,
        quote!(#krate::Visit),
        quote!(#(#oneofs: __w::VisitOneof<'__v, __V>,)*),
    );
    let words = literal((names.len() + oneofs.len()).div_ceil(64));
    let rounds = match item.options.get("message_set") {
        Some(_) => items(item, names),
        None => pass::rounds(
            item,
            quote!(visiting.pass),
            quote!(visiting.pass.end_any_round()),
            |field| {
                if field.role == Role::Oneof {
                    let (oneof, nth) = (&oneofs[field.nth], literal(names.len() + field.nth));
                    return quote!(<#oneof as __w::VisitOneof<'__v, __V>>::step(visiting, seen, #nth, visitor));
                }
                let nth = literal(field.nth);
                step(item, field, &names[field.nth], quote!(#nth))
            },
        ),
    };
    let may_list_messages = |field: &Field| {
        field.is_list() && matches!(field.shape.leaf().class, Class::Message | Class::Opaque)
    };
    let inline = match item.fields.len() <= SMALL && !item.fields.iter().any(may_list_messages) {
        true => always_inline(),
        false => quote!(#[inline]),
    };
    quote! {
        #header {
            #inline
            fn __pass(buffer: &'__v [::core::primitive::u8], payload: __w::Raw, depth: ::core::primitive::u16, visitor: &mut __V) -> #krate::Result<()> {
                let visiting = &mut __w::Visiting::new(<#view<'__v> as #krate::View<'__v>>::__TABLE, buffer, payload, depth);
                let seen: &mut [__w::u64] = &mut [0; #words];
                #rounds
                visiting.finish::<#view<'__v>>(seen)
            }
        }
    }
}

/// The pass over a MessageSet.
fn items(item: &Item, names: &[Ident]) -> TokenStream {
    let (visitor, numbers) = (
        item.visitor(),
        item.with_role(Role::Numbered)
            .map(|field| literal(field.number)),
    );
    quote! {
        visiting.items(seen, |number, message| match number {
            #(#numbers => <__V as #visitor<'__v>>::#names(visitor, message.cast()),)*
            _ => __w::Ok(()),
        });
    }
}

fn oneof(item: &Item, names: &[Ident]) -> TokenStream {
    let (header, inline) = (
        header(item, quote!(__w::VisitOneof), quote!()),
        always_inline(),
    );
    let steps = pass::members(item, quote!(visiting.pass), |field| {
        step(item, field, &names[field.nth], quote!(nth))
    });
    quote! {
        #header {
            #inline
            fn step(visiting: &mut __w::Visiting<'__v>, seen: &mut [__w::u64], nth: __w::u32, visitor: &mut __V) -> __w::bool {
                #steps
            }
        }
    }
}
