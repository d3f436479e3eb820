//! The keys by which an object says how it is staged.

use std::sync::Arc;

use framewright_model::Bounds;
use framewright_source::Diagnostic;
use framewright_world::StagingKeys;
use glam::{UVec3, Vec3A};

use super::{
    Loader,
    checks::NOT_NEGATIVE,
    syntax::{ObjectTable, SortPlace},
};
use crate::definitions::ObjectDefinition;

impl Loader<'_> {
    /// `object` has its model already.
    pub(super) fn staging(
        &mut self,
        table: &ObjectTable,
        object: &ObjectDefinition,
    ) -> Option<Arc<StagingKeys>> {
        if table.model.is_none() {
            self.ignored("key_rate", &table.key_rate, "an object without a `model`");
            let first = table.planted_joints.first().cloned();
            self.ignored("planted_joints", &first, "an object without a `model`");
        }
        let keys = StagingKeys {
            snap: table.snap,
            planted_joints: self.nodes("joint", &table.planted_joints, object),
            rotation_steps: self.rotation_steps(table).unwrap_or_default(),
            key_rate: self
                .number("key_rate", &table.key_rate, NOT_NEGATIVE)
                .unwrap_or(StagingKeys::plain().key_rate),
            sort_box: self.sort_box(table),
            sorts_last: table.sort == Some(SortPlace::Last),
            part_of_parent: table.part_of_parent == Some(true),
        };
        (keys != *StagingKeys::plain()).then(|| Arc::new(keys))
    }

    fn rotation_steps(&mut self, table: &ObjectTable) -> Option<UVec3> {
        let written = table.rotation_steps.as_ref()?;
        self.diagnostics.ok(match written.value[..] {
            [around_y] => Ok(UVec3::Y * around_y),
            [x, y, z] => Ok(UVec3::new(x, y, z)),
            _ => {
                Err(Diagnostic::error("`rotation_steps` is one count, or three").at(&written.span))
            }
        })
    }

    fn sort_box(&mut self, table: &ObjectTable) -> Option<Bounds> {
        let written = table.sort_box.as_ref()?;
        let half_size = Vec3A::from(written.size.0) / 2.0;
        if half_size.min_element() < 0.0 {
            self.diagnostics
                .push(Diagnostic::error("a `size` cannot be negative").at(&written.span));
        }
        Some(Bounds { center: written.center.into(), half_size })
    }
}
