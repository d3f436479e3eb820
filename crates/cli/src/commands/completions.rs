use clap_complete::Shell;
use framewright::internal::Diagnostics;

use crate::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<(), Diagnostics> {
    // Through a buffer, since `generate` panics if its reader has gone.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}
