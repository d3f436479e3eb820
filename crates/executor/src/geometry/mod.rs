//! Every mesh of a scene on the GPU. A mesh is uploaded once, and keeps its place while others come
//! and go.

mod deform;
mod index_lists;
mod needs;
mod pool;
mod pools;
mod rays;
mod resident;
mod shapes;
mod streams;
mod triangle_order;

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    sync::Arc,
};

use framewright_graph::{Diagnostic, Plan};
use framewright_model::{Capacities, Mesh, SceneData};
use framewright_threads::prelude::*;

use self::{
    deform::Deformer,
    needs::Needs,
    pool::Pool,
    pools::Pools,
    rays::{Masks, Refitter, Tlas},
    resident::{Allocators, Derived, PosedCopy},
};
pub use self::{resident::ResidentMesh, streams::*, triangle_order::Eye};
use crate::{Gpu, assets::Assets, timing::Timer};

/// A clone shares the buffers. Following another scene leaves the original usable, since that
/// writes only to rows that the original has free.
#[derive(Clone)]
pub struct Geometry {
    /// In the order of the scene's meshes, and of its deformations.
    pub meshes: Vec<Arc<ResidentMesh>>,
    copies: Vec<Option<PosedCopy>>,
    pub pools: Pools,
    needs: Needs,
    allocators: Allocators,
    deformer: Option<Deformer>,
    refitter: Option<Refitter>,
    masks: Masks,
    tlas: Arc<Tlas>,
    /// The revision and the number of the shapes that are on the GPU.
    shapes_seen: Option<(u64, usize)>,
    header: [u32; 16],
}

impl Geometry {
    /// Starts afresh where most of `old` would lie idle, which gives its memory back.
    pub fn new(
        gpu: &Gpu,
        plan: &Plan,
        (scene, assets): (&SceneData, &mut Assets),
        old: Option<&Self>,
    ) -> Result<Self, Diagnostic> {
        let needs = Needs::of(plan);
        let is_of_use = |old: &&Self| {
            old.needs == needs
                && 2 * old.vertices_in(scene) >= old.allocators.vertices.end() as usize
        };
        let mut geometry =
            old.filter(is_of_use).cloned().unwrap_or_else(|| Self::empty(gpu, needs));
        geometry.follow(gpu, (scene, assets), &plan.capacities).map_err(|error| {
            let reader = plan.passes.iter().find(|pass| pass.reads_geometry());
            reader
                .into_iter()
                .fold(error, |error, pass| error.label(&pass.span, "this pass reads it"))
        })?;
        geometry.provide_custom(gpu, plan);
        Ok(geometry)
    }

    fn empty(gpu: &Gpu, needs: Needs) -> Self {
        let (meshes, copies, allocators, deformer, refitter, masks, tlas, shapes_seen, header) =
            Default::default();
        Self {
            meshes,
            copies,
            pools: Pools::new(gpu),
            needs,
            allocators,
            deformer,
            refitter,
            masks,
            tlas,
            shapes_seen,
            header,
        }
    }

    /// The one that shaders read, if any do.
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.needs.one_buffer.then_some(&self.pools.shapes.buffer)
    }

    pub fn vertices(&self, mesh: u32, deformation: Option<u32>) -> &Range<u32> {
        self.copy(deformation).map_or(&self.meshes[mesh as usize].vertices, |copy| &copy.vertices)
    }

    fn copy(&self, deformation: Option<u32>) -> Option<&PosedCopy> {
        self.copies[deformation? as usize].as_ref()
    }

    /// Brings all that follows the scene's objects and poses up to date, before a frame's passes.
    pub fn update(
        &mut self,
        (gpu, encoder): (&Gpu, &mut wgpu::CommandEncoder),
        scene: &SceneData,
        room: &Capacities,
        mut timer: Option<&mut Timer>,
    ) {
        let deformer = self.deformer.as_mut();
        if deformer.is_some_and(|it| it.run(gpu, encoder, &scene.poses, timer.as_deref_mut()))
            && let Some(refitter) = &self.refitter
        {
            refitter.run(encoder, timer);
        }
        let reshaped = if self.needs.shapes { self.upload_shapes(gpu, scene) } else { Vec::new() };
        if self.needs.rays {
            let mut tlas = Arc::unwrap_or_clone(std::mem::take(&mut self.tlas));
            tlas.follow(gpu, self, scene, reshaped);
            self.tlas = Arc::new(tlas);
        }
        if self.needs.one_buffer {
            let header =
                self.pools.header(room, scene.shapes.rows.len() as u32, self.tlas.traced());
            if std::mem::replace(&mut self.header, header) != header {
                gpu.queue().write_buffer(
                    &self.pools.shapes.buffer,
                    0,
                    bytemuck::cast_slice(&header),
                );
            }
        }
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

    fn follow(
        &mut self,
        gpu: &Gpu,
        (scene, assets): (&SceneData, &mut Assets),
        room: &Capacities,
    ) -> Result<(), Diagnostic> {
        let (mut unused, needs) = (self.by_revision(), self.needs);
        let kept: Vec<_> = scene.meshes.iter().map(|mesh| unused.remove(&mesh.revision)).collect();
        let new: Vec<&Arc<Mesh>> =
            scene.meshes.iter().zip(&kept).filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let mut derived: Vec<Derived> =
            new.par_iter().map(|mesh| Derived::of(mesh, needs)).collect();
        let place = |(mesh, derived)| Arc::new(self.allocators.place(mesh, derived, needs));
        let added: Vec<_> = new.into_iter().zip(&mut derived).map(place).collect();
        let mut fresh = added.iter().cloned();
        self.meshes = kept.into_iter().filter_map(|kept| kept.or_else(|| fresh.next())).collect();
        let (added_copies, unused_copies) = self.place_copies(scene);
        let unused_masks = if needs.rays {
            self.masks.place(scene, &mut self.allocators.extras)
        } else {
            Vec::new()
        };

        let is_posed = self.copies.iter().any(Option::is_some);
        self.pools.reserve(gpu, &self.allocators, (needs, room), is_posed)?;
        // A new buffer has none yet.
        self.header = [0; 16];
        added.iter().zip(&derived).for_each(|(resident, it)| self.pools.upload(gpu, resident, it));
        for (source, copy) in added_copies {
            self.pools.upload_custom(gpu, &source.mesh, copy.vertices.start, |_| true);
            if let Some(bvh) = &source.posable {
                self.pools.extras.write(gpu, copy.bvh.start, &bvh.quads(&source.mesh));
            }
        }
        self.masks.bake(gpu, assets, &self.pools.extras);

        unused.values().for_each(|resident| self.allocators.release(resident));
        unused_masks.iter().for_each(|quads| self.allocators.extras.release(quads));
        for PosedCopy { vertices, bvh, .. } in &unused_copies {
            self.allocators.vertices.release(vertices);
            self.allocators.extras.release(bvh);
        }
        let (deformer, refitter) = (self.deformer.take(), self.refitter.take());
        self.deformer = is_posed.then(|| Deformer::new(gpu, scene, self, deformer));
        self.refitter = (is_posed && needs.rays).then(|| Refitter::new(gpu, scene, self, refitter));
        Ok(())
    }

    /// Returns each new copy with its mesh, and those that went.
    fn place_copies(
        &mut self,
        scene: &SceneData,
    ) -> (Vec<(Arc<ResidentMesh>, PosedCopy)>, Vec<PosedCopy>) {
        let first_run = self.deformer.as_ref().map_or(0, Deformer::next_run);
        let mut old = std::mem::take(&mut self.copies);
        let mut added = Vec::new();
        for (index, deformation) in scene.poses.deformations.iter().enumerate() {
            self.copies.push(deformation.map(|deformation| {
                let source = &self.meshes[deformation.mesh as usize];
                let mesh_revision = source.mesh.revision;
                let suits = |copy: &mut PosedCopy| copy.mesh_revision == mesh_revision;
                old.get_mut(index).and_then(|copy| copy.take_if(suits)).unwrap_or_else(|| {
                    let vertices = self.allocators.vertices.take(source.vertices.len());
                    let bvh = self.allocators.extras.take(source.bvh.len());
                    let copy = PosedCopy { vertices, bvh, mesh_revision, first_run };
                    added.push((source.clone(), copy.clone()));
                    copy
                })
            }));
        }
        (added, old.into_iter().flatten().collect())
    }

    fn provide_custom(&mut self, gpu: &Gpu, plan: &Plan) {
        let programs = plan.passes.iter().flat_map(|pass| &pass.programs);
        let mut wanted: BTreeSet<_> =
            programs.flat_map(|it| custom_names(&it.vertex_inputs)).collect();
        self.pools.custom.retain(|name, _| wanted.remove(name));
        if wanted.is_empty() {
            return;
        }
        for &name in &wanted {
            let mut pool = Pool::of::<[f32; 4]>(gpu);
            pool.reserve(gpu, self.allocators.vertices.end());
            self.pools.custom.insert(name.clone(), pool);
        }
        let resident = self.by_revision();
        let copies =
            self.copies.iter().flatten().map(|it| (&resident[&it.mesh_revision], &it.vertices));
        for (source, vertices) in self.meshes.iter().map(|it| (it, &it.vertices)).chain(copies) {
            self.pools
                .upload_custom(gpu, &source.mesh, vertices.start, |name| wanted.contains(name));
        }
    }
}
