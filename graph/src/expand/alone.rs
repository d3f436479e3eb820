//! Checking a sub-graph with no pipeline around it.

use framewright_model::{DeviceProfile, Layers, SceneProfile, ShaderRequest};
use framewright_source::{Diagnostics, Files, decode};

use super::{Call, Context, Expander};
use crate::{
    Document,
    graph::{Reference, Resource, ResourceKind, Wired},
    syntax::Name,
};

const STAND_IN_SIZE: [u32; 2] = [1280, 720];

/// Expands a sub-graph with plain targets standing in for its inputs and outputs, and returns the
/// shaders that it needs. Their wiring can only be checked in a pipeline.
pub fn check_sub_graph(
    document: &Document,
    files: &Files,
    settings: &[(String, String)],
    device: &DeviceProfile,
    diagnostics: &mut Diagnostics,
) -> Vec<ShaderRequest> {
    let context = Context {
        files,
        display: STAND_IN_SIZE,
        scene: &SceneProfile::default(),
        host_images: &[],
        device,
        settings,
        images: &[],
        measure_image: &|_, _| Ok((STAND_IN_SIZE, Layers::FLAT)),
    };
    let mut expander = Expander::new(&context);
    let mut call = Call { span: Some(document.root.span.clone()), ..Call::default() };
    let mut stand_ins = Vec::new();
    for (key, ports) in [("inputs", &mut call.inputs), ("outputs", &mut call.outputs)] {
        let names: Vec<Name> = document
            .root
            .get(key)
            .and_then(|names| diagnostics.ok(decode(names)))
            .unwrap_or_default();
        for name in names {
            let (resources, span) = (&mut expander.graph.resources, name.span.clone());
            let kind =
                ResourceKind::Target { shape: super::target::flat(STAND_IN_SIZE), clear: None };
            let restart = Vec::new();
            resources.push(Resource {
                name: name.value.clone(),
                span: span.clone(),
                kind,
                restart,
            });
            stand_ins.push(format!("`{name}`"));
            ports.insert(name, Wired::Resource(Reference::whole(resources.len() - 1, &span)));
        }
    }
    expander.run(document, call);
    // A real input may be a view, a depth target or an array, so what is said of a stand-in is moot.
    let is_certain = |message: &str| !stand_ins.iter().any(|name| message.contains(name));
    expander
        .diagnostics
        .iter()
        .filter(|found| is_certain(&found.message))
        .for_each(|found| diagnostics.push(found.clone()));
    expander.graph.shader_requests(&SceneProfile::default())
}
