//! The bar chart: wireview's ratio to the fastest Rust peer, by payload and workload.

use std::fmt::{Result, Write};

use bench_suite::{Role, Workload};

use super::tables::{TO_PEERS, VISITOR_TO_PEERS, mean, ratios};
use crate::heat::Heat;

/// The title of a panel, its workload, and who is compared.
type Panel = (&'static str, Workload, (Role, Role));

const PANELS: [Panel; 6] = [
    (
        "Every field, by a visitor",
        Workload::ReadAll,
        VISITOR_TO_PEERS,
    ),
    ("Every field, by views", Workload::ReadAll, TO_PEERS),
    ("A few fields", Workload::ReadFew, TO_PEERS),
    ("Validate", Workload::Validate, TO_PEERS),
    ("Owned decode", Workload::Decode, TO_PEERS),
    ("Encode", Workload::Encode, TO_PEERS),
];
const LABEL_WIDTH: usize = 140;
const PANEL_WIDTH: usize = 150;
/// The longest bar of a panel, which leaves room for its figure.
const BAR_WIDTH: f64 = 95.0;
const TOP: usize = 84;
const ROW_HEIGHT: usize = 20;
const MEAN: &str = "Geometric mean";

/// The chart as an SVG document.
pub fn draw(heats: &[Heat]) -> anyhow::Result<String> {
    let mut rows = Vec::from_iter(
        ratios(heats, Workload::ReadAll, TO_PEERS)
            .iter()
            .map(|row| row.0),
    );
    rows.push(MEAN);
    let width = LABEL_WIDTH + PANELS.len() * PANEL_WIDTH;
    let height = TOP + rows.len() * ROW_HEIGHT + 12;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="12" fill="#1f2328">
<rect width="{width}" height="{height}" rx="6" fill="#fff"/>
<text x="12" y="24" font-size="15" font-weight="bold">wireview's speed over that of the fastest Rust peer</text>
<text x="12" y="43" fill="#59636e">The line in each panel is the best of prost, buffa and quick-protobuf on that payload. Red bars are losses. Each panel has its own scale.</text>
"##
    );
    for (row, name) in rows.iter().enumerate() {
        let (x, y) = (LABEL_WIDTH - 10, TOP + row * ROW_HEIGHT + 11);
        writeln!(
            svg,
            r#"<text x="{x}" y="{y}" text-anchor="end">{name}</text>"#
        )?;
    }
    for (index, one) in PANELS.into_iter().enumerate() {
        writeln!(
            svg,
            r#"<g transform="translate({} {TOP})">"#,
            LABEL_WIDTH + index * PANEL_WIDTH
        )?;
        panel(&mut svg, heats, one, &rows)?;
        svg += "</g>\n";
    }
    Ok(svg + "</svg>\n")
}

fn panel(
    svg: &mut String,
    heats: &[Heat],
    (title, workload, roles): Panel,
    rows: &[&str],
) -> Result {
    let mut bars = ratios(heats, workload, roles);
    bars.push((MEAN, mean(&bars)));
    let unit = BAR_WIDTH / bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    writeln!(svg, r#"<text y="-12" font-weight="bold">{}</text>"#, title)?;
    for (row, name) in rows.iter().enumerate() {
        let Some(&(_, ratio)) = bars.iter().find(|bar| bar.0 == *name) else {
            continue;
        };
        let colour = match *name {
            _ if ratio < 1.0 => "#cf222e",
            MEAN => "#0a3069",
            _ => "#54aeff",
        };
        let (y, length) = (row * ROW_HEIGHT, ratio * unit);
        writeln!(
            svg,
            r#"<rect y="{y}" width="{length:.1}" height="14" fill="{colour}"/>"#
        )?;
        let (x, y) = (length.max(unit) + 4.0, y + 11);
        writeln!(svg, r#"<text x="{x:.1}" y="{y}">{ratio:.2}x</text>"#)?;
    }
    writeln!(
        svg,
        r##"<path d="M{unit:.1} -3v{}" stroke="#1f2328"/>"##,
        rows.len() * ROW_HEIGHT
    )
}
