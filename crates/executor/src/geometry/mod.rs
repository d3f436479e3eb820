//! Every mesh of a scene in one set of vertex and index buffers. A mesh is uploaded once, and keeps
//! its place while others come and go.

mod deform;
mod pool;
mod streams;
mod triangle_order;

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::{Arc, OnceLock},
};

use framewright_graph::Plan;
use framewright_model::{Attributes, Influence, Mesh, MorphDelta, Outside, SceneData};
use wgpu::BufferUsages;

use self::{
    deform::Deformer,
    pool::{Allocator, Pool},
    triangle_order::TriangleOrders,
};
pub use self::{streams::*, triangle_order::Eye};
use crate::Gpu;

/// Where a mesh lies in the pools.
pub struct ResidentMesh {
    pub mesh: Arc<Mesh>,
    pub indices: Range<u32>,
    pub vertices: Range<u32>,
    influences: Range<u32>,
    deltas: Range<u32>,
    pub orders: OnceLock<Box<TriangleOrders>>,
    outside: OnceLock<Outside>,
}

impl ResidentMesh {
    /// Only blended meshes are asked, so it is worked out on demand.
    pub fn outside(&self) -> Outside {
        *self.outside.get_or_init(|| self.mesh.outside())
    }
}

/// The vertices that one deformation fills.
#[derive(Clone)]
pub struct PosedCopy {
    pub vertices: Range<u32>,
    mesh_revision: u64,
    /// The run of the deformer that fills it for the first time.
    first_run: u32,
}

#[derive(Clone, Default)]
struct Allocators {
    indices: Allocator,
    vertices: Allocator,
    influences: Allocator,
    deltas: Allocator,
}

/// A clone shares the buffers. Following another scene leaves the original usable, since that
/// writes only to rows that the original has free.
#[derive(Clone)]
pub struct Geometry {
    /// In the order of the scene's meshes, and of its deformations.
    pub meshes: Vec<Arc<ResidentMesh>>,
    pub copies: Vec<Option<PosedCopy>>,
    allocators: Allocators,
    pub indices: Pool<u32>,
    pub positions: Pool<[f32; 3]>,
    /// `None` while nothing is deformed.
    previous_positions: Option<Pool<[f32; 3]>>,
    pub attributes: Pool<Attributes>,
    /// Only those that a shader of the plan reads.
    pub custom: BTreeMap<String, Pool<[f32; 4]>>,
    influences: Pool<Influence>,
    deltas: Pool<MorphDelta>,
    pub deformer: Option<Deformer>,
}

impl Geometry {
    /// Starts afresh where most of `old` would lie idle, which gives its memory back.
    pub fn new(gpu: &Gpu, plan: &Plan, scene: &SceneData, old: Option<&Self>) -> Self {
        let old =
            old.filter(|old| 2 * old.vertices_in(scene) >= old.allocators.vertices.end() as usize);
        let mut geometry = old.cloned().unwrap_or_else(|| Self::empty(gpu));
        geometry.follow(gpu, scene);
        geometry.provide_custom(gpu, plan);
        geometry
    }

    fn empty(gpu: &Gpu) -> Self {
        let vertex = BufferUsages::VERTEX | BufferUsages::STORAGE;
        Self {
            meshes: Vec::new(),
            copies: Vec::new(),
            allocators: Allocators::default(),
            indices: Pool::new(gpu, "indices", BufferUsages::INDEX),
            positions: Pool::new(gpu, "positions", vertex),
            previous_positions: None,
            attributes: Pool::new(gpu, "attributes", vertex),
            custom: BTreeMap::new(),
            influences: Pool::new(gpu, "influences", BufferUsages::STORAGE),
            deltas: Pool::new(gpu, "morph targets", BufferUsages::STORAGE),
            deformer: None,
        }
    }

    pub fn previous_positions(&self) -> &wgpu::Buffer {
        &self.previous_positions.as_ref().unwrap_or(&self.positions).buffer
    }

    fn by_revision(&self) -> HashMap<u64, Arc<ResidentMesh>> {
        self.meshes.iter().map(|it| (it.mesh.revision, it.clone())).collect()
    }

    /// How many of the vertices that it holds a scene needs.
    fn vertices_in(&self, scene: &SceneData) -> usize {
        let resident = self.by_revision();
        let copies =
            scene.poses.deformations.iter().flatten().map(|it| &scene.meshes[it.mesh as usize]);
        let meshes = scene.meshes.iter().chain(copies);
        meshes.filter(|it| resident.contains_key(&it.revision)).map(|it| it.positions.len()).sum()
    }

    fn follow(&mut self, gpu: &Gpu, scene: &SceneData) {
        let (mut unused, mut added) = (self.by_revision(), Vec::new());
        let mut place = |mesh: &Arc<Mesh>| {
            unused.remove(&mesh.revision).unwrap_or_else(|| {
                let resident = Arc::new(self.allocators.place(mesh));
                added.push(resident.clone());
                resident
            })
        };
        self.meshes = scene.meshes.iter().map(&mut place).collect();
        let (added_copies, unused_copies) = self.place_copies(scene);
        self.reserve(gpu);
        added.iter().for_each(|resident| self.upload(gpu, resident));
        for (mesh, first) in added_copies {
            self.custom.iter().for_each(|(name, pool)| upload_custom(gpu, pool, name, mesh, first));
        }
        unused.values().for_each(|resident| self.allocators.release(resident));
        unused_copies.iter().for_each(|rows| self.allocators.vertices.release(rows));
        let old = self.deformer.take();
        self.deformer = self.has_copies().then(|| Deformer::new(gpu, scene, self, old));
    }

    fn has_copies(&self) -> bool {
        self.copies.iter().any(Option::is_some)
    }

    /// Returns the mesh and first vertex of each new copy, and the vertices of those that went.
    fn place_copies<'a>(
        &mut self,
        scene: &'a SceneData,
    ) -> (Vec<(&'a Mesh, u32)>, Vec<Range<u32>>) {
        let first_run = self.deformer.as_ref().map_or(0, Deformer::next_run);
        let mut old = std::mem::take(&mut self.copies);
        let mut added = Vec::new();
        for (index, deformation) in scene.poses.deformations.iter().enumerate() {
            self.copies.push(deformation.map(|deformation| {
                let mesh = &*scene.meshes[deformation.mesh as usize];
                let suits = |copy: &mut PosedCopy| copy.mesh_revision == mesh.revision;
                old.get_mut(index).and_then(|copy| copy.take_if(suits)).unwrap_or_else(|| {
                    let vertices = self.allocators.vertices.take(mesh.positions.len());
                    added.push((mesh, vertices.start));
                    PosedCopy { vertices, mesh_revision: mesh.revision, first_run }
                })
            }));
        }
        (added, old.into_iter().flatten().map(|copy| copy.vertices).collect())
    }

    fn reserve(&mut self, gpu: &Gpu) {
        let Allocators { indices, vertices, influences, deltas } = &self.allocators;
        self.indices.reserve(gpu, indices.end());
        self.influences.reserve(gpu, influences.end());
        self.deltas.reserve(gpu, deltas.end());
        self.attributes.reserve(gpu, vertices.end());
        self.custom.values_mut().for_each(|pool| pool.reserve(gpu, vertices.end()));
        let previous = self.previous_positions.take();
        self.previous_positions =
            self.has_copies().then(|| previous.unwrap_or_else(|| self.positions.duplicate(gpu)));
        for pool in self.previous_positions.iter_mut().chain([&mut self.positions]) {
            pool.reserve(gpu, vertices.end());
        }
    }

    fn upload(&self, gpu: &Gpu, resident: &ResidentMesh) {
        let (mesh, first) = (&resident.mesh, resident.vertices.start);
        self.indices.write(gpu, resident.indices.start, &mesh.indices);
        for pool in self.previous_positions.iter().chain([&self.positions]) {
            pool.write(gpu, first, &mesh.positions);
        }
        self.attributes.write(gpu, first, &mesh.attributes);
        self.custom.iter().for_each(|(name, pool)| upload_custom(gpu, pool, name, mesh, first));
        self.influences.write(gpu, resident.influences.start, &mesh.influences);
        for (first, deltas) in
            resident.deltas.clone().step_by(mesh.positions.len().max(1)).zip(&mesh.morphs)
        {
            self.deltas.write(gpu, first, deltas);
        }
    }

    fn provide_custom(&mut self, gpu: &Gpu, plan: &Plan) {
        let mut old = std::mem::take(&mut self.custom);
        let programs = plan.passes.iter().flat_map(|pass| &pass.programs);
        for name in programs.flat_map(|program| custom_names(&program.vertex_inputs)) {
            if !self.custom.contains_key(name) {
                let pool = old.remove(name).unwrap_or_else(|| self.custom_pool(gpu, name));
                self.custom.insert(name.clone(), pool);
            }
        }
    }

    fn custom_pool(&self, gpu: &Gpu, name: &str) -> Pool<[f32; 4]> {
        let mut pool = Pool::new(gpu, "custom attribute", BufferUsages::VERTEX);
        pool.reserve(gpu, self.allocators.vertices.end());
        let resident = self.by_revision();
        let copies =
            self.copies.iter().flatten().map(|it| (&resident[&it.mesh_revision], &it.vertices));
        for (source, vertices) in self.meshes.iter().map(|it| (it, &it.vertices)).chain(copies) {
            upload_custom(gpu, &pool, name, &source.mesh, vertices.start);
        }
        pool
    }
}

/// A mesh that lacks the attribute has zeros.
fn upload_custom(gpu: &Gpu, pool: &Pool<[f32; 4]>, name: &str, mesh: &Mesh, first: u32) {
    match mesh.custom.get(name) {
        Some(values) => pool.write(gpu, first, values),
        None => pool.write(gpu, first, &vec![[0.0; 4]; mesh.positions.len()]),
    }
}

impl Allocators {
    fn place(&mut self, mesh: &Arc<Mesh>) -> ResidentMesh {
        ResidentMesh {
            indices: self.indices.take(mesh.indices.len()),
            vertices: self.vertices.take(mesh.positions.len()),
            influences: self.influences.take(mesh.influences.len()),
            deltas: self.deltas.take(mesh.morphs.len() * mesh.positions.len()),
            mesh: mesh.clone(),
            orders: OnceLock::new(),
            outside: OnceLock::new(),
        }
    }

    fn release(&mut self, resident: &ResidentMesh) {
        self.indices.release(&resident.indices);
        self.vertices.release(&resident.vertices);
        self.influences.release(&resident.influences);
        self.deltas.release(&resident.deltas);
    }
}
