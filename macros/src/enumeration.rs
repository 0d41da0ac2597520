//! The model of a protobuf enum.

use std::collections::BTreeMap;

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, LitStr, Path};

use crate::attr::{AttachedTo, Options};
use crate::errors::Errors;
use crate::model;

pub struct Enumeration<'i> {
    pub ident: &'i Ident,
    pub krate: Path,
    pub name: String,
    /// Each variant with its name and then its aliases. There is at least one.
    pub values: Vec<(&'i Ident, Vec<String>)>,
    /// For each variant, its name in JSON if that is another one.
    pub json_names: Vec<Option<String>>,
}

impl<'i> Enumeration<'i> {
    /// `None` if no code can be emitted for it.
    pub fn parse(input: &'i DeriveInput, errors: &mut Errors) -> Option<Self> {
        let ident = &input.ident;
        let name_of = |options: &Options, ident: &Ident| {
            options
                .name
                .as_ref()
                .map_or_else(|| ident.unraw().to_string(), LitStr::value)
        };
        let options = Options::parse(&input.attrs, AttachedTo::Enum, errors);
        let Data::Enum(data) = &input.data else {
            errors.at(
                ident,
                "`Enum` is for enums: a message derives `View`, `Encode` or `Decode`",
            );
            return None;
        };
        let mut is_usable = !data.variants.is_empty();
        if !is_usable {
            errors.at(
                ident,
                "a protobuf enum needs a variant, as in `Unspecified = 0`",
            );
        }
        let mut values: Vec<(&Ident, Vec<String>)> = Vec::new();
        let (mut owners, mut json_names) = (BTreeMap::new(), Vec::new());
        for variant in &data.variants {
            if !matches!(variant.fields, Fields::Unit) {
                errors.at(
                    &variant.fields,
                    "a protobuf enum holds no data: remove this, or derive `View` for a oneof",
                );
                is_usable = false;
            }
            let options = Options::parse(&variant.attrs, AttachedTo::Value, errors);
            let mut names = vec![name_of(&options, &variant.ident)];
            names.extend(options.aliases.iter().map(LitStr::value));
            if let Some(other) = names.iter().find_map(|name| owners.get(name)) {
                errors.at(
                    &variant.ident,
                    format!("`{other}` has the same name in the schema: give each its own"),
                );
            }
            for name in &names {
                owners.entry(name.clone()).or_insert(&variant.ident);
            }
            values.push((&variant.ident, names));
            json_names.push(options.json_name.as_ref().map(LitStr::value));
        }
        let mut printed = BTreeMap::new();
        for ((ident, names), json_name) in values.iter().zip(&json_names) {
            let earlier =
                printed.insert(json_name.as_ref().unwrap_or(&names[0]), (ident, json_name));
            if let Some((other, _)) =
                earlier.filter(|(_, other)| other.is_some() || json_name.is_some())
            {
                errors.at(
                    ident,
                    format!("`{other}` has the same name in JSON: give each its own"),
                );
            }
        }
        is_usable.then(|| Self {
            ident,
            krate: model::crate_path(&options),
            name: name_of(&options, ident),
            values,
            json_names,
        })
    }
}
