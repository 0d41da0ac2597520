//! Lists of short strings beyond ASCII.

use bench_prost::words::Page;
use fastrand::Rng;

use super::draw::list;

pub fn page(rng: &mut Rng, word: fn(&mut Rng) -> String) -> Page {
    Page {
        number: rng.u32(1..5000),
        words: list(rng.usize(100..1000), || word(rng)),
    }
}

/// One to four characters, most often two. One word in six is in kana and one in six in Hangul.
pub fn cjk(rng: &mut Rng) -> String {
    let script = match rng.u8(..6) {
        0 => 'ぁ'..='ゖ',
        1 => '가'..='힣',
        _ => '一'..='龥',
    };
    let length = [1, 2, 2, 2, 2, 3, 3, 4][rng.usize(..8)];
    (0..length).map(|_| rng.char(script.clone())).collect()
}

/// Two to ten consonants and vowels.
pub fn thai(rng: &mut Rng) -> String {
    (0..rng.u8(2..=10))
        .map(|_| rng.char('\u{e01}'..='\u{e39}'))
        .collect()
}
