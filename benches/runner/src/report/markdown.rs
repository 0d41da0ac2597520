//! Markdown tables that also read well in a terminal.

/// A section with one table, whose first column is names and the others figures. It is empty if
/// there are no rows.
pub fn section(title: &str, note: &str, header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let width = |column: usize| {
        rows.iter()
            .chain([&header])
            .map(|row| row[column].chars().count())
            .fold(3, usize::max)
    };
    let widths = Vec::from_iter((0..header.len()).map(width));
    let mut rule = Vec::from_iter(widths.iter().map(|width| "-".repeat(width - 1) + ":"));
    rule[0] = "-".repeat(widths[0]);

    let mut text = format!("\n### {title}\n\n{note}\n\n");
    for row in [&header, &rule].into_iter().chain(&rows) {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            text += &match column {
                0 => format!("| {cell:<width$} "),
                _ => format!("| {cell:>width$} "),
            };
        }
        text += "|\n";
    }
    text
}

/// A number rounded to a whole one, with commas between the thousands.
pub fn whole(number: f64) -> String {
    let mut digits = format!("{number:.0}");
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// A ratio, or a dash if there is none.
pub fn times(ratio: Option<f64>) -> String {
    ratio.map_or_else(|| "-".to_owned(), |ratio| format!("{ratio:.2}x"))
}
