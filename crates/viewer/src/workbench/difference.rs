//! Maps of how two pictures differ: the plain difference on the GPU, and FLIP in the background.

use framewright_compare::Difference;
use framewright_engine::{Diagnostics, Gpu, wgpu};
use wgpu::Texture;

use super::{
    job::{Job, Wake},
    picture,
};
use crate::cannot;

#[derive(Default)]
pub struct Subtractor {
    pipeline: Option<wgpu::RenderPipeline>,
    pub map: Option<Texture>,
}

impl Subtractor {
    /// The pictures have one size.
    pub fn subtract(&mut self, gpu: &Gpu, pictures: [&Texture; 2], gain: u32) {
        let (device, pipeline) = (gpu.device(), self.pipeline.get_or_insert_with(|| pipeline(gpu)));
        let views = pictures.map(|picture| picture.create_view(&Default::default()));
        let entry = |binding: u32| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
        };
        let inputs = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("difference"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[0, 1].map(entry),
        });
        let map = picture::sized(&mut self.map, gpu, picture::size_of(pictures[0]));
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = picture::draw_over(&mut encoder, map);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &inputs, &[]);
        pass.draw(0..3, gain..gain + 1);
        drop(pass);
        gpu.queue().submit([encoder.finish()]);
    }
}

fn pipeline(gpu: &Gpu) -> wgpu::RenderPipeline {
    let module = gpu.device().create_shader_module(wgpu::include_wgsl!("difference.wgsl"));
    gpu.screen_pipeline(&module, picture::FORMAT)
}

pub struct Flip {
    pub map: Texture,
    pub mean: f64,
    /// In any sRGB channel, from 0 to 255.
    pub largest: u8,
}

/// Measures one pair at a time, and then the newest.
#[derive(Default)]
pub struct FlipMeter {
    job: Option<Job<Difference>>,
    is_behind: bool,
    pub result: Option<Flip>,
}

impl FlipMeter {
    pub fn poll(&mut self, gpu: &Gpu) -> Result<(), Diagnostics> {
        let Some(outcome) = self.job.as_ref().and_then(Job::poll) else { return Ok(()) };
        self.job = None;
        let Difference { flip_mean, max_difference, error_map } = outcome?;
        let map = picture::upload(gpu, &error_map);
        self.result = Some(Flip { map, mean: flip_mean, largest: max_difference });
        Ok(())
    }

    pub fn measure(
        &mut self,
        gpu: &Gpu,
        wake: &Wake,
        [reference, test]: [&Texture; 2],
        have_changed: bool,
    ) -> Result<(), Diagnostics> {
        self.is_behind |= have_changed;
        if self.job.is_none() && std::mem::take(&mut self.is_behind) {
            let (reference, test) =
                (picture::download(gpu, reference)?, picture::download(gpu, test)?);
            self.job = Some(Job::start(wake, move || {
                Ok(Difference::between(&reference, &test).map_err(cannot("measure FLIP"))?)
            }));
        }
        Ok(())
    }
}
