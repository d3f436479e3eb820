//! Images and samplers on the GPU. An image is uploaded once, however many reloads it lives through.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use framewright_graph::Diagnostic;
use framewright_model::{Image, Sampler, SceneData, TextureSet};
use wgpu::{TextureFormat, TextureUsages};

use crate::{Gpu, convert};

#[derive(Clone, Default)]
pub struct Assets {
    images: HashMap<u64, wgpu::Texture>,
    plain: HashMap<[u8; 4], wgpu::TextureView>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

impl Assets {
    /// Keeps the scene's images, and the plan's own.
    pub fn drop_unused(&mut self, scene: &SceneData, own: &[Arc<Image>]) {
        let sets = scene.texture_sets.iter().map(|set| &**set).chain([&scene.environment_textures]);
        let images = sets.flat_map(|set| set.values()).map(|it| &it.image).chain(own);
        let used: HashSet<u64> = images.map(|image| image.revision).collect();
        self.images.retain(|revision, _| used.contains(revision));
    }

    pub fn image(&mut self, gpu: &Gpu, image: &Image, with_mips: bool) -> wgpu::TextureView {
        let uploaded = || upload(gpu, image.size, convert::format(image.format), &image.mips);
        let texture = resident(image)
            .unwrap_or_else(|| self.images.entry(image.revision).or_insert_with(uploaded));
        texture.create_view(&wgpu::TextureViewDescriptor {
            mip_level_count: (!with_mips).then_some(1),
            ..Default::default()
        })
    }

    /// A texture of the scene, or one texel of the pipeline's default for it.
    pub fn named(
        &mut self,
        gpu: &Gpu,
        set: &TextureSet,
        name: &str,
        default: &[f32],
    ) -> wgpu::TextureView {
        match set.get(name) {
            Some(texture) => self.image(gpu, &texture.image, true),
            None => self.plain(gpu, default),
        }
    }

    /// One texel of a linear colour; white where it gives no number.
    fn plain(&mut self, gpu: &Gpu, color: &[f32]) -> wgpu::TextureView {
        let channel = |index: usize| {
            if let ([grey], 0..3) = (color, index) {
                *grey
            } else {
                color.get(index).copied().unwrap_or(1.0)
            }
        };
        let texel: [u8; 4] = std::array::from_fn(|index| (channel(index) * 255.0).round() as u8);
        let make = || {
            upload(gpu, [1, 1], TextureFormat::Rgba8Unorm, &[texel.to_vec()])
                .create_view(&Default::default())
        };
        self.plain.entry(texel).or_insert_with(make).clone()
    }

    pub fn sampler(&mut self, gpu: &Gpu, sampler: &Sampler) -> wgpu::Sampler {
        self.samplers
            .entry(*sampler)
            .or_insert_with(|| gpu.device().create_sampler(&convert::sampler(sampler)))
            .clone()
    }
}

impl Gpu {
    /// Uploads an image from any thread, and leaves its texture in it.
    pub fn make_resident(&self, image: &mut Image) -> Result<(), Diagnostic> {
        /// Smaller ones are not worth a wait.
        const FEWEST_BYTES_FLUSHED: usize = 1 << 20;
        let ([width, height], most) = (image.size, self.device().limits().max_texture_dimension_2d);
        if width.max(height) > most {
            let message =
                format!("a texture is {width}x{height}, and this device allows {most} a side");
            return Err(Diagnostic::error(message));
        }
        let texture = self.guarded("uploading a texture", || {
            let texture = upload(self, image.size, convert::format(image.format), &image.mips);
            // wgpu holds a second copy until the upload has run.
            if image.mips[0].len() >= FEWEST_BYTES_FLUSHED {
                self.wait_for(Some(self.queue().submit([])));
            }
            texture
        })?;
        image.resident = Some(Arc::new(texture));
        Ok(())
    }
}

pub fn resident(image: &Image) -> Option<&wgpu::Texture> {
    image.resident.as_ref()?.downcast_ref()
}

fn upload(gpu: &Gpu, size: [u32; 2], format: TextureFormat, mips: &[Vec<u8>]) -> wgpu::Texture {
    let texture = gpu.flat_texture(
        "image",
        size,
        mips.len() as u32,
        format,
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    );
    for (mip_level, bytes) in (0..).zip(mips) {
        let extent = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / extent.height),
            ..Default::default()
        };
        gpu.queue().write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            bytes,
            layout,
            extent,
        );
    }
    texture
}
