//! `#[derive(Fill)]`: an owned message as its own visitor.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DataStruct, DeriveInput, GenericArgument, PathArguments, Type};

use crate::{is_map, names, option};

pub fn expand(input: &DeriveInput) -> TokenStream {
    let (ident, visitor) = (&input.ident, format_ident!("{}Visitor", input.ident));
    let items = match &input.data {
        Data::Struct(data) => message(ident, &visitor, data),
        Data::Enum(data) if data.variants.iter().all(|v| !v.fields.is_empty()) => {
            oneof(ident, &visitor, data)
        }
        _ => TokenStream::new(),
    };
    quote! {
        #[allow(deprecated, unused, clippy::all)]
        const _: () = {
            use ::wireview_test_support as __s;
            use __s::wireview::{Result as __Result, VisitedOf as __Given};
            #items
        };
    }
}

/// The type arguments of `ty`, if it has this name.
fn arguments<'t>(ty: &'t Type, name: &str) -> Option<Vec<&'t Type>> {
    let Type::Path(path) = ty else { return None };
    let last = path
        .path
        .segments
        .last()
        .filter(|last| last.ident.to_string().ends_with(name))?;
    let PathArguments::AngleBracketed(list) = &last.arguments else {
        return None;
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    Some(types.collect())
}

/// A method that takes a value of `ty`, and runs `store` with an owned `value`.
fn method(name: &Ident, ty: &Type, store: TokenStream) -> TokenStream {
    quote! {
        fn #name(&mut self, value: __Given<'a, Option<#ty>>) -> __Result<()> {
            let value: #ty = __s::Rebuild::rebuild(value, &[])?;
            #store;
            Ok(())
        }
    }
}

fn message(ident: &Ident, visitor: &Ident, data: &DataStruct) -> TokenStream {
    let mut names =
        names::Accessors::new(data.fields.iter().filter_map(|field| field.ident.as_ref()));
    let (mut methods, mut holders, mut unknown) = (TokenStream::new(), TokenStream::new(), None);
    for field in &data.fields {
        let (place, ty) = (
            field.ident.as_ref().expect("a message has named fields"),
            &field.ty,
        );
        let (name, optional) = (names.plain(place), arguments(ty, "Option"));
        let element =
            arguments(ty, "Vec").filter(|element| quote!(#(#element)*).to_string() != "u8");
        if option(&field.attrs, "unknown").is_some() {
            unknown = Some(quote!(message.#place = __s::unknown_fields_of(unread)?;));
        } else if option(&field.attrs, "oneof").is_some() {
            holders.extend(quote! {
                impl __s::Holds<#ty> for #ident {
                    fn place(&mut self) -> &mut #ty { &mut self.#place }
                }
            });
        } else if let Some([key, value]) = arguments(ty, "Map").filter(|_| is_map(ty)).as_deref() {
            methods.extend(quote! {
                fn #name(&mut self, key: __Given<'a, #key>, value: __Given<'a, Option<#value>>) -> __Result<()> {
                    self.#place.insert(__s::Rebuild::rebuild(key, &[])?, __s::Rebuild::rebuild(value, &[])?);
                    Ok(())
                }
            });
        } else {
            methods.extend(match (optional, element) {
                (Some(inner), _) => method(&name, inner[0], quote!(self.#place = Some(value))),
                (_, Some(inner)) => method(&name, inner[0], quote!(self.#place.push(value))),
                _ => method(&name, ty, quote!(self.#place = value)),
            });
        }
    }
    quote! {
        impl<'a> #visitor<'a> for #ident { #methods }
        #holders

        impl<'a> __s::Rebuild<__s::wireview::Unread<'a, #ident>> for #ident {
            fn rebuild(unread: __s::wireview::Unread<'a, Self>, _: &[u8]) -> __Result<Self> {
                let mut message = <Self as __s::wireview::Decode>::__empty();
                unread.visit(&mut message)?;
                #unknown
                Ok(message)
            }
        }
    }
}

fn oneof(ident: &Ident, visitor: &Ident, data: &DataEnum) -> TokenStream {
    let names = names::member_methods(data.variants.iter().map(|variant| &variant.ident));
    let methods = data
        .variants
        .iter()
        .zip(&names)
        .flat_map(|(variant, name)| {
            let member = &variant.ident;
            let store = quote!(*self.place() = Some(#ident::#member(value)));
            variant
                .fields
                .iter()
                .map(move |field| method(name, &field.ty, store.clone()))
        });
    quote!(impl<'a, __H: __s::Holds<Option<#ident>>> #visitor<'a> for __H { #(#methods)* })
}
