//! Reading pixels back to the host.

use framewright_graph::Diagnostic;
use wgpu::{BufferBindingType, BufferUsages, TextureUsages};

use super::{Alpha, Readback, Shown, compute_pipeline};
use crate::{Gpu, gpu::Resource};

/// Large targets are read in strips, to stay under the limit on a storage buffer.
const STRIP_BYTES: u32 = 32 << 20;

const TO_FLOATS: &str = "
struct Strip { top: u32, width: u32 }
@group(0) @binding(1) var<uniform> strip: Strip;
@group(0) @binding(2) var<storage, read_write> values: array<vec4<f32>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < strip.width {
        values[id.y * strip.width + id.x] = texel(vec2<i32>(id.xy + vec2(0u, strip.top)));
    }
}";

/// Linear values, in rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub size: [u32; 2],
    pub values: Vec<[f32; 4]>,
}

/// A shader does the reading, so every format and sample count comes out as floats.
pub fn read_values(gpu: &Gpu, shown: &Shown<'_>) -> Result<Pixels, Diagnostic> {
    let size @ [width, height] = shown.size();
    let strip_rows = (STRIP_BYTES / (16 * width)).clamp(1, height);
    let bytes = u64::from(16 * width * strip_rows);
    let layout = shown.layout(
        gpu,
        wgpu::ShaderStages::COMPUTE,
        &[BufferBindingType::Uniform, BufferBindingType::Storage { read_only: false }],
    );
    let pipeline = compute_pipeline(gpu, &shown.module(gpu, TO_FLOATS), Some(&layout));
    let strip = gpu.buffer("strip", 16, BufferUsages::UNIFORM);
    let floats = gpu.buffer("values", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let readback = gpu.buffer("readback", bytes, BufferUsages::MAP_READ);
    let resources =
        [(0, shown.resource()), (1, Resource::whole(&strip)), (2, Resource::whole(&floats))];
    let inputs = gpu.bind_group("readback", &pipeline.get_bind_group_layout(0), &resources);

    let mut values = Vec::with_capacity(width as usize * height as usize);
    for top in (0..height).step_by(strip_rows as usize) {
        let rows = strip_rows.min(height - top);
        gpu.queue().write_buffer(&strip, 0, bytemuck::bytes_of(&[top, width]));
        let mut encoder = gpu.encoder("readback");
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &inputs, &[]);
        pass.dispatch_workgroups(width.div_ceil(64), rows, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&floats, 0, &readback, 0, None);
        let length = 16 * (width * rows) as usize;
        let decode =
            move |bytes: &[u8]| bytemuck::pod_collect_to_vec::<_, [f32; 4]>(&bytes[..length]);
        values.extend(Readback::after(gpu, encoder, &readback, decode).wait()?);
    }
    Ok(Pixels { size, values })
}

pub fn display_texture(gpu: &Gpu, size: [u32; 2]) -> wgpu::Texture {
    let usage =
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    gpu.flat_texture("display", size, 1, wgpu::TextureFormat::Rgba8UnormSrgb, usage)
}

pub fn request_display(gpu: &Gpu, texture: &wgpu::Texture, alpha: Alpha) -> Readback {
    let row_bytes = 4 * texture.width();
    let padded = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.buffer(
        "readback",
        u64::from(padded) * u64::from(texture.height()),
        BufferUsages::MAP_READ,
    );
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
    let mut encoder = gpu.encoder("readback");
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    Readback::after(gpu, encoder, &buffer, move |bytes| {
        let rows = bytes.chunks_exact(padded as usize).map(|row| &row[..row_bytes as usize]);
        let mut picture = rows.collect::<Vec<_>>().concat();
        if alpha == Alpha::Opaque {
            picture.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        }
        picture
    })
}
