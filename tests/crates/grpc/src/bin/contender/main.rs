//! The example receiver and its twin on prost, each on the example's schema and on all of OTLP's.
//!
//! `contender NAME ADDRESS`. The full schema comes from the corpus, if that was there to build with.

#![allow(
    clippy::duplicate_mod,
    reason = "each handler is compiled for two schemas"
)]

#[path = "../../../../../../examples/otlp-receiver/src/serve.rs"]
mod serve;

use std::process::ExitCode;

/// A module with generated code, `otlp` for the names that handlers use, and one handler.
macro_rules! contender {
    ($name:ident, $generated:literal, $handler:literal $(, $more:ident)*) => {
        #[path = "."]
        mod $name {
            #[allow(dead_code, clippy::all)]
            mod protos {
                wireview::include_protos!($generated);
            }
            mod otlp {
                pub use super::protos::opentelemetry::proto::{collector::trace::v1::* $(, $more::v1::*)*};
            }
            #[path = $handler]
            pub mod receiver;
        }
    };
}

contender!(
    wireview_trimmed,
    "trimmed.rs",
    "../../../../../../examples/otlp-receiver/src/receiver.rs"
);
contender!(prost_trimmed, "trimmed/mod.rs", "on_prost.rs");
#[cfg(corpus)]
contender!(
    wireview_full,
    "full.rs",
    "../../../../../../examples/otlp-receiver/src/receiver.rs",
    common,
    trace
);
#[cfg(corpus)]
contender!(prost_full, "full/mod.rs", "on_prost.rs", common, trace);

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let routes = match &*arguments.next().unwrap_or_default() {
        "wireview-trimmed" => wireview_trimmed::receiver::routes,
        "prost-trimmed" => prost_trimmed::receiver::routes,
        #[cfg(corpus)]
        "wireview-full" => wireview_full::receiver::routes,
        #[cfg(corpus)]
        "prost-full" => prost_full::receiver::routes,
        name => {
            eprintln!("no contender `{name}`; the full ones need WIREVIEW_CORPUS set to build");
            return ExitCode::FAILURE;
        }
    };
    serve::run(arguments.next(), routes)
}
