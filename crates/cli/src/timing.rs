//! Timing frames as a window would show them.

use std::time::{Duration, Instant};

use framewright::internal::{Diagnostics, Gpu, Renderer, wgpu};

/// Means a frame.
pub struct Timing {
    /// Wall time, up to the moment when the GPU has finished.
    pub frame_ms: f64,
    /// The host's work, without waiting.
    pub cpu_ms: f64,
}

/// Stands in for a window's surface, so that timed frames pay for presenting too.
pub struct Offscreen {
    gpu: Gpu,
    texture: wgpu::Texture,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen display"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8UnormSrgb,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { gpu: gpu.clone(), texture }
    }

    /// Renders and presents a frame at each of `times`, and waits for the last.
    pub fn time(
        &self,
        renderer: &mut Renderer,
        times: impl Iterator<Item = f64>,
    ) -> Result<Timing, Diagnostics> {
        let start = Instant::now();
        let (mut working, mut frames) = (Duration::ZERO, 0.0);
        for time in times {
            let frame_start = Instant::now();
            renderer.frame(time)?;
            renderer.present(&self.texture)?;
            working += frame_start.elapsed();
            frames += 1.0;
            renderer.throttle();
        }
        self.gpu.wait();
        let mean_ms = |total: Duration| total.as_secs_f64() * 1e3 / frames;
        Ok(Timing { frame_ms: mean_ms(start.elapsed()), cpu_ms: mean_ms(working) })
    }
}
