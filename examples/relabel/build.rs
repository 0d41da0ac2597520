//! Generates the messages.

fn main() -> Result<(), wireview_codegen::Error> {
    wireview_codegen::Builder::new()
        .files(&["protos/remote.proto"])
        .includes(&["protos"])
        .compile()
}
