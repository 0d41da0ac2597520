//! The rules for protobuf names.

use alloc::{format, string::String};

use super::{Error, Pool, TypeId};

/// Every declaration copies the name of its scope, so only a bound keeps resolution linear.
const MAX_FULL_NAME: usize = 1024;

/// The last part of a full name.
pub fn short_name(full_name: &str) -> &str {
    full_name.rsplit('.').next().unwrap_or(full_name)
}

/// The JSON name of a field that declares none. The derives have the same rule, and must agree.
pub fn json_name(name: &str) -> String {
    let mut words = name.split('_');
    let mut json = String::from(words.next().unwrap_or_default());
    for word in words {
        let mut letters = word.chars();
        json.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        json.extend(letters);
    }
    json
}

/// The full name of `name` in `scope`, if `name` is an identifier.
pub(super) fn qualify(scope: &str, name: &str) -> Result<String, Error> {
    match name.starts_with(|c: char| c.is_ascii_digit()) {
        true => Err(Error::new(&join(scope, name), "is not a valid name")),
        false => qualify_entry(scope, name),
    }
}

/// As [`qualify`] for the entry of a map, whose name may start with a digit: `_1` gives `1Entry`.
pub(super) fn qualify_entry(scope: &str, name: &str) -> Result<String, Error> {
    let full = join(scope, name);
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(Error::new(&full, "is not a valid name"));
    }
    if full.len() > MAX_FULL_NAME {
        let start = format!("{}...", &full[..40]);
        let problem = alloc::format!("has a full name of more than {MAX_FULL_NAME} bytes");
        return Err(Error::new(&start, problem));
    }
    Ok(full)
}

/// Checks that `package` is empty or made of identifiers.
pub(super) fn check_package(package: &str) -> Result<(), Error> {
    if !package.is_empty() {
        let mut parts = package.split('.');
        parts.try_fold(String::new(), |scope, part| qualify(&scope, part))?;
    }
    Ok(())
}

/// Finds the type that the declaration with the full name `user` calls `name`.
///
/// Compilers write absolute names, with a leading dot. Any other is sought from the innermost
/// scope outwards.
pub(super) fn find_type(pool: &Pool, user: &str, name: &str) -> Result<TypeId, Error> {
    let found = match name.strip_prefix('.') {
        Some(absolute) => pool.types.get(absolute),
        None if name.len() > MAX_FULL_NAME => None,
        None => (user.rmatch_indices('.').map(|(dot, _)| &user[..dot]))
            .chain([""])
            .find_map(|scope| pool.types.get(&join(scope, name))),
    };
    found.copied().ok_or_else(|| {
        let problem = format!(
            "refers to `{}`, which the descriptor set does not declare \
             (protoc needs --include_imports to write a whole set)",
            name.trim_start_matches('.').escape_debug()
        );
        Error::new(user, problem)
    })
}

/// Like [`find_type`], where only a message will do.
pub(super) fn find_message(pool: &Pool, user: &str, name: &str) -> Result<usize, Error> {
    match find_type(pool, user, name)? {
        TypeId::Message(index) if !pool.messages[index].map_entry => Ok(index),
        _ => Err(Error::new(
            user,
            format_args!("needs a message, and `{name}` is not one"),
        )),
    }
}

fn join(scope: &str, name: &str) -> String {
    if scope.is_empty() {
        name.into()
    } else {
        format!("{scope}.{name}")
    }
}
