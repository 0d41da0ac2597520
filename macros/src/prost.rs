//! Parses the `#[prost(...)]` attributes that prost-build writes, into the options of `#[wire]`.

use proc_macro2::{Ident, Span};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Expr, ExprLit, GenericArgument, Lit, LitInt, Meta, Path, PathArguments, Token, Type,
    parse_quote,
};

use crate::attr::Options;
use crate::errors::Errors;
use crate::types::{Leaf, Shape};

/// Adds what a field's `#[prost]` attributes say to `options`, and says whether it has any.
///
/// `next_tag` is the number of a field that gives none: one above the previous field's.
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
    *next_tag = number.saturating_add(1);

    if find("oneof").is_some() {
        options.keys.push(Ident::new("oneof", span));
        return true;
    }
    options.number = Some(LitInt::new(&number.to_string(), span));
    options
        .keys
        .extend(find("required").map(|_| Ident::new("required", span)));
    let is_payload = ["string", "bytes", "message", "group"]
        .map(find)
        .iter()
        .any(Option::is_some);
    if find("packed") == Some("false") && find("repeated").is_some() && !is_payload {
        options.keys.push(Ident::new("unpacked", span));
    }
    options.encoding = entries.iter().find_map(|entry| encoding(&entry.0, span));
    let mut is_message = find("message").or(find("group")).is_some();
    if let Some((key, value)) = find("map")
        .or(find("hash_map"))
        .or(find("btree_map"))
        .and_then(|map| map.split_once(','))
    {
        (options.key, options.value) = (encoding(key.trim(), span), encoding(value.trim(), span));
        is_message = value.trim() == "message";
        let enumeration = value.trim().strip_prefix("enumeration");
        options.absent_value =
            enumeration.and_then(|path| enum_default(path.trim_matches([' ', '(', ')', '<', '>'])));
    }
    options.holds_messages = is_message;
    if is_message {
        restore_message(ty, krate);
    }
    let has_label = ["optional", "required", "repeated"]
        .map(find)
        .iter()
        .any(Option::is_some);
    match (find("default"), Shape::of(ty)) {
        (Some(text), Shape::Optional(_)) => options.default = default(text, find),
        (Some(text), Shape::Bare(_)) if !has_label => options.absent_field = default(text, find),
        (None, Shape::Bare(_)) if !has_label => {
            options.absent_field = find("enumeration").and_then(enum_default);
            options.is_bare_enum = options.absent_field.is_some();
        }
        _ => {}
    }
    true
}

/// Whether the item has `#[prost(skip_debug)]`, and so a `Debug` of its own that may hide any field.
pub fn skips_debug(attrs: &[Attribute]) -> bool {
    let ours = attrs.iter().filter(|attr| attr.path().is_ident("prost"));
    let lists = ours.filter_map(|attr| {
        attr.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .ok()
    });
    lists
        .flatten()
        .any(|meta| meta.path().is_ident("skip_debug"))
}

/// The value of `key = "value"`, `key = 1` or `key(value)`.
fn argument(meta: &Meta) -> String {
    let literal = match meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit { lit, .. }) => lit.clone(),
            other => return quote::quote!(#other).to_string(),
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

/// Respells the type of a message field whose tokens do not look like a message.
fn restore_message(ty: &mut Type, krate: &Path) {
    let shape = Shape::of(ty);
    let Some(message) = disguised_message(&shape.leaf().ty, krate) else {
        return;
    };
    let holder = match shape {
        Shape::Bare(_) => parse_quote!(_),
        Shape::Optional(_) => parse_quote!(::core::option::Option<_>),
        Shape::List(_) => parse_quote!(&'static [_]),
        Shape::Map(Leaf { ty: key, .. }, _) => parse_quote!(&'static [(#key, _)]),
    };
    *ty = filled(holder, message);
}

/// Puts `inner` in the place of the `_` in `outer`, without parsing it. A type that holds a block
/// can be parsed only with syn's feature `full`, which would lengthen every user's build.
fn filled(mut outer: Type, inner: Type) -> Type {
    struct Filler(Type);

    impl VisitMut for Filler {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            match ty {
                Type::Infer(_) => *ty = self.0.clone(),
                _ => visit_mut::visit_type_mut(self, ty),
            }
        }
    }
    Filler(inner).visit_type_mut(&mut outer);
    outer
}

/// prost turns `Empty` into `()` and the wrappers into what they wrap.
fn disguised_message(ty: &Type, krate: &Path) -> Option<Type> {
    let well_known = |name| {
        let name = Ident::new(name, ty.span());
        Some(parse_quote!(#krate::well_known::#name))
    };
    let path = match ty {
        Type::Group(group) => return disguised_message(&group.elem, krate),
        Type::Tuple(unit) if unit.elems.is_empty() => return well_known("Empty"),
        Type::Path(path) => &path.path,
        _ => return None,
    };
    let names: Vec<_> = path.segments.iter().map(|s| s.ident.to_string()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let is_absolute = path.leading_colon.is_some();
    match (&names[..], first_argument(path)) {
        ([.., "Box"], Some(inner)) => disguised_message(inner, krate),
        ([.., "Vec"], Some(_)) => well_known("BytesValue"),
        (["prost", "bytes", "Bytes"], None) if is_absolute => well_known("BytesValue"),
        (["prost", "alloc", "string", "String"], None) if is_absolute => well_known("StringValue"),
        // `bytes::Bytes` may be the crate's type, or a message `Bytes` in a package `bytes`. Only
        // the compiler knows. As a reference, the result is sure to be taken for a message.
        ([.., "String" | "Bytes"], None) => Some(filled(
            parse_quote!(&'static _),
            Type::Verbatim(quote::quote!(
                <#path as #krate::__private::MessageOrWrapped<{
                    #[allow(unused_imports)]
                    use #krate::__private::NoMessage as _;
                    #krate::__private::Probe::<#path>::IS_MESSAGE
                }>>::Message
            )),
        )),
        (["i32"], _) => well_known("Int32Value"),
        (["i64"], _) => well_known("Int64Value"),
        (["u32"], _) => well_known("UInt32Value"),
        (["u64"], _) => well_known("UInt64Value"),
        (["f32"], _) => well_known("FloatValue"),
        (["f64"], _) => well_known("DoubleValue"),
        (["bool"], _) => well_known("BoolValue"),
        _ => None,
    }
}

fn first_argument(path: &Path) -> Option<&Type> {
    let PathArguments::AngleBracketed(list) = &path.segments.last()?.arguments else {
        return None;
    };
    match list.args.first()? {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}

/// The expression for a default as prost spells it. `find` looks up the field's other entries.
fn default<'e>(text: &str, find: impl Fn(&str) -> Option<&'e str>) -> Option<Expr> {
    let float = find("float")
        .and(Some("f32"))
        .or(find("double").and(Some("f64")));
    let source = match (find("enumeration"), float) {
        (Some(enumeration), _) => format!("{enumeration}::{text} as ::core::primitive::i32"),
        (_, Some(float)) => match text {
            "inf" => format!("::core::primitive::{float}::INFINITY"),
            "-inf" => format!("::core::primitive::{float}::NEG_INFINITY"),
            "nan" => format!("::core::primitive::{float}::NAN"),
            _ => format!(
                "{}{float}",
                text.trim_end_matches(float).trim_end_matches('.')
            ),
        },
        _ if find("string").is_some() => format!("{text:?}"),
        _ => text.to_owned(),
    };
    syn::parse_str(&source).ok()
}

/// The number of an enum's first variant, which is its `Default` in prost and need not be zero.
fn enum_default(path: &str) -> Option<Expr> {
    let path: Path = syn::parse_str(path).ok()?;
    Some(parse_quote!(<#path as ::core::default::Default>::default() as ::core::primitive::i32))
}
