//! Writes the restated schemas to `OUT_DIR`, for Google's parsers and for making variants.

fn main() -> anyhow::Result<()> {
    bench_generate::units().map(drop)
}
