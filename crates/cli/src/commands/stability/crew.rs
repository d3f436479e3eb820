//! The renderers that draw each frame of a path.

use framewright::internal::{
    Camera, Diagnostic, Diagnostics, Gpu, Projection, Renderer, Request, plan,
};
use framewright_compare::stability::{Action, Meter, Path, PathScore, Pose, Shot, Truth};
use indicatif::ProgressBar;

use super::{Args, TRUTH};
use crate::{flags::project_files, frames::read_picture, output};

const TRUE_TARGETS: [&str; 3] = ["truth", "true_motion", "true_movers"];
/// The option that gives a pipeline the width of its art pixels.
const PIXEL_OPTION: &str = "pixel";
/// The gates' filters need room.
const FEWEST_ART_PIXELS: u32 = 8;
/// Before each path the camera stands at its start for these frames, each this many seconds long,
/// so that fades end and history settles.
const SETTLING: (u32, f64) = (3, 1.0);

pub(super) struct Crew {
    candidate: Renderer,
    baseline: Renderer,
    truth: Renderer,
    /// Without one, the truth's own picture serves.
    reference: Option<Renderer>,
    camera: Camera,
    clock: f64,
    /// At which the scene is held, unless it is playing.
    time: f64,
    is_playing: bool,
    pixel: u32,
}

impl Crew {
    pub fn new(args: &Args) -> Result<Self, Diagnostics> {
        let (files, pixel) = (project_files(), args.pixel);
        let mut request = args.shared.request(&args.pipeline)?;
        // With whole art pixels, the baseline frames just what the reference does.
        request.size = request.size.map(|side| side / pixel * pixel);
        if request.size.iter().any(|side| side / pixel < FEWEST_ART_PIXELS) {
            let message =
                format!("`--size` must be at least {FEWEST_ART_PIXELS} art pixels a side");
            return Err(Diagnostic::error(message).into());
        }
        let gpu = Gpu::open(args.shared.adapter.as_deref())?;
        let open = |request: Request| {
            let mut renderer = Renderer::new(&gpu, files.clone(), request)?;
            renderer.hold_scene(Some(args.shared.time));
            Ok::<_, Diagnostics>(renderer)
        };
        let with_pixel = |mut request: Request, pixel: u32| {
            let (plan, _) = plan(&files, &request)?;
            if plan.options.contains_key(PIXEL_OPTION) {
                request.settings.insert(0, (PIXEL_OPTION.to_owned(), pixel.to_string()));
            }
            Ok::<_, Diagnostics>(request)
        };
        let mut candidate = open(with_pixel(request.clone(), pixel)?)?;
        output::report(candidate.warnings());
        let clock = args.shared.time - f64::from(SETTLING.0) * SETTLING.1;
        candidate.frame(clock)?;

        let own_scene = candidate.plan().scene.as_ref().map(|path| path.display().to_string());
        let plain = Request {
            scene: request.scene.clone().or(own_scene),
            settings: Vec::new(),
            images: Vec::new(),
            ..request
        };
        let reference =
            with_pixel(Request { pipeline: args.reference.clone(), ..plain.clone() }, 1)?;
        let small = Request { size: plain.size.map(|side| side / pixel), ..reference.clone() };
        let keep = TRUE_TARGETS.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        Ok(Self {
            // The paths are level, and so is the camera that follows them.
            camera: Camera { up: [0.0, 1.0, 0.0], ..candidate.camera() },
            clock,
            time: args.shared.time,
            is_playing: false,
            pixel,
            candidate,
            baseline: open(small)?,
            truth: open(Request { pipeline: TRUTH.to_owned(), keep, ..plain })?,
            reference: (args.reference != TRUTH).then(|| open(reference)).transpose()?,
        })
    }

    pub fn start(&self) -> Pose {
        let Camera { position, look_at, projection, .. } = self.camera;
        let (half_height, orthographic) = match projection {
            Projection::Perspective { fov } => ((fov.to_radians() / 2.0).tan(), false),
            Projection::Orthographic { height } => (height / 2.0, true),
        };
        Pose {
            position: position.map(f64::from),
            forward: [0, 1, 2].map(|axis| f64::from(look_at[axis] - position[axis])),
            half_height: half_height.into(),
            orthographic,
            size: self.candidate.size(),
        }
    }

    pub fn clearance(&self, from: [f32; 3], way: [f32; 3]) -> Option<f32> {
        Some(self.truth.cast_ray(from, way).ok()??.distance)
    }

    pub fn follow(
        &mut self,
        path: &Path,
        frames: u32,
        progress: &ProgressBar,
    ) -> Result<PathScore, Diagnostics> {
        self.play(false);
        (1..SETTLING.0).try_for_each(|_| self.draw(&path.pose(0.0), SETTLING.1))?;
        let mut meter = Meter::new(self.pixel, self.shoot(&path.pose(0.0), SETTLING.1)?);
        self.play(path.plays);
        for frame in 1..frames {
            meter.add(self.shoot(&path.pose(frame.into()), path.frame_seconds)?);
            progress.inc(1);
        }
        Ok(meter.score(path))
    }

    fn play(&mut self, plays: bool) {
        self.is_playing = plays;
        let renderers = [&mut self.candidate, &mut self.baseline, &mut self.truth];
        for renderer in renderers.into_iter().chain(&mut self.reference) {
            renderer.hold_scene((!plays).then_some(self.time));
        }
    }

    /// Moves the camera, and the clock on by `seconds`, and runs the renderers that have a memory.
    fn draw(&mut self, pose: &Pose, seconds: f64) -> Result<(), Diagnostics> {
        self.clock += seconds;
        self.camera.position = pose.position.map(|along| along as f32);
        self.camera.look_at =
            [0, 1, 2].map(|axis| (pose.position[axis] + pose.forward[axis]) as f32);
        let renderers = [&mut self.candidate, &mut self.baseline];
        renderers.into_iter().chain(&mut self.reference).try_for_each(|renderer| {
            renderer.set_camera(Some(self.camera));
            renderer.frame(self.clock)
        })
    }

    pub fn shoot(&mut self, pose: &Pose, seconds: f64) -> Result<Shot, Diagnostics> {
        self.draw(pose, seconds)?;
        self.truth.set_camera(Some(self.camera));
        self.truth.frame(self.clock)?;
        let mut read = |name: &str| {
            let read = self.truth.read_target(Some(name))?;
            let message = format!("`{name}` of `{TRUTH}` must be the display's size");
            let values = (read.size == pose.size).then_some(read.values);
            values.ok_or_else(|| Diagnostics::from(Diagnostic::error(message)))
        };
        let [truth, motion, movers] = TRUE_TARGETS;
        let (depths, ids) = read(truth)?.iter().map(|&[depth, id, ..]| (depth, id)).unzip();
        let action = match self.is_playing {
            true => Some(Action {
                motions: read(motion)?.iter().map(|&[right, down, ..]| [right, down]).collect(),
                movers: read(movers)?.iter().map(|&[.., alpha]| alpha > 0.0).collect(),
            }),
            false => None,
        };
        Ok(Shot {
            truth: Truth { pose: *pose, depths, ids, action },
            reference: read_picture(self.reference.as_mut().unwrap_or(&mut self.truth))?,
            candidate: read_picture(&mut self.candidate)?,
            baseline: read_picture(&mut self.baseline)?.enlarged(self.pixel),
        })
    }
}
