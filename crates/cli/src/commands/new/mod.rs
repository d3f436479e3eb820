mod folder;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use framewright::internal::{
    BUILT_IN_ROOT, BuiltIns, Diagnostic, Diagnostics, Files, RECIPES, Request, files_used,
    pipeline_schema, scene_schema,
};
use serde_json::json;

use crate::output::{note, print};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, which is created if necessary
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The built-in pipeline or recipe to copy
    #[arg(long, value_name = "PIPELINE", default_value = "deferred")]
    from: String,
    /// Leave out the demo's scene and art, which stay usable as built-ins
    #[arg(long)]
    no_art: bool,
    /// Print results as JSON
    #[arg(long)]
    json: bool,
}

/// Files by their paths within a project.
type Contents = BTreeMap<PathBuf, Vec<u8>>;

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let built_ins = framewright::built_ins();
    let stem = args.from.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("toml"));
    let name = stem.map_or(args.from.as_str(), |(stem, _)| stem);
    let name = name.strip_prefix("examples/").unwrap_or(name);
    let pipeline = find_pipeline(&built_ins, name)?;
    // In a project that is on no disk, no file of the user's can stand in for a built-in one.
    let files = Files::new(Path::new("/").join(BUILT_IN_ROOT), built_ins.clone());
    let trail = files_used(&files, &Request::new(name), &[], &mut Diagnostics::default())?;
    let mut used = BuiltIns::clone(&built_ins);
    used.retain(|path, _| trail.files.contains(&Path::new(BUILT_IN_ROOT).join(path)));
    used.retain(|path, _| !(args.no_art && path.starts_with("scenes")));
    used.extend(credits_for(&used, &built_ins));

    let copies = used.into_iter().map(|(path, bytes)| (path, bytes.to_vec()));
    let contents: Contents = copies.chain(editor_files(args.no_art)).collect();
    folder::fill(&args.folder, &contents)?;

    let within = |path: &Path| args.folder.join(path).display().to_string();
    if args.json {
        let files: Vec<String> = contents.keys().map(|path| within(path)).collect();
        return print(json!({ "pipeline": within(pipeline), "files": files }));
    }
    note(format_args!(
        "Wrote {} files. In `{}`, run `framewright view {name}`, and edit:",
        contents.len(),
        args.folder.display()
    ));
    print(within(pipeline))
}

fn find_pipeline<'a>(built_ins: &'a BuiltIns, name: &str) -> Result<&'a Path, Diagnostic> {
    let pipelines = built_ins
        .keys()
        .filter(|path| ["pipelines", RECIPES].iter().any(|it| path.parent() == Some(it.as_ref())));
    let named: BTreeMap<&str, &Path> =
        pipelines.filter_map(|path| Some((path.file_stem()?.to_str()?, path.as_path()))).collect();
    named.get(name).copied().ok_or_else(|| {
        Diagnostic::error(format!("there is no built-in pipeline named `{name}`"))
            .choices(name, named.keys())
    })
}

/// The licences of assets travel with them.
fn credits_for(used: &BuiltIns, built_ins: &BuiltIns) -> BuiltIns {
    let folders = used.keys().flat_map(|path| path.ancestors().skip(1));
    let credits = folders.filter_map(|folder| built_ins.get_key_value(&folder.join("CREDITS.md")));
    credits.map(|(path, bytes)| (path.clone(), *bytes)).collect()
}

fn editor_files(no_art: bool) -> [(PathBuf, Vec<u8>); 7] {
    let scenes = r#", "scenes""#;
    let tasks = include_str!("tasks.json").replace(scenes, if no_art { "" } else { scenes });
    [
        (".helix/languages.toml", include_str!("helix.toml").to_owned()),
        (".nvim.lua", include_str!("neovim.lua").to_owned()),
        (".taplo.toml", include_str!("taplo.toml").to_owned()),
        (".vscode/extensions.json", include_str!("extensions.json").to_owned()),
        (".vscode/tasks.json", tasks),
        ("schemas/pipeline.json", format!("{:#}\n", json!(pipeline_schema()))),
        ("schemas/scene.json", format!("{:#}\n", json!(scene_schema()))),
    ]
    .map(|(path, text)| (path.into(), text.into()))
}
