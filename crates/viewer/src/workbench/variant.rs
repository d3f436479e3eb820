//! One pipeline on the workbench, with its values, its renderer and its picture.

use std::collections::HashMap;

use framewright_engine::{
    Camera, Clock, Control, Diagnostics, Files, Gpu, Input, Lens, Reload, Renderer, Request,
    Statistics, Target, controls,
    plan::{Source, TableName},
    wgpu,
};
use web_time::{Duration, Instant};

use super::{
    job::{Job, Wake},
    picture,
    values::{Row, Value, Values},
};

/// Timings are means over this long, so that they can be read.
const TIMING_PERIOD: Duration = Duration::from_millis(500);

enum State {
    /// It has yet to learn its size or its scene.
    Waiting,
    Opening(Job<Opened>),
    Running(Box<Renderer>),
}

/// A renderer, and the settings of its request that are now changes like any other.
type Opened = (Box<Renderer>, Vec<(String, Value)>);

pub enum News {
    Opened,
    CannotOpen(Diagnostics),
    Reloaded(Reload),
}

pub struct Variant {
    /// Without the size, scene and target, which the workbench gives all variants.
    request: Request,
    state: State,
    /// What ran on a device that was lost, until it runs on the next.
    inherited: Option<(Files, Request)>,
    /// Whether it draws nothing until a file is edited.
    is_held: bool,
    /// Whether it was added beside another of the same pipeline, whose file it must not save to.
    pub is_copy: bool,
    pub values: Values,
    /// What was set on the pipelines that it showed before.
    shelf: HashMap<String, (Request, Values)>,
    pub picture: Option<wgpu::Texture>,
    /// Whether it lacks the target that is inspected, and so has nothing to show.
    pub lacks_target: bool,
    pub build_errors: Option<Diagnostics>,
    pub frame_error: Option<Diagnostics>,
    pub statistics: Option<Statistics>,
    /// When the first frame that is in no statistics yet was drawn.
    untimed_since: Option<Instant>,
    /// What the last frame was drawn from; `None` if it has to be drawn again.
    drawn: Option<Inputs>,
    painted: Option<Lens>,
    /// When its plan was swapped in, which also tells that plan from any other.
    pub built: Instant,
}

#[derive(PartialEq)]
struct Inputs {
    time: (f64, u64),
    camera: Option<Camera>,
    /// If the pipeline reads it.
    input: Option<Input>,
    params: Vec<(String, Vec<f32>)>,
}

impl Variant {
    pub fn new(request: Request) -> Self {
        Self {
            request,
            state: State::Waiting,
            inherited: None,
            is_held: false,
            is_copy: false,
            values: Values::default(),
            shelf: HashMap::new(),
            picture: None,
            lacks_target: false,
            build_errors: None,
            frame_error: None,
            statistics: None,
            untimed_since: None,
            drawn: None,
            painted: None,
            built: Instant::now(),
        }
    }

    pub fn duplicate(&self) -> Self {
        Self { values: self.values.clone(), ..Self::new(self.request.clone()) }
    }

    /// The same variant, to be opened on another device from the files that last worked.
    pub fn successor(&self) -> Self {
        let ran = self.renderer().map(|it| (it.files().clone(), it.request().clone()));
        let inherited = ran.or_else(|| self.inherited.clone());
        Self { inherited, is_copy: self.is_copy, shelf: self.shelf.clone(), ..self.duplicate() }
    }

    pub fn hold(&mut self, why: Diagnostics) {
        (self.is_held, self.frame_error) = (true, Some(why));
    }

    pub fn pipeline(&self) -> &str {
        &self.request.pipeline
    }

    pub fn request(&self) -> Request {
        Request { tweaks: self.values.tweaks(), ..self.request.clone() }
    }

    /// A request for another pipeline, with the same way of running.
    pub fn request_for(&self, pipeline: &str) -> Request {
        let Request { screen_mode, reuse_textures, .. } = self.request;
        Request { screen_mode, reuse_textures, ..Request::new(pipeline) }
    }

    pub fn switch_to(&mut self, pipeline: &str) {
        let fresh = (self.request_for(pipeline), Values::default());
        let leaving = (self.request.clone(), self.values.clone());
        self.shelf.insert(self.request.pipeline.clone(), leaving);
        (self.request, self.values) = self.shelf.remove(pipeline).unwrap_or(fresh);
        self.is_copy = false;
    }

    /// Goes on from a file that holds the same pipeline.
    pub fn rename(&mut self, pipeline: String) {
        (self.request.pipeline, self.is_copy) = (pipeline, false);
    }

    pub fn renderer(&self) -> Option<&Renderer> {
        if let State::Running(renderer) = &self.state { Some(renderer) } else { None }
    }

    pub fn renderer_mut(&mut self) -> Option<&mut Renderer> {
        if let State::Running(renderer) = &mut self.state { Some(renderer) } else { None }
    }

    pub fn targets(&self) -> &[Target] {
        self.renderer().map_or(&[], Renderer::targets)
    }

    pub fn is_building(&self) -> bool {
        self.renderer().is_none_or(Renderer::is_building)
    }

    /// Starts building `wanted`, unless that is what it runs or is building.
    pub fn ask(&mut self, wanted: Request, gpu: &Gpu, files: fn() -> Files, wake: &Wake) {
        match &mut self.state {
            State::Waiting => {
                let (files, request) = self.inherited.clone().unwrap_or_else(|| (files(), wanted));
                let (gpu, waker) = (gpu.clone(), wake.clone());
                self.state =
                    State::Opening(Job::start(wake, move || open(&gpu, files, request, waker)));
            }
            State::Opening(_) => {}
            State::Running(renderer) => renderer.ask(wanted),
        }
    }

    /// Swaps in what the background has built.
    pub fn poll(&mut self, gpu: &Gpu) -> Option<News> {
        let news = match &mut self.state {
            State::Waiting => return None,
            State::Opening(job) => match job.poll()? {
                Ok((renderer, changes)) => {
                    self.request
                        .settings
                        .retain(|(name, _)| changes.iter().all(|(it, _)| it != name));
                    changes.into_iter().for_each(|(name, value)| self.values.set(&name, value));
                    (self.state, self.inherited) = (State::Running(renderer), None);
                    News::Opened
                }
                Err(errors) => return Some(News::CannotOpen(errors)),
            },
            State::Running(renderer) => News::Reloaded(renderer.poll_reload()?),
        };
        self.is_held &= !matches!(news, News::Reloaded(Reload { ok: true, edited: true, .. }));
        self.follow_build(gpu);
        Some(news)
    }

    fn follow_build(&mut self, gpu: &Gpu) {
        let State::Running(renderer) = &mut self.state else { return };
        let (size, running) =
            (renderer.inspected().map(|target| target.size()), renderer.request());
        self.lacks_target = size.is_none() && running.inspect.is_some();
        picture::sized(&mut self.picture, gpu, size.unwrap_or(running.size));
        if running.pipeline == self.request.pipeline {
            let row = |control: Control| {
                let is_scenes = renderer.scene_param(&control.name).is_some();
                Row::new(control, renderer.plan(), is_scenes)
            };
            let controls = controls(renderer.files(), running).unwrap_or_default();
            self.values.refresh(controls.into_iter().map(row).collect());
        }
        (self.drawn, self.built) = (None, Instant::now());
    }

    /// The value that `row` has on screen.
    pub fn value(&self, row: &Row) -> Option<Value> {
        let scenes = || self.renderer()?.scene_param(&row.control.name);
        let changed = self.values.changed(&row.control.name).cloned();
        changed
            .or_else(|| scenes().filter(|_| row.is_scenes).map(Value::Param))
            .or(row.written.clone())
    }

    /// Draws a frame if anything that it depends on has changed, and says whether it did.
    pub fn draw(
        &mut self,
        clock: &Clock,
        camera: Option<Camera>,
        input: Input,
    ) -> Result<bool, Diagnostics> {
        let State::Running(renderer) = &mut self.state else { return Ok(false) };
        let changed = |name: &String| match self.values.changed(&Control::name_for(name))? {
            Value::Param(numbers) => Some((name.clone(), numbers.clone())),
            Value::Option(_) => None,
        };
        let params = renderer.plan().params.keys().filter_map(changed).collect();
        renderer.input = input;
        let input =
            renderer.plan().binds(|it| *it == Source::Table(TableName::Input)).then_some(input);
        let inputs = Inputs { time: (clock.seconds(), clock.frame()), camera, params, input };
        if self.is_held || self.drawn.as_ref() == Some(&inputs) {
            return Ok(false);
        }
        let inputs = self.drawn.insert(inputs);
        renderer.replace_params(inputs.params.iter().cloned().collect());
        renderer.set_camera(camera);
        renderer.throttle();
        renderer.frame_on(clock)?;
        self.painted = None;
        self.untimed_since.get_or_insert_with(Instant::now);
        Ok(true)
    }

    /// Brings the picture up to date with the last frame, and says whether it had to.
    pub fn paint(&mut self, lens: Lens) -> Result<bool, Diagnostics> {
        let (State::Running(renderer), Some(picture)) = (&mut self.state, &self.picture) else {
            return Ok(false);
        };
        if self.frame_error.is_some() || self.painted.replace(lens) == Some(lens) {
            return Ok(false);
        }
        match renderer.inspected() {
            Some(mut target) => target.paint(lens, picture)?,
            None => renderer.present(picture)?,
        }
        Ok(true)
    }

    /// Gathers timings if they are due, and says whether it did.
    pub fn time(&mut self, is_playing: bool) -> bool {
        let is_due = |since: &mut Instant| !is_playing || since.elapsed() > TIMING_PERIOD;
        let is_due = self.untimed_since.take_if(is_due).is_some();
        let taken = self.renderer_mut().filter(|_| is_due).map(Renderer::take_statistics);
        self.statistics = taken.or(self.statistics.take());
        is_due
    }
}

/// Builds strictly, so that a bad `--set` is an error. Then the settings become changes, which can
/// be reset and saved.
fn open(gpu: &Gpu, files: Files, request: Request, wake: Wake) -> Result<Opened, Diagnostics> {
    let mut renderer = Renderer::new(gpu, files, request)?;
    let request = renderer.request();
    let is_set = |control: &Control| request.settings.iter().any(|(name, _)| *name == control.name);
    let set = controls(renderer.files(), request)?.into_iter().filter(is_set);
    let change = |control| Value::in_plan(&control, renderer.plan()).map(|it| (control.name, it));
    let changes: Vec<(String, Value)> = set.filter_map(change).collect();
    let mut values = Values::default();
    changes.iter().for_each(|(name, value)| values.set(name, value.clone()));
    renderer.reconfigure(|request| {
        request.settings.retain(|(name, _)| values.changed(name).is_none());
        request.tweaks.extend(values.tweaks());
    })?;
    renderer.watch(move || wake())?;
    Ok((Box::new(renderer), changes))
}
