//! The macros of `wireview`. Use them through that crate, which documents their options.
//!
//! Each derive parses attributes (`attr`, `prost`) into a `model`, lets `check` report every
//! mistake, and emits code (`expand`) even then, so that one mistake gives one error.

mod attr;
mod build;
mod check;
mod enumeration;
mod errors;
mod expand;
mod model;
mod names;
mod packages;
mod prost;
mod types;

use proc_macro::TokenStream;
use syn::{Data, DeriveInput, parse_macro_input};

use crate::enumeration::Enumeration;
use crate::errors::Errors;
use crate::model::Item;

fn derive(
    input: TokenStream,
    expand: impl FnOnce(&DeriveInput, &mut Errors) -> Option<proc_macro2::TokenStream>,
) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let code = expand(&input, &mut errors);
    let errors = errors.into_tokens();
    quote::quote!(#errors #code).into()
}

/// `code`, with the check that no `Debug` prints a hidden field of `item`.
fn guarded(item: &Item, mut code: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    code.extend(expand::redact::guard(item));
    code
}

/// prost-build puts the same attributes on plain enums, which need no view and no visitor.
fn is_plain_enum(input: &DeriveInput) -> bool {
    let has_repr = input.attrs.iter().any(|attr| attr.path().is_ident("repr"));
    matches!(&input.data, Data::Enum(data)
        if has_repr && data.variants.iter().all(|variant| variant.discriminant.is_some()))
}

/// Makes the view `NameView<'a>` of a struct, or of the enum of a oneof.
#[proc_macro_derive(View, attributes(wire, prost))]
pub fn derive_view(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        if is_plain_enum(input) {
            return None;
        }
        let mut item = Item::parse(input, true, errors);
        check::item(&mut item, errors);
        let expand = if item.is_oneof {
            expand::view_oneof::expand
        } else {
            expand::view::expand
        };
        check::no_type_parameters(&item, "View", errors).then(|| guarded(&item, expand(&item)))
    })
}

/// Makes the trait `NameVisitor<'a>` of a struct or of the enum of a oneof, with a method for each field.
#[proc_macro_derive(Visit, attributes(wire, prost))]
pub fn derive_visit(input: TokenStream) -> TokenStream {
    derive(input, |input, _| {
        // `View` reports the mistakes.
        let errors = &mut Errors::default();
        let mut item = Item::parse(input, true, errors);
        check::item(&mut item, errors);
        (!is_plain_enum(input) && check::no_type_parameters(&item, "Visit", errors))
            .then(|| expand::visit::expand(&item))
    })
}

/// Lets a struct, or the enum of a oneof, be written.
#[proc_macro_derive(Encode, attributes(wire))]
pub fn derive_encode(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        let mut item = Item::parse(input, false, errors);
        check::item(&mut item, errors);
        Some(if errors.is_empty() {
            guarded(&item, expand::encode::expand(&item))
        } else {
            expand::encode::fallback(&item)
        })
    })
}

/// Lets a struct, or the enum of a oneof, be decoded into values that it owns.
#[proc_macro_derive(Decode, attributes(wire))]
pub fn derive_decode(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        let mut item = Item::parse(input, false, errors);
        check::item(&mut item, errors);
        check::no_type_parameters(&item, "Decode", errors);
        if let Some(lifetime) = input.generics.lifetimes().next() {
            errors.at(
                lifetime,
                "a decoded message owns its data: use `String` and `Vec`, or read a view instead",
            );
        }
        Some(if errors.is_empty() {
            guarded(&item, expand::decode::expand(&item))
        } else {
            expand::decode::fallback(&item)
        })
    })
}

/// Implements `Debug` for a struct or a oneof, and hides its `debug_redact` fields.
#[proc_macro_derive(RedactedDebug, attributes(wire))]
pub fn derive_redacted_debug(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        Some(expand::redact::expand(&Item::parse(input, false, errors)))
    })
}

/// Makes a fieldless enum a protobuf enum. Its discriminants are its numbers.
#[proc_macro_derive(Enum, attributes(wire))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        Some(expand::enumeration::expand(&Enumeration::parse(
            input, errors,
        )?))
    })
}

/// Declares a module for each package that the plugin has written under a folder.
#[proc_macro]
pub fn include_packages(input: TokenStream) -> TokenStream {
    let folder = parse_macro_input!(input as syn::LitStr);
    let code = packages::expand(&folder.value())
        .map_err(|problem| syn::Error::new(folder.span(), problem));
    code.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// What `wireview::build!` expands to: `$crate`, a comma, and that macro's input.
#[doc(hidden)]
#[proc_macro]
pub fn build(input: TokenStream) -> TokenStream {
    match syn::parse(input) {
        Ok(literal) => build::expand(&literal).into(),
        // Several errors are one expression only in a block.
        Err(errors) => {
            let errors = errors.into_compile_error();
            quote::quote!({ #errors }).into()
        }
    }
}
