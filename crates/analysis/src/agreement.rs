//! Names that a pipeline and a scene must agree on.

use framewright_graph::{Plan, plan::Command};
use framewright_model::ViewKind;
use framewright_scene::SceneDescription;
use framewright_source::{Diagnostic, Diagnostics, nearest};

/// A scene serves many pipelines, and a host may add objects later, so a tag or a param that
/// matches nothing is reported only where it looks like a slip.
pub fn check_agreement(plan: &Plan, scene: &SceneDescription, found: &mut Diagnostics) {
    let tags = scene.tags();
    for pass in &plan.passes {
        let mut wanted = Vec::new();
        if let Command::Objects(draw) = &pass.command {
            wanted.extend(draw.filter.tags.iter().chain(&draw.filter.without));
        }
        match &plan.views[pass.view].kind {
            ViewKind::Camera { camera: Some(name), .. } => {
                _ = found.ok(scene.check_camera(name).map_err(|error| error.at(&pass.span)))
            }
            ViewKind::Captures { tag, .. } => wanted.push(tag),
            _ => {}
        }
        for tag in wanted
            .into_iter()
            .filter(|tag| !tags.contains(&tag.as_str()) && nearest(tag, &tags).is_some())
        {
            found.push(
                Diagnostic::warning(format!("no object has the tag `{tag}`"))
                    .at(&pass.span)
                    .suggest(tag, &tags),
            );
        }
    }
    let is_taken = |name: &str| {
        plan.whole_pipelines.iter().any(|it| plan.params.contains_key(&format!("{it}{name}")))
    };
    let params: Vec<&String> = plan.params.keys().collect();
    for name in scene.param_names().iter().filter(|name| !is_taken(name)) {
        if let Some(near) =
            nearest(name, &params).or_else(|| nearest(name.rsplit('.').next()?, &params))
        {
            let warning = Diagnostic::warning(format!(
                "the scene sets `{name}`, which is no param of the pipeline"
            ));
            found.push(warning.hint(format!("did you mean `{near}`?")));
        }
    }
}
