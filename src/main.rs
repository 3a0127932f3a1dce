fn main() -> std::process::ExitCode {
    solveur::run(std::env::args_os())
}
