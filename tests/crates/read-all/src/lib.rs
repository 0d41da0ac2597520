//! `#[derive(ReadAll)]` and `#[derive(Fill)]`, which tests use through `wireview-test-support`.

mod fill;
#[allow(dead_code, reason = "only the names of accessors are needed")]
#[path = "../../../../macros/src/names.rs"]
mod names;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Attribute, Data, DataEnum, DataStruct, DeriveInput, Meta, Type, parse_macro_input};

/// Implements `Visit` for the view of a struct or a oneof, and `Rebuild` if the type owns its data.
///
/// It does nothing on a plain enum, so it can be attached to every type of generated code.
#[proc_macro_derive(ReadAll)]
pub fn derive_read_all(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let ident = &input.ident;
    let view = match option(&input.attrs, "view").as_deref() {
        Some([_, TokenTree::Ident(name)]) => name.clone(),
        _ => format_ident!("{ident}View"),
    };
    let (visit, rebuild) = match &input.data {
        Data::Struct(data) => message(data),
        Data::Enum(data) if data.variants.iter().all(|v| !v.fields.is_empty()) => {
            oneof(data, &view)
        }
        _ => return proc_macro::TokenStream::new(),
    };
    let rebuild = input.generics.params.is_empty().then(|| {
        quote! {
            impl<'a> __s::Rebuild<#view<'a>, ()> for #ident {
                fn rebuild(view: #view<'a>, buffer: &[::core::primitive::u8]) -> __s::wireview::Result<Self> {
                    ::core::result::Result::Ok(#rebuild)
                }
            }
        }
    });
    quote! {
        #[allow(deprecated, unused, clippy::all)]
        const _: () = {
            use ::wireview_test_support as __s;

            impl<'a> __s::Visit<()> for #view<'a> {
                fn visit(self, tally: &mut __s::Tally) {
                    #visit
                }
            }
            #rebuild
        };
    }
    .into()
}

/// Implements `Rebuild` from an `Unread`, by a visitor that stores each value. It needs `Visit` and `Decode`.
#[proc_macro_derive(Fill)]
pub fn derive_fill(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    fill::expand(&parse_macro_input!(input as DeriveInput)).into()
}

/// The tokens that follow `name` in a `#[wire(...)]`, up to the next comma.
fn option(attrs: &[Attribute], name: &str) -> Option<Vec<TokenTree>> {
    attrs.iter().find_map(|attr| {
        let Meta::List(list) = &attr.meta else {
            return None;
        };
        let tokens: Vec<_> = list.tokens.clone().into_iter().collect();
        let found = tokens
            .split(|token| matches!(token, TokenTree::Punct(comma) if comma.as_char() == ','))
            .find(|option| matches!(option.first(), Some(TokenTree::Ident(key)) if key == name))?;
        list.path.is_ident("wire").then(|| found[1..].to_vec())
    })
}

fn is_map(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    path.path.segments.last().is_some_and(|last| {
        (last.ident == "HashMap" || last.ident == "BTreeMap") && !last.arguments.is_none()
    })
}

/// The bodies of `visit` and `rebuild` for a struct.
fn message(data: &DataStruct) -> (TokenStream, TokenStream) {
    let (unknown, known): (Vec<_>, Vec<_>) =
        (data.fields.iter()).partition(|field| option(&field.attrs, "unknown").is_some());
    let mut names = names::Accessors::new(known.iter().filter_map(|field| field.ident.as_ref()));
    let (mut visit, mut rebuild) = (TokenStream::new(), TokenStream::new());
    for field in known {
        let ident = field.ident.as_ref().expect("a message has named fields");
        let accessor = names.plain(ident);
        visit.extend(quote!(__s::Visit::visit(self.#accessor(), tally);));
        if option(&field.attrs, "default").is_some() && option(&field.attrs, "required").is_none() {
            let or_default = names.or_default(ident);
            visit.extend(quote!(__s::Visit::visit(self.#or_default(), tally);));
        }
        if is_map(&field.ty) {
            visit.extend(quote! {
                let map = self.#accessor();
                __s::check_map(map.iter(), map.len(), map.is_empty(), |key| map.get(key));
            });
        }
        rebuild.extend(quote!(#ident: __s::Rebuild::rebuild(view.#accessor(), buffer)?,));
    }
    let unknown = unknown.iter().map(|field| &field.ident);
    (
        quote! {
            #visit
            __s::Visit::visit(__s::wireview::View::unknown_fields(&self), tally);
        },
        quote!(Self {
            #rebuild
            #(#unknown: __s::Rebuild::rebuild(__s::wireview::View::unknown_fields(&view), buffer)?,)*
        }),
    )
}

/// The bodies of `visit` and `rebuild` for the enum of a oneof.
fn oneof(data: &DataEnum, view: &Ident) -> (TokenStream, TokenStream) {
    let variants: Vec<_> = data.variants.iter().map(|v| &v.ident).collect();
    (
        quote!(match self {
            #(#view::#variants(member) => __s::Visit::visit(member, tally),)*
        }),
        quote!(match view {
            #(#view::#variants(member) => Self::#variants(__s::Rebuild::rebuild(member, buffer)?),)*
        }),
    )
}
