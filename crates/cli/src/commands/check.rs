use framewright_engine::{Diagnostic, Diagnostics, Files, Severity, check, display_path, plan};
use serde_json::{Value, json};

use crate::{
    flags::{Shared, project_files},
    output::{print, print_json, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines, sub-graphs, scenes, glTF or WGSL files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let files = project_files();
    let mut all = Diagnostics::default();
    for name in &args.files {
        let found = check_one(&files, name, &args.shared)?;
        if !found.has_errors() && !args.shared.json {
            print(format_args!("{name}: ok"))?;
        }
        all.extend(found);
    }
    if args.shared.json {
        let diagnostics: Vec<Value> = all.iter().map(to_json).collect();
        print_json(&json!({ "ok": !all.has_errors(), "diagnostics": diagnostics }))?;
    }
    if all.has_errors() {
        return Err(all);
    }
    report(&all);
    Ok(())
}

fn check_one(files: &Files, name: &str, shared: &Shared) -> Result<Diagnostics, Diagnostic> {
    // These flags mean something only to a whole pipeline.
    if shared.scene.is_some() || shared.size.is_some() || !shared.image.is_empty() {
        let planned = plan(files, &shared.request(name)?);
        return Ok(planned.map_or_else(|errors| errors, |(_, warnings)| warnings));
    }
    Ok(check(files, name, &shared.settings()?))
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let places = diagnostic.labels.iter().map(|label| {
        let (line, column) = label.span.line_column();
        let file = display_path(label.span.path());
        json!({ "file": file, "line": line, "column": column, "label": label.text })
    });
    json!({
        "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "message": diagnostic.message,
        "places": places.collect::<Vec<_>>(),
        "hints": diagnostic.hints,
    })
}
