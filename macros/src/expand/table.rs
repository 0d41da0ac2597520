//! Emits the table that describes a message. `View` and `Decode` each have one, so that either
//! can be derived alone.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::{literal, oneof_type};
use crate::model::{Field, Item, Role};
use crate::types;

/// The descriptions of the numbered fields, as an array. `type_of` gives each one's `FieldType`.
pub fn fields(item: &Item, type_of: impl Fn(&Field) -> TokenStream) -> TokenStream {
    let fields = item.numbered().into_iter().map(|field| {
        let (field_type, number, nth) = (type_of(field), literal(field.number), literal(field.nth));
        let (name, json_name) = (item.name_of(field), item.json_name_of(field));
        let plain = quote!(__w::Field::new(#field_type, #number, #nth, #name, #json_name));
        field.options.get("unpacked").map_or(
            plain.clone(),
            |key| quote_spanned!(key.span()=> #plain.unpacked()),
        )
    });
    quote!([#(#fields),*])
}

/// The numbers of the numbered fields, as a slice.
pub fn numbers(item: &Item) -> TokenStream {
    let numbers = item
        .numbered()
        .into_iter()
        .map(|field| literal(field.number));
    quote!(&[#(#numbers),*])
}

/// Checks that no oneof reuses a number. `members` gives the numbers of one.
pub fn disjoint(item: &Item, members: impl Fn(&Field) -> TokenStream) -> TokenStream {
    let mut others = vec![numbers(item)];
    let mut checks = TokenStream::new();
    for field in item.with_role(Role::Oneof) {
        let own = members(field);
        for other in &others {
            checks.extend(quote_spanned!(field.ident.span()=> const _: () = __w::assert_disjoint(#own, #other);));
        }
        others.push(own);
    }
    checks
}

/// How many slots the index takes, as an expression.
pub fn slot_count(item: &Item) -> TokenStream {
    let count = |role| literal(item.with_role(role).count());
    let (krate, fields, oneofs) = (&item.krate, count(Role::Numbered), count(Role::Oneof));
    quote!(#krate::__private::slot_count(#fields, #oneofs))
}

/// The static `__TABLE`. `oneof_trait` has the constants `MEMBERS` and `NUMBERS`, and
/// `extended_by` the types whose tables it links to as its extensions.
pub fn table(
    item: &Item,
    oneof_trait: TokenStream,
    extended_by: &[Type],
    type_of: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let (name, slots, own) = (item.name(), slot_count(item), fields(item, type_of));
    let count = literal(item.numbered().len());
    let as_oneof = |field: &Field| {
        let ty = oneof_type(field);
        quote_spanned!(field.ty.span()=> <#ty as #oneof_trait>)
    };
    let oneofs: Vec<_> = item.with_role(Role::Oneof).map(as_oneof).collect();
    let disjoint = disjoint(item, |field| {
        let oneof = as_oneof(field);
        quote!(#oneof::NUMBERS)
    });
    let extending = item
        .options
        .extends
        .as_ref()
        .map(|name| quote!(.extending(#name)));
    let extended_by = (!extended_by.is_empty()).then(|| {
        let tables = extended_by.iter().map(|ty| {
            let (krate, ty) = (&item.krate, types::detached(ty, &item.detached));
            quote_spanned!(ty.span()=> || <#krate::ViewOf<'static, #ty> as #krate::View<'static>>::__TABLE)
        });
        quote!(.extended_by(&[#(#tables),*]))
    });
    let unnamed = item.is_prost.then(|| quote!(.unnamed()));
    quote! {
        #disjoint
        static __FIELDS: [__w::Field; #count #(+ #oneofs::NUMBERS.len())*] =
            __w::arrange(#name, &#own, &[#(#oneofs::MEMBERS),*]);
        static __TABLE: __w::Table = __w::Table::new(#name, &__FIELDS, #slots) #extending #extended_by #unnamed;
    }
}
