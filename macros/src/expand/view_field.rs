//! The traits through which a view reads a field.

use proc_macro2::TokenStream;
use quote::quote_spanned;

use super::{field_type, oneof_type, signature};
use crate::model::{Field, Item};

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
