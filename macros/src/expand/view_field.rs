//! The traits through which a view reads a field.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::{field_type, literal, oneof_type, signature};
use crate::model::{Field, Item};
use crate::types::Class;

/// `<Type as ViewField>` for a numbered field.
pub fn as_field(item: &Item, field: &Field, lifetime: TokenStream) -> TokenStream {
    let (ty, encoding) = (field_type(field), signature::trailing_encoding(item, field));
    quote_spanned!(field.span=> <#ty as __w::ViewField<#lifetime #encoding>>)
}

/// `<Type as Oneof>` for a oneof.
pub fn oneof(field: &Field) -> TokenStream {
    let ty = oneof_type(field);
    quote_spanned!(field.span=> <#ty as __w::Oneof>)
}

/// What the table of a view adds to the `FieldType` of a field or a member, as calls of its methods.
pub fn remarks(item: &Item, field: &Field) -> TokenStream {
    let (options, encoding) = (&field.options, signature::trailing_encoding(item, field));
    let (krate, ty) = (&item.krate, &field.ty);
    let default = default(field).or(options.absent_field.as_ref().map(|absent| quote!(#absent)));
    let default = default.map(|default| {
        let value = match item.is_oneof || field.is_required() {
            true => quote!(__w::identity::<#krate::ValueOf<'static, #ty #encoding>>(#default)),
            false => {
                let (as_field, nth) = (as_field(item, field, quote!('static)), literal(field.nth));
                quote!(__w::OrDefault::or_default(
                    #as_field::get(__w::At(__w::FieldRef::new(__w::Source::EMPTY, &__TABLE, 0), &<__Index as __w::Slots>::EMPTY, #nth)),
                    #default,
                ))
            }
        };
        quote!(.with_default(|| __w::Declare::declare(#value)))
    });
    let may_be_alias = options.holds_messages && field.shape.leaf().class == Class::Opaque;
    let of_messages = may_be_alias.then(|| quote_spanned!(field.span=> .of_messages()));
    quote!(#default #of_messages)
}

/// The value of the option `default`.
pub fn default(field: &Field) -> Option<TokenStream> {
    let default = field.options.default.as_ref()?;
    // A variant also serves as the default of an open enum.
    Some(match (default, &field.shape.leaf().class) {
        (Expr::Path(_), Class::OpenEnum | Class::Opaque) => {
            quote_spanned!(default.span()=> ::core::convert::Into::into(#default))
        }
        _ => quote!(#default),
    })
}
