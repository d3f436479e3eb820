//! All that the viewer knows and does, apart from how it looks.

mod actions;
pub mod camera;
mod capture;
pub mod catalog;
pub mod comparison;
pub mod debugger;
mod difference;
mod editor;
mod frame;
pub mod inspector;
mod job;
mod labels;
pub mod magnifier;
pub mod picture;
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page is reloaded instead"))]
mod recovery;
mod rewrite;
mod save;
mod save_camera;
pub mod values;
pub mod variant;

use framewright_engine::{
    Camera, Clock, Diagnostics, Files, Gpu, Input, Renderer, Span, wgpu::Texture,
};
use glam::Vec3;
use web_time::Instant;

pub use self::job::Wake;
use self::{
    camera::Tool,
    capture::Captures,
    comparison::{Comparison, Cost, Layout, Side},
    debugger::Debugger,
    frame::Progress,
    inspector::Inspector,
    job::Job,
    magnifier::Magnifier,
    recovery::Losses,
    variant::Variant,
};
use crate::{Notice, Options};

pub struct Workbench {
    /// Never empty.
    pub variants: Vec<Variant>,
    /// The one that the panels show.
    pub active_index: usize,
    /// The first variant's own if `None`.
    pub scene: Option<String>,
    /// The scene's own if `None`.
    pub camera: Option<Camera>,
    /// The one that suits the camera if `None`.
    pub tool: Option<Tool>,
    /// Rightwards, upwards and forwards, while keys are held.
    pub walking: Vec3,
    pub input: Input,
    pub clock: Clock,
    pub start_time: f64,
    /// The pixels that the stage has for one picture.
    pub room: [u32; 2],
    /// The display's size, if it is not to follow the room.
    pub fixed_size: Option<[u32; 2]>,
    pub magnifier: Magnifier,
    pub inspector: Inspector,
    pub debugger: Debugger,
    pub comparison: Comparison,
    pub captures: Captures,
    /// What last happened, and when.
    pub message: Option<(String, Instant)>,
    /// Why the last action failed, until it is dismissed.
    pub problem: Option<Diagnostics>,
    /// For whoever opened the window.
    pub notices: Vec<Notice>,
    /// Whether a value has been set by hand, which Esc should not throw away without a word.
    pub was_adjusted: bool,
    pub wants_to_quit: bool,
    /// For the page's editor to show.
    pub wanted_place: Option<Span>,
    pub gpu: Gpu,
    pub files: fn() -> Files,
    pub wake: Wake,
    progress: Progress,
    losses: Losses,
    /// Variants that are waiting for their builds to end, so that they can go.
    leaving: Vec<Job<()>>,
}

impl Workbench {
    pub fn new(gpu: &Gpu, options: &Options, wake: Wake) -> Self {
        let layout = if options.requests.len() > 1 { Layout::SideBySide } else { Layout::Single };
        let mut clock = Clock::new(options.start_time, options.fps);
        clock.is_held = options.holds;
        Self {
            variants: options.requests.iter().cloned().map(Variant::new).collect(),
            active_index: 0,
            scene: options.requests[0].scene.clone(),
            camera: None,
            tool: None,
            walking: Vec3::ZERO,
            input: options.requests[0].input,
            clock,
            start_time: options.start_time,
            room: options.requests[0].size,
            fixed_size: None,
            magnifier: Magnifier::default(),
            inspector: Inspector::default(),
            debugger: Debugger::default(),
            comparison: Comparison::new(layout),
            captures: Captures::default(),
            message: None,
            problem: None,
            notices: Vec::new(),
            was_adjusted: false,
            wants_to_quit: false,
            wanted_place: None,
            gpu: gpu.clone(),
            files: options.files,
            wake,
            progress: Progress::since(options.started),
            losses: Losses::default(),
            leaving: Vec::new(),
        }
    }

    pub fn active(&self) -> &Variant {
        &self.variants[self.active_index]
    }

    pub fn active_mut(&mut self) -> &mut Variant {
        &mut self.variants[self.active_index]
    }

    /// The layout in force, and its sides, with the reference first.
    pub fn arrangement(&self) -> (Layout, Vec<Side>) {
        let Comparison { layout, pinned, .. } = &self.comparison;
        comparison::arrange(*layout, pinned.is_some(), self.variants.len(), self.active_index)
    }

    #[cfg(target_family = "wasm")]
    pub fn look_for_edits(&mut self) {
        self.variants
            .iter_mut()
            .filter_map(Variant::renderer_mut)
            .for_each(Renderer::look_for_edits);
    }

    pub fn can_compare(&self) -> bool {
        self.variants.len() > 1 || self.comparison.pinned.is_some()
    }

    /// The display's size, for all variants.
    pub fn size(&self) -> [u32; 2] {
        let pinned = self.comparison.pinned.as_ref().map(|pinned| pinned.size);
        let recorded = self.captures.recording.as_ref().map(|recording| recording.size);
        recorded.or(pinned).or(self.fixed_size).unwrap_or(self.room)
    }

    /// The scene that all variants show.
    pub fn shared_scene(&self) -> Option<String> {
        let first =
            || Some(self.variants[0].renderer()?.plan().scene.as_ref()?.to_str()?.to_owned());
        self.scene.clone().or_else(first)
    }

    pub fn picture(&self, side: Side) -> Option<&Texture> {
        match side {
            Side::Pinned => self.comparison.pinned.as_ref().map(|pinned| &pinned.texture),
            Side::Variant(index) => {
                self.variants[index].picture.as_ref().filter(|_| !self.variants[index].lacks_target)
            }
        }
    }

    /// The two pictures that a map is made of, if they are of one size.
    pub fn pair(&self) -> Option<[&Texture; 2]> {
        let [reference, test] = self.arrangement().1[..] else { return None };
        let pair = [self.picture(reference)?, self.picture(test)?];
        (pair[0].size() == pair[1].size()).then_some(pair)
    }

    /// The picture that stands for the whole stage: the map if one is shown, or the active variant.
    pub fn main_picture(&self) -> Option<&Texture> {
        let Comparison { subtractor, flip, .. } = &self.comparison;
        match self.arrangement().0 {
            Layout::Difference => self.pair().and(subtractor.map.as_ref()),
            Layout::Flip => self.pair().and(flip.result.as_ref()).map(|flip| &flip.map),
            _ => self.picture(Side::Variant(self.active_index)),
        }
    }

    pub fn name(&self, side: Side) -> String {
        match (side, &self.comparison.pinned) {
            (Side::Variant(index), _) => {
                catalog::short_name(self.variants[index].pipeline()).into()
            }
            (Side::Pinned, pinned) => pinned.iter().map(|pinned| pinned.name.as_str()).collect(),
        }
    }

    pub fn cost(&self, side: Side) -> Option<Cost> {
        let Side::Variant(index) = side else { return Some(self.comparison.pinned.as_ref()?.cost) };
        let variant = &self.variants[index];
        let gpu_ms = variant.statistics.as_ref().and_then(|statistics| statistics.gpu_ms);
        Some(Cost { gpu_ms, bytes: variant.renderer()?.memory_bytes() })
    }

    /// The camera in force.
    pub fn eye(&self) -> Option<Camera> {
        self.camera.or_else(|| self.active().renderer().map(Renderer::camera))
    }

    pub fn tool(&self) -> Tool {
        let scenes = || self.active().renderer().map(|renderer| Tool::suiting(&renderer.camera()));
        let interacts = self.reads_input(&["buttons", "keys"]).then_some(Tool::Interact);
        let chosen = self.tool.filter(|tool| self.tools().contains(tool));
        chosen.or(interacts).or_else(scenes).unwrap_or(Tool::Orbit)
    }

    /// Those that are of use with the active variant.
    pub fn tools(&self) -> &'static [Tool] {
        &Tool::ALL[..Tool::ALL.len() - usize::from(!self.reads_input(&["buttons", "keys"]))]
    }

    /// Whether the active variant's shaders read any of these members of `input`.
    pub fn reads_input(&self, members: &[&str]) -> bool {
        self.active()
            .renderer()
            .is_some_and(|it| members.iter().any(|member| it.plan().reads_input(member)))
    }

    /// The standing errors, each with its variant.
    pub fn errors(&self) -> impl Iterator<Item = (&Variant, &Diagnostics)> {
        self.variants.iter().flat_map(|variant| {
            variant.build_errors.iter().chain(&variant.frame_error).map(move |it| (variant, it))
        })
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Instant::now()));
    }

    /// Shows a failure, if there is one, and hands on the success. What a lost device causes is
    /// not worth showing, since the next frame opens another.
    fn attempt<T>(&mut self, outcome: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        let failure = |errors: Diagnostics| {
            if !self.gpu.is_lost() {
                self.notices.push(Notice::Diagnostics(errors.clone()));
                self.problem = Some(errors);
            }
        };
        outcome.map_err(Into::into).map_err(failure).ok()
    }
}
