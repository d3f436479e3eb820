use framewright::internal::Diagnostics;

#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing: some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args) -> Result<(), Diagnostics> {
    Ok(framewright_lsp::serve(framewright::built_ins())?)
}
