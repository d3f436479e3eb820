//! Timing a screen pass both ways, since some GPUs shade fragments far slower than they compute.

use framewright_model::ScreenMode;
use web_time::{Duration, Instant};
use wgpu::TextureUsages;

use crate::{
    Gpu,
    gpu::{CAN_WAIT, Resource},
    output::{cover, screen_pipeline},
};

const SIDE: u32 = 1024;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Compute has to win clearly, so that noise does not flip the choice between runs.
const MARGIN: u32 = 2;

pub fn faster_screen_mode(gpu: &Gpu) -> ScreenMode {
    // A software renderer runs both forms on the same cores, and would take long to say so.
    if !CAN_WAIT || gpu.device().adapter_info().device_type == wgpu::DeviceType::Cpu {
        return ScreenMode::Fragment;
    }
    match gpu.guarded("timing screen passes", || measure(&gpu.counting_apart())) {
        Ok((fragment, compute)) if compute * MARGIN < fragment => ScreenMode::Compute,
        _ => ScreenMode::Fragment,
    }
}

fn measure(gpu: &Gpu) -> (Duration, Duration) {
    let module = gpu.device().create_shader_module(wgpu::include_wgsl!("calibrate.wgsl"));
    let view = |side: u32, usage| {
        gpu.flat_texture("calibration", [side; 2], 1, FORMAT, usage)
            .create_view(&Default::default())
    };
    let source = view(256, TextureUsages::TEXTURE_BINDING);
    let result = view(SIDE, TextureUsages::RENDER_ATTACHMENT | TextureUsages::STORAGE_BINDING);

    let raster = screen_pipeline(gpu, &module, None, FORMAT);
    let raster_inputs = gpu.bind_group(
        "calibration",
        &raster.get_bind_group_layout(0),
        &[(0, Resource::View(source.clone()))],
    );
    let compute = crate::output::compute_pipeline(gpu, &module, None);
    let compute_inputs = gpu.bind_group(
        "calibration",
        &compute.get_bind_group_layout(0),
        &[(0, Resource::View(source)), (1, Resource::View(result.clone()))],
    );

    let as_fragment =
        fastest(gpu, |encoder| cover(encoder, &result, None, &raster, &raster_inputs));
    let as_compute = fastest(gpu, |encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&compute);
        pass.set_bind_group(0, &compute_inputs, &[]);
        pass.dispatch_workgroups(SIDE / 8, SIDE / 8, 1);
    });
    (as_fragment, as_compute)
}

/// Each submission repeats the pass, so that the cost of submitting does not hide the difference.
fn fastest(gpu: &Gpu, record: impl Fn(&mut wgpu::CommandEncoder)) -> Duration {
    let once = |_| {
        let mut encoder = gpu.encoder("calibration");
        (0..3).for_each(|_| record(&mut encoder));
        let commands = encoder.finish();
        let start = Instant::now();
        gpu.queue().submit([commands]);
        gpu.wait();
        start.elapsed()
    };
    (0..3).map(once).min().unwrap_or_default()
}
