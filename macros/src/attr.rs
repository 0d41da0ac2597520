//! Parses `#[wire(...)]`.

use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, LitInt, LitStr, Path, Token, Type};

use crate::errors::Errors;

/// Where an attribute stands, which decides the options that it may have.
#[derive(Clone, Copy, PartialEq)]
pub enum AttachedTo {
    Message,
    Oneof,
    Enum,
    Field,
    Member,
    Value,
}

impl AttachedTo {
    const ALL: [Self; 6] = [
        Self::Field,
        Self::Message,
        Self::Member,
        Self::Oneof,
        Self::Value,
        Self::Enum,
    ];

    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Message => &[
                "name",
                "view",
                "visitor",
                "crate",
                "extends",
                "extended_by",
                "patches",
                "has_view",
                "reserved",
                "message_set",
                "serde",
            ],
            Self::Oneof => &["view", "validated", "visitor", "crate"],
            Self::Enum => &["name", "crate"],
            Self::Field => &[
                "sint",
                "fixed",
                "group",
                "string",
                "required",
                "unpacked",
                "default",
                "key",
                "value",
                "name",
                "json_name",
                "debug_redact",
                "oneof",
                "unknown",
            ],
            Self::Member => &[
                "sint",
                "fixed",
                "group",
                "string",
                "default",
                "name",
                "json_name",
                "debug_redact",
                "view",
            ],
            Self::Value => &["name", "json_name", "alias"],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Message => "a struct",
            Self::Oneof => "a oneof's enum",
            Self::Enum => "a protobuf enum",
            Self::Field => "a struct's field",
            Self::Member => "a oneof's variant",
            Self::Value => "an enum's variant",
        }
    }
}

/// Marks a `json_name` that another field has too, as old schemas allow. Only the generator writes it.
pub const SHARES_JSON_NAME: &str = "__shares_json_name";

/// The options of one item. Each flag keeps its token, for errors to point at.
#[derive(Default)]
pub struct Options {
    /// Every option that was given, in order.
    pub keys: Vec<Ident>,
    pub number: Option<LitInt>,
    /// `sint`, `fixed`, `group` or `string`.
    pub encoding: Option<Ident>,
    pub key: Option<Ident>,
    pub value: Option<Ident>,
    pub default: Option<Expr>,
    /// What prost reads for a bare field that is absent, if that need not be zero.
    pub absent_field: Option<Expr>,
    /// The same for the value of a map entry. No `#[wire]` option sets either.
    pub absent_value: Option<Expr>,
    /// Whether `absent_field` is the first variant of an enum.
    pub is_bare_enum: bool,
    /// Whether prost says that the values are messages, which the type may hide.
    pub holds_messages: bool,
    /// The function that gives the options for serde's traits.
    pub serde_options: Option<Path>,
    pub name: Option<LitStr>,
    pub json_name: Option<LitStr>,
    pub aliases: Vec<LitStr>,
    pub extends: Option<LitStr>,
    pub reserved: Vec<LitStr>,
    pub extended_by: Vec<Type>,
    pub view: Option<Ident>,
    pub validated: Option<Ident>,
    pub visitor: Option<Ident>,
    /// On a oneof's variant, `view` is the path of its message's view.
    pub member_view: Option<Path>,
    pub krate: Option<Path>,
    pub patches: Option<Type>,
    /// Whether there was an attribute that could not be parsed.
    pub is_broken: bool,
}

impl Options {
    pub fn parse(attrs: &[Attribute], attached_to: AttachedTo, errors: &mut Errors) -> Self {
        let mut options = Self::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("wire")) {
            if !matches!(attr.meta, syn::Meta::List(_)) {
                errors.at(attr, "put the options in parentheses, as in `#[wire(1)]`");
                options.is_broken = true;
                continue;
            }
            let outcome = attr.parse_args_with(|input: ParseStream| {
                while !input.is_empty() {
                    let outcome = options.parse_one(input, attached_to);
                    if errors.take(outcome).is_none() {
                        options.is_broken = true;
                        while !input.is_empty() && !input.peek(Token![,]) {
                            input.parse::<TokenTree>()?;
                        }
                    }
                    if !input.is_empty() {
                        input.parse::<Token![,]>()?;
                    }
                }
                Ok(())
            });
            options.is_broken |= errors.take(outcome).is_none();
        }
        options
    }

    /// The token of the option `name`, if it was given.
    pub fn get(&self, name: &str) -> Option<&Ident> {
        self.keys.iter().find(|key| *key == name)
    }

    fn parse_one(&mut self, input: ParseStream, attached_to: AttachedTo) -> syn::Result<()> {
        if input.peek(LitInt) {
            let number: LitInt = input.parse()?;
            let mistake = match attached_to {
                AttachedTo::Value => {
                    "an enum's number is its discriminant: write `Variant = 1` instead"
                }
                AttachedTo::Message | AttachedTo::Oneof | AttachedTo::Enum => {
                    "a field number belongs on a field: move it there"
                }
                _ if self.number.is_some() => "a field has one number: remove this one",
                _ => {
                    self.number = Some(number);
                    return Ok(());
                }
            };
            return Err(syn::Error::new_spanned(number, mistake));
        }
        let key = Ident::parse_any(input).map_err(|error| {
            syn::Error::new(
                error.span(),
                "expected a number or an option, as in `#[wire(1, sint)]`",
            )
        })?;
        let name = key.to_string();
        let refuse = |message: String| Err(syn::Error::new_spanned(&key, message));
        if !attached_to.options().contains(&&*name) && name != SHARES_JSON_NAME {
            return refuse(misplaced(&name, attached_to));
        }
        if !matches!(&*name, "alias" | "extended_by" | "reserved") && self.get(&name).is_some() {
            return refuse(format!("`{name}` is given twice: remove this one"));
        }
        let example = match &*name {
            "default" => Some("4096"),
            "key" | "value" => Some("sint"),
            "view" => Some("MyView"),
            "validated" => Some("MyValidatedView"),
            "visitor" => Some("MyVisitor"),
            "crate" => Some("my_wireview"),
            "extended_by" => Some("MyExtensions"),
            "patches" => Some("MyMessage"),
            "name" | "json_name" | "alias" | "extends" | "reserved" => Some("\"...\""),
            _ => None,
        };
        match (example, input.parse::<Option<Token![=]>>()?) {
            (Some(example), None) => {
                return refuse(format!(
                    "`{name}` needs a value, as in `{name} = {example}`"
                ));
            }
            (None, Some(_)) if name == "serde" => self.serde_options = Some(input.parse()?),
            (None, Some(_)) => {
                return refuse(format!("`{name}` takes no value: write just `{name}`"));
            }
            _ => {}
        }
        match &*name {
            "sint" | "fixed" | "group" | "string" => {
                if let Some(first) = &self.encoding {
                    return refuse(format!(
                        "`{name}` and `{first}` exclude each other: keep one"
                    ));
                }
                self.encoding = Some(key.clone());
            }
            "key" => self.key = Some(side(input)?),
            "value" => self.value = Some(side(input)?),
            "default" => self.default = Some(input.parse()?),
            "name" => self.name = Some(input.parse()?),
            "json_name" => self.json_name = Some(input.parse()?),
            "alias" => self.aliases.push(input.parse()?),
            "extends" => self.extends = Some(input.parse()?),
            "reserved" => self.reserved.push(input.parse()?),
            "extended_by" => self.extended_by.push(input.parse()?),
            "view" if attached_to == AttachedTo::Member => {
                self.member_view = Some(Path::parse_mod_style(input)?);
            }
            "view" => self.view = Some(input.parse()?),
            "validated" => self.validated = Some(input.parse()?),
            "visitor" => self.visitor = Some(input.parse()?),
            "crate" => self.krate = Some(Path::parse_mod_style(input)?),
            "patches" => self.patches = Some(input.parse()?),
            _ => {}
        }
        self.keys.push(key);
        Ok(())
    }
}

/// The encoding of a map's keys or values.
fn side(input: ParseStream) -> syn::Result<Ident> {
    let token: TokenTree = input.parse()?;
    match token {
        TokenTree::Ident(ident) if ident == "sint" || ident == "fixed" || ident == "string" => {
            Ok(ident)
        }
        other => Err(syn::Error::new_spanned(
            other,
            "write `sint`, `fixed` or `string` here",
        )),
    }
}

fn misplaced(name: &str, attached_to: AttachedTo) -> String {
    if let Some(home) = AttachedTo::ALL
        .into_iter()
        .find(|home| home.options().contains(&name))
    {
        return format!(
            "`{name}` belongs on {}, not on {}: move or remove it",
            home.noun(),
            attached_to.noun()
        );
    }
    match name {
        "tag" | "number" => "write the field number alone, as in `#[wire(1)]`".into(),
        "packed" => {
            "lists of numbers are packed unless they say `unpacked`: remove `packed`".into()
        }
        "optional" | "repeated" => {
            format!("the type says this (`Option<T>` or `Vec<T>`): remove `{name}`")
        }
        _ => format!(
            "unknown option `{name}`: {} takes `{}`",
            attached_to.noun(),
            attached_to.options().join("`, `")
        ),
    }
}
