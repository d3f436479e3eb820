//! Images and samplers on the GPU. An image is uploaded once, however many reloads it lives through.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use framewright_graph::Diagnostic;
use framewright_model::{Dimension, Format, Image, Layers, Sampler, SceneData, TextureSet};
use wgpu::{TextureDimension, TextureFormat, TextureUsages};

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

    pub fn image(&mut self, gpu: &Gpu, image: &Image) -> wgpu::TextureView {
        self.image_as(gpu, image, Dimension::D2, true)
    }

    pub fn image_as(
        &mut self,
        gpu: &Gpu,
        image: &Image,
        dimension: Dimension,
        with_mips: bool,
    ) -> wgpu::TextureView {
        let uploaded = || upload_image(gpu, image);
        let texture = resident(image)
            .unwrap_or_else(|| self.images.entry(image.revision).or_insert_with(uploaded));
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(convert::dimension(dimension)),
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
            Some(texture) => self.image(gpu, &texture.image),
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
            upload(gpu, [1, 1], Layers::FLAT, TextureFormat::Rgba8Unorm, &[texel.to_vec()])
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
            let texture = upload_image(self, image);
            // wgpu holds a second copy until the upload has run.
            if uploaded_mips(image)[0].len() >= FEWEST_BYTES_FLUSHED {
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

fn upload_image(gpu: &Gpu, image: &Image) -> wgpu::Texture {
    let format = match image.blocks.as_ref().map(|it| convert::block_format(it.format)) {
        Some(format) if image.format == Format::Rgba8UnormSrgb => format.add_srgb_suffix(),
        Some(format) => format,
        None => convert::format(image.format),
    };
    upload(gpu, image.size, image.layers, format, uploaded_mips(image))
}

fn uploaded_mips(image: &Image) -> &[Vec<u8>] {
    image.blocks.as_ref().map_or(&image.mips, |blocks| &blocks.mips)
}

fn upload(
    gpu: &Gpu,
    [width, height]: [u32; 2],
    layers: Layers,
    format: TextureFormat,
    mips: &[Vec<u8>],
) -> wgpu::Texture {
    let dimension = if layers.is_3d() { TextureDimension::D3 } else { TextureDimension::D2 };
    let texture = gpu.texture(&wgpu::TextureDescriptor {
        label: Some("image"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers.count },
        mip_level_count: mips.len() as u32,
        sample_count: 1,
        dimension,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for (mip_level, bytes) in (0..).zip(mips) {
        let extent = texture.size().mip_level_size(mip_level, dimension).physical_size(format);
        let rows = extent.height / format.block_dimensions().1;
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / (rows * extent.depth_or_array_layers)),
            rows_per_image: Some(rows),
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
