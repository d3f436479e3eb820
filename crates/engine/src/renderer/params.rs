//! The values of the pipeline's params. A host's win over the request's settings, and those over
//! the scenes'.

use std::collections::BTreeMap;

use framewright_source::Diagnostics;

use super::Renderer;

pub(super) type ParamValues = BTreeMap<String, Vec<f32>>;

impl Renderer {
    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<(), Diagnostics> {
        self.executor.set_param(name, value)?;
        self.host_params.insert(name.to_owned(), value.to_vec());
        Ok(())
    }

    /// Sets these params, and gives all others back to the files. Unknown names are passed over.
    pub fn replace_params(&mut self, params: ParamValues) {
        let old = std::mem::replace(&mut self.host_params, params);
        self.lapsed_params.extend(old.into_keys().filter(|it| !self.host_params.contains_key(it)));
    }

    /// What the scenes give a param.
    pub fn scene_param(&self, name: &str) -> Option<Vec<f32>> {
        self.scenery().player.params().get(name).cloned()
    }

    pub(super) fn apply_params(&mut self) {
        // A scene serves many pipelines, and an edit may take a param away, so none has to exist.
        let prefixes = self.executor.plan().whole_pipelines.clone();
        let everywhere = |name: &str| -> Vec<_> {
            prefixes.iter().map(|prefix| format!("{prefix}{name}")).collect()
        };
        for name in self.lapsed_params.drain(..).flat_map(|name| everywhere(&name)) {
            if let Some(written) = self.executor.plan().params.get(&name).cloned() {
                _ = self.executor.set_param(&name, &written.value);
            }
        }
        let is_set = |name: &String| {
            self.host_params.contains_key(name)
                || self.request.settings.iter().any(|(set, _)| set == name)
        };
        for (name, value) in &self.scene_params {
            for name in everywhere(name).iter().filter(|name| !is_set(name)) {
                _ = self.executor.set_param(name, value);
            }
        }
        for (name, value) in &self.host_params {
            _ = self.executor.set_param(name, value);
        }
    }
}
