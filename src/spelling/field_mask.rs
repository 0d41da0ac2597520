//! The paths of a `FieldMask`, between snake_case and lowerCamelCase.
//!
//! A path is refused unless the other direction would give it back.

use alloc::string::String;

/// Adds the JSON form of a path to `out`.
pub(crate) fn print(path: &str, out: &mut String) -> Option<()> {
    let mut letters = path.chars();
    while let Some(letter) = letters.next() {
        out.push(match letter {
            ',' | 'A'..='Z' => return None,
            '_' => letters
                .next()
                .filter(char::is_ascii_lowercase)?
                .to_ascii_uppercase(),
            _ => letter,
        });
    }
    (!path.is_empty()).then_some(())
}

/// The path that has this JSON form.
#[cfg(feature = "json")]
pub(crate) fn parse(text: &str) -> Option<String> {
    let mut path = String::new();
    for letter in text.chars() {
        match letter {
            '_' => return None,
            'A'..='Z' => path.extend(['_', letter.to_ascii_lowercase()]),
            _ => path.push(letter),
        }
    }
    (!path.is_empty()).then_some(path)
}
