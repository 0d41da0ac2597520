//! Finding where a value ends.
//!
//! Values stay tokens, for the compiler to parse. syn's parser of all expressions would lengthen
//! the build of every user, also of those who never write `build!`.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

/// The tokens up to the next comma, except for one in type arguments, as in `f::<A, B>()`.
pub fn parse(input: ParseStream) -> Result<TokenStream> {
    let mut tokens: Vec<TokenTree> = Vec::new();
    let mut open_angles = 0_usize;
    while !input.is_empty() && (open_angles > 0 || !input.peek(Token![,])) {
        let token: TokenTree = input.parse()?;
        let previous = tokens.last().and_then(symbol);
        // After an operand, `<` compares. After `::`, `&` or nothing it can only start a type.
        let starts_type = tokens.is_empty() || matches!(previous, Some(':' | '&'));
        match symbol(&token) {
            Some('<') if open_angles > 0 || starts_type => open_angles += 1,
            Some('>') if previous != Some('-') => open_angles = open_angles.saturating_sub(1),
            Some(':') if previous != Some(':') && !input.peek(Token![:]) => {
                if let [.., before, name] = &tokens[..] {
                    // The colon of a loop's label follows an apostrophe and a name.
                    if symbol(before) != Some('\'') {
                        return Err(Error::new(name.span(), "expected `,` before this field"));
                    }
                }
            }
            _ => {}
        }
        tokens.push(token);
    }
    if tokens.is_empty() {
        return Err(input.error("expected a value"));
    }
    Ok(tokens.into_iter().collect())
}

fn symbol(token: &TokenTree) -> Option<char> {
    match token {
        TokenTree::Punct(punct) => Some(punct.as_char()),
        _ => None,
    }
}
