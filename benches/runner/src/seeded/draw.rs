//! Random values.

use fastrand::Rng;

/// A number of up to `bits` bits, with every width as likely as another.
pub fn number(rng: &mut Rng, bits: u32) -> u64 {
    let width = rng.u32(1..=bits);
    (rng.u64(..) | (1 << 63)) >> (64 - width)
}

pub fn word(rng: &mut Rng, shortest: u8, longest: u8) -> String {
    (0..rng.u8(shortest..=longest))
        .map(|_| rng.lowercase())
        .collect()
}

pub fn sentence(rng: &mut Rng, fewest: u8, most: u8) -> String {
    Vec::from_iter((0..rng.u8(fewest..=most)).map(|_| word(rng, 2, 8))).join(" ")
}

pub fn character(rng: &mut Rng, choices: &str) -> char {
    let choices = Vec::from_iter(choices.chars());
    choices[rng.usize(..choices.len())]
}

/// A list of `count` values.
pub fn list<T>(count: usize, value: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(value).take(count).collect()
}
