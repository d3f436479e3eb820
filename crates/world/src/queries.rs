//! Where things are, before any renderer stages them.

use std::collections::HashMap;

use framewright_model::Bounds;
use framewright_source::Diagnostic;
use glam::Affine3A;

use crate::{
    animation::{Pose, PoseKey},
    handle::{ObjectId, Parent},
    object::{Geometry, Object, Transform},
    objects::Objects,
    sprite::{CameraAxes, QUAD_BOUNDS},
};

/// An object as it stands at one moment.
pub(crate) struct Placed<'a> {
    pub object: &'a Object,
    pub world: Affine3A,
    /// `None` at rest.
    pub pose: Option<&'a Pose>,
}

impl Placed<'_> {
    /// From the space of a node of its model, or else its own, into the world's.
    pub fn space(&self, joint: Option<usize>) -> Affine3A {
        let rest = self.object.model().map(|model| &model.nodes.rest_pose);
        let nodes = self.pose.map(|pose| &pose.nodes).or(rest);
        joint.and_then(|joint| nodes?.get(joint)).map_or(self.world, |node| self.world * *node)
    }

    fn bounds(&self, camera: Option<&CameraAxes>) -> Option<Bounds> {
        match &self.object.geometry {
            Geometry::Sprite(sprite) => {
                let space = camera.map_or(self.world, |it| sprite.billboard.turn(self.world, it));
                let quad = sprite.quad();
                Some(
                    QUAD_BOUNDS
                        .transformed(&(space * quad.transform(&sprite.sheet, quad.at_rest()))),
                )
            }
            Geometry::Map(map) => Some(map.bounds()?.transformed(&self.world)),
            _ => {
                let model = self.object.model()?;
                let parts = (0..model.parts.len()).map(|part| Pose::part(self.pose, model, part));
                Bounds::union(parts.map(|(place, it)| it.transformed(&(self.world * place))))
            }
        }
    }
}

fn pose_of(object: &Object, time: f64) -> Option<Pose> {
    let model = object.model().filter(|_| !object.playing.is_at_rest())?;
    let mut pose = Pose::at_rest(model);
    pose.sample(model, &object.playing, time, None);
    pose.skin(model);
    Some(pose)
}

impl Objects {
    /// Within its parent.
    pub fn transform(&self, id: ObjectId) -> Result<Transform, Diagnostic> {
        Ok(Transform::of(self.get(id)?.placement.at(self.time)))
    }

    /// A joint's place within its parent, as it is posed.
    pub fn joint(&self, id: ObjectId, name: &str) -> Result<Transform, Diagnostic> {
        let object = &self.get(id)?.object;
        let node = object.node("joint", name)?;
        let posed = pose_of(object, self.time).map(|pose| pose.locals[node]);
        let local = posed.or_else(|| Some(object.model()?.nodes.locals[node]));
        Ok(local.map(Transform::of_node).unwrap_or_default())
    }

    /// From the space of an object, or of one of its joints, into the world's.
    pub fn world_from(&self, space: Parent) -> Affine3A {
        let line = std::iter::once(space).chain(self.ancestors(space.object));
        line.fold(Affine3A::IDENTITY, |below, Parent { object, joint }| {
            let Some(entry) = self.find(object) else { return below };
            let pose = joint.and_then(|_| pose_of(&entry.object, self.time));
            let world = entry.placement.at(self.time);
            Placed { object: &entry.object, world, pose: pose.as_ref() }.space(joint) * below
        })
    }

    pub fn world_transform(&self, space: Parent) -> Transform {
        Transform::of(self.world_from(space))
    }

    pub fn roots(&self) -> Vec<ObjectId> {
        self.iter().filter(|(_, entry)| entry.object.parent.is_none()).map(|(id, _)| id).collect()
    }

    /// Around these objects and their descendants. Billboards turn to `camera`, if there is one.
    pub fn bounds(&self, roots: &[ObjectId], camera: Option<&CameraAxes>) -> Option<Bounds> {
        let mut all = Vec::new();
        self.visit(roots, self.time, |placed| all.extend(placed.bounds(camera)));
        Bounds::union(all)
    }

    /// Calls `visit` for these objects and their descendants.
    pub(crate) fn visit(&self, roots: &[ObjectId], time: f64, mut visit: impl FnMut(Placed<'_>)) {
        let above = |id| self.ancestors(id).next().map(|it| self.world_from(it));
        let mut waiting: Vec<_> = roots.iter().map(|&id| (id, above(id))).collect();
        let mut poses = HashMap::new();
        while let Some((id, space)) = waiting.pop() {
            let Some(entry) = self.find(id) else { continue };
            let (object, local) = (&*entry.object, entry.placement.at(time));
            let posed = object.model().filter(|_| !object.playing.is_at_rest());
            let pose = posed.and_then(|model| {
                let key = PoseKey::new(model, &object.playing);
                poses.entry(key).or_insert_with(|| pose_of(object, time)).as_ref()
            });
            let placed = Placed { object, world: space.map_or(local, |it| it * local), pose };
            for &child in &entry.children {
                let joint = self.ancestors(child).next().and_then(|parent| parent.joint);
                waiting.push((child, Some(placed.space(joint))));
            }
            if !object.is_retired {
                visit(placed);
            }
        }
    }
}
