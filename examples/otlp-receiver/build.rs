//! Generates the views and the server.

fn main() -> Result<(), wireview_codegen::Error> {
    wireview_codegen::Builder::new()
        .files(&["protos/traces.proto"])
        .includes(&["protos"])
        .tonic_servers(true)
        .compile()
}
