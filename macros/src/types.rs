//! What the tokens of a field's type say about it.
//!
//! Traits decide how a field is read and written, so aliases and foreign types work. The tokens
//! only serve to write plain types into the docs and to catch mistakes early.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Ident, Lifetime, PathArguments, Type, TypePath};

/// A field's type, taken apart.
#[allow(clippy::large_enum_variant, reason = "there is one for each field")]
pub enum Shape {
    Bare(Leaf),
    Optional(Leaf),
    List(Leaf),
    Map(Leaf, Leaf),
}

/// The type of one value.
pub struct Leaf {
    pub ty: Type,
    pub class: Class,
}

#[derive(Clone, PartialEq)]
pub enum Class {
    /// A primitive, by its name.
    Number(String),
    Str,
    Bytes,
    OpenEnum,
    /// Known to be a message, being boxed, borrowed or a group.
    Message,
    /// A message, an enum or an alias.
    Opaque,
    /// No protobuf type, and what to use instead.
    Unsupported(&'static str),
}

/// The last name of a path that could be the standard library's, and its type arguments.
fn standard(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(TypePath { qself: None, path }) = peel(ty) else {
        return None;
    };
    let last = path.segments.last()?;
    let arguments: Vec<_> = match &last.arguments {
        PathArguments::AngleBracketed(list) => list
            .args
            .iter()
            .filter_map(|arg| {
                if let GenericArgument::Type(ty) = arg {
                    Some(ty)
                } else {
                    None
                }
            })
            .collect(),
        _ => Vec::new(),
    };
    let parent = path
        .segments
        .iter()
        .rev()
        .nth(1)
        .map(|segment| segment.ident.to_string());
    let root = &path.segments[0].ident;
    let is_known_root = ["std", "core", "alloc", "bytes", "wireview", "prost"]
        .iter()
        .any(|name| root == name);
    // A schema's own `String` has no type arguments, and is reached through some other module.
    let is_standard = parent.is_none() || is_known_root || !arguments.is_empty();
    is_standard.then(|| (last.ident.to_string(), arguments))
}

fn peel(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => peel(&group.elem),
        Type::Paren(paren) => peel(&paren.elem),
        other => other,
    }
}

fn is_named(ty: &Type, name: &str) -> bool {
    standard(ty).is_some_and(|(found, _)| found == name)
}

/// The item type of `&[T]` or `Vec<T>`.
fn element(ty: &Type) -> Option<&Type> {
    if let Type::Reference(reference) = peel(ty) {
        let Type::Slice(slice) = peel(&reference.elem) else {
            return None;
        };
        return Some(&slice.elem);
    }
    standard(ty)
        .filter(|(name, _)| name == "Vec")?
        .1
        .first()
        .copied()
}

impl Shape {
    pub fn of(ty: &Type) -> Self {
        if let Some(element) = element(ty).filter(|element| !is_named(element, "u8")) {
            return match peel(element) {
                Type::Tuple(pair) if pair.elems.len() == 2 => {
                    Self::Map(Leaf::of(&pair.elems[0]), Leaf::of(&pair.elems[1]))
                }
                _ => Self::List(Leaf::of(element)),
            };
        }
        match standard(ty)
            .as_ref()
            .map(|(name, arguments)| (&**name, &arguments[..]))
        {
            Some(("Option", [inner])) => Self::Optional(Leaf::of(inner)),
            Some(("HashMap" | "BTreeMap", [key, value, ..])) => {
                Self::Map(Leaf::of(key), Leaf::of(value))
            }
            _ => Self::Bare(Leaf::of(ty)),
        }
    }

    /// The type of the values, which for a map are not the keys.
    pub fn leaf(&self) -> &Leaf {
        let (Self::Bare(leaf) | Self::Optional(leaf) | Self::List(leaf) | Self::Map(_, leaf)) =
            self;
        leaf
    }

    /// Whether the tokens hide the shape, as those of an alias, an `Iter` or an `Edit` do.
    pub fn is_opaque(&self) -> bool {
        matches!(
            self,
            Self::Bare(Leaf {
                class: Class::Opaque,
                ..
            })
        )
    }
}

impl Leaf {
    pub fn of(ty: &Type) -> Self {
        Self {
            ty: ty.clone(),
            class: classify(ty),
        }
    }
}

fn classify(ty: &Type) -> Class {
    const NESTED: Class = Class::Unsupported(
        "protobuf cannot nest `Option`s, lists or maps: wrap the inner one in a message",
    );
    if let Some(element) = element(ty) {
        return if is_named(element, "u8") {
            Class::Bytes
        } else {
            NESTED
        };
    }
    match peel(ty) {
        Type::Reference(reference) if reference.mutability.is_some() => {
            Class::Unsupported("use `&` instead of `&mut`")
        }
        Type::Reference(reference) if is_named(&reference.elem, "str") => Class::Str,
        Type::Reference(reference) if classify(&reference.elem) == Class::Opaque => Class::Message,
        Type::Reference(_) => Class::Unsupported(
            "only `&str`, slices and messages can be borrowed: use one of those, or remove the `&`",
        ),
        Type::Array(array) if is_named(&array.elem, "u8") => {
            Class::Unsupported("bytes have no fixed length in protobuf: use `Vec<u8>` or `&[u8]`")
        }
        Type::Tuple(_) => {
            Class::Unsupported("protobuf has no tuples: use a struct that derives the same traits")
        }
        _ => standard(ty).map_or(Class::Opaque, |(name, arguments)| {
            match (&*name, &arguments[..]) {
                ("i32" | "i64" | "u32" | "u64" | "f32" | "f64" | "bool", []) => Class::Number(name),
                ("String", []) => Class::Str,
                ("Bytes", []) => Class::Bytes,
                ("Open", [_]) => Class::OpenEnum,
                ("Box", [inner])
                    if matches!(classify(inner), Class::Opaque) && !is_named(inner, "str") =>
                {
                    Class::Message
                }
                ("Box", [_]) => Class::Unsupported(
                    "only messages can be boxed: remove the `Box`, or use `String` or `Vec`",
                ),
                ("Option", [_]) | ("HashMap" | "BTreeMap", [_, _, ..]) => NESTED,
                ("HashSet" | "BTreeSet" | "VecDeque", [_, ..]) => {
                    Class::Unsupported("a repeated field is a `Vec` or a slice: use one of those")
                }
                ("u8" | "u16" | "char", []) => {
                    Class::Unsupported("protobuf has no such type: use `u32`")
                }
                ("i8" | "i16", []) => Class::Unsupported("protobuf has no such type: use `i32`"),
                ("usize" | "u128", []) => {
                    Class::Unsupported("protobuf has no such type: use `u64`")
                }
                ("isize" | "i128", []) => {
                    Class::Unsupported("protobuf has no such type: use `i64`")
                }
                _ => Class::Opaque,
            }
        }),
    }
}

/// `ty` as it can be named outside its struct: with `'static` for each lifetime and `owner` for `Self`.
pub fn detached(ty: &Type, owner: &Type) -> Type {
    struct Detach<'o>(&'o Type);

    impl VisitMut for Detach<'_> {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            lifetime.ident = Ident::new("static", lifetime.ident.span());
        }

        fn visit_type_mut(&mut self, ty: &mut Type) {
            if matches!(ty, Type::Path(path) if path.path.is_ident("Self")) {
                *ty = self.0.clone();
            }
            visit_mut::visit_type_mut(self, ty);
        }
    }

    let mut ty = ty.clone();
    Detach(owner).visit_type_mut(&mut ty);
    ty
}
