use framewright::internal::{Diagnostics, pipeline_schema, scene_schema};
use serde_json::json;

use crate::output::print_json;

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file to describe
    language: Language,
    /// Changes nothing: a schema is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Pipeline,
    Scene,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    print_json(&match args.language {
        Language::Pipeline => json!(pipeline_schema()),
        Language::Scene => json!(scene_schema()),
    })
}
