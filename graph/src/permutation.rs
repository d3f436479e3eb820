//! The permutations of a pass's shader: one for each class of material that it draws.

use std::collections::HashSet;

use framewright_model::{
    Define, MaterialClass, PER_MATERIAL, Queue, SceneProfile, ShaderRequest, WATCHED,
};

use crate::graph::{Graph, Pass, Work};

/// One composition of a pass's shader.
pub(crate) struct Permutation {
    pub request: ShaderRequest,
    pub class: Option<u32>,
    pub queue: Option<Queue>,
}

impl Pass {
    /// One for each class of material that it draws, and never none if it has a shader.
    pub fn permutations(&self, graph: &Graph, scene: &SceneProfile) -> Vec<Permutation> {
        let Some(shader) = &self.shader else { return Vec::new() };
        let mut plain = ShaderRequest {
            file: shader.value.clone(),
            defines: self.defines.iter().map(|(name, it)| (name.value.clone(), *it)).collect(),
            material: None,
        };
        if scene.has_clear_background() {
            plain.defines.insert("CLEAR_BACKGROUND".to_owned(), Define::Bool(true));
        }
        plain.defines.extend(graph.is_watched.then(|| (WATCHED.to_owned(), Define::Bool(true))));
        let queues = match &self.work {
            Work::Objects(draw) => &draw.filter.queues,
            _ if self.per_material.is_empty() => {
                return vec![Permutation { request: plain, class: None, queue: None }];
            }
            _ => {
                plain.defines.insert(PER_MATERIAL.to_owned(), Define::Bool(true));
                &self.per_material
            }
        };
        let takes = |class: &MaterialClass| match &self.work {
            Work::Objects(draw) => draw.filter.draws(class),
            // A partly clear sprite is in the batch of its solid part, and is evaluated whole.
            _ if class.partly_clear => class.queue == Queue::Cutout && queues != &[Queue::Opaque],
            _ => queues.contains(&class.queue),
        };
        let specialised = |index: Option<u32>, class: &MaterialClass| {
            let mut request = ShaderRequest { material: class.shader.clone(), ..plain.clone() };
            let held =
                class.textures.iter().map(String::as_str).chain(class.features.iter().copied());
            let textures = held.map(|name| format!("has_{name}"));
            let names = textures.chain([format!("queue_{:?}", class.queue)]);
            let names = names.chain(class.sprite.then(|| "sprite".to_owned()));
            let is_split = class.partly_clear && self.splits_sprites(&graph.passes);
            let names = names.chain(is_split.then(|| "split_sprite".to_owned()));
            let emulates = graph.emulates_anisotropy && !class.textures.is_empty();
            let names = names.chain(emulates.then(|| "emulate_anisotropy".to_owned()));
            request.defines.extend(names.map(|name| (name.to_uppercase(), Define::Bool(true))));
            Permutation { request, class: index, queue: Some(class.queue) }
        };
        let drawn = (0..).zip(&scene.classes).filter(|(_, class)| takes(class));
        let mut permutations: Vec<Permutation> =
            drawn.map(|(index, class)| specialised(Some(index), class)).collect();
        if permutations.is_empty() {
            // With nothing to draw, the shader is still checked and wired.
            permutations.push(specialised(
                None,
                &MaterialClass { queue: queues[0], ..MaterialClass::default() },
            ));
        }
        permutations
    }

    /// Whether it draws one part of partly clear sprites, and leaves the other to another pass.
    fn splits_sprites(&self, others: &[Pass]) -> bool {
        let other = match (self.draws(Queue::Cutout), self.draws(Queue::Blended)) {
            (true, false) => Queue::Blended,
            (false, true) => Queue::Cutout,
            _ => return false,
        };
        others.iter().any(|pass| pass.view == self.view && pass.draws(other))
    }

    fn draws(&self, queue: Queue) -> bool {
        matches!(&self.work, Work::Objects(draw) if draw.filter.queues.contains(&queue))
    }
}

impl Graph {
    /// Each distinct composition that [`compile`](crate::compile) needs the interface of.
    pub fn shader_requests(&self, scene: &SceneProfile) -> Vec<ShaderRequest> {
        let mut seen = HashSet::new();
        let all = self
            .passes
            .iter()
            .flat_map(|pass| pass.permutations(self, scene))
            .map(|permutation| permutation.request);
        all.filter(|request| seen.insert(request.clone())).collect()
    }
}
