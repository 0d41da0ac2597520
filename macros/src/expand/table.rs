//! Emits the table that describes a message. `View` and `Decode` each have one, so that either
//! can be derived alone, unless `has_view` lets them share it.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::{literal, oneof_type};
use crate::model::{Field, Item, Role};
use crate::types;

/// The descriptions of the numbered fields, as an array. `type_of` gives each one's `FieldType`.
pub fn fields(item: &Item, type_of: impl Fn(&Field) -> TokenStream) -> TokenStream {
    let message = Literal::string(&item.name());
    let fields = item.numbered().into_iter().map(|field| {
        let (field_type, number, nth) = (type_of(field), literal(field.number), literal(field.nth));
        let (name, json_name) = (item.name_of(field), item.json_name_of(field));
        let redact = (field.is_redacted() || item.is_secret).then(|| quote!(.debug_redact()));
        let plain =
            quote!(__w::Field::new(#message, #field_type, #number, #nth, #name, #json_name) #redact);
        match field.options.get("unpacked") {
            Some(key) => quote_spanned!(key.span()=> #plain.unpacked()),
            None => plain,
        }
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
pub fn disjoint(item: &Item, members: impl Fn(&Field) -> TokenStream) -> Option<TokenStream> {
    let (own, count) = (numbers(item), item.with_role(Role::Numbered).count());
    let oneofs = item.with_role(Role::Oneof);
    let lists: Vec<_> = oneofs.clone().map(members).collect();
    if lists.is_empty() || (lists.len() == 1 && count == 0) {
        return None;
    }
    let claims = oneofs.zip(&lists).map(
        |(field, list)| quote_spanned!(field.ident.span()=> __w::claim_numbers(taken, #list);),
    );
    let count = literal(count);
    Some(quote! {
        const _: () = {
            let taken: &mut [__w::u32] = &mut [0; 2 * __w::count_numbers(#count, &[#(#lists),*])];
            __w::enter_numbers(taken, #own);
            #(#claims)*
        };
    })
}

/// How many slots the index takes.
///
/// The runtime's `index::slot_count` has the same rule, and each table checks the result by it.
/// A literal costs the compiler less than a call.
pub fn slot_count(item: &Item) -> Literal {
    let count = |role| item.with_role(role).count();
    let (fields, oneofs) = (count(Role::Numbered), count(Role::Oneof));
    literal(1 + fields + fields.saturating_sub(1) / 63 + 2 * oneofs)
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
        quote_spanned!(field.span=> <#ty as #oneof_trait>)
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
    let enums_at_zero = enums_at_zero(item);
    let reserved = &item.options.reserved;
    let reserving = (!reserved.is_empty()).then(|| quote!(.reserving(&[#(#reserved),*])));
    let message_set = (item.options.get("message_set")).map(|_| quote!(.message_set()));
    let names = item.with_role(Role::Oneof).map(|field| item.name_of(field));
    let with_oneofs = (!oneofs.is_empty()).then(|| quote!(.with_oneofs(&[#(#names),*])));
    let fields = match oneofs.is_empty() {
        true => own,
        false => quote! {
            __w::arrange::<{ __w::count_numbers(#count, &[#(#oneofs::NUMBERS),*]) }>(#name, &#own, &[#(#oneofs::MEMBERS),*])
        },
    };
    let fields = match item.is_secret {
        true => quote!(__w::all_redacted(#fields)),
        false => fields,
    };
    quote! {
        #disjoint
        static __TABLE: __w::Table = __w::Table::new(#name, &#fields, #slots).stored_in(&__TABLE) #extending #extended_by #unnamed #enums_at_zero #with_oneofs #reserving #message_set;
    }
}

/// Tells the table which bare enum fields of a prost struct read as zero when they are absent.
fn enums_at_zero(item: &Item) -> Option<TokenStream> {
    let bare = (item.fields.iter()).filter(|field| field.options.is_bare_enum);
    let arms = Vec::from_iter(bare.map(|field| {
        let (number, absent) = (literal(field.number), &field.options.absent_field);
        quote!(#number => 0 == #absent,)
    }));
    (!arms.is_empty())
        .then(|| quote!(.with_enums_at_zero(|__number| match __number { #(#arms)* _ => false })))
}
