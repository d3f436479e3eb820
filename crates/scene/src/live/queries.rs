//! Where things are, and what a ray meets.

use framewright_model::{Bounds, Deformation, Mesh, Poses, Topology};
use framewright_source::Diagnostic;
use glam::{Affine3A, Mat4, Vec3A, Vec4};

use super::{Scene, rows::WORLD};
use crate::{ObjectId, Transform, description::Parent, host::finite, motion::Moment};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// What was hit, or its nearest ancestor that has a handle.
    pub object: Option<ObjectId>,
    pub distance: f32,
    pub position: [f32; 3],
    /// That of the triangle, on the side that was hit.
    pub normal: [f32; 3],
}

impl Scene {
    /// Within its parent.
    pub fn transform(&self, id: ObjectId) -> Result<Transform, Diagnostic> {
        Ok(Transform::of(self.local(self.slot_of(id)?)))
    }

    /// That of an object or of a node of its model, before staging. Joints are as last posed.
    pub fn world_transform(
        &self,
        id: ObjectId,
        joint: Option<&str>,
    ) -> Result<Transform, Diagnostic> {
        Ok(Transform::of(self.world_from(self.parent_at(id, joint)?)))
    }

    /// The lowest and the highest corner of a box around an object and its descendants.
    pub fn bounds_of(&self, id: ObjectId) -> Result<Option<[[f32; 3]; 2]>, Diagnostic> {
        let parts = self.family(self.slot_of(id)?).into_iter().flat_map(|object| {
            let (slot, world) =
                (&self.objects.slots[object], self.world_from(Parent { object, joint: None }));
            let parts = (0..slot.rows.len()).filter_map(move |part| slot.part(part, &self.rigs));
            parts.map(move |(place, bounds)| bounds.transformed(&(world * place)))
        });
        let corners =
            |it: Bounds| [it.center - it.half_size, it.center + it.half_size].map(Into::into);
        Ok(Bounds::union(parts).map(corners))
    }

    /// The nearest triangle along a ray, among those that a camera could see in the last frame.
    pub fn cast_ray(
        &self,
        origin: [f32; 3],
        direction: [f32; 3],
    ) -> Result<Option<Hit>, Diagnostic> {
        finite("origin", &origin)?;
        let heading = Vec3A::from(direction).try_normalize();
        let heading = heading
            .ok_or_else(|| Diagnostic::error("a ray's `direction` must be finite, and not zero"))?;
        let origin = Vec3A::from(origin);
        // Keeps a ray that runs along a face of a box from giving 0 times infinity.
        let inverse = heading.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        let seen = self
            .objects
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| !slot.is_absent && !slot.object.hidden);
        let rows = seen
            .flat_map(|(object, slot)| slot.rows.iter().map(move |&row| (object, row as usize)));
        let entered = rows.filter_map(|(object, row)| {
            let bounds = self.rows.world_bounds[row];
            let bounds = bounds.grown(1e-4 * bounds.radius());
            bounds.exit(origin, inverse).filter(|exit| *exit >= 0.0)?;
            Some((-bounds.exit(origin, -inverse)?, object, row))
        });
        let mut entered: Vec<_> = entered.collect();
        entered.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut nearest: Option<Hit> = None;
        for (entry, object, row) in entered {
            let limit = nearest.map_or(f32::INFINITY, |hit| hit.distance);
            if entry > limit {
                break;
            }
            if let Some((distance, normal)) =
                self.meet(row, origin, heading).filter(|it| it.0 < limit)
            {
                let parent = |at: &usize| Some(self.objects.slots[*at].object.parent?.object);
                let object = std::iter::successors(Some(object), parent)
                    .find_map(|at| self.objects.slots[at].handle);
                let position = (origin + heading * distance).into();
                nearest = Some(Hit { object, distance, position, normal: normal.into() });
            }
        }
        Ok(nearest)
    }

    fn local(&self, index: usize) -> Affine3A {
        self.objects.slots[index]
            .object
            .local(Moment { time: self.time, held: &self.edits.environment })
    }

    fn world_from(&self, space: Parent) -> Affine3A {
        let line =
            std::iter::successors(Some(space), |at| self.objects.slots[at.object].object.parent);
        line.fold(Affine3A::IDENTITY, |below, at| {
            self.local(at.object)
                * self.objects.slots[at.object].joint(at.joint, &self.rigs)
                * below
        })
    }

    /// The distance to the nearest triangle of one row, and its normal.
    fn meet(&self, row: usize, origin: Vec3A, heading: Vec3A) -> Option<(f32, Vec3A)> {
        let bucket = self.rows.buckets[self.rows.keys[row]?.bucket as usize];
        let mesh = Some(&self.data.meshes[bucket.mesh as usize])
            .filter(|it| it.topology == Topology::Triangles)?;
        let world = Mat4::from_cols_slice(self.data.objects.get(WORLD, row)?);
        let deformation = bucket.deformation.map(|at| self.data.poses.deformations[at as usize]);
        let from_origin = |vertex| {
            world.transform_point3a(posed(mesh, vertex, deformation, &self.data.poses)) - origin
        };
        let points: Vec<Vec3A> = (0..mesh.positions.len()).map(from_origin).collect();
        let hits = mesh.indices.as_chunks::<3>().0.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|at| points[at as usize]);
            // Neighbours work out a shared edge's side alike, so no ray slips between them.
            let sides = Vec3A::new(
                a.cross(b).dot(heading),
                b.cross(c).dot(heading),
                c.cross(a).dot(heading),
            );
            if sides.min_element() < 0.0 && sides.max_element() > 0.0 {
                return None;
            }
            let normal = (b - a).cross(c - a).try_normalize()?;
            let facing = normal.dot(heading);
            let distance = normal.dot(a) / facing;
            (distance >= 0.0 && distance.is_finite()).then(|| (distance, normal * -facing.signum()))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0))
    }
}

/// A vertex, morphed and skinned.
fn posed(mesh: &Mesh, vertex: usize, deformation: Option<Deformation>, poses: &Poses) -> Vec3A {
    let mut position = Vec3A::from(mesh.positions[vertex]);
    let Some(Deformation { first_joint, first_weight, .. }) = deformation else { return position };
    for (deltas, weight) in mesh.morphs.iter().zip(&poses.weights[first_weight as usize..]) {
        position += Vec3A::from(deltas[vertex].position) * weight;
    }
    let Some(first) = first_joint else { return position };
    let influence = mesh.influences[vertex];
    let pulls =
        influence.joints.into_iter().zip(influence.weights).filter(|(_, weight)| *weight > 0.0);
    let moved = pulls.map(|(joint, weight)| {
        let rows = &poses.joints[(first + joint) as usize];
        Vec3A::from([0, 4, 8].map(|at| Vec4::from_slice(&rows[at..]).dot(position.extend(1.0))))
            * weight
    });
    moved.sum()
}
