//! The `[[objects]]` tables.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{Model, ModelRequest};
use framewright_source::{Diagnostic, Folder, Located, ShortOr, Span, is_gltf};
use framewright_threads::prelude::*;
use framewright_world::{Geometry, NewObject, OBJECT_COLUMNS, Object, Placement, Playback};
use glam::Vec3;
use indexmap::IndexSet;

use super::{
    Loader,
    checks::{ANY, NOT_NEGATIVE},
    include::GltfScene,
    keys::Form,
    syntax::{Name, ObjectTable, SceneFile},
};
use crate::definitions::{ObjectDefinition, place};

const PLACEMENT_KEYS: [&str; 3] = ["position", "rotation", "scale"];

impl Loader<'_> {
    /// They have no parents yet.
    pub(super) fn objects(
        &mut self,
        tables: &[Located<ObjectTable>],
        file: &SceneFile,
    ) -> Vec<ObjectDefinition> {
        let mut objects: Vec<ObjectDefinition> =
            tables.iter().map(|table| self.object(table, file)).collect();
        let mut wanted = Vec::new();
        for (table, object) in tables.iter().zip(&mut objects) {
            self.diagnostics.ok(check_one_kind(table));
            self.make_flat(table, file, object);
            if let Some(name) = &table.model {
                let needs_tangents =
                    |index: usize| self.materials[index].material.pbr.needs_tangents();
                let all_tangents = object.material.is_some_and(needs_tangents)
                    || table
                        .materials
                        .values()
                        .any(|it| it.has_texture("normal_texture") || !it.layers.is_empty());
                let request = self.model_request(name, all_tangents);
                wanted.extend(request.map(|request| (request, &name.span, object)));
            } else if let Some(shape) = table.shape {
                object.new.object.geometry = Geometry::Model(shape.model());
            } else if table.sprite.is_none() && table.map.is_none() && table.polygon.is_none() {
                self.ignored("material", &table.material, "an object with nothing to draw");
            }
        }
        self.attach_models(wanted);
        for (table, object) in tables.iter().zip(&mut objects) {
            object.new.object.playing.playback = self.playback(table, &object.new.object);
            object.new.object.staging = self.staging(table, object);
            self.alter_model(table, object);
        }
        objects
    }

    /// `hide`, `variant` and `materials`.
    fn alter_model(&mut self, table: &ObjectTable, object: &mut ObjectDefinition) {
        if table.model.is_none() {
            let owner = "an object without a `model`";
            self.ignored("hide", &table.hide.iter().next().cloned(), owner);
            self.ignored("variant", &table.variant, owner);
            return self.ignored("materials", &table.materials.keys().next().cloned(), owner);
        }
        if !table.hide.is_empty() {
            object.new.object.hidden_nodes = self.nodes("node", &table.hide, object).into();
        }
        if let Some((name, model)) = table.variant.as_ref().zip(object.new.object.model()) {
            let found = self.diagnostics.ok(model.variant(name).map_err(|it| it.at(&name.span)));
            object.new.object.variant = found.map(|_| name.as_str().into());
        }
        if let Some(model) = object.new.object.model().filter(|_| !table.materials.is_empty()) {
            let changed = table.materials.iter().filter_map(|(name, changes)| {
                Some((
                    name.value.clone(),
                    self.changed_material(model, object.material, name, changes)?,
                ))
            });
            object.part_materials = changed.collect();
        }
    }

    /// Those of the names that its model has.
    pub(super) fn nodes(
        &mut self,
        what: &str,
        names: &[Name],
        of: &ObjectDefinition,
    ) -> Vec<String> {
        let known = names.iter().filter(|name| self.node(what, name, of).is_some());
        known.map(|name| name.value.clone()).collect()
    }

    fn object(&mut self, table: &Located<ObjectTable>, file: &SceneFile) -> ObjectDefinition {
        let material = table.material.as_ref().and_then(|name| {
            let found = file.materials.get_index_of(name.as_str());
            found.or_else(|| self.unknown("material", name, file.materials.keys()))
        });
        let mut placement = Placement { spin: table.spin.unwrap_or(0.0), ..Placement::default() };
        let position = table.position.map_or(Vec3::ZERO, |at| at.or_z(0.0));
        place(&mut placement, "position", position);
        place(&mut placement, "rotation", table.rotation.unwrap_or_default().into());
        place(&mut placement, "scale", table.scale.map_or(Vec3::ONE, |scale| scale.0.into()));
        let mut values = self.params(&table.params, &OBJECT_COLUMNS);
        let keys = [
            ("position", Form::Point(position.z)),
            ("rotation", Form::Numbers(3)),
            ("scale", Form::Scale(3)),
            ("layer", Form::Number(ANY)),
            ("tint", Form::Rgba),
        ];
        let mut value_tracks = self.tracks((&table.keys, &table.curves), &keys, &values);
        let places = |name: &str| PLACEMENT_KEYS.contains(&name) && !values.has(name);
        let mut placement_tracks = value_tracks.clone();
        value_tracks.retain(|name| !places(name));
        placement_tracks.retain(places);
        table.layer.into_iter().for_each(|layer| _ = values.set("layer", &[layer]));
        table.tint.iter().for_each(|tint| _ = values.set("tint", &tint.0));
        let object = Object {
            tags: table.tags[..].into(),
            shadowless: table.shadows == Some(false),
            is_invisible: table.visible == Some(false),
            fades: value_tracks.fades("tint"),
            ..Object::default()
        };
        ObjectDefinition {
            name: table.name.as_ref().map(|name| name.value.clone()),
            place: Some(table.span.clone()),
            new: NewObject { object, placement, values },
            material,
            placement_tracks,
            value_tracks,
            ..ObjectDefinition::default()
        }
    }

    fn playback(&mut self, table: &ObjectTable, object: &Object) -> Option<Playback> {
        let (name, more) = match table.animation.as_ref()? {
            ShortOr::Short(name) => (name, None),
            ShortOr::Table(more) => (&more.clip, Some(more)),
        };
        let plain = match &object.geometry {
            _ if table.model.is_none() && table.sprite.is_none() => Err(Diagnostic::error(
                "only an object with a `model` or a `sprite` can play a clip",
            )),
            _ if !self.has_room_for_errors() => return None,
            Geometry::None => return None,
            _ => object.playback(name),
        };
        let plain = self.diagnostics.ok(plain.map_err(|error| error.at(&name.span)))?;
        let Some(more) = more else { return Some(plain) };
        self.number("stagger", &more.stagger, NOT_NEGATIVE);
        Some(Playback {
            speed: more.speed.unwrap_or(plain.speed),
            offset: more.offset.unwrap_or(plain.offset),
            looped: more.looped.unwrap_or(plain.looped),
            ..plain
        })
    }

    fn model_request(&mut self, name: &Name, all_tangents: bool) -> Option<ModelRequest> {
        let path = if !is_gltf(name.value.as_ref()) {
            let error =
                Diagnostic::error("a model must be a `.gltf` or `.glb` file").at(&name.span);
            Err(error.hint("built-in meshes go under `shape`, and images under `sprite`"))
        } else {
            self.files.resolve_at(name, &name.span, Folder::Scenes)
        };
        Some(ModelRequest { path: self.diagnostics.ok(path)?, all_tangents })
    }

    fn attach_models(&mut self, wanted: Vec<(ModelRequest, &Span, &mut ObjectDefinition)>) {
        let requests: IndexSet<ModelRequest> = wanted.iter().map(|one| one.0.clone()).collect();
        let mut models: HashMap<_, _> = Vec::from_iter(requests)
            .into_par_iter()
            .map(|request| (request.clone(), self.assets.load_model(self.files, &request)))
            .collect();
        let mut accepted = HashMap::new();
        for (request, span, object) in wanted {
            // Only the first object to use a model is blamed for its faults.
            let model = accepted.entry(request).or_insert_with_key(|request| {
                self.accept_model(models.remove(request)?, Some(span))
            });
            object.new.object.geometry = model.clone().map(Geometry::Model).unwrap_or_default();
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

    pub(super) fn gltf_scene(&mut self, (path, span): &GltfScene) -> ObjectDefinition {
        let request = ModelRequest { path: path.clone(), all_tangents: false };
        let model = self.accept_model(self.assets.load_model(self.files, &request), span.as_ref());
        let playback = model.as_ref().and_then(|model| model.main_clip()).map(Playback::new);
        let mut new = model.map(NewObject::of_model).unwrap_or_default();
        new.object.playing.playback = playback;
        ObjectDefinition { new, ..ObjectDefinition::default() }
    }
}

fn check_one_kind(table: &ObjectTable) -> Result<(), Diagnostic> {
    let kinds = [
        ("model", table.model.as_ref().map(|it| &it.span)),
        ("sprite", table.sprite.as_ref().map(|it| &it.span)),
        ("map", table.map.as_ref().map(|it| &it.span)),
        ("polygon", table.polygon.as_ref().map(|it| &it.span)),
    ];
    let mut written = kinds.into_iter().filter_map(|(key, span)| Some((key, span?)));
    let first = table.shape.map(|_| "shape").or_else(|| Some(written.next()?.0));
    let Some((first, (second, span))) = first.zip(written.next()) else { return Ok(()) };
    let error = Diagnostic::error(format!("an object has a `{first}` or a `{second}`, not both"));
    Err(error.at(span).hint("make it two objects"))
}
