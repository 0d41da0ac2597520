//! Parses the input of `build!`, and finds the mistakes that its tokens can show.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, LitInt, Path, PathArguments, Result, Token, Type, token};

use super::untyped::is_default;
use super::value;

const USAGE: &str = "write `build!(Message { field: value })`, `build!(Message { field: value, ..view })` \
                     or `build!(Oneof::Variant(value))`";

/// `$crate, Path { field: value, ..base }` or `$crate, Path::Variant(value)`.
pub struct Literal {
    pub krate: Ident,
    /// As a pattern spells it.
    pub path: Path,
    pub body: Body,
}

pub enum Body {
    Struct {
        fields: Vec<(Ident, TokenStream)>,
        base: Option<TokenStream>,
    },
    Variant {
        variant: Ident,
        value: TokenStream,
    },
}

impl Parse for Literal {
    fn parse(input: ParseStream) -> Result<Self> {
        let krate = Ident::parse_any(input)?;
        input.parse::<Token![,]>()?;
        let path = path(input)?;
        let body = if input.peek(token::Brace) {
            fields(input)?
        } else if input.peek(token::Paren) {
            variant(input, &path)?
        } else {
            return Err(Error::new_spanned(path, USAGE));
        };
        if !input.is_empty() {
            return Err(input.error(USAGE));
        }
        Ok(Self { krate, path, body })
    }
}

fn path(input: ParseStream) -> Result<Path> {
    let mut path = if input.peek(token::Group) && input.peek2(token::Brace) {
        // Another macro has passed a whole type.
        let mut ty = input.parse()?;
        while let Type::Group(group) = ty {
            ty = *group.elem;
        }
        match ty {
            Type::Path(ty) if ty.qself.is_none() => ty.path,
            other => return Err(Error::new_spanned(other, USAGE)),
        }
    } else {
        let parsed = input.parse::<Path>();
        parsed.map_err(|error| Error::new(error.span(), USAGE))?
    };
    for segment in &mut path.segments {
        if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            arguments.colon2_token.get_or_insert_default();
        }
    }
    Ok(path)
}

fn variant(input: ParseStream, path: &Path) -> Result<Body> {
    let content;
    let parentheses = syn::parenthesized!(content in input);
    let mut values = content
        .parse_terminated(value::parse, Token![,])?
        .into_iter();
    match (path.segments.last(), values.next(), values.next()) {
        (Some(last), Some(value), None) => Ok(Body::Variant {
            variant: last.ident.clone(),
            value,
        }),
        _ => Err(Error::new(
            parentheses.span.join(),
            "a oneof's variant holds one value, as in `build!(Oneof::Variant(value))`",
        )),
    }
}

fn fields(input: ParseStream) -> Result<Body> {
    let content;
    syn::braced!(content in input);
    let (mut fields, mut names, mut mistakes) = (Vec::new(), BTreeSet::new(), Vec::new());
    while !content.is_empty() && !content.peek(Token![..]) {
        if let Some(attribute) = content.call(Attribute::parse_outer)?.first() {
            let advice = "`build!` takes no attributes: to leave a field out, give it `None` or `Edit::Keep`";
            mistakes.push(Error::new_spanned(attribute, advice));
        }
        if content.peek(LitInt) {
            return Err(content.error("write the field's name: `build!` finds its number"));
        }
        let name: Ident = content.parse()?;
        let value = match content.parse::<Option<Token![:]>>()? {
            Some(_) => value::parse(&content)?,
            None => name.to_token_stream(),
        };
        if names.insert(name.unraw()) {
            fields.push((name, value));
        } else {
            let advice = format!("`{}` is given twice: remove this one", name.unraw());
            mistakes.push(Error::new_spanned(name, advice));
        }
        if !content.is_empty() {
            content.parse::<Token![,]>()?;
        }
    }
    let base = base(&content).unwrap_or_else(|mistake| {
        mistakes.push(mistake);
        None
    });
    let combined = mistakes.into_iter().reduce(|mut all, next| {
        all.combine(next);
        all
    });
    combined.map_or(Ok(Body::Struct { fields, base }), Err)
}

fn base(content: ParseStream) -> Result<Option<TokenStream>> {
    const NEEDLESS: &str =
        "fields that are left out are not written: remove this, or write `..view` to patch a view";
    let Some(dots) = content.parse::<Option<Token![..]>>()? else {
        return Ok(None);
    };
    if content.is_empty() {
        return Err(Error::new_spanned(dots, NEEDLESS));
    }
    let base = value::parse(content)?;
    content.parse::<Option<Token![,]>>()?;
    if !content.is_empty() {
        return Err(content.error("the base comes last: move this before it"));
    }
    if is_default(&base) {
        return Err(Error::new_spanned(base, NEEDLESS));
    }
    Ok(Some(base))
}
