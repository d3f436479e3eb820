//! Scaling the output onto a display's texture.

use std::collections::HashMap;

use framewright_graph::syntax::PresentScale;
use framewright_model::Format;
use wgpu::TextureFormat;

use super::{Shown, cover, screen_pipeline};
use crate::{Gpu, gpu::Resource, memory::Parity};

/// `Placement` in `present.wgsl`.
type Placement = [f32; 8];

#[derive(Default)]
pub struct Presenter {
    /// By the output's WGSL reader and the display's format.
    pipelines: HashMap<(String, TextureFormat), wgpu::RenderPipeline>,
    inputs: HashMap<Parity, (wgpu::BindGroup, wgpu::Buffer)>,
}

impl Presenter {
    pub fn for_next_plan(&self) -> Self {
        Self { pipelines: self.pipelines.clone(), inputs: HashMap::new() }
    }

    pub fn present(
        &mut self,
        gpu: &Gpu,
        shown: &Shown<'_>,
        scale: PresentScale,
        display: &wgpu::Texture,
    ) {
        let mut encoder = gpu.encoder("present");
        let (shape, format) = (shown.shape(), display.format());
        let is_ready =
            shape.format == Format::Rgba8UnormSrgb && shape.samples == 1 && shape.depth.is_none();
        let is_alike = format.add_srgb_suffix() == TextureFormat::Rgba8UnormSrgb
            && shape.size == [display.width(), display.height()];
        if is_ready && is_alike && display.usage().contains(wgpu::TextureUsages::COPY_DST) {
            let source = shown.memory.texture(shown.region.allocation, shown.parity);
            encoder.copy_texture_to_texture(
                source.as_image_copy(),
                display.as_image_copy(),
                display.size(),
            );
        } else {
            let pipeline = self.pipelines.entry((shown.reader(), format)).or_insert_with(|| {
                let layout = shown.layout(
                    gpu,
                    wgpu::ShaderStages::FRAGMENT,
                    &[wgpu::BufferBindingType::Uniform],
                );
                screen_pipeline(
                    gpu,
                    &shown.module(gpu, include_str!("present.wgsl")),
                    Some(&layout),
                    format,
                )
            });
            let (inputs, uniform) = self.inputs.entry(shown.parity).or_insert_with(|| {
                let uniform = gpu.buffer(
                    "present",
                    size_of::<Placement>() as u64,
                    wgpu::BufferUsages::UNIFORM,
                );
                (
                    gpu.bind_group(
                        "present",
                        &pipeline.get_bind_group_layout(0),
                        &[(0, shown.resource()), (1, Resource::whole(&uniform))],
                    ),
                    uniform,
                )
            });
            // An sRGB format encodes by itself, and a float one is linear.
            let encode = !format.is_srgb()
                && !matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float);
            let placement =
                placement(shape.size, [display.width(), display.height()], scale, encode);
            gpu.queue().write_buffer(uniform, 0, bytemuck::bytes_of(&placement));
            cover(&mut encoder, &display.create_view(&Default::default()), pipeline, inputs);
        }
        gpu.queue().submit([encoder.finish()]);
    }
}

fn placement(source: [u32; 2], display: [u32; 2], mode: PresentScale, encode: bool) -> Placement {
    let ([width, height], [room_x, room_y]) =
        (source.map(|side| side as f32), display.map(|side| side as f32));
    let fit = (room_x / width).min(room_y / height);
    // An output larger than the display shrinks smoothly, whatever the mode. Sharpness 0 is nearest.
    let (scale, sharpness) = match mode {
        _ if fit == 1.0 => (fit, 0.0),
        PresentScale::Integer if fit > 1.0 => (fit.floor(), 0.0),
        PresentScale::Sharp if fit > 1.0 => (fit, fit),
        _ => (fit, 1.0),
    };
    let corner = |room: f32, side: f32| ((room - side * scale) / 2.0).floor().max(0.0);
    [
        corner(room_x, width),
        corner(room_y, height),
        scale,
        scale,
        width,
        height,
        sharpness,
        f32::from(encode),
    ]
}
