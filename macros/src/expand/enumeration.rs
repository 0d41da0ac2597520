//! Emits `Enum`, and the impls that let the enum be a closed field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::block;
use crate::enumeration::Enumeration;

pub fn expand(enumeration: &Enumeration) -> TokenStream {
    let Enumeration {
        ident,
        krate,
        name,
        values,
        json_names,
    } = enumeration;
    let variants: Vec<_> = values.iter().map(|value| value.0).collect();
    let constants: Vec<_> = (0..values.len()).map(|i| format_ident!("__{i}")).collect();
    let numbers = variants
        .iter()
        .map(|variant| quote_spanned!(variant.span()=> __w::enum_number(#ident::#variant as _)));
    let names = values
        .iter()
        .zip(&constants)
        .map(|((_, names), constant)| quote!(#((#names, #constant),)*));
    let json = json_names.iter().any(Option::is_some).then(|| {
        let names = (values.iter().zip(json_names))
            .map(|((_, names), json)| json.as_ref().unwrap_or(&names[0]));
        quote!(.with_json(&__w::EnumTable::new(#name, &[#((#names, #constants)),*])))
    });
    let (plain, conversions) = (quote!(#krate::encoding::Plain), conversions(enumeration));
    block(
        krate,
        quote! {
            #(const #constants: __w::i32 = #numbers;)*

            impl #krate::Enum for #ident {
                const __TABLE: &'static __w::EnumTable = &__w::EnumTable::new(#name, &[#(#names)*]) #json;
                const VALUES: &'static [Self] = &[#(Self::#variants),*];

                #[inline]
                fn from_number(number: __w::i32) -> __w::Option<Self> {
                    match number {
                        #(#constants => __w::Some(Self::#variants),)*
                        _ => __w::None,
                    }
                }

                #[inline]
                fn number(self) -> __w::i32 {
                    self as __w::i32
                }
            }

            #conversions

            #[doc(hidden)]
            impl<'a> __w::Readable<'a, #plain> for #ident {
                type Codec = __w::Numeric<Self, #plain>;
            }

            #krate::__encode_number!([] #ident, #plain);
            #krate::__if_alloc!({ #krate::__decode_number!([] #ident, #plain); } else {});
        },
    )
}

/// The standard traits for names and numbers, and `VALUES` with no need to import the trait.
fn conversions(Enumeration { ident, krate, .. }: &Enumeration) -> TokenStream {
    let result = quote!(::core::result::Result<Self, #krate::EnumError>);
    quote! {
        impl #ident {
            /// Every value, in the order of declaration.
            pub const VALUES: &'static [Self] = <Self as #krate::Enum>::VALUES;
        }

        impl ::core::fmt::Display for #ident {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(#krate::Enum::name(*self))
            }
        }

        impl ::core::str::FromStr for #ident {
            type Err = #krate::EnumError;

            #[inline]
            fn from_str(name: &::core::primitive::str) -> #result {
                __w::enum_by_name(name)
            }
        }

        impl ::core::convert::TryFrom<__w::i32> for #ident {
            type Error = #krate::EnumError;

            #[inline]
            fn try_from(number: __w::i32) -> #result {
                __w::enum_by_number(number)
            }
        }

        impl ::core::convert::TryFrom<#krate::Open<Self>> for #ident {
            type Error = #krate::EnumError;

            #[inline]
            fn try_from(open: #krate::Open<Self>) -> #result {
                __w::enum_by_number(open.number())
            }
        }

        impl ::core::convert::From<#ident> for __w::i32 {
            #[inline]
            fn from(value: #ident) -> Self {
                value as Self
            }
        }
    }
}
