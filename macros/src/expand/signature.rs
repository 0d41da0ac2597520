//! The types and costs that a view's docs show. They are plain wherever the tokens tell.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{crate_at, special_encoding};
use crate::model::{Field, Item};
use crate::types::{Class, Leaf, Shape};

fn class<'f>(field: &Field, leaf: &'f Leaf) -> &'f Class {
    let is_group = field
        .options
        .encoding
        .as_ref()
        .is_some_and(|encoding| encoding == "group");
    if is_group && !field.shape.is_opaque() {
        &Class::Message
    } else {
        &leaf.class
    }
}

/// What one value is read as.
pub fn value(item: &Item, class: &Class, leaf: &Leaf, encoding: TokenStream) -> TokenStream {
    let ty = &leaf.ty;
    let through = |alias: &str, encoding: TokenStream| {
        let span = ty.span();
        let (krate, alias) = (crate_at(item, span), Ident::new(alias, span));
        quote_spanned!(span=> #krate::#alias<'a, #ty #encoding>)
    };
    match class {
        Class::Number(_) | Class::OpenEnum => quote!(#ty),
        Class::Str => quote!(&'a ::core::primitive::str),
        Class::Bytes => quote!(&'a [::core::primitive::u8]),
        Class::Message => through("ViewOf", TokenStream::new()),
        _ => through("ValueOf", encoding),
    }
}

/// `, E` for a field with an encoding option, which the aliases otherwise default.
pub fn trailing_encoding(item: &Item, field: &Field) -> TokenStream {
    special_encoding(item, field)
        .map(|encoding| quote!(, #encoding))
        .unwrap_or_default()
}

/// What a numbered field's accessor returns.
pub fn accessor(item: &Item, field: &Field) -> TokenStream {
    let (krate, ty, leaf) = (crate_at(item, field.span), &field.ty, field.shape.leaf());
    let (class, encoding) = (class(field, leaf), trailing_encoding(item, field));
    let checked = |ty: TokenStream| {
        if matches!(class, Class::Str | Class::Message) {
            quote!(#krate::Result<#ty>)
        } else {
            ty
        }
    };
    let one = value(item, class, leaf, encoding.clone());
    match (&field.shape, class) {
        (Shape::Map(key, _), _) => {
            let side = |leaf: &Leaf, option: &Option<Ident>| {
                let marker = option
                    .as_ref()
                    .map(|option| super::marker(&item.krate, Some(option)))
                    .map(|marker| quote!(, #marker));
                value(item, &leaf.class, leaf, quote!(#marker))
            };
            let (key, value) = (
                side(key, &field.options.key),
                side(leaf, &field.options.value),
            );
            quote!(#krate::Map<'a, #key, #value #encoding>)
        }
        (_, Class::Opaque) if field.is_required() => {
            quote_spanned!(field.span=> #krate::FieldOf<'a, #krate::__private::Required<#ty> #encoding>)
        }
        (_, Class::Opaque) => quote_spanned!(field.span=> #krate::FieldOf<'a, #ty #encoding>),
        (Shape::Bare(_), _) => checked(one),
        (Shape::Optional(_), _) => checked(quote!(::core::option::Option<#one>)),
        (Shape::List(_), Class::Number(_) | Class::OpenEnum) => {
            quote!(#krate::Result<#krate::Repeated<'a, #one #encoding>>)
        }
        (Shape::List(_), _) => quote!(#krate::Repeated<'a, #one #encoding>),
    }
}

/// Whether the tokens show that a field's accessor is the same in a validated view.
pub fn cannot_fail(field: &Field) -> bool {
    let leaf = field.shape.leaf();
    matches!(field.shape, Shape::Bare(_) | Shape::Optional(_))
        && matches!(
            class(field, leaf),
            Class::Number(_) | Class::OpenEnum | Class::Bytes
        )
}

/// What a numbered field's accessor returns in a validated view.
pub fn validated_accessor(item: &Item, field: &Field) -> TokenStream {
    let (krate, ty) = (crate_at(item, field.span), &field.ty);
    let encoding = trailing_encoding(item, field);
    match (&field.shape, class(field, field.shape.leaf())) {
        _ if cannot_fail(field) => accessor(item, field),
        (Shape::Bare(_), Class::Str) => quote!(&'a ::core::primitive::str),
        (Shape::Optional(_), Class::Str) => {
            quote!(::core::option::Option<&'a ::core::primitive::str>)
        }
        _ if field.is_required() => {
            quote_spanned!(field.span=> #krate::generic::ValidOf<'a, #ty #encoding>)
        }
        _ => quote_spanned!(field.span=> #krate::generic::ValidFieldOf<'a, #ty #encoding>),
    }
}

/// What a field's `_or_default` accessor returns, in a view and in a validated one.
pub fn or_default(item: &Item, field: &Field) -> [TokenStream; 2] {
    let (krate, leaf) = (&item.krate, field.shape.leaf());
    let one = value(item, &leaf.class, leaf, TokenStream::new());
    match leaf.class {
        Class::Str => [quote!(#krate::Result<#one>), one],
        Class::Opaque => [accessor(item, field), validated_accessor(item, field)]
            .map(|optional| quote!(<#optional as #krate::__private::OrDefault>::Output)),
        _ => [one.clone(), one],
    }
}

/// What a numbered field's accessor costs, and when it fails.
pub fn cost(field: &Field) -> &'static str {
    match (&field.shape, class(field, field.shape.leaf())) {
        (Shape::Map(..), _) => "Constant time; entries are checked as they are reached.",
        (Shape::List(_), Class::Number(_) | Class::OpenEnum) => {
            "Each call checks the packed runs, and fails if one is malformed."
        }
        (Shape::List(_), Class::Opaque) => {
            "For messages this is a `Repeated` of `Result`s, each checked as it is reached. For enums it is \
             a `Result` of a `Repeated`, and each call checks the packed runs."
        }
        (Shape::List(_), _) => "Constant time; elements are read as they are reached.",
        (_, Class::Str) => "Each call checks the string, and fails if it is not UTF-8.",
        (_, Class::Message) => {
            "Each call indexes the nested message, and fails if its fields are malformed."
        }
        (_, Class::Opaque) => {
            "For a message this is a `Result` with its view, and each call indexes it. For an enum it is \
             no `Result`, and takes constant time."
        }
        _ => "Constant time.",
    }
}
