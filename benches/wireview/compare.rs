//! The benchmark's entry point.

fn main() -> anyhow::Result<()> {
    bench_runner::run(Vec::new())
}
