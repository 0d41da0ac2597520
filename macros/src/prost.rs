//! Parses the `#[prost(...)]` attributes that prost-build writes, into the options of `#[wire]`.

use proc_macro2::{Ident, Span};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Lit, LitInt, Meta, Path, Token, Type, parse_quote};

use crate::attr::Options;
use crate::errors::Errors;
use crate::types::{Class, Leaf, Shape};

/// Adds what a field's `#[prost]` attributes say to `options`, and says whether it has any.
///
/// `next_tag` is the number of a field that gives none: one above the highest so far.
pub fn apply(
    attrs: &[Attribute],
    options: &mut Options,
    ty: &mut Type,
    next_tag: &mut u32,
    krate: &Path,
    errors: &mut Errors,
) -> bool {
    let mut ours = attrs
        .iter()
        .filter(|attr| attr.path().is_ident("prost"))
        .peekable();
    let Some(span) = ours.peek().map(|attr| attr.meta.span()) else {
        return false;
    };
    let mut entries = Vec::new();
    for attr in ours {
        let metas =
            errors.take(attr.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
        entries.extend(
            metas
                .iter()
                .flatten()
                .filter_map(|meta| Some((meta.path().get_ident()?.to_string(), argument(meta)))),
        );
    }
    let find = |key: &str| {
        entries
            .iter()
            .find(|entry| entry.0 == key)
            .map(|entry| entry.1.as_str())
    };
    let tags: Vec<u32> = find("tag")
        .or(find("tags"))
        .unwrap_or_default()
        .split(',')
        .flat_map(|tag| tag.trim().parse())
        .collect();
    let number = tags.iter().copied().max().unwrap_or(*next_tag);
    *next_tag = (*next_tag).max(number.saturating_add(1));

    if find("oneof").is_some() {
        options.keys.push(Ident::new("oneof", span));
        return true;
    }
    options.number = Some(LitInt::new(&number.to_string(), span));
    options
        .keys
        .extend(find("required").map(|_| Ident::new("required", span)));
    options.encoding = entries.iter().find_map(|entry| encoding(&entry.0, span));
    let mut is_message = find("message").is_some();
    if let Some((key, value)) = find("map")
        .or(find("hash_map"))
        .or(find("btree_map"))
        .and_then(|map| map.split_once(','))
    {
        (options.key, options.value) = (encoding(key.trim(), span), encoding(value.trim(), span));
        is_message = value.trim() == "message";
    }
    if is_message {
        restore_well_known(ty, krate);
    }
    if let (Some(text), Shape::Optional(leaf)) = (find("default"), Shape::of(ty)) {
        options.default = default(text, &leaf, find("enumeration"));
    }
    true
}

/// The value of `key = "value"`, `key = 1` or `key(value)`.
fn argument(meta: &Meta) -> String {
    let literal = match meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit { lit, .. }) => lit.clone(),
            _ => return String::new(),
        },
        Meta::List(list) => match list.parse_args() {
            Ok(literal) => literal,
            Err(_) => return list.tokens.to_string(),
        },
        Meta::Path(_) => return String::new(),
    };
    if let Lit::Str(text) = &literal {
        text.value()
    } else {
        quote::quote!(#literal).to_string()
    }
}

fn encoding(prost_type: &str, span: Span) -> Option<Ident> {
    let name = match prost_type {
        "sint32" | "sint64" => "sint",
        "fixed32" | "fixed64" | "sfixed32" | "sfixed64" => "fixed",
        "group" => "group",
        _ => return None,
    };
    Some(Ident::new(name, span))
}

/// prost turns `Empty` into `()` and the wrappers into what they wrap. A view needs the message.
fn restore_well_known(ty: &mut Type, krate: &Path) {
    let shape = Shape::of(ty);
    let name = match &shape.leaf().class {
        Class::Number(name) => match &**name {
            "i32" => "Int32Value",
            "i64" => "Int64Value",
            "u32" => "UInt32Value",
            "u64" => "UInt64Value",
            "f32" => "FloatValue",
            "f64" => "DoubleValue",
            _ => "BoolValue",
        },
        Class::Str => "StringValue",
        Class::Bytes => "BytesValue",
        _ if matches!(&shape.leaf().ty, Type::Tuple(unit) if unit.elems.is_empty()) => "Empty",
        _ => return,
    };
    let name = Ident::new(name, ty.span());
    let message: Type = parse_quote!(#krate::well_known::#name);
    *ty = match shape {
        Shape::Bare(_) => message,
        Shape::Optional(_) => parse_quote!(::core::option::Option<#message>),
        Shape::List(_) => parse_quote!(&'static [#message]),
        Shape::Map(Leaf { ty: key, .. }, _) => parse_quote!(&'static [(#key, #message)]),
    };
}

/// The expression for a default as prost spells it.
fn default(text: &str, leaf: &Leaf, enumeration: Option<&str>) -> Option<Expr> {
    let source = match (&leaf.class, enumeration) {
        (_, Some(enumeration)) => format!("{enumeration}::{text} as i32"),
        (Class::Str, _) => format!("{text:?}"),
        (Class::Number(name), _) if name.starts_with('f') => match text {
            "inf" => format!("{name}::INFINITY"),
            "-inf" => format!("{name}::NEG_INFINITY"),
            "nan" => format!("{name}::NAN"),
            _ => format!("{:?}", text.parse::<f64>().ok()?),
        },
        _ => text.to_owned(),
    };
    syn::parse_str(&source).ok()
}
