//! The engine's steps that need no GPU, with caches that last from one plan to the next.

use std::sync::Arc;

use framewright_graph::{Context, Document, Interfaces, Plan, Settings, compile, expand};
use framewright_model::{DeviceProfile, SceneProfile};
use framewright_scene::Scenes;
use framewright_shader::{Linkage, Linked, Shaders, Slot};
use framewright_source::{Diagnostics, Files, Folder};

use crate::harness::Scene;

#[derive(Default)]
pub struct Offline {
    pub scenes: Scenes,
    pub shaders: Shaders,
    pub device: DeviceProfile,
}

impl Offline {
    pub fn scene(&self, files: &Files, name: &str) -> Result<Scene, Diagnostics> {
        let path = files.resolve(name, None, Folder::Scenes)?;
        self.scenes.load(files, &path).map(Scene::new)
    }

    pub fn plan(
        &self,
        files: &Files,
        name: &str,
        settings: &[(String, String)],
        scene: &SceneProfile,
    ) -> Result<Plan, Diagnostics> {
        let document = Document::load(files, &files.resolve(name, None, Folder::Pipelines)?)?;
        let (device, mut found) = (&self.device, Diagnostics::default());
        let context = Context {
            files,
            display: [1280, 720],
            scene,
            device,
            settings,
            images: &[],
            host_images: &[],
            measure_image: &|path, image| {
                let image =
                    self.scenes.assets.load_image(files, path, image.color, image.float32)?;
                Ok((image.size, image.layers))
            },
        };
        let graph = expand(&document, &context, &mut found);
        let interfaces = graph.shader_requests(scene).into_iter().filter_map(|request| {
            let shader = found.ok(self.shaders.compose(files, &request))?;
            Some((request, shader.interface().clone()))
        });
        let interfaces: Interfaces = interfaces.collect();
        let settings = Settings { device, scene, keep: &[], reuse_textures: true };
        compile(&graph, &interfaces, &settings, &mut found).ok_or(found)
    }

    /// The modules that wgpu would get, each with the name of its pass.
    pub fn modules<'a>(
        &self,
        files: &Files,
        plan: &'a Plan,
    ) -> Result<Vec<(&'a str, Arc<Linked>)>, Diagnostics> {
        let mut modules = Vec::new();
        for pass in &plan.passes {
            for program in &pass.programs {
                let slots = program.bindings.iter().map(|binding| Slot {
                    variable: binding.variable,
                    group: binding.group,
                    binding: binding.number,
                    per_view: None,
                });
                let linkage = Linkage { form: program.form.clone(), slots: slots.collect() };
                let shader = self.shaders.compose(files, &program.request)?;
                modules.push((pass.name.as_str(), shader.link(&linkage)?));
            }
        }
        Ok(modules)
    }
}
