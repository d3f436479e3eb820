//! The objects and lights of a scene or a prefab, which call one another by name.

use framewright_assets::model::parents_first;
use framewright_source::{Diagnostic, Located};
use indexmap::IndexMap;

use super::{
    Loader,
    syntax::{LightTable, Name, ObjectTable, SceneFile},
};
use crate::{
    description::{Light, Object, Parent},
    material::Material,
};

/// The index of each thing that has a name.
type Names = IndexMap<Name, usize>;

/// Its objects are as written: one for each table, with parents counted among them.
pub(super) struct Group<'a> {
    pub tables: &'a [ObjectTable],
    pub objects: Vec<Object>,
    /// For each object, its prefab's index.
    pub prefabs: Vec<Option<Located<usize>>>,
    pub lights: Vec<Light>,
    names: Names,
}

impl Loader<'_> {
    pub(super) fn group<'a>(
        &mut self,
        (tables, lights): (&'a [ObjectTable], &[LightTable]),
        file: &SceneFile,
        materials: &[Material],
    ) -> Group<'a> {
        self.names("lights", lights.iter().map(|table| &table.name));
        let mut group = Group {
            tables,
            names: self.names("objects", tables.iter().map(|table| &table.name)),
            objects: self.objects(tables, file, materials),
            prefabs: tables.iter().map(|table| self.prefab(table, file)).collect(),
            lights: Vec::new(),
        };
        for (index, table) in tables.iter().enumerate() {
            group.objects[index].parent = self.parent(&table.parent, &table.joint, &group);
        }
        self.refuse_cycles(&group);
        group.lights = self.lights(lights, &group);
        group
    }

    fn names<'a>(&mut self, what: &str, written: impl Iterator<Item = &'a Option<Name>>) -> Names {
        let mut names = Names::new();
        for (index, name) in written.enumerate() {
            let Some(name) = name else { continue };
            if let Some((first, _)) = names.get_key_value(name) {
                let error = Diagnostic::error(format!("two {what} are named `{name}`"));
                self.diagnostics.push(error.at(&name.span).label(&first.span, "the first one"));
            } else {
                names.insert(name.clone(), index);
            }
        }
        names
    }

    fn prefab(&mut self, table: &ObjectTable, file: &SceneFile) -> Option<Located<usize>> {
        let name = table.prefab.as_ref()?;
        let found = file.prefabs.get_index_of(name.as_str());
        let index = found.or_else(|| self.unknown("prefab", name, file.prefabs.keys()))?;
        Some(Located::new(index, name.span.clone()))
    }

    pub(super) fn parent(
        &mut self,
        name: &Option<Name>,
        joint: &Option<Name>,
        group: &Group<'_>,
    ) -> Option<Parent> {
        let Some(name) = name else {
            self.ignored("joint", joint, "something without a `parent`");
            return None;
        };
        let found = group.names.get(name).copied();
        let object = found.or_else(|| self.unknown("object", name, group.names.keys()))?;
        let table = &group.tables[object];
        if table.grid.is_some() || table.scatter.is_some() {
            let error = Diagnostic::error(format!("`{name}` has copies, so it cannot be a parent"));
            let hint = "put it and its children in a prefab, and repeat that";
            self.diagnostics.push(error.at(&name.span).hint(hint));
        }
        let joint =
            joint.as_ref().and_then(|joint| self.joint(joint, table, &group.objects[object]));
        Some(Parent { object, joint })
    }

    pub(super) fn joint(
        &mut self,
        name: &Name,
        table: &ObjectTable,
        parent: &Object,
    ) -> Option<usize> {
        if table.model.is_none() {
            let error = Diagnostic::error("a `joint` needs a parent that has a `model`");
            self.diagnostics.push(error.at(&name.span));
            return None;
        }
        let names = &parent.model.as_ref()?.nodes.names;
        let found = names.iter().position(|own| own.as_ref() == Some(&name.value));
        found.or_else(|| self.unknown("joint", name, names.iter().flatten()))
    }

    fn refuse_cycles(&mut self, group: &Group<'_>) {
        if let Err(index) = order(&group.objects) {
            let error = Diagnostic::error("this object is its own ancestor")
                .hint("remove one `parent` from the cycle");
            let parent = &group.tables[index].parent;
            self.diagnostics.push(parent.iter().fold(error, |error, name| error.at(&name.span)));
        }
    }
}

/// Indices of objects, each after its parent; or one that is its own ancestor.
pub(super) fn order(objects: &[Object]) -> Result<Vec<usize>, usize> {
    let parents: Vec<_> = objects.iter().map(|object| Some(object.parent?.object)).collect();
    parents_first(&parents)
}
