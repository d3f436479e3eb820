//! Which pipelines to check so as to find all that is wrong with one file.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_analysis::{Analyzer, Request, controls};
use framewright_graph::{ControlKind, OptionValue};
use framewright_source::{BUILT_IN_ROOT, Folder};

use crate::{project::Project, source::Source};

/// A material's shader is checked in this, if no pipeline names its scene.
const USUAL_PIPELINE: &str = "deferred";

fn request(path: &Path) -> Request {
    Request::new(&path.to_string_lossy())
}

/// Its own comes first.
pub fn jobs(project: &Project<'_>, path: &Path) -> Vec<Request> {
    let Some(language) = project.source(path).and_then(|it| it.language) else { return Vec::new() };
    let has = |source: &Source, key: &str| {
        project
            .family(source.path())
            .iter()
            .any(|it| it.words().any(|(word, _)| word.keys == [key]))
    };
    let mut users: Vec<_> =
        project.own_sources().iter().filter(|it| project.reaches(it.path(), path)).collect();
    users.sort_by_key(|source| source.path() != path);
    let those = |test: &dyn Fn(&Arc<Source>) -> bool| {
        users.iter().copied().filter(|it| test(it)).collect::<Vec<_>>()
    };
    let is_included = |part: &Source| {
        users.iter().any(|it| {
            it.path() != part.path()
                && project.family(it.path()).iter().any(|it| it.path() == part.path())
        })
    };
    let scenes = those(&|it| it.language == Some(Folder::Scenes) && !is_included(it));
    let requests = |sources: Vec<&Arc<Source>>| {
        sources.into_iter().map(|it| request(it.path())).collect::<Vec<_>>()
    };
    let mut found = requests(those(&|it| has(it, "output")));
    match language {
        Folder::Scenes => found = [requests(scenes), found].concat(),
        _ if !found.is_empty() => {}
        _ if !scenes.is_empty() => {
            let scene = |it: &Arc<Source>| Some(it.path().to_string_lossy().into_owned());
            found.extend(
                scenes
                    .into_iter()
                    .map(|it| Request { scene: scene(it), ..Request::new(USUAL_PIPELINE) }),
            );
        }
        _ => {
            found.extend(built_in_user(project, path).map(|it| request(&it)));
            found.extend(requests(those(&|it| has(it, "outputs"))));
        }
    }
    if found.is_empty() { vec![request(path)] } else { found }
}

/// The first built-in pipeline that takes a project's file in place of its own.
fn built_in_user(project: &Project<'_>, path: &Path) -> Option<PathBuf> {
    let built_ins = &project.workspace.built_ins;
    built_ins.get(path.strip_prefix(&project.workspace.root).ok()?)?;
    let pipelines = built_ins.keys().filter(|it| it.parent() == Some(Path::new("pipelines")));
    pipelines.map(|it| Path::new(BUILT_IN_ROOT).join(it)).find(|it| project.reaches(it, path))
}

/// The same pipeline with one option changed, for each pass that uses a shader and is switched off.
/// That takes long, so it stops as soon as `go_on` fails.
pub fn with_passes_on<E>(
    project: &Project<'_>,
    analyzer: &Analyzer,
    plain: &Request,
    shader: &Path,
    go_on: impl Fn() -> Result<(), E>,
) -> Result<Vec<Request>, E> {
    let mut covered = HashSet::new();
    let mut covers_more = |request: &Request| {
        let before = covered.len();
        if let Some(graph) = analyzer.outline(&project.files, request) {
            let users = graph.shaders().filter(|(_, file)| project.reaches(file, shader));
            covered.extend(users.map(|(pass, file)| (pass.to_owned(), file.clone())));
        }
        covered.len() > before
    };
    covers_more(plain);
    let changes =
        controls(&project.files, plain).unwrap_or_default().into_iter().flat_map(|control| {
            let values = match control.kind {
                ControlKind::Option { written: Some(OptionValue::Bool(is_on)), .. } => {
                    vec![OptionValue::Bool(!is_on)]
                }
                ControlKind::Option { written: Some(_), choices, .. } => choices,
                _ => Vec::new(),
            };
            values.into_iter().map(move |value| (control.name.clone(), value.to_string()))
        });
    changes
        .map(|change| Request { settings: vec![change], ..plain.clone() })
        .filter_map(|request| {
            go_on().map(|()| covers_more(&request).then_some(request)).transpose()
        })
        .collect()
}
