//! Emits the view of a oneof's enum.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::oneof_enum::OneofEnum;
use super::{always_inline, block, encoding, frames, literal, specs, table};
use crate::model::Item;

pub fn expand(item: &Item) -> TokenStream {
    let Item {
        krate, detached, ..
    } = item;
    let (ident, view, inline) = (&item.input.ident, item.view(), always_inline());
    let (impl_generics, generics, where_clause) = item.input.generics.split_for_impl();
    let (enums, validated) = (
        [false, true].map(|valid| OneofEnum::new(item, valid)),
        item.validated(),
    );
    let declarations = enums.iter().map(OneofEnum::declarations);
    let enum_impls = enums.iter().map(OneofEnum::impls);

    let members = table::fields(item, |field| {
        let (ty, encoding) = (&field.ty, encoding(item, field));
        let remarks = super::view_field::remarks(item, field);
        quote_spanned!(field.span=> __w::member_type::<#ty, #encoding>() #remarks)
    });
    let (numbers, scan) = (table::numbers(item), scan(item));
    let gets = arms(item, &enums[0], "get_member");
    let get_valid = if enums[1].is_always_valid() {
        quote!(__w::trust(<Self as __w::Oneof>::get(
            source,
            table,
            (member, slot)
        )))
    } else {
        let gets = arms(item, &enums[1], "get_valid_member");
        quote!(match member { #gets _ => __w::None })
    };
    let checks = item.fields.iter().filter(|field| !field.is_plain());
    let checks = checks.map(|field| {
        let (ty, encoding, number) = (&field.ty, encoding(item, field), literal(field.number));
        let check = quote_spanned!(field.span=> __w::member_is_well_formed::<#ty, #encoding>);
        quote!(#number => #check(source, slot),)
    });
    let check = frames::dispatch(quote!(member), &checks.collect::<Vec<_>>(), quote!(true));
    let variants: Vec<_> = item.fields.iter().map(|field| field.ident).collect();
    let specs = specs::declaration(item);

    let impls = block(
        krate,
        quote! {
            #(#enum_impls)*
            #specs

            #[doc(hidden)]
            impl #impl_generics __w::Oneof for #ident #generics #where_clause {
                type View<'__v> = #view<'__v>;
                type Valid<'__v> = #validated<'__v>;
                type Specs = __Specs;
                const MEMBERS: &'static [__w::Field] = &#members;
                const NUMBERS: &'static [__w::u32] = #numbers;

                #inline
                fn scan<const __CHECKS: __w::bool>(index: &mut [__w::Slot], nth: __w::u32, pass: &mut __w::Pass<'_>) -> __w::bool {
                    #scan
                }

                #inline
                fn get<'__v>(
                    source: __w::Source<'__v>,
                    table: &'static __w::Table,
                    (member, slot): (__w::u32, __w::Slot),
                ) -> #krate::Result<__w::Option<<Self as __w::Oneof>::View<'__v>>> {
                    match member {
                        #gets
                        _ => __w::Ok(__w::None),
                    }
                }

                #inline
                fn get_valid<'__v>(
                    source: __w::Source<'__v>,
                    table: &'static __w::Table,
                    (member, slot): (__w::u32, __w::Slot),
                ) -> __w::Option<<Self as __w::Oneof>::Valid<'__v>> {
                    #get_valid
                }

                #inline
                fn is_well_formed(source: __w::Source<'_>, (member, slot): (__w::u32, __w::Slot)) -> __w::bool {
                    #check
                }
            }

            // An enum that exists only for its view is not dead code.
            #[allow(dead_code)]
            fn __use(oneof: &#detached) {
                #(let _ = #ident::#variants;)*
                match oneof {
                    #(#ident::#variants(value) => { let _ = value; })*
                    _ => {}
                }
            }
        },
    );
    quote!(#(#declarations)* #impls)
}

/// For each number, the arm that reads its member by the function `get` and puts it into `view`.
fn arms(item: &Item, view: &OneofEnum, get: &str) -> TokenStream {
    let arms = item.fields.iter().map(|field| {
        let (ty, encoding, number) = (&field.ty, encoding(item, field), literal(field.number));
        let (view, variant, get) = (&view.ident, field.ident, syn::Ident::new(get, field.span));
        let get = quote_spanned!(field.span=> __w::#get::<#ty, #encoding, _>);
        quote!(#number => #get(__w::FieldRef::new(source, table, #number), slot, #view::#variant),)
    });
    arms.collect()
}

/// The oneof's step of the generated pass.
fn scan(item: &Item) -> TokenStream {
    super::pass::members(item, quote!(pass), |field| {
        let (ty, encoding, number) = (&field.ty, encoding(item, field), literal(field.number));
        let scan = quote_spanned!(field.span=> __w::scan_member::<#ty, #encoding, __CHECKS>);
        quote!(#scan(index, nth, #number, pass))
    })
}
