//! The renderer that draws a model alone, on a turntable before an orthographic camera.

use framewright::internal::{
    Bounds, Camera, Diagnostic, Diagnostics, Files, Gpu, Projection, Renderer, Request, plan,
    world::{AnimationData, ObjectId, Transform, World},
};

use super::{Args, cell::Cell, quoted, sheet::MOST_FRAMES};
use crate::{
    flags::{assignment, project_files},
    frames::settle_frames,
    output,
};

/// The files that are made up in memory.
const PIPELINE: &str = "baked model's pipeline.toml";
const SCENE: &str = "baked model's scene.toml";
const SUBJECT: &str = "baked model";
const NORMALS: &str = "baked_normals.normals";
/// The game will light the sprites again, so this only just shows the form.
const SOFT_LIGHT: &str = "environment.ambient = [0.6, 0.6, 0.6]
lights = [{ kind = 'sun', direction = [0.4, -0.6, -0.7], intensity = 1.6 }]";
/// What a model with no clips calls its one pose.
const REST: &str = "rest";
/// Pixels around the model's bounds, for outlines.
const MARGIN: f32 = 8.0;
const LONGEST_SIDE: f32 = 8192.0;
/// For a pipeline with a history that does not say how long it needs.
const USUAL_SETTLING: u32 = 16;
/// A clip whose bounds end this far from where they began, as a share of their size, plays once.
const LOOP_TOLERANCE: f32 = 0.1;

/// The poses of one clip.
pub(super) struct Take {
    pub name: String,
    clip: Option<String>,
    pub times: Vec<f64>,
    pub seconds_a_pose: f64,
    pub loops: bool,
}

pub(super) struct Studio {
    renderer: Renderer,
    subject: ObjectId,
    pub pixels_per_unit: f32,
    frames_a_pose: u32,
    clock: f64,
}

impl Studio {
    pub fn open(args: &Args) -> Result<(Self, Vec<Take>), Diagnostics> {
        let settings = args.set.iter().map(|text| assignment("--set", "NAME=VALUE", text));
        let settings = settings.collect::<Result<_, _>>()?;
        let files = project_files().with_content(SCENE, scene(args).as_bytes());
        let plain = Request { scene: Some(SCENE.into()), settings, ..Request::new(&args.pipeline) };
        let (plain_plan, _) = plan(&files, &plain)?;
        let border = plain_plan.views[0].border();
        let files = files.with_content(PIPELINE, pipeline(&args.pipeline, border).as_bytes());
        let request = Request { pipeline: PIPELINE.into(), keep: vec![NORMALS.parse()?], ..plain };
        let mut renderer = Renderer::new(&Gpu::open(args.adapter.as_deref())?, files, request)?;
        renderer.switches.time_passes = false;
        output::report(renderer.warnings());

        let mut scenery = renderer.scenery();
        let subject = scenery.player.find_object(&scenery.world, None, SUBJECT);
        let subject = subject.ok_or_else(|| Diagnostic::error("the scene has lost the model"))?;
        let at_rest = bounds_at(&mut scenery.world, subject, None, 0.0)?;
        let takes = takes(&mut scenery.world, subject, args)?;
        let mut reach: f32 = 0.0;
        for (take, &time) in takes.iter().flat_map(|it| it.times.iter().map(move |time| (it, time)))
        {
            let bounds = bounds_at(&mut scenery.world, subject, take.clip.as_ref(), time)?;
            reach = reach.max((bounds.center.abs() + bounds.half_size).length());
        }
        drop(scenery);

        let scale = args.pixels as f32 / (2.0 * at_rest.half_size.max_element());
        // Looks that snap their zoom leave a whole number as it is.
        let pixels_per_unit = if scale >= 4.0 { scale.round() } else { scale };
        let side = 2.0 * (reach * pixels_per_unit + MARGIN).ceil();
        if !(..=LONGEST_SIDE).contains(&side) {
            let error = Diagnostic::error(format!("a frame would be {side} pixels wide"));
            return Err(error
                .hint("ask for fewer `--pixels`, or keep the model near its origin")
                .into());
        }
        // Pipelines that draw their art at a size of their own are asked for the frame's.
        let sizing = [("pixel", 1.0), ("art_height", side), ("width", side), ("height", side)];
        let sizing = sizing.into_iter().filter(|(name, _)| plain_plan.options.contains_key(*name));
        renderer.set_camera(Some(camera(args.pitch, reach, side / pixels_per_unit)));
        renderer.reconfigure(|request| {
            request.size = [side as u32; 2];
            request.settings.splice(..0, sizing.map(|(name, it)| (name.into(), it.to_string())));
        })?;
        let usual = if plain_plan.has_history() { USUAL_SETTLING } else { 1 };
        let frames_a_pose = args.frames.unwrap_or(usual.max(settle_frames(&plain_plan) as u32));
        Ok((Self { renderer, subject, pixels_per_unit, frames_a_pose, clock: 0.0 }, takes))
    }

    pub fn files(&self) -> &Files {
        self.renderer.files()
    }

    /// Of each square frame, in whose middle the model's origin lies.
    pub fn side(&self) -> u32 {
        self.renderer.size()[0]
    }

    /// The model turns and the camera stays, so that the light comes from one side of every picture.
    pub fn shoot(&mut self, take: &Take, degrees: f64, time: f64) -> Result<Cell, Diagnostics> {
        let (sin, cos) = (degrees.to_radians() as f32 / 2.0).sin_cos();
        let turned = Transform { rotation: [0.0, sin, 0.0, cos], ..Transform::default() };
        let mut scenery = self.renderer.scenery();
        scenery.world.objects.set_transform(self.subject, turned)?;
        play(&mut scenery.world, self.subject, take.clip.as_ref())?;
        drop(scenery);
        self.renderer.hold_scene(Some(time));
        for _ in 0..self.frames_a_pose {
            self.clock += 1.0;
            self.renderer.throttle();
            self.renderer.frame(self.clock)?;
        }
        let normals = self.renderer.read_target(Some(NORMALS))?;
        Ok(Cell::cut_out(self.side(), &self.renderer.read_display()?, &normals))
    }
}

fn scene(args: &Args) -> String {
    let light =
        args.scene.as_ref().map_or(SOFT_LIGHT.into(), |it| format!("include = [{}]", quoted(it)));
    let hidden: Vec<_> = args.hide.iter().map(|node| quoted(node)).collect();
    format!(
        "{light}
environment.background = [0, 0, 0, 0]
camera = {{ projection = 'orthographic' }}

[[objects]]
name = '{SUBJECT}'
model = {}
hide = [{}]
key_rate = 1000
",
        quoted(&args.model),
        hidden.join(", ")
    )
}

/// Its own camera draws the normals, so they are snapped as the picture is.
fn pipeline(base: &str, border: u32) -> String {
    format!(
        "extends = {}\npasses.baked_normals = {{ use = 'effects/view_normals.toml', set.border = {border} }}",
        quoted(base)
    )
}

fn camera(pitch: u32, reach: f32, height: f32) -> Camera {
    let (sin, cos) = (pitch as f32).to_radians().sin_cos();
    let (position, up) = ([0.0, 2.0 * reach * sin, 2.0 * reach * cos], [0.0, cos, -sin]);
    let projection = Projection::Orthographic { height };
    Camera { position, look_at: [0.0; 3], up, projection, near: reach / 2.0, far: 4.0 * reach }
}

fn play(world: &mut World, subject: ObjectId, clip: Option<&String>) -> Result<(), Diagnostic> {
    let once = AnimationData { clip: clip.cloned(), looped: Some(false), speed: 1.0, fade: 0.0 };
    world.objects.animate(subject, &once, 0.0)
}

fn bounds_at(
    world: &mut World,
    subject: ObjectId,
    clip: Option<&String>,
    time: f64,
) -> Result<Bounds, Diagnostic> {
    play(world, subject, clip)?;
    world.objects.time = time;
    let bounds = world.objects.bounds(&[subject], None).filter(|it| it.radius().is_normal());
    bounds.ok_or_else(|| Diagnostic::error("the model has nothing to draw"))
}

fn takes(world: &mut World, subject: ObjectId, args: &Args) -> Result<Vec<Take>, Diagnostic> {
    let object = world.objects.get(subject)?.object.clone();
    let mut clips = args.clips.clone();
    if clips.is_empty() {
        clips.extend(object.model().iter().flat_map(|model| model.clip_names()).map(str::to_owned));
    }
    let (mut takes, mut frames) = (Vec::new(), 0.0);
    for clip in clips {
        let seconds = object.clip_length(&clip)?;
        let steps = (seconds * args.fps).round().max(1.0);
        frames += (steps + 1.0) * f64::from(args.directions);
        if frames > MOST_FRAMES as f64 {
            let error =
                Diagnostic::error(format!("the sheet would have over {MOST_FRAMES} frames"));
            return Err(error.hint("ask for fewer `--clips` or `--directions`, or a lower `--fps`"));
        }
        let first = bounds_at(world, subject, Some(&clip), 0.0)?;
        let last = bounds_at(world, subject, Some(&clip), seconds)?;
        let drift = (last.center - first.center).abs() + (last.half_size - first.half_size).abs();
        let loops = drift.max_element() < LOOP_TOLERANCE * first.radius();
        let times =
            (0..steps as u32 + u32::from(!loops)).map(|step| f64::from(step) * seconds / steps);
        let (name, seconds_a_pose) = (clip.clone(), seconds / steps);
        takes.push(Take { name, clip: Some(clip), times: times.collect(), seconds_a_pose, loops });
    }
    if takes.is_empty() {
        takes.push(Take {
            name: REST.into(),
            clip: None,
            times: vec![0.0],
            seconds_a_pose: 1.0,
            loops: true,
        });
    }
    Ok(takes)
}
