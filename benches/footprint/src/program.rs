// The program that every library builds: it reads an OTLP request of the signal that its argument
// names, and writes it again. The file that includes this one supplies `round_trip!`.

use std::io::{Read, Write, stdin, stdout};

use protos::opentelemetry::proto::collector::{logs, metrics, trace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = Vec::new();
    stdin().read_to_end(&mut input)?;
    let input = input.as_slice();
    let output = match std::env::args().nth(1).as_deref() {
        Some("logs") => round_trip!(logs::v1::ExportLogsServiceRequest, input),
        Some("metrics") => round_trip!(metrics::v1::ExportMetricsServiceRequest, input),
        Some("traces") => round_trip!(trace::v1::ExportTraceServiceRequest, input),
        _ => return Err("name a signal: logs, metrics or traces".into()),
    };
    Ok(stdout().write_all(&output)?)
}
