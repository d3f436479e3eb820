//! What a ray meets, among the rows as they were last staged.

use framewright_assets::model::COLOR_TEXTURE;
use framewright_model::{Deformation, Mesh, Poses, Queue, Topology};
use framewright_source::Diagnostic;
use framewright_world::{ObjectId, finite};
use glam::{Mat2, Mat4, Vec2, Vec3A, Vec4};

use crate::{
    lists::painting_key,
    screen::Screen,
    stage::{SORT_INDEX, Stage, WORLD},
};

/// A blended surface that is fainter than this is not picked.
const FAINTEST_PICKED: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// What was hit, or its nearest ancestor that a host can know.
    pub object: Option<ObjectId>,
    /// Of the objects table.
    pub row: usize,
    pub distance: f32,
    pub position: [f32; 3],
    /// That of the triangle, on the side that was hit.
    pub normal: [f32; 3],
}

/// Where a ray crosses one triangle.
#[derive(Clone, Copy)]
struct Intersection {
    row: usize,
    distance: f32,
    normal: Vec3A,
    is_front: bool,
    uv: Vec2,
}

struct RayCaster<'a> {
    stage: &'a Stage,
    origin: Vec3A,
    heading: Vec3A,
}

/// The nearest triangle along a ray, from either side.
pub fn cast_ray(
    stage: &Stage,
    origin: [f32; 3],
    direction: [f32; 3],
) -> Result<Option<Hit>, Diagnostic> {
    finite("origin", &origin)?;
    let heading = Vec3A::from(direction).try_normalize();
    let heading = heading
        .ok_or_else(|| Diagnostic::error("a ray's `direction` must be finite, and not zero"))?;
    let caster = RayCaster { stage, origin: origin.into(), heading };
    Ok(caster.nearest(|_| true).map(|intersection| caster.hit(intersection)))
}

/// What the main camera shows at a pixel. `is_painted` if the pipeline draws it by layers.
pub fn pick(stage: &Stage, screen: &Screen, pixel: [f32; 2], is_painted: bool) -> Option<Hit> {
    let ray = screen.ray(pixel);
    let caster = RayCaster { stage, origin: ray.origin.into(), heading: ray.direction.into() };
    let shows = |intersection: &Intersection| {
        intersection.distance <= ray.length && is_drawn(stage, intersection)
    };
    let objects = &stage.data().objects;
    let found = if is_painted {
        let key =
            |row: usize| (painting_key(objects, row, screen.up().into()), stage.rows.order[row]);
        caster.foremost(key, shows)
    } else if stage.orders_objects() {
        caster.foremost(|row| objects.get(SORT_INDEX, row).map(|place| place[0] as u32), shows)
    } else {
        caster.nearest(shows)
    };
    found.map(|intersection| caster.hit(intersection))
}

/// Whether it is neither a culled face nor a clear texel.
fn is_drawn(stage: &Stage, &Intersection { row, is_front, uv, .. }: &Intersection) -> bool {
    let (data, Some(bucket)) = (stage.data(), stage.rows.bucket(row)) else { return false };
    let class = &stage.catalog.classes[bucket.state.class as usize];
    if !bucket.state.double_sided && is_front == bucket.state.mirrored {
        return false;
    }
    let opacity = || {
        let of_object = |name| data.objects.get(name, row);
        let of_material = |name| data.materials.get(name, of_object("material")?[0] as usize);
        let rect = Vec4::from_slice(of_object("uv_rect")?);
        let uv = Vec2::new(rect.x, rect.y) + uv * Vec2::new(rect.z, rect.w);
        let uv = Mat2::from_cols_slice(of_material("uv_transform")?) * uv
            + Vec2::from_slice(of_material("uv_offset")?);
        let texture = data.texture_sets[bucket.texture_set as usize].get(COLOR_TEXTURE);
        let texel = texture.and_then(|it| it.image.texel_at(uv.into())).unwrap_or([u8::MAX; 4]);
        let tint = if class.sprite { of_object("tint")?[3] } else { 1.0 };
        let is_cut = class.queue == Queue::Cutout && !class.partly_clear;
        let least = if is_cut { of_material("cutoff")?[0] } else { FAINTEST_PICKED };
        Some(f32::from(texel[3]) / 255.0 * of_material("color")?[3] * tint >= least)
    };
    class.queue == Queue::Opaque || opacity().unwrap_or(true)
}

impl RayCaster<'_> {
    /// Each row whose box it enters, with the distance to that.
    fn entered(&self) -> Vec<(f32, usize)> {
        // Keeps a ray that runs along a face of a box from giving 0 times infinity.
        let inverse = self.heading.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        let rows = &self.stage.rows;
        let entered = rows.keys.iter().zip(&rows.world_bounds).enumerate();
        let entered = entered.filter_map(|(row, (keys, bounds))| {
            let bounds = bounds.grown(1e-4 * bounds.radius());
            bounds.exit(self.origin, inverse).filter(|exit| *exit >= 0.0)?;
            let traits = &rows.traits[(*keys)?.traits as usize];
            let entry = -bounds.exit(self.origin, -inverse)?;
            (!traits.is_absent && !traits.is_invisible).then_some((entry, row))
        });
        entered.collect()
    }

    /// Of two that tie, the one that is drawn later.
    fn nearest(&self, counts: impl Fn(&Intersection) -> bool) -> Option<Intersection> {
        let mut entered = self.entered();
        entered.sort_by(|one, other| one.0.total_cmp(&other.0));
        let rank = |it: &Intersection| (-it.distance, self.stage.rows.order[it.row]);
        let mut nearest: Option<Intersection> = None;
        for (entry, row) in entered {
            if nearest.is_some_and(|nearest| entry > nearest.distance) {
                break;
            }
            let leads = |it: &Intersection| nearest.is_none_or(|nearest| rank(it) > rank(&nearest));
            nearest = self.intersect(row, &counts).filter(leads).or(nearest);
        }
        nearest
    }

    /// The nearest among the rows with the greatest key.
    fn foremost<K: Ord>(
        &self,
        key: impl Fn(usize) -> K,
        counts: impl Fn(&Intersection) -> bool,
    ) -> Option<Intersection> {
        let mut entered: Vec<_> =
            self.entered().into_iter().map(|(_, row)| (key(row), row)).collect();
        entered.sort();
        entered.chunk_by(|one, next| one.0 == next.0).rev().find_map(|equals| {
            let intersections = equals.iter().filter_map(|&(_, row)| self.intersect(row, &counts));
            intersections.min_by(|one, other| one.distance.total_cmp(&other.distance))
        })
    }

    fn hit(&self, Intersection { row, distance, normal, .. }: Intersection) -> Hit {
        let slots = &self.stage.objects.slots;
        let own = self.stage.rows.object(row).map(|object| &slots[object]);
        let mut line = std::iter::successors(own, |slot| Some(&slots[slot.parent?.object]));
        let object = line.find(|slot| !slot.object.is_anonymous).and_then(|slot| slot.id);
        let position = (self.origin + self.heading * distance).into();
        Hit { object, row, distance, position, normal: normal.into() }
    }

    /// The nearest of one row's triangles.
    fn intersect(
        &self,
        row: usize,
        counts: impl Fn(&Intersection) -> bool,
    ) -> Option<Intersection> {
        let (data, bucket, heading) =
            (self.stage.data(), self.stage.rows.bucket(row)?, self.heading);
        let mesh = Some(&data.meshes[bucket.mesh as usize])
            .filter(|it| it.topology == Topology::Triangles)?;
        let world = Mat4::from_cols_slice(data.objects.get(WORLD, row)?);
        let deformation = bucket.deformation.and_then(|at| data.poses.deformations[at as usize]);
        let from_origin = |vertex| {
            world.transform_point3a(posed(mesh, vertex, deformation, &data.poses)) - self.origin
        };
        let points: Vec<Vec3A> = (0..mesh.positions.len()).map(from_origin).collect();
        let intersections = mesh.indices.as_chunks::<3>().0.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|at| points[at as usize]);
            // Neighbours work out a shared edge's side alike, so no ray slips between them.
            let sides = Vec3A::from([(b, c), (c, a), (a, b)].map(|(p, q)| p.cross(q).dot(heading)));
            if sides.min_element() < 0.0 && sides.max_element() > 0.0 {
                return None;
            }
            let normal = (b - a).cross(c - a).try_normalize()?;
            let facing = normal.dot(heading);
            let distance = normal.dot(a) / facing;
            let shares = (sides / sides.element_sum()).to_array().into_iter().zip(triangle);
            let uv = shares.map(|(share, &at)| Vec2::from(mesh.attributes[at as usize].uv) * share);
            let (normal, is_front) = (normal * -facing.signum(), facing < 0.0);
            let intersection = Intersection { row, distance, normal, is_front, uv: uv.sum() };
            (distance >= 0.0 && distance.is_finite()).then_some(intersection)
        });
        intersections.filter(counts).min_by(|one, other| one.distance.total_cmp(&other.distance))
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
    let moved = mesh.joints_of(vertex).map(|(joint, weight)| {
        let rows = &poses.joints[first as usize + joint];
        Vec3A::from([0, 4, 8].map(|at| Vec4::from_slice(&rows[at..]).dot(position.extend(1.0))))
            * weight
    });
    moved.sum()
}
