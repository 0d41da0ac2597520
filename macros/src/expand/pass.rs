//! Emits the pass over a message, of which indexing, validating, visiting and decoding differ only in their steps.

use proc_macro2::TokenStream;
use quote::quote;

use super::literal;
use crate::model::{Field, Item, Role};

/// With more fields than this, the pass steps over as many at once, and is not inlined.
pub const NARROW: usize = 16;

/// The rounds of the `Pass` that the expression `pass` names. The expression `end_round` ends each.
pub fn rounds(
    item: &Item,
    pass: TokenStream,
    end_round: TokenStream,
    step: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let steps: Vec<_> = if item.fields.len() > NARROW {
        let numbered = item.numbered();
        let chunks = numbered.chunks(NARROW).map(|chunk| {
            let last = literal(chunk[chunk.len() - 1].number);
            let steps = chunk.iter().copied().map(&step);
            quote!((#pass.is_beyond(#last) || #(#steps)&&*))
        });
        chunks
            .chain(item.with_role(Role::Oneof).map(&step))
            .collect()
    } else {
        in_wire_order(item).map(step).collect()
    };
    quote! {
        if #pass.peek() {
            while #pass.begin_round() && #(#steps &&)* #end_round {}
        }
    }
}

/// The numbers of a oneof cannot be seen here, so it follows the field declared before it.
fn in_wire_order<'i>(item: &'i Item) -> impl Iterator<Item = &'i Field<'i>> {
    let (mut order, mut last) = (Vec::new(), 0);
    for field in item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown)
    {
        if field.role == Role::Numbered {
            last = field.number;
        }
        order.push((last, field));
    }
    order.sort_by_key(|&(number, _)| number);
    order.into_iter().map(|(_, field)| field)
}

/// The step of a oneof, from those of its members.
pub fn members(
    item: &Item,
    pass: TokenStream,
    step: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let steps = item.fields.iter().map(step);
    match item.fields.len() {
        0 => quote!(true),
        1..=NARROW => quote!(#(#steps)&&*),
        _ => {
            let numbers = item.fields.iter().map(|field| literal(field.number));
            quote!(match #pass.number() { #(#numbers => #steps,)* _ => true })
        }
    }
}
