//! The `relsift` command.

fn main() -> std::process::ExitCode {
    relsift::command::run()
}
