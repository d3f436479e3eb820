//! Attaching objects to one another, and hiding them with all that they carry.

use std::collections::HashSet;

use framewright_source::Diagnostic;

use super::{Scene, rows::Traits};
use crate::{ObjectId, description::Parent};

impl Scene {
    /// Its transform stays, and from now on lies within the parent, or within a node of its model.
    pub fn set_parent(
        &mut self,
        id: ObjectId,
        parent: Option<(ObjectId, Option<&str>)>,
    ) -> Result<(), Diagnostic> {
        self.attach(self.slot_of(id)?, parent)?;
        let parent = parent.map(|(parent, joint)| (parent, joint.map(str::to_owned)));
        self.edits.objects.entry(id).or_default().parent = Some(parent);
        Ok(())
    }

    /// A hidden object and its descendants are in no pass, and their lights are off.
    pub fn set_shown(&mut self, id: ObjectId, shown: bool) -> Result<(), Diagnostic> {
        self.switch(self.slot_of(id)?, shown);
        self.edits.objects.entry(id).or_default().is_switched_off = !shown;
        Ok(())
    }

    pub(super) fn parent_at(
        &self,
        id: ObjectId,
        joint: Option<&str>,
    ) -> Result<Parent, Diagnostic> {
        let object = self.slot_of(id)?;
        let Some(name) = joint else { return Ok(Parent { object, joint: None }) };
        let model = self.objects.slots[object].object.model.as_ref();
        let names = model.map_or(&[][..], |model| &model.nodes.names);
        let found = names.iter().position(|own| own.as_deref() == Some(name)).ok_or_else(|| {
            Diagnostic::error(format!("the object has no joint named `{name}`"))
                .suggest(name, names.iter().flatten())
        })?;
        Ok(Parent { object, joint: Some(found) })
    }

    pub(super) fn attach(
        &mut self,
        index: usize,
        parent: Option<(ObjectId, Option<&str>)>,
    ) -> Result<(), Diagnostic> {
        let parent = parent.map(|(id, joint)| self.parent_at(id, joint)).transpose()?;
        let family = self.family(index);
        let members: HashSet<usize> = family.iter().copied().collect();
        if parent.is_some_and(|parent| members.contains(&parent.object)) {
            return Err(Diagnostic::error("an object cannot be its own ancestor"));
        }
        let objects = &mut self.objects;
        objects.change(index).object.parent = parent;
        objects.children.retain(|&[child, _]| !members.contains(&(child as usize)));
        let with_parent =
            |&at: &usize| Some([at as u32, objects.slots[at].object.parent?.object as u32]);
        objects.children.extend(family.iter().filter_map(with_parent));
        objects.census += 1;
        self.spread_hiding(&family);
        Ok(())
    }

    pub(super) fn switch(&mut self, index: usize, shown: bool) {
        self.objects.slots[index].is_switched_off = !shown;
        self.spread_hiding(&self.family(index));
    }

    /// An object and its descendants, each after its parent.
    pub(super) fn family(&self, index: usize) -> Vec<usize> {
        let mut family = indexmap::IndexSet::from([index]);
        for [child, parent] in self.objects.children.iter().map(|pair| pair.map(|at| at as usize)) {
            if family.contains(&parent) {
                family.insert(child);
            }
        }
        family.into_iter().collect()
    }

    fn spread_hiding(&mut self, family: &[usize]) {
        let Self { objects, rows, .. } = self;
        for &index in family {
            let slot = &objects.slots[index];
            let is_absent = slot.is_switched_off
                || slot.object.parent.is_some_and(|at| objects.slots[at.object].is_absent);
            if is_absent != slot.is_absent {
                let traits =
                    rows.traits.insert_full(Traits { is_absent, ..Traits::of(&slot.object) }).0;
                for &row in &slot.rows {
                    rows.keys[row as usize].iter_mut().for_each(|keys| keys.traits = traits as u32);
                }
                objects.change(index).is_absent = is_absent;
                objects.census += 1;
            }
        }
    }
}
