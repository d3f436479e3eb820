//! The textures that hold what the window shows: 8 bits a channel, already sRGB-encoded.

use framewright_compare::Picture;
use framewright_engine::{Diagnostic, Gpu, wgpu};
use wgpu::{Texture, TextureUsages};

use crate::cannot;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub fn size_of(texture: &Texture) -> [u32; 2] {
    [texture.width(), texture.height()]
}

/// The texture in `slot`, or a new one if that has another size.
pub fn sized<'a>(slot: &'a mut Option<Texture>, gpu: &Gpu, size: [u32; 2]) -> &'a Texture {
    slot.take_if(|texture| size_of(texture) != size);
    slot.get_or_insert_with(|| blank(gpu, size))
}

fn blank(gpu: &Gpu, [width, height]: [u32; 2]) -> Texture {
    gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

pub fn download(gpu: &Gpu, texture: &Texture) -> Result<Picture, Diagnostic> {
    Picture::from_srgb(size_of(texture), &gpu.read_picture(texture)?)
        .map_err(cannot("read the picture"))
}

pub fn upload(gpu: &Gpu, picture: &Picture) -> Texture {
    let texture = blank(gpu, picture.size());
    let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
    let bytes: Vec<u8> = picture.rgb().as_chunks().0.iter().flat_map(opaque).collect();
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * texture.width()),
        ..Default::default()
    };
    gpu.queue().write_texture(texture.as_image_copy(), &bytes, layout, texture.size());
    texture
}

/// A pass that starts from nothing.
pub fn draw_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    texture: &Texture,
) -> wgpu::RenderPass<'a> {
    let color = wgpu::RenderPassColorAttachment {
        view: &texture.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("viewer"),
        color_attachments: &[Some(color)],
        ..Default::default()
    })
}
