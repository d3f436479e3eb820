//! The values that a variant runs with, as text for the report.

use std::collections::BTreeMap;

use framewright::internal::{
    Define, Plan, Renderer, Request, display_path,
    plan::{Binding, ParamSource, Source},
};

/// A scene's value wins over the pipeline's, unless the command line sets one.
pub fn params_in_force(renderer: &Renderer, request: &Request) -> BTreeMap<String, String> {
    let written = renderer.plan().params.iter().map(|(name, param)| {
        let is_set = request.settings.iter().any(|(set, _)| set == name);
        let from_scene = renderer.scene_param(name);
        let from_scene = from_scene.filter(|value| !is_set && value.len() == param.value.len());
        (name.clone(), numbers(from_scene.as_ref().unwrap_or(&param.value)))
    });
    written.collect()
}

/// A pass's shader, defines and params. Of several programs, one for each class of material, the
/// first speaks for all.
pub fn pass_settings(plan: &Plan, name: &str) -> BTreeMap<String, String> {
    let pass = plan.passes.iter().find(|pass| pass.name == name);
    let Some(program) = pass.and_then(|pass| pass.programs.first()) else { return BTreeMap::new() };
    let shader = ("shader".to_owned(), display_path(&program.request.file));
    let defines = program.request.defines.iter().map(|(name, define)| {
        let text = match define {
            Define::Bool(value) => value.to_string(),
            Define::Int(value) => value.to_string(),
        };
        (format!("defines.{name}"), text)
    });
    let params = program.bindings.iter().flat_map(|binding| bound_params(plan, binding));
    [shader].into_iter().chain(defines).chain(params).collect()
}

/// Each is numbers, or the name of the pipeline's param that it follows.
fn bound_params(plan: &Plan, binding: &Binding) -> Vec<(String, String)> {
    let (Source::Params(sources), Some(layout)) = (&binding.source, binding.kind.layout()) else {
        return Vec::new();
    };
    let written = layout.members.iter().zip(sources).filter_map(|(member, source)| {
        let text = match source {
            ParamSource::Fixed(value) => numbers(value),
            ParamSource::Live(index) => plan.params.get_index(*index)?.0.clone(),
        };
        Some((format!("params.{}", member.name), text))
    });
    written.collect()
}

fn numbers(value: &[f32]) -> String {
    match value {
        [number] => number.to_string(),
        vector => format!("{vector:?}"),
    }
}
