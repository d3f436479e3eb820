use framewright::internal::{Diagnostics, plan};

use crate::{
    flags::{Shared, project_files},
    output::{print, print_json, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// Print the graph for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Keep a render target, or its version after a pass, as an extra output; may be repeated
    #[arg(long, value_name = "NAME[@PASS]")]
    target: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let mut request = args.shared.request(&args.pipeline)?;
    request.keep = args.target.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
    request.limits = args.shared.offline_limits()?;
    let (plan, warnings) = plan(&project_files(), &request)?;
    report(&warnings);
    if args.shared.json {
        return print_json(&plan.to_json());
    }
    let text = if args.dot { plan.to_dot() } else { plan.to_table() };
    print(text.trim_end())
}
