//! The `charsetd` command.

fn main() -> std::process::ExitCode {
    charsetd::cli::main()
}
