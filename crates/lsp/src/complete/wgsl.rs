//! Completion in shaders.

use std::{path::Path, sync::Arc};

use framewright_model::{FRAME_COLUMNS, INPUT_COLUMNS, VIEW_COLUMNS};
use framewright_source::{Folder, has_extension};
use framewright_world::{ENVIRONMENT_COLUMNS, LIGHT_COLUMNS, MATERIAL_COLUMNS, OBJECT_COLUMNS};
use lsp_types::CompletionItemKind as Icon;

use super::{Offer, Offers, files};
use crate::{
    project::Project,
    source::Source,
    symbol::Kind,
    toml::{expression::is_word_part, mentions::Pass, sense::Sense, words::Word},
    wgsl::names::{Found, items, locals},
};

const DIRECTIVES: [&str; 7] = ["import", "ifdef", "ifndef", "if", "else", "endif", "define"];
const UNIFORMS: [&str; 7] =
    ["params", "frame", "view", "camera", "pass_camera", "input", "environment"];
const TABLES: [&str; 3] = ["objects", "materials", "lights"];
const SAMPLERS: [&str; 4] = ["linear_clamp", "nearest_clamp", "linear_repeat", "nearest_repeat"];

fn named<'a>(names: impl IntoIterator<Item = &'a str>, icon: Icon) -> Vec<Offer> {
    names.into_iter().map(|name| Offer::new(name, icon)).collect()
}

fn declared(found: Found) -> Offer {
    let icon = match found.declaration().keyword {
        "fn" => Icon::FUNCTION,
        "struct" | "alias" => Icon::STRUCT,
        "const" | "override" => Icon::CONSTANT,
        _ => return Offer::of(found.symbol()).helped(Some(found.head())),
    };
    Offer::new(found.name(), icon).helped(Some(found.head()))
}

pub(super) fn offers(project: &Project<'_>, marked: &Arc<Source>, offset: usize) -> Option<Offers> {
    let (outline, file) = (&marked.outline, marked.path());
    let line = marked.text()[..offset].rsplit('\n').next()?.trim_start();
    if line.starts_with("#import") && line.matches('"').count() == 1 {
        let all = files(project, file, line.rsplit('"').next()?, Folder::Shaders, |it| {
            has_extension(it, "wgsl")
        });
        return Some(Offers { all, also: ".- ", needs_quotes: false });
    }
    if let Some(import) = outline.imports.iter().find(|it| it.range.contains(&offset)) {
        return Some(
            in_module(project, file, import.path.rsplit_once("::").map_or("", |it| it.0)).into(),
        );
    }
    if outline.defs.iter().any(|range| range.contains(&offset)) {
        return Some(given_by_passes(project, file, |_, sense| *sense == Sense::Def).into());
    }
    if line.strip_prefix('#').is_some_and(|rest| rest.chars().all(is_word_part)) {
        return Some(named(DIRECTIVES, Icon::KEYWORD).into());
    }
    let (words, at) =
        (marked.tokens(), outline.tokens.iter().position(|it| it.range().contains(&offset))?);
    let before = words.at(at.wrapping_sub(1));
    let is_here =
        |it: &Found| it.declaration().keyword == "struct" && it.declaration().scope.contains(&at);
    let all = if before == "." {
        project.struct_ending_at(marked, at.checked_sub(2)?)?.members().map(declared).collect()
    } else if let Some(found) = items(marked).find(is_here).filter(|_| !matches!(before, ":" | "<"))
    {
        members_that_bind(project, marked, &found)
    } else if let Some(found) = items(marked).find(|it| it.declaration().name == at) {
        variables_that_bind(project, file, found.head())
    } else {
        let imported = outline.imports.iter().map(|import| {
            let item = project.imported_item(&import.path, file);
            Offer {
                label: import.name.clone(),
                ..item.map_or(Offer::new("", Icon::MODULE), declared)
            }
        });
        locals(marked, at).chain(items(marked)).map(declared).chain(imported).collect()
    };
    Some(all.into())
}

fn in_module(project: &Project<'_>, file: &Path, module: &str) -> Vec<Offer> {
    match module {
        "" => named(["framewright"], Icon::MODULE),
        "framewright" => {
            let found =
                files(project, file, "lib/", Folder::Shaders, |it| has_extension(it, "wgsl"));
            named(found.iter().filter_map(|it| it.label.strip_suffix(".wgsl")), Icon::MODULE)
        }
        _ => project
            .module(module, file)
            .and_then(|it| project.source(&it))
            .iter()
            .flat_map(items)
            .map(declared)
            .collect(),
    }
}

/// The words that pass a test, in the passes that use a shader. They may lie outside any pass.
fn given_by_passes(
    project: &Project<'_>,
    shader: &Path,
    is_wanted: impl Fn(&Word, &Sense) -> bool,
) -> Vec<Offer> {
    let mut all = Vec::new();
    for source in project.own_sources().iter().filter(|it| it.language == Some(Folder::Pipelines)) {
        let runs_it = |pass: Pass<'_>| pass.shaders().iter().any(|it| project.reaches(it, shader));
        let wanted = source.words().filter(|(word, sense)| {
            is_wanted(word, sense) && project.reaches(source.path(), shader)
        });
        let wanted = wanted
            .filter(|(word, _)| Pass::around(project, source.path(), word).is_none_or(runs_it));
        all.extend(wanted.map(|(word, _)| Offer::new(&word.text, Icon::VARIABLE)));
    }
    all
}

fn variables_that_bind(project: &Project<'_>, file: &Path, head: &str) -> Vec<Offer> {
    let provided: &[&str] = match head.split([' ', ',', '>']).next() {
        Some("var<uniform") => &UNIFORMS,
        Some("var<storage") => &TABLES,
        Some("var") => &SAMPLERS,
        _ => return Vec::new(),
    };
    let is_wiring = |word: &Word, sense: &Sense| {
        matches!(sense, Sense::Variable | Sense::Shorthand) || word.keys == ["samplers"]
    };
    given_by_passes(project, file, is_wiring)
        .into_iter()
        .chain(named(provided.iter().copied(), Icon::VARIABLE))
        .collect()
}

/// Going by the variable that has this struct, or before there is one, by the struct's own name.
fn members_that_bind(project: &Project<'_>, source: &Arc<Source>, of: &Found) -> Vec<Offer> {
    let has_it = |it: &Found| {
        it.declaration().keyword == "var"
            && project.struct_of(it).is_some_and(|it| it.name() == of.name())
    };
    let variable =
        items(source).find(has_it).map_or(of.name().to_lowercase(), |it| it.name().to_owned());
    let columns = |all: &[(&'static str, usize)]| named(all.iter().map(|it| it.0), Icon::FIELD);
    let mut all = match variable.trim_end_matches('s') {
        "frame" => named(FRAME_COLUMNS.iter().copied(), Icon::FIELD),
        "input" => named(INPUT_COLUMNS.iter().copied(), Icon::FIELD),
        "view" | "camera" | "pass_camera" => named(VIEW_COLUMNS.iter().copied(), Icon::FIELD),
        "environment" => columns(&ENVIRONMENT_COLUMNS),
        "object" => columns(&OBJECT_COLUMNS),
        "material" => columns(&MATERIAL_COLUMNS),
        "light" => columns(&LIGHT_COLUMNS),
        "param" => {
            let users =
                project.own_sources().iter().filter(|it| project.reaches(it.path(), source.path()));
            let declared =
                users.flat_map(|it| project.declared(it.path(), &Kind::Param)).map(Offer::of);
            given_by_passes(project, source.path(), |_, sense| *sense == Sense::Setting)
                .into_iter()
                .chain(declared)
                .collect()
        }
        _ => Vec::new(),
    };
    all.extend(scene_params(project, &variable));
    all.retain(|offer| !of.members().any(|it| it.name() == offer.label));
    all
}

/// The params that the project's scenes give the rows of a table.
fn scene_params(project: &Project<'_>, table: &str) -> Vec<Offer> {
    let scenes = project.own_sources().iter().filter(|it| it.language == Some(Folder::Scenes));
    let is_param = |word: &Word| {
        word.is_key
            && word.keys.last().is_some_and(|it| it == "params")
            && word.keys.iter().rev().skip(1).any(|it| it == table)
    };
    named(
        scenes
            .flat_map(|it| it.words())
            .filter(|(word, _)| is_param(word))
            .map(|(word, _)| &word.text[..]),
        Icon::FIELD,
    )
}
