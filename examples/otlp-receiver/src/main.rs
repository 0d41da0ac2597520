//! Receives OpenTelemetry traces over gRPC, and counts the spans of each service.
//!
//! `cargo run --release -p otlp-receiver -- [ADDRESS]`

mod receiver;
mod serve;

#[allow(dead_code, reason = "only the views and the reply are used")]
mod protos {
    wireview::include_protos!();
}

use std::process::ExitCode;

use protos::opentelemetry::proto::collector::trace::v1 as otlp;

fn main() -> ExitCode {
    serve::run(std::env::args().nth(1), receiver::routes)
}
