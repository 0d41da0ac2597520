//! The `wireview` command.

fn main() -> std::process::ExitCode {
    wireview_cli::command()
}
