//! The model of a message or a oneof, which `#[wire]` and `#[prost]` attributes both parse into.

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Path, Type, Visibility, parse_quote};

use crate::attr::{AttachedTo, Options};
use crate::errors::Errors;
use crate::types::{self, Class, Shape};
use crate::{names, prost};

/// A struct, or the enum of a oneof.
pub struct Item<'i> {
    pub input: &'i DeriveInput,
    pub options: Options,
    /// The path of the `wireview` crate.
    pub krate: Path,
    /// The item's type with `'static` for its lifetimes.
    pub detached: Type,
    /// In the order of declaration.
    pub fields: Vec<Field<'i>>,
    pub is_oneof: bool,
    pub is_prost: bool,
    /// Whether `Debug` hides the values of all its fields.
    pub is_secret: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Numbered,
    Oneof,
    Unknown,
}

/// A struct's field, or a oneof's variant.
pub struct Field<'i> {
    pub ident: &'i Ident,
    pub vis: &'i Visibility,
    pub attrs: &'i [Attribute],
    /// The type as written.
    pub declared: &'i Type,
    /// The type as the view's code names it.
    pub ty: Type,
    /// Where that type stands.
    pub span: Span,
    pub shape: Shape,
    pub options: Options,
    pub role: Role,
    /// Zero unless the field has a number that fits 32 bits.
    pub number: u32,
    /// How many fields of the same role come before it. The runtime finds its slot from that.
    pub nth: usize,
}

impl<'i> Item<'i> {
    /// Models a struct or an enum. `reads_prost` says whether `#[prost]` attributes count.
    pub fn parse(input: &'i DeriveInput, reads_prost: bool, errors: &mut Errors) -> Self {
        let is_oneof = matches!(input.data, Data::Enum(_));
        let options = Options::parse(
            &input.attrs,
            if is_oneof {
                AttachedTo::Oneof
            } else {
                AttachedTo::Message
            },
            errors,
        );
        let krate = crate_path(&options);
        let (ident, (_, generics, _)) = (&input.ident, input.generics.split_for_impl());
        let own: Type = parse_quote!(#ident #generics);
        let detached = types::detached(&own, &own);

        let mut item = Self {
            input,
            options,
            krate,
            detached,
            fields: Vec::new(),
            is_oneof,
            is_prost: false,
            is_secret: prost::skips_debug(&input.attrs),
        };
        let (mut next_tag, mut counts) = (1_u32, [0; 3]);
        for (ident, vis, attrs, declared) in parts(input, errors) {
            let mut options = Options::parse(
                attrs,
                if is_oneof {
                    AttachedTo::Member
                } else {
                    AttachedTo::Field
                },
                errors,
            );
            let mut ty = types::detached(declared, &item.detached);
            if reads_prost && options.number.is_none() && options.get("oneof").is_none() {
                item.is_prost |= prost::apply(
                    attrs,
                    &mut options,
                    &mut ty,
                    &mut next_tag,
                    &item.krate,
                    errors,
                );
            }
            let role = match (options.get("oneof"), options.get("unknown")) {
                (Some(_), _) => Role::Oneof,
                (_, Some(_)) => Role::Unknown,
                _ => Role::Numbered,
            };
            let nth = counts[role as usize];
            counts[role as usize] += 1;
            let number: u32 = options
                .number
                .as_ref()
                .and_then(|number| number.base10_parse().ok())
                .unwrap_or(0);
            next_tag = next_tag.max(number.saturating_add(1));
            item.fields.push(Field {
                ident,
                vis,
                attrs,
                declared,
                shape: Shape::of(&ty),
                span: ty.span(),
                ty,
                options,
                role,
                number,
                nth,
            });
        }
        item
    }

    /// The name in errors and JSON.
    pub fn name(&self) -> String {
        self.options
            .name
            .as_ref()
            .map_or_else(|| self.input.ident.unraw().to_string(), syn::LitStr::value)
    }

    pub fn view(&self) -> Ident {
        self.companion(&self.options.view, "View")
    }

    /// What a validated view gives for a oneof.
    pub fn validated(&self) -> Ident {
        let named = self.options.validated.clone();
        named.unwrap_or_else(|| quote::format_ident!("Validated{}", self.view()))
    }

    pub fn visitor(&self) -> Ident {
        self.companion(&self.options.visitor, "Visitor")
    }

    /// The name that an option gives, or else the item's own with a suffix.
    fn companion(&self, option: &Option<Ident>, suffix: &str) -> Ident {
        let ident = &self.input.ident;
        (option.clone())
            .unwrap_or_else(|| Ident::new(&format!("{}{suffix}", ident.unraw()), ident.span()))
    }

    /// The fields that have a number, in number order.
    pub fn numbered(&self) -> Vec<&Field<'i>> {
        let mut fields: Vec<_> = self.with_role(Role::Numbered).collect();
        fields.sort_by_key(|field| field.number);
        fields
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Field<'i>> + Clone {
        self.fields.iter().filter(move |field| field.role == role)
    }

    /// The field's name in the schema.
    pub fn name_of(&self, field: &Field) -> String {
        let rust = field.ident.unraw().to_string();
        match &field.options.name {
            Some(name) => name.value(),
            None if self.is_oneof => names::snake_case(&rust),
            None => rust,
        }
    }

    pub fn json_name_of(&self, field: &Field) -> String {
        field.options.json_name.as_ref().map_or_else(
            || names::json_name(&self.name_of(field)),
            syn::LitStr::value,
        )
    }
}

impl Field<'_> {
    pub fn is_required(&self) -> bool {
        self.options.get("required").is_some()
    }

    /// Whether it is one value that cannot be malformed or missing, once the pass has indexed it.
    pub fn is_plain(&self) -> bool {
        matches!(
            self.shape.leaf().class,
            Class::Number(_) | Class::OpenEnum | Class::Bytes
        ) && matches!(self.shape, Shape::Bare(_) | Shape::Optional(_))
            && !self.is_required()
    }

    /// Whether its tokens show a list or a map.
    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_) | Shape::Map(..))
    }

    pub fn is_redacted(&self) -> bool {
        self.options.get("debug_redact").is_some()
    }

    pub fn is_unpacked(&self) -> bool {
        self.options.get("unpacked").is_some()
    }
}

pub fn crate_path(options: &Options) -> Path {
    options
        .krate
        .clone()
        .unwrap_or_else(|| parse_quote!(::wireview))
}

/// The name, visibility, attributes and type of each field or variant.
fn parts<'i>(
    input: &'i DeriveInput,
    errors: &mut Errors,
) -> Vec<(&'i Ident, &'i Visibility, &'i [Attribute], &'i Type)> {
    let mut parts = Vec::new();
    match &input.data {
        Data::Struct(data) => {
            if let Fields::Unnamed(fields) = &data.fields {
                errors.at(
                    fields,
                    "protobuf fields have names: write `{ #[wire(1)] name: Type }`",
                );
            }
            parts.extend(
                data.fields
                    .iter()
                    .filter_map(|f| Some((f.ident.as_ref()?, &f.vis, &f.attrs[..], &f.ty))),
            );
        }
        Data::Enum(data) => {
            if data.variants.is_empty() {
                errors.at(
                    &input.ident,
                    "a oneof needs a variant, as in `#[wire(1)] Name(String)`",
                );
            }
            for variant in &data.variants {
                match &variant.fields {
                    Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                        parts.push((
                            &variant.ident,
                            &input.vis,
                            &variant.attrs[..],
                            &fields.unnamed[0].ty,
                        ));
                    }
                    _ => errors.at(
                        &variant.ident,
                        "a oneof's variant holds one value, as in `#[wire(1)] Name(String)`; \
                         a protobuf enum derives `Enum` instead",
                    ),
                }
            }
        }
        Data::Union(data) => errors.at(
            data.union_token,
            "use a struct for a message, or an enum for a oneof",
        ),
    }
    parts
}
