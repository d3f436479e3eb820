//! The `[[objects]]` tables.

use std::{collections::HashMap, sync::Arc};

use framewright_source::{Diagnostic, Folder, Span};
use glam::{EulerRot, Mat3A, Vec3};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::{
    Loader,
    include::{GltfScene, is_gltf},
    syntax::{Name, ObjectTable, SceneFile},
};
use crate::{
    assets::ModelRequest,
    description::{Object, Parent, Placement},
    hierarchy::parents_first,
    live::OBJECT_COLUMNS,
    material::Material,
    model::Model,
};

/// The index of each named object.
pub(super) type Names = IndexMap<Name, usize>;

impl Loader<'_> {
    pub(super) fn object_names(&mut self, tables: &[ObjectTable]) -> Names {
        let mut names = Names::new();
        for (index, table) in tables.iter().enumerate() {
            let Some(name) = &table.name else { continue };
            if let Some((first, _)) = names.get_key_value(name) {
                let error = Diagnostic::error(format!("two objects are named `{name}`"));
                self.diagnostics.push(error.at(&name.span).label(&first.span, "the first one"));
            } else {
                names.insert(name.clone(), index);
            }
        }
        names
    }

    pub(super) fn parent(&mut self, name: &Option<Name>, names: &Names) -> Option<Parent> {
        let name = name.as_ref()?;
        let found = names.get(name).copied();
        found
            .or_else(|| self.unknown("object", name, names.keys()))
            .map(|object| Parent { object, joint: None })
    }

    fn unknown(
        &mut self,
        what: &str,
        name: &Name,
        known: impl Iterator<Item = impl AsRef<str>>,
    ) -> Option<usize> {
        let error = Diagnostic::error(format!("there is no {what} named `{name}`")).at(&name.span);
        if self.has_room_for_errors() {
            self.diagnostics.push(error.suggest(name, known));
        }
        None
    }

    /// A suggestion searches every name, which is too slow to do for each of thousands of objects.
    fn has_room_for_errors(&self) -> bool {
        const ENOUGH: usize = 20;
        !self.diagnostics.has_errors() || self.diagnostics.iter().count() < ENOUGH
    }

    pub(super) fn objects(
        &mut self,
        file: &SceneFile,
        names: &Names,
        materials: &[Material],
    ) -> Vec<Object> {
        let mut objects: Vec<Object> =
            file.objects.iter().map(|table| self.object(table, file, names)).collect();
        let mut shapes = HashMap::new();
        let mut wanted = Vec::new();
        for (table, object) in file.objects.iter().zip(&mut objects) {
            if let Some(name) = &table.model {
                let all_tangents = object.material.is_some_and(|at| materials[at].has_normal_map());
                let request = self.model_request(table, name, all_tangents);
                wanted.extend(request.map(|request| (request, &name.span, object)));
            } else if let Some(shape) = table.shape {
                let model = shapes.entry(shape);
                let model = model.or_insert_with(|| self.assets.shape(self.files, shape));
                object.model = Some(model.clone());
            } else {
                self.ignored("material", &table.material, "an object without a shape or a model");
            }
        }
        self.attach_models(wanted);
        objects
    }

    fn object(&mut self, table: &ObjectTable, file: &SceneFile, names: &Names) -> Object {
        let material = table.material.as_ref().and_then(|name| {
            let found = file.materials.get_index_of(name.as_str());
            found.or_else(|| self.unknown("material", name, file.materials.keys()))
        });
        let [pitch, yaw, roll] = table.rotation.unwrap_or_default().map(f32::to_radians);
        Object {
            parent: self.parent(&table.parent, names),
            placement: Placement {
                position: table.position.unwrap_or_default().into(),
                rotation: Mat3A::from_euler(EulerRot::YXZ, yaw, pitch, roll),
                scale: table.scale.map_or(Vec3::ONE, |scale| scale.0.into()),
                spin: table.spin.unwrap_or(0.0),
            },
            model: None,
            material,
            tags: table.tags[..].into(),
            shadowless: table.shadows == Some(false),
            params: self.params(&table.params, &OBJECT_COLUMNS),
            name: table.name.as_ref().map(|name| name.value.clone()),
            ..Object::default()
        }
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
        Object { model, ..Object::default() }
    }

    pub(super) fn order(&mut self, tables: &[ObjectTable], objects: &[Object]) -> Vec<usize> {
        let parents: Vec<_> = objects.iter().map(|object| Some(object.parent?.object)).collect();
        let order = parents_first(&parents).map_err(|index| {
            let error = Diagnostic::error("this object is its own ancestor")
                .hint("remove one `parent` from the cycle");
            tables[index].parent.iter().fold(error, |error, parent| error.at(&parent.span))
        });
        self.diagnostics.ok(order).unwrap_or_default()
    }
}
