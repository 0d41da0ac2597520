//! The code generator as a plugin of protoc and buf.

fn main() -> std::process::ExitCode {
    wireview_cli::plugin()
}
