//! Scaling the output onto a display's texture.

use std::collections::HashMap;

use framewright_graph::{Diagnostic, syntax::PresentScale};
use framewright_model::Format;
use wgpu::TextureFormat;

use super::{Shown, cover, screen_pipeline};
use crate::{Gpu, gpu::Resource, memory::Parity};

/// `Placement` in `present.wgsl`.
type Uniform = [f32; 10];

/// What becomes of the output's alpha. Where it is kept, any bars have the `background`'s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// It may hold anything, and is ignored.
    Opaque,
    Premultiplied {
        background: f32,
    },
    Straight {
        background: f32,
    },
}

/// Pixels of a texture, from its top left.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Rectangle {
    pub(crate) fn check_within(self, texture: &wgpu::Texture) -> Result<(), Diagnostic> {
        let (Self { corner: [x, y], size: [width, height] }, whole) = (self, texture.size());
        let fits =
            |start: u32, length: u32, room| length > 0 && start.saturating_add(length) <= room;
        if fits(x, width, whole.width) && fits(y, height, whole.height) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "{width}x{height} pixels at {x},{y} are no part of a {}x{} texture",
            whole.width, whole.height
        )))
    }
}

/// Where an output is drawn, in the display's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// In its own pixels.
    pub output: [u32; 2],
    pub corner: [f32; 2],
    pub scale: f32,
    /// 0 is nearest, and 1 bilinear.
    sharpness: f32,
}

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
        alpha: Alpha,
        display: &wgpu::Texture,
        part: Option<Rectangle>,
    ) {
        let mut encoder = gpu.encoder("present");
        let (shape, format) = (shown.shape(), display.format());
        let is_ready = shape.format == Format::Rgba8UnormSrgb
            && shape.samples == 1
            && shape.depth.is_none()
            && !matches!(alpha, Alpha::Straight { .. });
        let is_alike = format.add_srgb_suffix() == TextureFormat::Rgba8UnormSrgb
            && part.is_none()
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
                let uniform =
                    gpu.buffer("present", size_of::<Uniform>() as u64, wgpu::BufferUsages::UNIFORM);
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
            let whole = Rectangle { corner: [0; 2], size: [display.width(), display.height()] };
            let placement = Placement::new(shape.size, part.unwrap_or(whole), scale);
            gpu.queue().write_buffer(
                uniform,
                0,
                bytemuck::bytes_of(&placement.uniform(encode, alpha)),
            );
            cover(&mut encoder, &display.create_view(&Default::default()), part, pipeline, inputs);
        }
        gpu.queue().submit([encoder.finish()]);
    }
}

impl Placement {
    pub(crate) fn new(output: [u32; 2], room: Rectangle, mode: PresentScale) -> Self {
        let [own, size, start] = [output, room.size, room.corner].map(|it| it.map(|n| n as f32));
        let most = (size[0] / own[0]).min(size[1] / own[1]);
        // An output larger than the display shrinks smoothly, whatever the mode.
        let (scale, sharpness) = match mode {
            _ if most == 1.0 => (most, 0.0),
            PresentScale::Integer if most > 1.0 => (most.floor(), 0.0),
            PresentScale::Sharp if most > 1.0 => (most, most),
            _ => (most, 1.0),
        };
        let margin = |axis: usize| ((size[axis] - own[axis] * scale) / 2.0).floor().max(0.0);
        Self { output, corner: [0, 1].map(|axis| start[axis] + margin(axis)), scale, sharpness }
    }

    fn uniform(self, encode: bool, alpha: Alpha) -> Uniform {
        let Self { output: [width, height], corner: [x, y], scale, sharpness } = self;
        let (background, straight) = match alpha {
            Alpha::Opaque => (1.0, 0.0),
            Alpha::Premultiplied { background } => (background, 0.0),
            Alpha::Straight { background } => (background, 1.0),
        };
        let (width, height, encode) = (width as f32, height as f32, f32::from(encode));
        [x, y, scale, scale, width, height, sharpness, encode, background, straight]
    }
}
