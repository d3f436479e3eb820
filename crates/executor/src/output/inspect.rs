//! Looking inside a kept target: as a picture, as a summary, and texel by texel.

use std::collections::HashMap;

use framewright_graph::Diagnostic;
use framewright_model::Scalar;
use wgpu::{BufferBindingType, BufferUsages, ShaderStages};

use super::{Readback, Shown, cover, screen_pipeline};
use crate::{Gpu, gpu::Resource};

/// How a target's values become colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// One channel as grey, or else red, green and blue.
    pub channel: Option<u32>,
    /// The values that show as black and as white.
    pub range: [f32; 2],
    /// Of a 3D target.
    pub slice: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    /// Of the finite values in the channels shown, if there are any.
    pub range: Option<[f32; 2]>,
    /// Counts of texels.
    pub nans: u64,
    pub infinities: u64,
}

/// Pipelines, by the WGSL that reads the target.
#[derive(Clone, Default)]
pub struct Inspector {
    painters: HashMap<String, wgpu::RenderPipeline>,
    meters: HashMap<(String, &'static str), wgpu::ComputePipeline>,
}

/// One mip and layer of a kept target.
pub struct Inspection<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) shown: Shown<'a>,
    pub(crate) pipelines: &'a mut Inspector,
}

impl Inspection<'_> {
    pub fn size(&self) -> [u32; 2] {
        self.shown.size()
    }

    /// Fills an `Rgba8Unorm` texture of that size with sRGB-encoded colours. NaN is magenta, and
    /// infinity cyan.
    pub fn paint(&mut self, lens: Lens, picture: &wgpu::Texture) -> Result<(), Diagnostic> {
        let (gpu, shown) = (self.gpu, &self.shown);
        gpu.guarded("showing a target", || {
            let pipeline = self.pipelines.painters.entry(shown.reader()).or_insert_with(|| {
                let layout =
                    shown.layout(gpu, ShaderStages::FRAGMENT, &[BufferBindingType::Uniform]);
                let module = shown.module(gpu, include_str!("inspect.wgsl"));
                screen_pipeline(gpu, &module, Some(&layout), wgpu::TextureFormat::Rgba8Unorm)
            });
            let resources = [(0, shown.resource()), (1, uniform(gpu, shown, lens, [0, 0]))];
            let inputs = gpu.bind_group("inspect", &pipeline.get_bind_group_layout(0), &resources);
            let mut encoder = gpu.encoder("inspect");
            cover(&mut encoder, &picture.create_view(&Default::default()), None, pipeline, &inputs);
            gpu.queue().submit([encoder.finish()]);
        })
    }

    pub fn survey(&mut self, lens: Lens) -> Result<Readback<Survey>, Diagnostic> {
        let (gpu, height) = (self.gpu, self.size()[1]);
        let sum_up = |rows: &[[u32; 4]]| {
            let column = |index: usize| rows.iter().map(move |row| row[index]);
            let low = column(0).map(f32::from_bits).fold(f32::MAX, f32::min);
            let high = column(1).map(f32::from_bits).fold(f32::MIN, f32::max);
            let [nans, infinities] = [2, 3].map(|index| column(index).map(u64::from).sum());
            Survey { range: (low <= high).then_some([low, high]), nans, infinities }
        };
        gpu.guarded("measuring a target", || self.measure("survey", lens, [0, 0], height, sum_up))
    }

    /// A number for each channel of the format. Doubles hold every 32-bit integer exactly.
    pub fn probe(&mut self, lens: Lens, at: [u32; 2]) -> Result<Readback<Vec<f64>>, Diagnostic> {
        let (scalar, channels) = (self.shown.scalar(), self.shown.channels() as usize);
        let number = move |&bits: &u32| match scalar {
            Scalar::Float => f64::from(f32::from_bits(bits)),
            Scalar::Sint => f64::from(bits.cast_signed()),
            Scalar::Uint => f64::from(bits),
        };
        let numbers = move |rows: &[[u32; 4]]| rows[0].iter().take(channels).map(number).collect();
        self.gpu.guarded("reading a texel", || self.measure("probe", lens, at, 1, numbers))
    }

    fn measure<T>(
        &mut self,
        entry: &'static str,
        lens: Lens,
        pointer: [u32; 2],
        count: u32,
        decode: impl Fn(&[[u32; 4]]) -> T + Send + Sync + 'static,
    ) -> Readback<T> {
        let (gpu, shown) = (self.gpu, &self.shown);
        let lens = uniform(gpu, shown, lens, pointer);
        let pipeline = self.pipelines.meters.entry((shown.reader(), entry)).or_insert_with(|| {
            let buffers =
                [BufferBindingType::Uniform, BufferBindingType::Storage { read_only: false }];
            gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&shown.layout(gpu, ShaderStages::COMPUTE, &buffers)),
                module: &shown.module(gpu, include_str!("inspect.wgsl")),
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let bytes = 16 * u64::from(count);
        let found = gpu.buffer(entry, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let readback = gpu.buffer("readback", bytes, BufferUsages::MAP_READ);
        let resources = [(0, shown.resource()), (1, lens), (2, Resource::whole(&found))];
        let inputs = gpu.bind_group(entry, &pipeline.get_bind_group_layout(0), &resources);
        let mut encoder = gpu.encoder(entry);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &inputs, &[]);
        pass.dispatch_workgroups(count.div_ceil(64), 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&found, 0, &readback, 0, None);
        Readback::after(gpu, encoder, &readback, move |bytes| {
            decode(&bytemuck::pod_collect_to_vec(bytes))
        })
    }
}

/// `Lens` in `inspect.wgsl`.
fn uniform(gpu: &Gpu, shown: &Shown<'_>, lens: Lens, pointer: [u32; 2]) -> Resource {
    const COLOR: u32 = 4;
    let [width, height, depth] = shown.shape().extent(shown.region.mips.start);
    let words = [
        lens.channel.unwrap_or(COLOR).min(COLOR),
        shown.channels(),
        lens.range[0].to_bits(),
        lens.range[1].to_bits(),
        pointer[0].min(width - 1),
        pointer[1].min(height - 1),
        lens.slice.min(depth - 1),
        u32::from(shown.scalar() == Scalar::Float),
    ];
    let buffer = gpu.buffer("lens", size_of_val(&words) as u64, BufferUsages::UNIFORM);
    gpu.queue().write_buffer(&buffer, 0, bytemuck::bytes_of(&words));
    Resource::whole(&buffer)
}
