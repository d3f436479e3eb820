use std::{fs, io, path::Path};

use framewright::internal::{
    Analyzer, BUILT_IN_ROOT, Diagnostic, Diagnostics, Files, Folder, Request, Severity, Span,
    check, display_path, has_extension, plan,
};
use serde_json::{Value, json};

use crate::{
    flags::{Shared, project_files},
    output::{cannot, print, print_json, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines, sub-graphs, scenes, glTF or WGSL files; a folder means its .toml files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let files = project_files();
    let mut all = Diagnostics::default();
    let names: Vec<_> = args.files.iter().filter_map(|name| all.ok(named(&files, name))).collect();
    let limits = args.shared.offline_limits()?;
    let analyzer = Analyzer::checking(Some(crate::progress::of_textures()));
    for name in names.concat() {
        let request = args.shared.request(&name).map(|it| Request { limits: limits.clone(), ..it });
        let found = request
            .map_or_else(Diagnostics::from, |it| check_one(&analyzer, &files, &it, &args.shared));
        if !found.has_errors() && !args.shared.json {
            print(format_args!("{name}: ok"))?;
        }
        all.extend(found);
        analyzer.sweep();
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

/// The files that an argument stands for. If it names both a folder and a pipeline of the user's,
/// it stands for both.
fn named(files: &Files, name: &str) -> Result<Vec<String>, Diagnostic> {
    if !Path::new(name).is_dir() {
        return Ok(vec![name.to_owned()]);
    }
    let paths = fs::read_dir(name)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .map_err(cannot(format_args!("read `{name}`")))?;
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
    let tomls =
        paths.iter().filter(|it| has_extension(it, "toml") && !is_hidden(it) && !it.is_dir());
    let mut names: Vec<String> = tomls.map(|path| path.display().to_string()).collect();
    names.sort();
    let pipeline = files.find(name, None, Folder::Pipelines, &[]);
    if pipeline.is_some_and(|path| names.is_empty() || !path.starts_with(BUILT_IN_ROOT)) {
        names.insert(0, name.to_owned());
    }
    if names.is_empty() {
        return Err(Diagnostic::error(format!("the folder `{name}` has no .toml files"))
            .hint("shaders are checked with the pipelines that use them, or by name"));
    }
    Ok(names)
}

fn check_one(
    analyzer: &Analyzer,
    files: &Files,
    request: &Request,
    shared: &Shared,
) -> Diagnostics {
    // These flags mean something only to a whole pipeline.
    if shared.scene.is_some() || shared.size.is_some() || !shared.image.is_empty() {
        return plan(files, request).map_or_else(|errors| errors, |(_, warnings)| warnings);
    }
    check(analyzer, files, request)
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
