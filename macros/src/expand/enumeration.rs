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
    let (first, plain) = (variants[0], quote!(#krate::encoding::Plain));
    block(
        krate,
        quote! {
            #(const #constants: __w::i32 = #numbers;)*

            impl #krate::Enum for #ident {
                const __TABLE: &'static __w::EnumTable = &__w::EnumTable::new(#name, &[#(#names)*]) #json;
                const __FIRST: Self = Self::#first;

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

            #[doc(hidden)]
            impl<'a> __w::Readable<'a, #plain> for #ident {
                type Codec = __w::Numeric<Self, #plain>;
            }

            #krate::__encode_number!([] #ident, #plain);
            #krate::__if_alloc!({ #krate::__decode_number!([] #ident, #plain); } else {});
        },
    )
}
