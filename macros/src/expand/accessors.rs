//! Emits the accessors of a view.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::view_field::{as_field, default, oneof};
use super::{always_inline, carried, literal, oneof_type, paragraph, signature};
use crate::model::{Item, Role};
use crate::names::Accessors;

pub fn accessors(item: &Item) -> TokenStream {
    let inline = always_inline();
    let fields = item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown);
    let mut names = Accessors::new(fields.clone().map(|field| field.ident));
    let mut out = TokenStream::new();
    for field in fields {
        let (vis, name, docs) = (field.vis, names.plain(field.ident), carried(field.attrs));
        let (nth, number) = (literal(field.nth), literal(field.number));
        if field.role == Role::Oneof {
            let about = paragraph(
                "The member that is set. Each call checks it, and fails if it is malformed.",
            );
            let (ty, oneof) = (oneof_type(field), oneof(field));
            let krate = super::crate_at(item, field.span);
            let view = quote_spanned!(field.span=> #krate::OneofViewOf<'a, #ty>);
            out.extend(quote_spanned! {field.span=>
                #(#docs)* #about #inline
                #vis fn #name(&self) -> #krate::Result<::core::option::Option<#view>> {
                    #oneof::get(self.source, &__TABLE, __w::oneof_slots(&self.index, #nth))
                }
            });
            continue;
        }
        let about = paragraph(&format!(
            "Field {}. {}",
            field.number,
            signature::cost(field)
        ));
        let (output, as_field) = (
            signature::accessor(item, field),
            as_field(item, field, quote!('a)),
        );
        let read = quote_spanned! {field.span=>
            #as_field::get(__w::FieldRef::new(self.source, &__TABLE, #number), &self.index, #nth)
        };
        let read = match (&field.options.absent_field, &field.options.absent_value) {
            (Some(absent), _) => quote!(__w::OrDefault::or_default(#read, #absent)),
            (_, Some(absent)) => quote!(__w::with_absent_value(#read, #absent)),
            _ => read,
        };
        // The span makes the compiler report an unfit type at the field.
        out.extend(quote_spanned! {field.span=>
            #(#docs)* #about #inline
            #vis fn #name(&self) -> #output {
                #read
            }
        });
        if let Some(default) = default(field).filter(|_| !field.is_required()) {
            let (or_default, output) = (
                names.or_default(field.ident),
                signature::or_default(item, field),
            );
            let about = format!(
                " As `{}`, with the schema's default if the field is absent.",
                name.unraw()
            );
            out.extend(quote! {
                #[doc = #about] #inline
                #vis fn #or_default(&self) -> #output {
                    __w::OrDefault::or_default(self.#name(), #default)
                }
            });
        }
    }
    out
}
