//! All of a scene's pools.

use std::{collections::BTreeMap, ops::Range};

use framewright_graph::Diagnostic;
use framewright_model::{
    Attributes, Capacities, GEOMETRY_HEADER_BYTES, Influence, Mesh, MorphDelta,
};

use super::{
    Needs, index_lists,
    pool::{Pool, bytes_together, most_bytes, move_together},
    resident::{Allocators, Derived, Quad, ResidentMesh},
    shapes::ShapeRecord,
};
use crate::Gpu;

#[derive(Clone)]
pub struct Pools {
    pub indices: Pool,
    pub positions: Pool,
    /// `None` while nothing is deformed.
    previous_positions: Option<Pool>,
    pub attributes: Pool,
    /// Only those that a shader of the plan reads.
    pub custom: BTreeMap<String, Pool>,
    pub influences: Pool,
    pub deltas: Pool,
    /// The bounds of parts, meshes' BVHs, and the masks of cut-outs.
    pub extras: Pool,
    /// By object.
    pub shapes: Pool,
    pub instances: Pool,
    /// By further part.
    pub part_owners: Pool,
    pub tlas: Pool,
}

impl Pools {
    pub fn new(gpu: &Gpu) -> Self {
        let unused = Pool::of::<[Quad; 4]>(gpu);
        Self {
            indices: Pool::of::<u32>(gpu),
            positions: Pool::of::<[f32; 3]>(gpu),
            previous_positions: None,
            attributes: Pool::of::<Attributes>(gpu),
            custom: BTreeMap::new(),
            influences: Pool::of::<Influence>(gpu),
            deltas: Pool::of::<MorphDelta>(gpu),
            extras: Pool::of::<Quad>(gpu),
            shapes: Pool::of::<ShapeRecord>(gpu),
            part_owners: Pool::of::<u32>(gpu),
            instances: unused.clone(),
            tlas: unused,
        }
    }

    pub fn previous_positions(&self) -> &Pool {
        self.previous_positions.as_ref().unwrap_or(&self.positions)
    }

    /// That is bound from its start, since lavapipe's indirect draws overlook an offset.
    pub fn in_index_buffer(&self, indices: &Range<u32>) -> Range<u32> {
        let first = (self.indices.start / 4) as u32;
        first + indices.start..first + indices.end
    }

    /// `room` is that of the plan.
    pub fn reserve(
        &mut self,
        gpu: &Gpu,
        Allocators { indices, vertices, influences, deltas, extras }: &Allocators,
        (needs, room): (Needs, &Capacities),
        is_posed: bool,
    ) -> Result<(), Diagnostic> {
        self.influences.reserve(gpu, influences.end());
        self.deltas.reserve(gpu, deltas.end());
        self.custom.values_mut().for_each(|pool| pool.reserve(gpu, vertices.end()));
        let is_twinned = is_posed && self.previous_positions.is_none();
        self.previous_positions = is_posed.then(|| self.previous_positions().clone());
        let is_joined = self.extras.buffer == self.shapes.buffer;
        let objects = |is_needed: bool| if is_needed { room.objects } else { 0 };
        let mut pools =
            Vec::from_iter(self.previous_positions.as_mut().map(|pool| (pool, vertices.end())));
        pools.extend([
            (&mut self.positions, vertices.end()),
            (&mut self.attributes, vertices.end()),
            (&mut self.indices, indices.end()),
        ]);
        let of_meshes = pools.len();
        pools.extend([
            (&mut self.extras, extras.end()),
            (&mut self.shapes, objects(needs.shapes)),
            (&mut self.part_owners, if needs.one_buffer { room.further_parts } else { 0 }),
            (&mut self.instances, objects(needs.rays)),
            (&mut self.tlas, objects(needs.rays)),
        ]);
        let joined_from = match needs {
            Needs { vertices: true, .. } => 0,
            Needs { one_buffer: true, .. } => of_meshes,
            _ => pools.len(),
        };
        let (apart, joined) = pools.split_at_mut(joined_from);
        if is_twinned && !needs.vertices {
            move_together(gpu, 0, &mut apart[..1]);
        }
        apart.iter_mut().for_each(|(pool, rows)| pool.reserve(gpu, *rows));
        let is_cramped = joined.iter().any(|(pool, rows)| !pool.has_room_for(*rows));
        if needs.one_buffer && (is_cramped || !is_joined || (is_twinned && needs.vertices)) {
            check_size(gpu, bytes_together(GEOMETRY_HEADER_BYTES.into(), joined))?;
            move_together(gpu, GEOMETRY_HEADER_BYTES.into(), joined);
        }
        Ok(())
    }

    pub fn upload(&self, gpu: &Gpu, resident: &ResidentMesh, derived: &Derived) {
        let (mesh, first) = (&resident.mesh, resident.vertices.start);
        gpu.created().mesh_bytes += (size_of_val(&mesh.indices[..])
            + size_of_val(&mesh.positions[..])
            + size_of_val(&mesh.attributes[..])) as u64;
        self.indices.write(gpu, resident.indices.start, &mesh.indices);
        for pool in self.previous_positions.iter().chain([&self.positions]) {
            pool.write(gpu, first, &mesh.positions);
        }
        self.attributes.write(gpu, first, &mesh.attributes);
        self.upload_custom(gpu, mesh, first, |_| true);
        self.influences.write(gpu, resident.influences.start, &mesh.influences);
        for (first, deltas) in
            resident.deltas.clone().step_by(mesh.positions.len().max(1)).zip(&mesh.morphs)
        {
            self.deltas.write(gpu, first, deltas);
        }
        self.indices.write(gpu, resident.edges.start, &derived.edges);
        self.indices.write(gpu, resident.points.start, &derived.points);
        if !resident.corners.is_empty() {
            let corners = index_lists::corners(mesh, resident.indices.start);
            self.indices.write(gpu, resident.corners.start, &corners);
        }
        self.extras.write(gpu, resident.part_bounds.start, &derived.part_bounds);
        self.extras.write(gpu, resident.bvh.start, &derived.bvh);
    }

    /// A mesh that lacks an attribute has zeros.
    pub fn upload_custom(
        &self,
        gpu: &Gpu,
        mesh: &Mesh,
        first: u32,
        is_wanted: impl Fn(&String) -> bool,
    ) {
        for (name, pool) in self.custom.iter().filter(|(name, _)| is_wanted(name)) {
            match mesh.custom.get(name) {
                Some(values) => pool.write(gpu, first, values),
                None => pool.write(gpu, first, &vec![[0.0_f32; 4]; mesh.positions.len()]),
            }
        }
    }

    /// `SceneGeometry` in `lib/geometry.wgsl`, where each pool starts so many words after it.
    pub fn header(&self, room: &Capacities, objects: u32, traced: u32) -> [u32; 16] {
        let Self {
            positions,
            attributes,
            indices,
            extras,
            shapes,
            part_owners,
            instances,
            tlas,
            ..
        } = self;
        let pools = [
            positions,
            self.previous_positions(),
            attributes,
            indices,
            extras,
            shapes,
            part_owners,
            instances,
            tlas,
        ];
        let starts =
            pools.map(|pool| (pool.start as u32).saturating_sub(GEOMETRY_HEADER_BYTES) / 4);
        let mut words = starts.into_iter().chain([room.objects, room.parts(), objects, traced]);
        std::array::from_fn(|_| words.next().unwrap_or(0))
    }
}

fn check_size(gpu: &Gpu, bytes: u64) -> Result<(), Diagnostic> {
    let most = most_bytes(gpu);
    if bytes < most {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "the scene's geometry takes {} MiB, and a shader on this device can read {}",
        bytes.div_ceil(1 << 20),
        most >> 20
    ))
    .hint("use fewer different triangles; copies of one mesh cost little, unless each is posed"))
}
