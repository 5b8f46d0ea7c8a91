//! The `liftreport` command.

fn main() -> std::process::ExitCode {
    liftreport::cli::run(std::env::args_os()).into()
}
