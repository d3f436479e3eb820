//! The alpha of cut-outs' textures, copied to where a ray can read it whatever it hits.
//!
//! A mask is one quad with its width, height and sampler, and then a byte for each texel.

use std::{collections::HashMap, ops::Range};

use framewright_model::{
    Allocator, Filter, MaterialBatch, Queue, SampledImage, Sampler, SceneData,
};
use wgpu::BufferUsages;

use crate::{Gpu, assets::Assets, geometry::pool::Pool, gpu::Resource, kernel::dispatch_in_rows};

/// A larger texture gives one of its mips, if it has any.
const LONGEST_SIDE: u32 = 1024;
const WORKGROUP: u32 = 64;

type Key = (u64, Sampler);

#[derive(Clone, Default)]
pub struct Masks {
    /// Among the extras.
    places: HashMap<Key, Range<u32>>,
    unbaked: Vec<SampledImage>,
    pipeline: Option<wgpu::ComputePipeline>,
}

fn texture<'a>(batch: &MaterialBatch, scene: &'a SceneData) -> Option<&'a SampledImage> {
    let set = Some(&scene.texture_sets[batch.texture_set as usize])
        .filter(|_| batch.queue == Queue::Cutout)?;
    set.get("cutout_mask_texture").or(set.get("color_texture"))
}

fn key(texture: &SampledImage) -> Key {
    (texture.image.revision, texture.sampler)
}

/// The mip that is copied, and its size.
fn level(SampledImage { image, sampler }: &SampledImage) -> (u32, [u32; 2]) {
    let halvings =
        image.size[0].max(image.size[1]).div_ceil(LONGEST_SIDE).next_power_of_two().ilog2();
    let mip = halvings.min(image.mips.len().saturating_sub(1) as u32).min(sampler.last_mip.into());
    (mip, image.size.map(|side| (side >> mip).max(1)))
}

impl Masks {
    pub fn start(&self, batch: &MaterialBatch, scene: &SceneData) -> Option<u32> {
        Some(self.places.get(&key(texture(batch, scene)?))?.start)
    }

    /// Finds room for the scene's, and returns that of those which have gone.
    pub fn place(&mut self, scene: &SceneData, extras: &mut Allocator) -> Vec<Range<u32>> {
        let mut old = std::mem::take(&mut self.places);
        for texture in scene.material_batches.iter().flatten().filter_map(|it| texture(it, scene)) {
            self.places.entry(key(texture)).or_insert_with(|| {
                old.remove(&key(texture)).unwrap_or_else(|| {
                    self.unbaked.push(texture.clone());
                    let (_, [width, height]) = level(texture);
                    extras.take(1 + (width * height).div_ceil(16) as usize)
                })
            });
        }
        old.into_values().collect()
    }

    pub fn bake(&mut self, gpu: &Gpu, assets: &mut Assets, extras: &Pool) {
        for texture in std::mem::take(&mut self.unbaked) {
            let pipeline =
                self.pipeline.get_or_insert_with(|| gpu.kernel(wgpu::include_wgsl!("masks.wgsl")));
            let (place, (mip, [width, height])) = (&self.places[&key(&texture)], level(&texture));
            let Sampler { magnify, wrap: [across, down], .. } = texture.sampler;
            let sampler =
                across as u32 | (down as u32) << 2 | u32::from(magnify == Filter::Linear) << 4;
            extras.write(gpu, place.start, &[[width, height, sampler, mip]]);
            let resources = [
                (0, extras.resource()),
                (1, Resource::View(assets.image(gpu, &texture.image))),
                (
                    2,
                    Resource::whole(&gpu.filled_buffer(
                        "mask",
                        BufferUsages::UNIFORM,
                        &[place.start],
                    )),
                ),
            ];
            let mut encoder = gpu.encoder("mask");
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(
                0,
                &gpu.bind_group("mask", &pipeline.get_bind_group_layout(0), &resources),
                &[],
            );
            dispatch_in_rows(&mut pass, (place.len() as u32).div_ceil(WORKGROUP));
            drop(pass);
            gpu.queue().submit([encoder.finish()]);
        }
    }
}
