//! Emits the accessors of a view, and those of its validated form.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::view_field::{as_field, default, oneof};
use super::{crate_at, documented, literal, oneof_type, signature};
use crate::model::{Field, Item, Role};
use crate::names::Accessors;

/// One accessor, without its name.
struct Accessor {
    about: String,
    output: TokenStream,
    body: TokenStream,
}

/// Those of the view, and then those of the struct inside it, which a `Validated` lends.
pub fn accessors(item: &Item) -> [TokenStream; 2] {
    let fields = (item.fields.iter()).filter(|field| field.role != Role::Unknown);
    let mut names = Accessors::new(fields.clone().map(|field| field.ident));
    let mut out = [TokenStream::new(), TokenStream::new()];
    for field in fields {
        let name = names.plain(field.ident);
        let both = match field.role {
            Role::Oneof => of_oneof(item, field),
            _ => of_field(item, field, &name),
        };
        for (out, accessor) in out.iter_mut().zip(both) {
            let docs = documented(field.attrs, &accessor.about);
            out.extend(method(field, &name, docs, accessor));
        }
        let Some(default) = default(field).filter(|_| !field.is_required()) else {
            continue;
        };
        let or_default = names.or_default(field.ident);
        for (out, output) in out.iter_mut().zip(signature::or_default(item, field)) {
            let about = format!(
                " As `{}`, with the schema's default if the field is absent.",
                name.unraw()
            );
            let deprecated = field
                .attrs
                .iter()
                .filter(|attr| attr.path().is_ident("deprecated"));
            let docs = quote!(#[doc = #about] #(#deprecated)*);
            let body = quote!(__w::OrDefault::or_default(self.#name(), #default));
            out.extend(method(
                field,
                &or_default,
                docs,
                Accessor {
                    about,
                    output,
                    body,
                },
            ));
        }
    }
    out
}

fn method(field: &Field, name: &Ident, docs: TokenStream, accessor: Accessor) -> TokenStream {
    let (vis, Accessor { output, body, .. }) = (field.vis, accessor);
    // The span makes the compiler report an unfit type at the field. The body is one call, so even a debug
    // build can inline it, and `cfg_attr` would take a hundredth of the time to check a schema.
    quote_spanned! {field.span=>
        #docs #[inline(always)]
        #vis fn #name(&self) -> #output {
            #body
        }
    }
}

fn of_oneof(item: &Item, field: &Field) -> [Accessor; 2] {
    let (ty, oneof, nth) = (oneof_type(field), oneof(field), literal(field.nth));
    let krate = crate_at(item, field.span);
    [
        Accessor {
            about: "The member that is set. Each call checks it, and fails if it is malformed."
                .into(),
            output: quote_spanned!(field.span=> #krate::Result<::core::option::Option<#krate::OneofViewOf<'a, #ty>>>),
            body: quote_spanned!(field.span=> #oneof::get(self.parts.source, &__TABLE, __w::oneof_slots(&self.parts.index, #nth))),
        },
        Accessor {
            about: "The member that is set.".into(),
            output: quote_spanned!(field.span=> ::core::option::Option<#krate::generic::ValidOneofOf<'a, #ty>>),
            body: quote_spanned!(field.span=> #oneof::get_valid(self.source, &__TABLE, __w::oneof_slots(&self.index, #nth))),
        },
    ]
}

fn of_field(item: &Item, field: &Field, name: &Ident) -> [Accessor; 2] {
    let (nth, number) = (literal(field.nth), literal(field.number));
    let (as_field, parts) = (as_field(item, field, quote!('a)), super::view::parts(item));
    let filled = |read: TokenStream, with_absent_value: TokenStream| match (
        &field.options.absent_field,
        &field.options.absent_value,
    ) {
        (Some(absent), _) => quote!(__w::OrDefault::or_default(#read, #absent)),
        (_, Some(absent)) => quote!(__w::#with_absent_value(#read, #absent)),
        _ => read,
    };
    let read = quote_spanned! {field.span=>
        #as_field::get(__at(&self.parts, #number, #nth))
    };
    let read_valid = quote_spanned! {field.span=>
        #as_field::get_valid(__at(self, #number, #nth))
    };
    [
        Accessor {
            about: format!("Field {}. {}", field.number, signature::cost(field)),
            output: signature::accessor(item, field),
            // A call of its twin takes the compiler less time than a body of its own.
            body: match signature::cannot_fail(field) {
                true => quote_spanned!(field.span=> #parts::#name(&self.parts)),
                false => filled(read, quote!(with_absent_value)),
            },
        },
        Accessor {
            about: format!("Field {}.", field.number),
            output: signature::validated_accessor(item, field),
            body: filled(read_valid, quote!(valid_with_absent_value)),
        },
    ]
}
