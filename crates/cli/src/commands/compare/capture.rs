//! Rendering one variant.

use framewright::internal::{Diagnostics, Files, Gpu, Plan, Renderer, Request};
use framewright_compare::{Pass, Picture, Radiance, Variant, has_nan};

use super::{
    values::{params_in_force, pass_settings},
    variants::{Candidate, LIGHT_TARGET, Source},
};
use crate::{flags::Shared, frames::read_picture, progress, timing::Offscreen};

/// Frames are timed for about this long, within `TIMED_FRAMES`.
const TIMING_MS: f64 = 250.0;
const TIMED_FRAMES: (usize, usize) = (2, 60);

pub struct Capture {
    pub picture: Picture,
    pub radiance: Option<Radiance>,
    /// What is known without the reference: times, memory, passes and values.
    pub facts: Variant,
    /// `None` for a saved picture.
    pub plan: Option<Plan>,
}

/// What all variants share: one snapshot of the files, one clock and one GPU.
pub struct Studio<'a> {
    files: Files,
    shared: &'a Shared,
    /// Opened when first needed: saved pictures compare without one.
    gpu: Option<Gpu>,
}

impl<'a> Studio<'a> {
    pub fn new(files: Files, shared: &'a Shared) -> Self {
        Self { files, shared, gpu: None }
    }

    pub fn adapter(&self) -> Option<String> {
        self.gpu.as_ref().map(Gpu::name)
    }

    fn gpu(&mut self) -> Result<Gpu, Diagnostics> {
        Ok(match &self.gpu {
            Some(gpu) => gpu.clone(),
            None => self.gpu.insert(Gpu::open(self.shared.adapter.as_deref())?).clone(),
        })
    }

    /// A renderer before its first frame.
    pub fn open(&mut self, request: Request) -> Result<Renderer, Diagnostics> {
        Renderer::new(&self.gpu()?, self.files.clone(), request)
    }

    /// Renders and times a candidate.
    pub fn capture(&mut self, candidate: &Candidate) -> Result<Capture, Diagnostics> {
        let request = match &candidate.source {
            Source::Pipeline(request) => request,
            Source::Saved(picture) => {
                let (picture, facts) = (picture.clone(), Variant::default());
                return Ok(Capture {
                    picture,
                    radiance: candidate.radiance.clone(),
                    facts,
                    plan: None,
                });
            }
        };
        let mut times: Vec<f64> = self.shared.frame_times().collect();
        let pictured = times[times.len() - 1];
        let first_pictured = times.iter().take_while(|time| **time != pictured).count();
        times.resize(times.len().max(first_pictured + candidate.settle_frames), pictured);
        let progress = progress::bar(&candidate.name, times.len());
        let mut renderer = self.open(Request::clone(request))?;
        for time in times {
            renderer.throttle();
            renderer.frame(time)?;
            progress.inc(1);
        }
        let picture = read_picture(&mut renderer)?;
        let has_nan = has_nan(&renderer.read_target(None)?.values);
        let light = (!request.keep.is_empty()).then(|| renderer.read_target(Some(LIGHT_TARGET)));
        let radiance = light.transpose()?.map(|light| Radiance::new(light.size, &light.values));

        let display = Offscreen::new(&self.gpu()?, renderer.size());
        let mut times = self.shared.times().skip(self.shared.frame_count());
        let estimate = display.time(&mut renderer, times.by_ref().take(1))?.frame_ms;
        let frames = ((TIMING_MS / estimate) as usize).clamp(TIMED_FRAMES.0, TIMED_FRAMES.1);
        // The first frames pay for warming up, so they do not count.
        renderer.take_statistics();
        let frame_ms = display.time(&mut renderer, times.take(frames))?.frame_ms;
        let passes = renderer.take_statistics().passes.into_iter().map(|pass| Pass {
            settings: pass_settings(renderer.plan(), &pass.name),
            name: pass.name,
            gpu_ms: pass.gpu_ms,
        });
        let facts = Variant {
            has_nan,
            frame_ms: Some(frame_ms),
            memory_bytes: Some(renderer.memory_bytes()),
            passes: passes.collect(),
            options: renderer.plan().options.clone().into_iter().collect(),
            params: params_in_force(&renderer, request),
            ..Variant::default()
        };
        Ok(Capture { picture, radiance, facts, plan: Some(renderer.plan().clone()) })
    }
}
