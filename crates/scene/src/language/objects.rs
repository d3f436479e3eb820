//! The `[[objects]]` tables.

use std::{collections::HashMap, sync::Arc};

use framewright_source::{Diagnostic, Folder, ShortOr, Span};
use glam::Vec3;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{
    Loader,
    checks::NOT_NEGATIVE,
    include::{GltfScene, is_gltf},
    keys::Form,
    syntax::{Name, ObjectTable, SceneFile},
};
use crate::{
    assets::ModelRequest,
    description::{Object, Placement},
    live::OBJECT_COLUMNS,
    material::Material,
    model::Model,
    motion::Playback,
};

const KEYS: [(&str, Form); 3] =
    [("position", Form::Numbers(3)), ("rotation", Form::Numbers(3)), ("scale", Form::Scale(3))];

impl Loader<'_> {
    /// They have no parents yet.
    pub(super) fn objects(
        &mut self,
        tables: &[ObjectTable],
        file: &SceneFile,
        materials: &[Material],
    ) -> Vec<Object> {
        let mut objects: Vec<Object> =
            tables.iter().map(|table| self.object(table, file)).collect();
        let mut wanted = Vec::new();
        for (table, object) in tables.iter().zip(&mut objects) {
            if let Some(name) = &table.model {
                let all_tangents = object.material.is_some_and(|at| materials[at].has_normal_map());
                let request = self.model_request(table, name, all_tangents);
                wanted.extend(request.map(|request| (request, &name.span, object)));
            } else if let Some(shape) = table.shape {
                let model = self.shapes.entry(shape);
                let model = model.or_insert_with(|| self.assets.shape(self.files, shape));
                object.model = Some(model.clone());
            } else {
                self.ignored("material", &table.material, "an object without a shape or a model");
            }
        }
        self.attach_models(wanted);
        for (table, object) in tables.iter().zip(&mut objects) {
            object.playback = self.playback(table, object);
        }
        objects
    }

    fn object(&mut self, table: &ObjectTable, file: &SceneFile) -> Object {
        let material = table.material.as_ref().and_then(|name| {
            let found = file.materials.get_index_of(name.as_str());
            found.or_else(|| self.unknown("material", name, file.materials.keys()))
        });
        let mut placement = Placement { spin: table.spin.unwrap_or(0.0), ..Placement::default() };
        placement.set("position", table.position.unwrap_or_default().into());
        placement.set("rotation", table.rotation.unwrap_or_default().into());
        placement.set("scale", table.scale.map_or(Vec3::ONE, |scale| scale.0.into()));
        let params = self.params(&table.params, &OBJECT_COLUMNS);
        let mut value_keys = self.keys(&table.keys, &KEYS, &params);
        let mut placement_keys = value_keys.clone();
        value_keys.keep(|name| params.has(name));
        placement_keys.keep(|name| !params.has(name));
        Object {
            name: table.name.as_ref().map(|name| name.value.clone()),
            placement,
            placement_keys,
            material,
            tags: table.tags[..].into(),
            shadowless: table.shadows == Some(false),
            params,
            value_keys,
            ..Object::default()
        }
    }

    fn playback(&mut self, table: &ObjectTable, object: &Object) -> Option<Playback> {
        let (name, more) = match table.animation.as_ref()? {
            ShortOr::Short(name) => (name, None),
            ShortOr::Table(more) => (&more.clip, Some(more)),
        };
        let clip = match (&table.model, &object.model) {
            (None, _) => Err(Diagnostic::error("only an object with a `model` can play a clip")),
            (_, Some(model)) if self.has_room_for_errors() => model.clip(name),
            _ => return None,
        };
        let plain = Playback::new(self.diagnostics.ok(clip.map_err(|error| error.at(&name.span)))?);
        let Some(more) = more else { return Some(plain) };
        self.number("stagger", &more.stagger, NOT_NEGATIVE);
        Some(Playback {
            speed: more.speed.unwrap_or(plain.speed),
            offset: more.offset.unwrap_or(plain.offset),
            looped: more.looped.unwrap_or(plain.looped),
            ..plain
        })
    }

    fn model_request(
        &mut self,
        table: &ObjectTable,
        name: &Name,
        all_tangents: bool,
    ) -> Option<ModelRequest> {
        let refuse = |message, hint| Err(Diagnostic::error(message).at(&name.span).hint(hint));
        let path = if table.shape.is_some() {
            refuse("an object has a `shape` or a `model`, not both", "make it two objects")
        } else if !is_gltf(name.value.as_ref()) {
            refuse("a model must be a `.gltf` or `.glb` file", "built-in meshes go under `shape`")
        } else {
            self.files.resolve_at(name, &name.span, Folder::Scenes)
        };
        Some(ModelRequest { path: self.diagnostics.ok(path)?, all_tangents })
    }

    fn attach_models(&mut self, wanted: Vec<(ModelRequest, &Span, &mut Object)>) {
        let requests: IndexSet<ModelRequest> = wanted.iter().map(|one| one.0.clone()).collect();
        let mut models: HashMap<_, _> = Vec::from_iter(requests)
            .into_par_iter()
            .map(|request| (request.clone(), self.assets.model(self.files, &request)))
            .collect();
        let mut accepted = HashMap::new();
        for (request, span, object) in wanted {
            // Only the first object to use a model is blamed for its faults.
            let model = accepted.entry(request).or_insert_with_key(|request| {
                self.accept_model(models.remove(request)?, Some(span))
            });
            object.model = model.clone();
        }
    }

    fn accept_model(
        &mut self,
        model: Result<Arc<Model>, Diagnostic>,
        span: Option<&Span>,
    ) -> Option<Arc<Model>> {
        let blame = |diagnostic: Diagnostic| span.into_iter().fold(diagnostic, Diagnostic::at);
        let model = self.diagnostics.ok(model.map_err(blame))?;
        model.warnings.iter().for_each(|warning| self.diagnostics.push(blame(warning.clone())));
        Some(model)
    }

    pub(super) fn gltf_scene(&mut self, (path, span): &GltfScene) -> Object {
        let request = ModelRequest { path: path.clone(), all_tangents: false };
        let model = self.accept_model(self.assets.model(self.files, &request), span.as_ref());
        let has_clips = model.as_ref().is_some_and(|model| !model.clips.is_empty());
        Object { model, playback: has_clips.then(|| Playback::new(0)), ..Object::default() }
    }
}
