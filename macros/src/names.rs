//! The names that the derives make up.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use proc_macro2::Ident;
use syn::ext::IdentExt;

/// Methods that every view has through a trait. An accessor would silently win over them.
///
/// This list is part of the API: adding to it would rename users' accessors.
const TAKEN: [&str; 15] = [
    "parse",
    "parse_with",
    "validate",
    "unknown_fields",
    "as_bytes",
    "encode",
    "encoded_len",
    "encode_to_vec",
    "encode_to_slice",
    "encode_append",
    "default",
    "clone",
    "into",
    "try_into",
    "to_owned",
];

/// Hands out the names of one view's accessors.
pub struct Accessors {
    /// The names of the fields, and every name handed out.
    used: BTreeSet<String>,
}

impl Accessors {
    pub fn new<'f>(fields: impl Iterator<Item = &'f Ident>) -> Self {
        Self {
            used: fields
                .map(|field| field.unraw().to_string())
                .chain(TAKEN.map(String::from))
                .collect(),
        }
    }

    /// The name of a field's accessor.
    pub fn plain(&mut self, field: &Ident) -> Ident {
        let name = field.unraw().to_string();
        if TAKEN.contains(&&*name) {
            self.fresh(name, field)
        } else {
            field.clone()
        }
    }

    /// The name of a field's `_or_default` accessor.
    pub fn or_default(&mut self, field: &Ident) -> Ident {
        self.fresh(format!("{}_or_default", field.unraw()), field)
    }

    fn fresh(&mut self, mut name: String, field: &Ident) -> Ident {
        while !self.used.insert(name.clone()) {
            name.push('_');
        }
        Ident::new(&name, field.span())
    }
}

/// The names of the methods for the variants of a oneof.
pub fn member_methods<'v>(variants: impl Iterator<Item = &'v Ident>) -> Vec<Ident> {
    let mut used = BTreeSet::from(["self", "super", "crate", "_"].map(String::from));
    let method = |variant: &Ident| {
        let mut name = snake_case(&variant.unraw().to_string());
        while !used.insert(name.clone()) {
            name.push('_');
        }
        // A raw identifier serves for keywords, and is the plain one for all other names.
        Ident::new_raw(&name, variant.span())
    };
    variants.map(method).collect()
}

/// The JSON name that protoc gives a field: underscores go, and the letter after each is raised.
///
/// The runtime's `descriptor::names` has the same rule, and generated code needs the two to agree.
pub fn json_name(name: &str) -> String {
    let mut parts = name.split('_');
    let mut joined = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut letters = part.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}

/// The field name of a oneof's variant. Underscores stay, and a capital after a digit starts a word: `S3URI` is
/// `s3_uri`. Stored JSON and text have these names.
pub fn snake_case(variant: &str) -> String {
    let continues = |a: &u8, b: &u8| !(a.is_ascii_digit() && b.is_ascii_uppercase());
    let parts = variant.split('_').flat_map(|part| {
        let words = part
            .as_bytes()
            .chunk_by(continues)
            .map(String::from_utf8_lossy);
        words
            .map(|word| word.to_snake_case())
            .chain(part.is_empty().then(String::new))
    });
    Vec::from_iter(parts).join("_")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_variant_keeps_the_name_that_stored_text_has() {
        let variants = ["HTTPServer", "S3URI", "Int32Value", "_Odd__One_", "Größe"];
        assert_eq!(
            variants.map(super::snake_case),
            [
                "http_server",
                "s3_uri",
                "int32_value",
                "_odd__one_",
                "größe"
            ]
        );
    }
}
