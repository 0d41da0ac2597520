//! Writes the restated schemas to `OUT_DIR`, where protoc finds them for Google's parsers.

fn main() -> anyhow::Result<()> {
    bench_generate::units().map(drop)
}
