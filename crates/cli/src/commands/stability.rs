//! Scoring how little a pipeline's pixels shimmer.

use framewright::internal::{
    Camera, Diagnostic, Diagnostics, Gpu, Projection, Renderer, Request, plan,
};
use framewright_compare::stability::{Meter, Path, PathScore, Pose, Shot, Truth};
use serde_json::json;

use super::compare::read_picture;
use crate::{
    flags::{Shared, parse_least_score, project_files},
    output::{self, print, print_json},
    progress::Progress,
};

/// The pipeline that draws depths and IDs, and its target that holds them.
const TRUTH: (&str, &str) = ("stability_reference", "truth");
/// The option that gives a pipeline the width of its art pixels.
const PIXEL_OPTION: &str = "pixel";
const DEFAULT_FRAMES: u32 = 120;
/// The gates' filters need room.
const FEWEST_ART_PIXELS: u32 = 8;
/// Before each path the camera stands at its start for these frames, each this many seconds long,
/// so that fades end and history settles.
const SETTLING: (u32, f64) = (3, 1.0);

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// An art pixel's width in display pixels; it also sets the pipeline's option `pixel`
    #[arg(long, value_name = "K", default_value_t = 6)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=64))]
    pixel: u32,
    /// The pipeline that draws the true colours and, at one Kth of the size, the baseline
    #[arg(long, value_name = "PIPELINE", default_value = TRUTH.0)]
    reference: String,
    /// Exit with 1 if the score is below this
    #[arg(long, value_name = "X", value_parser = parse_least_score)]
    min_score: Option<f64>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let frames = args.shared.frames.unwrap_or(DEFAULT_FRAMES);
    if frames < 2 {
        return Err(Diagnostic::error("a path needs at least 2 `--frames`").into());
    }
    let mut crew = Crew::new(args)?;
    let start = crew.shoot(&crew.start(), 0.0)?.truth;
    if start.is_all_sky() {
        let error = Diagnostic::error("the scene's camera sees nothing to measure");
        return Err(error.hint("give a `--scene` with opaque, textured objects in view").into());
    }
    let paths = Path::all(&start, args.pixel);
    let mut progress = Progress::new(&args.pipeline, paths.len() * frames as usize);
    let mut scores = Vec::new();
    for path in &paths {
        (1..SETTLING.0).try_for_each(|_| crew.draw(&path.pose(0.0), SETTLING.1))?;
        let mut meter = Meter::new(args.pixel, crew.shoot(&path.pose(0.0), SETTLING.1)?);
        for frame in 1..frames {
            meter.add(crew.shoot(&path.pose(frame.into()), args.shared.fps.recip())?);
            progress.step();
        }
        scores.push(meter.score(path));
    }
    drop(progress);
    let score = scores.iter().map(|path| path.score).fold(1.0, f64::min);
    if args.shared.json {
        let (size, pixel) = (start.pose.size, args.pixel);
        let result = json!({ "score": score, "size": size, "pixel": pixel, "frames": frames, "paths": scores });
        print_json(&result)?;
    } else {
        print(table(score, &scores))?;
        if args.reference == TRUTH.0 && fails_a_gate(&scores) {
            output::note("the gates compare with `lowres`; name another look with `--reference`");
        }
    }
    match args.min_score.filter(|least| score < *least) {
        Some(least) => {
            Err(Diagnostic::error(format!("the score is {score:.3}, below {least}")).into())
        }
        None => Ok(()),
    }
}

/// The renderers that draw each frame of a path.
struct Crew {
    candidate: Renderer,
    baseline: Renderer,
    truth: Renderer,
    /// Without one, the truth's own picture serves.
    reference: Option<Renderer>,
    camera: Camera,
    clock: f64,
    pixel: u32,
}

impl Crew {
    fn new(args: &Args) -> Result<Self, Diagnostics> {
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
        candidate.frame(args.shared.time)?;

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
        let (pipeline, keep) = (TRUTH.0.to_owned(), vec![TRUTH.1.parse()?]);
        Ok(Self {
            // The paths are level, and so is the camera that follows them.
            camera: Camera { up: [0.0, 1.0, 0.0], ..candidate.camera() },
            clock: args.shared.time,
            pixel,
            candidate,
            baseline: open(small)?,
            truth: open(Request { pipeline, keep, ..plain })?,
            reference: (args.reference != TRUTH.0).then(|| open(reference)).transpose()?,
        })
    }

    fn start(&self) -> Pose {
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

    fn shoot(&mut self, pose: &Pose, seconds: f64) -> Result<Shot, Diagnostics> {
        self.draw(pose, seconds)?;
        self.truth.set_camera(Some(self.camera));
        self.truth.frame(self.clock)?;
        let read = self.truth.read_target(Some(TRUTH.1))?;
        if read.size != pose.size {
            let message = format!("`{}` of `{}` must be the display's size", TRUTH.1, TRUTH.0);
            return Err(Diagnostic::error(message).into());
        }
        let (depths, ids) = read.values.iter().map(|&[depth, id, ..]| (depth, id)).unzip();
        Ok(Shot {
            truth: Truth { pose: *pose, depths, ids },
            reference: read_picture(self.reference.as_mut().unwrap_or(&mut self.truth))?,
            candidate: read_picture(&mut self.candidate)?,
            baseline: read_picture(&mut self.baseline)?.enlarged(self.pixel),
        })
    }
}

fn fails_a_gate(paths: &[PathScore]) -> bool {
    paths.iter().flat_map(|path| &path.gates).any(|gate| !gate.ok)
}

/// A column for each path. A gate that fails is marked.
fn table(score: f64, paths: &[PathScore]) -> String {
    let row = |label: &str, cell: &dyn Fn(&PathScore) -> String| {
        let cells: String = paths.iter().map(|path| format!("{:>9}", cell(path))).collect();
        format!("{label:24}{cells}").trim_end().to_owned()
    };
    let number = |value: f64| format!("{value:.3} ");
    let mut lines = vec![
        row("", &|path| format!("{} ", path.name)),
        row("art pixels a frame", &|path| number(path.motion)),
        row("metres", &|path| number(path.length)),
        row("stability", &|path| number(path.stability)),
        row("  at edges", &|path| number(path.edges)),
    ];
    for (index, band) in paths[0].bands.iter().enumerate() {
        let label = band.from.map_or("  nearest".to_owned(), |from| format!("  from {from:.1} m"));
        let cell = |path: &PathScore| path.bands.get(index).map(|band| number(band.stability));
        lines.push(row(&label, &|path| cell(path).unwrap_or_default()));
    }
    for (index, gate) in paths[0].gates.iter().enumerate() {
        let bound = |bound: Option<f64>| bound.map(|it| it.to_string()).unwrap_or_default();
        let label = format!("{:9} {}..{}", gate.name, bound(gate.least), bound(gate.most));
        lines.push(row(&label, &|path| {
            let gate = &path.gates[index];
            format!("{:.3}{}", gate.value, if gate.ok { ' ' } else { '!' })
        }));
    }
    let why = if fails_a_gate(paths) { ", since the gates marked ! fail" } else { "" };
    lines.push(format!("\nscore {score:.3}{why}"));
    lines.join("\n")
}
