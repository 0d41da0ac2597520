//! Numbers and lists in sentences.

use std::fmt::Display;

/// `1 byte`, `2 bytes`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `512 B`, `4 MiB`, `1.5 KiB`.
pub fn size(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power as usize];
    let scale = 1 << (10 * power);
    let decimals = usize::from(bytes % scale != 0);
    format!("{:.decimals$} {unit}", bytes as f64 / scale as f64)
}

/// The first few items, each on a line of its own.
pub fn list(items: &[impl Display]) -> String {
    const SHOWN: usize = 12;
    let mut lines: Vec<_> = items.iter().take(SHOWN).map(ToString::to_string).collect();
    if items.len() > SHOWN {
        lines.push(format!("and {} more", items.len() - SHOWN));
    }
    format!("\n  {}", lines.join("\n  "))
}
