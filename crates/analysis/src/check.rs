//! Checking and planning without a GPU, against WebGPU's default limits unless others are given.

use std::path::PathBuf;

use framewright_graph::{Document, Plan, check_sub_graph};
use framewright_model::{DeviceProfile, MaterialClass, Queue, SceneProfile, ShaderRequest};
use framewright_shader::Shader;
use framewright_source::{Diagnostic, Diagnostics, Files, Folder};

use crate::{Analyzer, Request, check_agreement, kind};

/// The plan and any warnings.
pub fn plan(files: &Files, request: &Request) -> Result<(Plan, Diagnostics), Diagnostics> {
    let (analyzer, mut found) =
        (Analyzer::checking(request.progress.clone()), Diagnostics::default());
    match plan_with(&analyzer, files, request, |scene| scene.clone(), &mut found) {
        Some(plan) => Ok((plan, found)),
        None => Err(found),
    }
}

fn plan_with(
    analyzer: &Analyzer,
    files: &Files,
    request: &Request,
    adjust: impl Fn(&SceneProfile) -> SceneProfile,
    found: &mut Diagnostics,
) -> Option<Plan> {
    let (document, scene) = analyzer.load(files, request, found)?;
    let profile = scene
        .as_ref()
        .map_or_else(|| adjust(&SceneProfile::default()), |scene| adjust(&scene.profile));
    let device = DeviceProfile {
        screen_mode: request.screen_mode.unwrap_or_default(),
        ..request.limits.clone().unwrap_or_default()
    };
    let (plan, shaders, _) =
        analyzer.compile(files, &document, request, &device, &profile, found)?;
    let programs = plan.passes.iter().flat_map(|pass| &pass.programs);
    for shader in programs.filter_map(|it| shaders.get(&it.request)) {
        found.extend(for_browsers(shader, request));
    }
    scene.iter().for_each(|scene| check_agreement(&plan, &scene.description, found));
    (!found.has_errors()).then_some(plan)
}

/// Every diagnostic for a pipeline, a sub-graph, a scene, a model or a shader, which
/// stands as the request's pipeline.
pub fn check(analyzer: &Analyzer, files: &Files, request: &Request) -> Diagnostics {
    let Request { pipeline: name, settings, limits, .. } = request;
    let mut found = Diagnostics::default();
    let Some(path) = found.ok(resolve(files, name)) else { return found };
    let compose = |shader: &ShaderRequest, found: &mut Diagnostics| {
        if let Some(shader) = found.ok(analyzer.shaders.compose(files, shader)) {
            found.extend(for_browsers(&shader, request));
        }
    };
    match kind(files, &path).unwrap_or(Folder::Pipelines) {
        Folder::Shaders => compose(&ShaderRequest::plain(path), &mut found),
        Folder::Scenes => {
            let classes = analyzer
                .scene(files, &path, &mut found)
                .map(|scene| scene.profile.classes.clone())
                .unwrap_or_default();
            for file in classes.into_iter().filter_map(|class| class.shader) {
                compose(&ShaderRequest::plain(file), &mut found);
            }
        }
        Folder::Pipelines => match Document::load(files, &path) {
            Ok(document) if document.is_sub_graph() => {
                check_sub_graph(
                    &document,
                    files,
                    settings,
                    &limits.clone().unwrap_or_default(),
                    &mut found,
                )
                .iter()
                .for_each(|request| compose(request, &mut found));
            }
            _ => {
                plan_with(analyzer, files, request, with_every_queue, &mut found);
            }
        },
    }
    found
}

/// Whoever asks for a device's own limits has no browser in mind.
fn for_browsers(shader: &Shader, request: &Request) -> Diagnostics {
    let is_for_webgpu = request.limits.as_ref().is_none_or(|it| *it == DeviceProfile::default());
    if is_for_webgpu { shader.portability().clone() } else { Diagnostics::default() }
}

fn resolve(files: &Files, name: &str) -> Result<PathBuf, Diagnostic> {
    let found = [Folder::Pipelines, Folder::Scenes, Folder::Shaders]
        .into_iter()
        .find_map(|folder| files.find(name, None, folder, &[]));
    found.map_or_else(|| files.resolve(name, None, Folder::Pipelines), Ok)
}

/// Adds a plain and a fully textured material to each queue, so that a check covers other scenes too.
fn with_every_queue(scene: &SceneProfile) -> SceneProfile {
    let all = ["color", "emissive", "metallic_roughness", "normal", "occlusion"]
        .map(|name| format!("{name}_texture"));
    let mut scene = scene.clone();
    for queue in [Queue::Opaque, Queue::Cutout, Queue::Blended] {
        scene.classes.extend([Vec::new(), all.to_vec()].map(|textures| MaterialClass {
            queue,
            textures,
            ..MaterialClass::default()
        }));
    }
    scene
}
