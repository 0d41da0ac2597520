//! Emits the two passes of a view: the one that fills its index, and the one that validates it.

use proc_macro2::TokenStream;
use quote::quote;

use super::literal;
use super::view_field::{as_field, oneof};
use crate::model::{Field, Item, Role};

/// With more fields than this, the pass steps over as many at once, and is not inlined.
pub const NARROW: usize = 16;

/// The steps of one round of the index pass. Fields are expected in number order, so a narrow
/// message tries each in turn.
pub fn round(item: &Item) -> Vec<TokenStream> {
    // A pass that gives up leaves the message to the table's, which knows the items of a MessageSet.
    if item.options.get("message_set").is_some() {
        return vec![quote!({
            let _ = &index;
            false
        })];
    }
    let step = |field: &Field| {
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::scan(index, #nth, pass));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::scan(index, #nth, #number, pass))
    };
    if item.fields.len() > NARROW {
        let numbered = item.numbered();
        let chunks = numbered.chunks(NARROW).map(|chunk| {
            let last = literal(chunk[chunk.len() - 1].number);
            let steps = chunk.iter().copied().map(step);
            quote!((pass.is_beyond(#last) || #(#steps)&&*))
        });
        chunks
            .chain(item.with_role(Role::Oneof).map(step))
            .collect()
    } else {
        // The numbers of a oneof cannot be seen here, so it follows the field declared before it.
        let mut last = 0;
        let mut order: Vec<_> = (item
            .fields
            .iter()
            .filter(|field| field.role != Role::Unknown))
        .map(|field| {
            last = if field.role == Role::Oneof {
                last
            } else {
                field.number
            };
            (last, field)
        })
        .collect();
        order.sort_by_key(|&(number, _)| number);
        order.into_iter().map(|(_, field)| step(field)).collect()
    }
}

/// For each field that can hide a fault, whether it is well formed.
pub fn checks(item: &Item) -> Vec<TokenStream> {
    let check = |field: &Field| {
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let oneof = oneof(field);
            return quote!(#oneof::is_well_formed(source, __w::oneof_slots(index, #nth)));
        }
        let as_field = as_field(item, field, quote!('a));
        quote!(#as_field::is_well_formed(__w::FieldRef::new(source, &__TABLE, #number), index, #nth))
    };
    item.fields
        .iter()
        .filter(|field| field.role != Role::Unknown && !field.is_plain())
        .map(check)
        .collect()
}
