//! Going on with another device when one is lost.

use framewright_engine::{Diagnostic, Gpu};
use web_time::{Duration, Instant};

use super::{Workbench, picture, variant::Variant};
use crate::Notice;

/// After this many losses in a row the pipeline is to blame, and is held until it is edited.
const MOST_LOSSES: u32 = 2;
/// Losses that lie further apart have nothing to do with each other.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Losses {
    in_a_row: u32,
    last: Option<Instant>,
    /// Whether the user asked for the present one.
    is_wanted: bool,
}

impl Workbench {
    /// Gives the device up, and with it all that the pipelines keep from frame to frame.
    pub(super) fn start_afresh(&mut self) {
        self.losses = Losses { is_wanted: true, ..Losses::default() };
        self.gpu.device().destroy();
        // wgpu reports the loss once the queue is empty.
        self.gpu.wait();
    }

    /// Starts every variant again on a new device, with all that the user has set.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<(), Diagnostic> {
        let is_wanted = std::mem::take(&mut self.losses.is_wanted);
        let losses = if is_wanted { 0 } else { self.losses.count(Instant::now()) };
        // Holding the pipelines did not help, so the fault is not theirs.
        if losses > 2 * MOST_LOSSES {
            return Err(Diagnostic::error("the GPU is lost again each time that it is opened")
                .hint("--adapter chooses another"));
        }
        self.gpu = gpu.clone();
        // Shaders that count frames start again with their history.
        self.clock.restart(self.clock.seconds());
        let successors = self.variants.iter().map(Variant::successor).collect();
        for variant in std::mem::replace(&mut self.variants, successors) {
            self.retire(variant);
        }
        let comparison = &mut self.comparison;
        (comparison.subtractor, comparison.flip) = Default::default();
        if let Some(pinned) = &mut comparison.pinned {
            pinned.texture = picture::upload(gpu, &pinned.picture);
        }
        match losses {
            0 => self.say("Started afresh"),
            1..MOST_LOSSES => self.say("The GPU was lost, and has been opened again"),
            _ => self.hold_variants(),
        }
        Ok(())
    }

    fn hold_variants(&mut self) {
        let why = Diagnostic::error("the GPU was lost again, so drawing has stopped")
            .hint("a shader that runs for seconds makes the driver reset it")
            .hint("save an edit, or press F5, to go on");
        self.variants.iter_mut().for_each(|variant| variant.hold(why.clone().into()));
        self.notices.push(Notice::Diagnostics(why.into()));
    }
}

impl Losses {
    /// Adds one, and says how many there have been in a row.
    fn count(&mut self, now: Instant) -> u32 {
        let is_recent = self.last.replace(now).is_some_and(|last| now - last < FORGOTTEN_AFTER);
        self.in_a_row = if is_recent { self.in_a_row + 1 } else { 1 };
        self.in_a_row
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Arc, thread};

    use framewright_engine::{Files, Request};
    use tempfile::TempDir;

    use super::*;
    use crate::{
        Options,
        keys::Command,
        workbench::{camera::Motion, values::Value},
    };

    const PIPELINE: &str = "output = 'color'\nparams.red = 0.0\ntargets.color.format = 'rgba8'\n\
        passes.paint = { shader = 'paint.wgsl', write = 'color' }";
    const SHADER: &str = "struct Params { red: f32 }\nvar<uniform> params: Params;\n\
        @fragment fn main() -> @location(0) vec4f { return vec4(params.red, 0.0, 0.0, 1.0); }";

    fn open() -> (TempDir, Workbench) {
        let project = tempfile::tempdir().unwrap();
        let pipeline = project.path().join("paint.toml");
        fs::write(&pipeline, PIPELINE).unwrap();
        fs::write(project.path().join("paint.wgsl"), SHADER).unwrap();
        let options = Options {
            holds: false,
            files: || Files::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."), Arc::default()),
            requests: vec![Request { size: [4, 4], ..Request::new(pipeline.to_str().unwrap()) }],
            size: None,
            adapter: None,
            start_time: 0.0,
            fps: 60.0,
            frames: None,
            started: Instant::now(),
        };
        (project, Workbench::new(&Gpu::open(None).unwrap(), &options, Arc::new(|| ())))
    }

    fn run_until(workbench: &mut Workbench, is_done: impl Fn(&Workbench) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !is_done(workbench) {
            assert!(Instant::now() < deadline, "gave up waiting");
            workbench.poll().unwrap();
            _ = workbench.render(Instant::now());
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn shows(color: [u8; 3]) -> impl Fn(&Workbench) -> bool {
        move |workbench| {
            let texture = workbench.main_picture();
            texture.is_some_and(|it| {
                picture::download(&workbench.gpu, it).unwrap().rgb()[..3] == color
            })
        }
    }

    /// As a driver would: unasked, and with a frame still to be drawn on the dead device.
    fn lose_device(workbench: &mut Workbench) -> Result<(), Diagnostic> {
        workbench.gpu.device().destroy();
        workbench.gpu.wait();
        workbench.poll().unwrap();
        workbench.render(Instant::now()).unwrap();
        workbench.move_to(&Gpu::open(None).unwrap())
    }

    #[test]
    fn a_lost_device_is_survived_and_a_pipeline_that_loses_it_twice_waits_for_an_edit() {
        let (project, mut workbench) = open();
        let shader = project.path().join("paint.wgsl");
        workbench.active_mut().values.set("red", Value::Param(vec![1.0]));
        run_until(&mut workbench, shows([255, 0, 0]));
        workbench.move_camera(Motion::Zoom(3.0), 4.0);
        workbench.perform(Command::Step(7));
        let (camera, time) = (workbench.camera.unwrap(), workbench.clock.seconds());
        lose_device(&mut workbench).unwrap();
        run_until(&mut workbench, shows([255, 0, 0]));
        workbench.poll().unwrap();
        assert_eq!((workbench.camera, workbench.clock.seconds()), (Some(camera), time));
        assert!(workbench.errors().next().is_none() && workbench.problem.is_none());

        lose_device(&mut workbench).unwrap();
        run_until(&mut workbench, |workbench| workbench.active().renderer().is_some());
        let held = workbench.render(Instant::now()).unwrap_err();
        assert!(held.to_string().contains("drawing has stopped"));
        assert!(!shows([255, 0, 0])(&workbench));
        fs::write(shader, SHADER.replace("red, 0.0", "red, 1.0")).unwrap();
        run_until(&mut workbench, shows([255, 255, 0]));
        assert!(workbench.errors().next().is_none());
    }

    #[test]
    fn only_losses_that_follow_closely_add_up() {
        let (mut losses, start) = (Losses::default(), Instant::now());
        let counts =
            [0, 10, 20, 500].map(|second| losses.count(start + Duration::from_secs(second)));
        assert_eq!(counts, [1, 2, 3, 1]);
    }
}
