//! A host's copies of objects that the files name.

use framewright_source::Diagnostic;

use super::Scene;
use crate::{ObjectData, ObjectId, description::Object};

impl Scene {
    /// Copies the object as the files now have it, without its place, its parent or its children.
    pub(super) fn spawn_copy(
        &mut self,
        id: ObjectId,
        name: &str,
        changes: &ObjectData,
    ) -> Result<(), Diagnostic> {
        let objects = &self.description.objects;
        let original = objects.iter().find(|it| it.name.as_deref() == Some(name));
        let original = original.ok_or_else(|| {
            Diagnostic::error(format!("the scene has no object named `{name}`"))
                .suggest(name, objects.iter().filter_map(|it| it.name.as_deref()))
        })?;
        if original.model.is_none() && original.sprites.is_none() {
            return Err(Diagnostic::error(format!("`{name}` is a group, with nothing to draw"))
                .hint("children are not copied, so name one of those"));
        }
        if original.sprites.is_some() && changes.material.is_some() {
            return Err(Diagnostic::error("a sprite takes its material from the scene's files"));
        }
        // The files' materials come first, so an index among them is a row.
        let mut named = self.catalog.named.iter();
        let own = named.find(|(_, numbers)| Some(numbers.row as usize) == original.material);
        let material = changes.material.or(own.map(|(id, _)| *id));
        let copy = Object {
            name: None,
            parent: None,
            placement: changes.transform.placement()?,
            placement_keys: Default::default(),
            variation: None,
            tags: original.tags.iter().chain(&changes.tags).cloned().collect(),
            shadowless: original.shadowless || !changes.shadows,
            ..original.clone()
        };
        self.spawn_with_lights(copy, id, material);
        Ok(())
    }
}
