//! Rendering one variant.

use framewright_compare::{Picture, values_diverge};
use framewright_engine::{Diagnostics, Files, Gpu, Pixels, Renderer, Request};

use super::variants::{Candidate, Source};
use crate::{flags::Shared, output::cannot, timing::Offscreen};

/// Frames are timed for about this long, within `TIMED_FRAMES`.
const TIMING_MS: f64 = 250.0;
const TIMED_FRAMES: (usize, usize) = (2, 60);

pub struct Capture {
    pub picture: Picture,
    pub frame_ms: Option<f64>,
    pub memory_bytes: Option<u64>,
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

    /// Renders and times a candidate, and reads those of its targets that are `wanted`.
    pub fn capture(
        &mut self,
        candidate: &Candidate,
        wanted: &[&String],
    ) -> Result<Capture, Diagnostics> {
        let (request, targets) = match &candidate.source {
            Source::Pipeline { request, targets } => (request, targets),
            Source::Saved(picture) => {
                let picture = picture.clone();
                return Ok(Capture {
                    picture,
                    frame_ms: None,
                    memory_bytes: None,
                    targets: vec![],
                });
            }
        };
        let gpu = match &self.gpu {
            Some(gpu) => gpu.clone(),
            None => self.gpu.insert(Gpu::open(self.shared.adapter.as_deref())?).clone(),
        };
        let mut capture = self.render_and_time(&gpu, request)?;
        // Kept targets cost memory and time, so they are read in a run of their own.
        let keep: Vec<String> =
            targets.iter().filter(|name| wanted.contains(name)).cloned().collect();
        if !keep.is_empty() {
            let mut renderer =
                self.render(&gpu, Request { keep: keep.clone(), ..request.clone() })?;
            for name in keep {
                let pixels = renderer.read_target(Some(&name))?;
                capture.targets.push((name, pixels));
            }
        }
        Ok(capture)
    }

    fn render(&self, gpu: &Gpu, request: Request) -> Result<Renderer, Diagnostics> {
        let mut renderer = Renderer::new(gpu, self.files.clone(), request)?;
        self.shared.run_frames(&mut renderer)?;
        Ok(renderer)
    }

    fn render_and_time(&self, gpu: &Gpu, request: &Request) -> Result<Capture, Diagnostics> {
        let mut renderer = self.render(gpu, request.clone())?;
        let picture = Picture::from_srgb(renderer.size(), &renderer.read_display()?)
            .map_err(cannot("read the frame"))?;

        let display = Offscreen::new(gpu, renderer.size());
        let mut times = self.shared.times().skip(self.shared.frame_count());
        let estimate = display.time(&mut renderer, times.by_ref().take(1))?.frame_ms;
        let frames = ((TIMING_MS / estimate) as usize).clamp(TIMED_FRAMES.0, TIMED_FRAMES.1);
        let frame_ms = display.time(&mut renderer, times.take(frames))?.frame_ms;
        Ok(Capture {
            picture,
            frame_ms: Some(frame_ms),
            memory_bytes: Some(renderer.memory_bytes()),
            targets: Vec::new(),
        })
    }
}
