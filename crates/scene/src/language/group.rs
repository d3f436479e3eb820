//! The objects and lights of a scene or a prefab, which call one another by name.

use framewright_source::{Diagnostic, Located};
use framewright_world::Parent;
use glam::Vec3;
use indexmap::IndexMap;

use super::{
    Loader,
    syntax::{GridTable, LightTable, Name, ObjectTable, ScatterTable, SceneFile},
};
use crate::{
    definitions::{ObjectDefinition, order},
    prefab::{Copies, Repeats, Template},
};

/// The index of each thing that has a name.
type Names = IndexMap<Name, usize>;

pub(super) struct Group<'a> {
    /// It has an object for each of `tables`.
    pub template: Template,
    tables: &'a [Located<ObjectTable>],
    names: Names,
}

impl Loader<'_> {
    pub(super) fn group<'a>(
        &mut self,
        (tables, lights): (&'a [Located<ObjectTable>], &[LightTable]),
        file: &SceneFile,
    ) -> Group<'a> {
        self.names("lights", lights.iter().map(|table| &table.name));
        let names = self.names("objects", tables.iter().map(|table| &table.name));
        let objects = self.objects(tables, file);
        let repeats = tables.iter().map(|table| self.repeats(table, file)).collect();
        let mut group =
            Group { template: Template { objects, repeats, lights: Vec::new() }, tables, names };
        for (index, table) in tables.iter().enumerate() {
            group.template.objects[index].parent = self.parent(&table.parent, &table.joint, &group);
        }
        self.refuse_cycles(&group);
        group.template.lights = self.lights(lights, &group);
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

    fn repeats(&mut self, table: &ObjectTable, file: &SceneFile) -> Repeats {
        let copies = self.diagnostics.ok(copies(table)).flatten();
        let spans = [
            table.grid.as_ref().map(|it| &it.span),
            table.scatter.as_ref().map(|it| &it.span),
            table.map.as_ref().map(|it| &it.span),
            table.model.as_ref().map(|it| &it.span),
        ];
        let span = spans.into_iter().flatten().next().cloned();
        Repeats { copies, stagger: table.stagger(), prefab: self.prefab(table, file), span }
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
    ) -> Option<Parent<usize>> {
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
        let joint = joint
            .as_ref()
            .and_then(|joint| self.joint(joint, table, &group.template.objects[object]));
        Some(Parent { object, joint })
    }

    fn joint(
        &mut self,
        name: &Name,
        table: &ObjectTable,
        parent: &ObjectDefinition,
    ) -> Option<usize> {
        if table.model.is_none() {
            let error = Diagnostic::error("a `joint` needs a parent that has a `model`");
            self.diagnostics.push(error.at(&name.span));
            return None;
        }
        self.node("joint", name, parent)
    }

    /// `what` is the key's word for a node.
    pub(super) fn node(&mut self, what: &str, name: &Name, of: &ObjectDefinition) -> Option<usize> {
        let names = &of.new.object.model()?.nodes.names;
        let found = names.iter().position(|own| own.as_ref() == Some(&name.value));
        found.or_else(|| self.unknown(what, name, names.iter().flatten()))
    }

    fn refuse_cycles(&mut self, group: &Group<'_>) {
        if let Err(index) = order(&group.template.objects) {
            let error = Diagnostic::error("this object is its own ancestor")
                .hint("remove one `parent` from the cycle");
            let parent = &group.tables[index].parent;
            self.diagnostics.push(parent.iter().fold(error, |error, name| error.at(&name.span)));
        }
    }
}

fn copies(table: &ObjectTable) -> Result<Option<Copies>, Diagnostic> {
    let (copies, span) = match (&table.grid, &table.scatter) {
        (None, None) => return Ok(None),
        (Some(grid), None) => {
            let GridTable { count, spacing } = grid.value;
            let spacing = spacing.map_or(Vec3::ONE, |spacing| spacing.0.into());
            (Copies::Grid { count, spacing }, &grid.span)
        }
        (None, Some(scatter)) => {
            let ScatterTable { count, size, seed, turn, scale } = scatter.value;
            let (size, scale) = (size.into(), scale.unwrap_or([1.0; 2]));
            (Copies::Scatter { count, size, seed, turn, scale }, &scatter.span)
        }
        (Some(grid), Some(_)) => {
            let error = Diagnostic::error("an object has a `grid` or a `scatter`, not both");
            return Err(error.at(&grid.span).hint("put one of them in a prefab"));
        }
    };
    if copies.count() == 0 {
        let error = Diagnostic::error("a `count` must be at least 1").at(span);
        return Err(error.hint("a flat grid has a count such as `[4, 1, 4]`"));
    }
    Ok(Some(copies))
}
