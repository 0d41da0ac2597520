//! Lists of numbers: `[8 150 1]`, `[8, -106, 1]`, `{0x08, 0x96}`, `<Buffer 08 96 01>`.

use super::{Fault, Found, fault};

/// `text` without the white space and the comments that start it.
pub fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        text = if let Some((_, after)) = text
            .strip_prefix("/* ")
            .and_then(|text| text.split_once("*/"))
        {
            after
        } else if text.starts_with("// ") {
            text.split_once('\n').map_or("", |(_, after)| after)
        } else {
            return text;
        };
    }
}

/// The list that starts `text` with a bracket. `None` if the bracket holds something else.
pub fn bracketed(text: &str) -> Option<Found<'_>> {
    let close = match text.as_bytes()[0] {
        b'[' => ']',
        b'{' => '}',
        b'(' => ')',
        _ => '>',
    };
    // Node.js prints hex without a prefix.
    let of_buffer = text.strip_prefix("<Buffer");
    let (words, rest) = words(of_buffer.unwrap_or(&text[1..]));
    let end = match rest.strip_prefix(close) {
        // A lone number that is no byte is the size of an array, or part of a log's prefix.
        Some(_) if words.len() == 1 && byte(words[0].text, 10).is_none() && !is_hex(&words) => {
            return None;
        }
        Some(after) => Ok(after),
        None if words.len() < 2 => return None,
        None if rest.is_empty() => Err(fault(rest, "the list is not closed")),
        None => Err(fault(rest, format!("expected a number or `{close}`"))),
    };
    // The last number of a list that was cut short may lack digits.
    let whole = words.len() - usize::from(rest.is_empty() && !text.ends_with([' ', ',']));
    let is_hex = of_buffer.is_some() || is_hex(&words);
    Some(read(text, &words[..whole], is_hex, end))
}

/// All of `text` as a list, if it is nothing but numbers.
pub fn bare(text: &str) -> Option<Found<'_>> {
    let (words, rest) = words(text);
    (rest.is_empty() && !words.is_empty()).then(|| read(text, &words, is_hex(&words), Ok(rest)))
}

/// What may be a number, and the text from there on.
struct Word<'a> {
    text: &'a str,
    at: &'a str,
}

/// The words that start `text`, and what follows them.
fn words(mut text: &str) -> (Vec<Word<'_>>, &str) {
    let mut words = Vec::new();
    loop {
        text = skip_space(text);
        // Java must cast what is above 127.
        let at = text.strip_prefix("(byte)").map_or(text, str::trim_start);
        let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let (word, after) = at.split_at(at.find(|c| !is_part(c)).unwrap_or(at.len()));
        let word = (word.strip_suffix("u8").or(word.strip_suffix("i8")))
            .map_or(word, |number| number.trim_end_matches('_'));
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_made_of =
            |digits: &str, radix| !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix));
        let is_number = match prefixed(digits) {
            Some(digits) => is_made_of(digits, 16),
            None => is_made_of(digits, if word.len() <= 2 { 16 } else { 10 }),
        };
        if !is_number {
            return (words, text);
        }
        words.push(Word { text: word, at });
        text = skip_space(after);
        text = text.strip_prefix(',').unwrap_or(text);
    }
}

fn prefixed(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or(word.strip_prefix("0X"))
}

/// Rust's `{:02x?}` and Go's `% x` print hex without a prefix. A letter or a padded digit shows it.
fn is_hex(words: &[Word<'_>]) -> bool {
    let words = || words.iter().map(|word| word.text);
    words().all(|word| word.len() <= 2)
        && words().any(|word| {
            word.contains(char::is_alphabetic) || (word.len() == 2 && word.starts_with('0'))
        })
}

fn read<'a>(
    at: &'a str,
    words: &[Word<'a>],
    is_hex: bool,
    end: Result<&'a str, Fault<'a>>,
) -> Found<'a> {
    let radix = if is_hex { 16 } else { 10 };
    let bytes = Vec::from_iter(words.iter().map_while(|word| byte(word.text, radix)));
    let end = match words.get(bytes.len()) {
        Some(word) => Err(fault(
            word.at,
            format!(
                "`{}` is no byte: expected -128 to 255, or 0x and hex digits",
                word.text
            ),
        )),
        None => end,
    };
    Found { at, bytes, end }
}

fn byte(word: &str, radix: u32) -> Option<u8> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let magnitude = match prefixed(digits) {
        Some(digits) => u8::from_str_radix(digits, 16).ok()?,
        // A zero in front may be padding or mean octal.
        None if radix == 10 && digits.len() > 1 && digits.starts_with('0') => return None,
        None => u8::from_str_radix(digits, radix).ok()?,
    };
    match word.starts_with('-') {
        true => (magnitude <= 128).then(|| magnitude.wrapping_neg()),
        false => Some(magnitude),
    }
}
