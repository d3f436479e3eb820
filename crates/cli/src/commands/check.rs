use std::{fs, path::Path};

use framewright_engine::{
    Diagnostic, Diagnostics, Files, Folder, Severity, Span, check, display_path, plan,
};
use serde_json::{Value, json};

use crate::{
    flags::{Shared, project_files},
    output::{cannot, print, print_json, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines, sub-graphs, scenes, glTF or WGSL files; a folder stands for its .toml files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let files = project_files();
    let mut all = Diagnostics::default();
    let names: Vec<_> = args.files.iter().filter_map(|name| all.ok(named(&files, name))).collect();
    for name in names.concat() {
        let found = check_one(&files, &name, &args.shared).unwrap_or_else(Diagnostics::from);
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

/// The files that an argument stands for. A pipeline wins over a folder of the same name.
fn named(files: &Files, name: &str) -> Result<Vec<String>, Diagnostic> {
    if !Path::new(name).is_dir() || files.resolve(name, None, Folder::Pipelines).is_ok() {
        return Ok(vec![name.to_owned()]);
    }
    let entries = fs::read_dir(name).map_err(cannot(format_args!("read `{name}`")))?;
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let tomls = shown.map(|it| it.path()).filter(|it| it.extension() == Some("toml".as_ref()));
    let mut names: Vec<String> = tomls.map(|path| path.display().to_string()).collect();
    if names.is_empty() {
        return Err(Diagnostic::error(format!("the folder `{name}` has no .toml files"))
            .hint("shaders are checked with the pipelines that use them, or by name"));
    }
    names.sort();
    Ok(names)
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
        let (span, end) = (&label.span, label.span.range().end);
        let (line, column) = span.line_column();
        let (end_line, end_column) = Span::new(span.file(), end..end).line_column();
        json!({
            "file": display_path(span.path()),
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
            "label": label.text,
        })
    });
    json!({
        "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "message": diagnostic.message,
        "places": places.collect::<Vec<_>>(),
        "hints": diagnostic.hints,
    })
}
