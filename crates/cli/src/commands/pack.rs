//! One archive of a pipeline, its scene and all that they can use.

use std::path::{Path, PathBuf};

use framewright::internal::{
    Analyzer, Diagnostic, Diagnostics, Files, Folder, Packing, Request, archive_around, check,
    has_extension, pack, write_whole,
};
use serde_json::json;

use crate::{
    flags::{Shared, project_files},
    output::{note, print, print_json, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, a file, or an archive to list
    pipeline: String,
    /// The .zip archive to write [default: only list the files]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also pack this scene or model, for a game to load; may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    if let Some(output) = args.output.as_ref().filter(|it| !has_extension(it, "zip")) {
        let error = Diagnostic::error(format!("`{}` is not an archive's name", output.display()));
        return Err(error.hint("end the name with `.zip`").into());
    }
    let files = project_files();
    let packing = gather(&files, args)?;
    if let Some(output) = &args.output {
        files.check_outputs([output.clone()])?;
        write_whole(output, &packing.to_zip()?)?;
    }
    if args.shared.json {
        let sizes = packing.sizes().map(|(name, bytes)| json!({ "name": name, "bytes": bytes }));
        let file = args.output.as_deref().map(Path::to_string_lossy);
        return print_json(&json!({ "file": file, "files": sizes.collect::<Vec<_>>() }));
    }
    packing.sizes().try_for_each(|(name, bytes)| print(format_args!("{bytes:>10}  {name}")))?;
    if let Some(output) = &args.output {
        note(format_args!("Wrote {} files to `{}`.", packing.sizes().count(), output.display()));
    }
    Ok(())
}

fn gather(files: &Files, args: &Args) -> Result<Packing, Diagnostics> {
    let request = args.shared.request(&args.pipeline)?;
    if !request.settings.is_empty() {
        let error = Diagnostic::error("an archive does not keep values from --set");
        return Err(error.hint("write them in a pipeline that extends this one").into());
    }
    let pipeline = files.resolve(&args.pipeline, None, Folder::Pipelines)?;
    let is_as_it_is = has_extension(args.pipeline.as_ref(), "zip")
        && request.scene.is_none()
        && args.with.is_empty();
    if let Some(archive) = archive_around(&pipeline).filter(|_| is_as_it_is) {
        return Ok(Packing::of_archive(files, archive)?);
    }
    let request = Request { limits: args.shared.offline_limits()?, ..request };
    let mut found = check(&Analyzer::checking(request.progress.clone()), files, &request);
    if found.has_errors() {
        return Err(found);
    }
    let packing = pack(files, &request, &args.with, &mut found)?;
    report(&found);
    Ok(packing)
}
