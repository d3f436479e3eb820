//! Rendering one variant.

use framewright_compare::{Pass, Picture, Variant, values_diverge};
use framewright_engine::{Diagnostics, Files, Gpu, Pixels, Renderer, Request};

use super::{
    values::{params_in_force, pass_settings},
    variants::{Candidate, Source},
};
use crate::{flags::Shared, output::cannot, progress::Progress, timing::Offscreen};

/// Frames are timed for about this long, within `TIMED_FRAMES`.
const TIMING_MS: f64 = 250.0;
const TIMED_FRAMES: (usize, usize) = (2, 60);

pub struct Capture {
    pub picture: Picture,
    /// What is known without the reference: times, memory, passes and values.
    pub facts: Variant,
    /// In the order of their final writes.
    targets: Vec<(String, Pixels)>,
}

impl Capture {
    pub fn first_divergent(&self, other: &Self) -> Option<&str> {
        let diverges = |name: &str, ours: &Pixels| {
            other.targets.iter().any(|(other_name, theirs)| {
                other_name == name
                    && (ours.size != theirs.size || values_diverge(&ours.values, &theirs.values))
            })
        };
        let found = self.targets.iter().find(|(name, pixels)| diverges(name, pixels));
        found.map(|(name, _)| name.as_str())
    }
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

    /// Renders and times a candidate, and reads those of its targets that are `wanted`.
    pub fn capture(
        &mut self,
        candidate: &Candidate,
        wanted: &[&String],
    ) -> Result<Capture, Diagnostics> {
        let (request, targets) = match &candidate.source {
            Source::Pipeline { request, targets } => (request, targets),
            Source::Saved(picture) => {
                let (picture, facts) = (picture.clone(), Variant::default());
                return Ok(Capture { picture, facts, targets: Vec::new() });
            }
        };
        let keep: Vec<String> =
            targets.iter().filter(|name| wanted.contains(name)).cloned().collect();
        let runs = if keep.is_empty() { 1 } else { 2 };
        let mut progress = Progress::new(&candidate.name, runs * self.shared.frame_count());
        let mut capture = self.render_and_time(request, &mut progress)?;
        // Kept targets cost memory and time, so they are read in a run of their own.
        if !keep.is_empty() {
            let mut renderer =
                self.render(Request { keep: keep.clone(), ..request.clone() }, &mut progress)?;
            for name in keep {
                let pixels = renderer.read_target(Some(&name))?;
                capture.targets.push((name, pixels));
            }
        }
        Ok(capture)
    }

    fn render(
        &mut self,
        request: Request,
        progress: &mut Progress,
    ) -> Result<Renderer, Diagnostics> {
        let mut renderer = self.open(request)?;
        for time in self.shared.frame_times() {
            renderer.throttle();
            renderer.frame(time)?;
            progress.step();
        }
        Ok(renderer)
    }

    fn render_and_time(
        &mut self,
        request: &Request,
        progress: &mut Progress,
    ) -> Result<Capture, Diagnostics> {
        let mut renderer = self.render(request.clone(), progress)?;
        let picture = read_picture(&mut renderer)?;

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
            frame_ms: Some(frame_ms),
            memory_bytes: Some(renderer.memory_bytes()),
            passes: passes.collect(),
            options: renderer.plan().options.clone().into_iter().collect(),
            params: params_in_force(&renderer, request),
            ..Variant::default()
        };
        Ok(Capture { picture, facts, targets: Vec::new() })
    }
}

pub fn read_picture(renderer: &mut Renderer) -> Result<Picture, Diagnostics> {
    let picture = Picture::from_srgb(renderer.size(), &renderer.read_display()?);
    Ok(picture.map_err(cannot("read the frame"))?)
}
