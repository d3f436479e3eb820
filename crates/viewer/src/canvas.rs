//! The viewer in a web page's canvas. The page gives orders, and is told how things stand.

use std::{collections::BTreeSet, path::PathBuf, rc::Rc, sync::Arc};

use framewright_engine::{Diagnostic, Diagnostics, Gpu, Renderer, Span, wgpu};
use web_sys::HtmlCanvasElement;
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowId},
};

use crate::{
    Options, cannot,
    screen::Screen,
    session::Session,
    workbench::{Workbench, comparison::Layout, variant::Variant},
};

pub enum Order {
    Open { options: Options, is_paused: bool },
    FilesChanged,
    ShowPanels(bool),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Each one's pipeline, and the values that were set on it, as `--set` takes them. There are
    /// none until the first has opened.
    pub variants: Vec<(String, Vec<(String, String)>)>,
    pub scene: Option<String>,
    pub paused_at: Option<f64>,
    /// All that the variants have read.
    pub files: Rc<[PathBuf]>,
    pub diagnostics: Diagnostics,
    /// While a variant is, the diagnostics are still those of its last build.
    pub is_building: bool,
    /// A place that the user has just asked to edit.
    pub wanted_place: Option<Span>,
    /// How many have been taken, so that each is answered by a new status.
    pub orders: u64,
}

pub struct Remote(EventLoopProxy<Order>);

impl Remote {
    pub fn send(&self, order: Order) {
        _ = self.0.send_event(order);
    }
}

/// The canvas stays blank until the first [`Order::Open`]. `observe` is called after every frame.
pub async fn embed(
    canvas: HtmlCanvasElement,
    observe: impl FnMut(Status) + 'static,
) -> Result<Remote, Diagnostic> {
    let instance = Gpu::instance();
    let gpu = Gpu::request(&instance, None, None).await?;
    let event_loop = EventLoop::with_user_event().build().map_err(cannot("follow the canvas"))?;
    let remote = Remote(event_loop.create_proxy());
    let ((session, failure, orders, in_use), observe) = (Default::default(), Box::new(observe));
    event_loop.spawn_app(Embedded {
        canvas,
        instance,
        gpu,
        session,
        failure,
        orders,
        in_use,
        observe,
    });
    Ok(remote)
}

struct Embedded {
    canvas: HtmlCanvasElement,
    instance: wgpu::Instance,
    gpu: Gpu,
    session: Option<Session>,
    /// Why nothing is drawn until the next [`Order::Open`].
    failure: Option<Diagnostics>,
    orders: u64,
    in_use: InUse,
    observe: Box<dyn FnMut(Status)>,
}

/// The variants' files, as of these builds.
#[derive(Default)]
struct InUse {
    builds: Vec<Instant>,
    files: Rc<[PathBuf]>,
}

impl InUse {
    fn of(&mut self, variants: &[Variant]) -> Rc<[PathBuf]> {
        let builds: Vec<_> = variants.iter().map(|variant| variant.built).collect();
        if builds != self.builds {
            let all = variants.iter().filter_map(Variant::renderer).map(Renderer::files);
            let read =
                all.flat_map(|files| files.disk_paths().into_iter().filter(|it| files.exists(it)));
            *self = Self { builds, files: BTreeSet::from_iter(read).into_iter().collect() };
        }
        self.files.clone()
    }
}

impl Embedded {
    fn open(
        &mut self,
        events: &ActiveEventLoop,
        options: &Options,
    ) -> Result<&mut Session, Diagnostic> {
        if let Some(mut session) = self.session.take() {
            session.start_over(&self.gpu, options);
            return Ok(self.session.insert(session));
        }
        let attributes = Window::default_attributes().with_canvas(Some(self.canvas.clone()));
        let window = events.create_window(attributes.with_active(false));
        let window = Arc::new(window.map_err(cannot("draw to the canvas"))?);
        let screen = Screen::on(window.clone(), self.instance.clone(), self.gpu.clone())?;
        // A frame, unlike an event, lets the browser answer the GPU's promises first.
        let wake = Arc::new(move || window.request_redraw());
        Ok(self.session.insert(Session::new(screen, options, wake)))
    }

    fn draw(&mut self) {
        let Some(session) = &mut self.session else { return };
        if self.gpu.is_lost() {
            let lost = Diagnostic::error("the browser has taken the GPU away")
                .hint("a shader that runs for seconds can cause this")
                .hint("reload the page; your edits are kept");
            self.failure = Some(lost.into());
        } else if self.failure.is_none() {
            self.failure = session.draw().err();
        }
        session.workbench.notices.clear();
        let status = match self.failure.clone() {
            Some(diagnostics) => Status { diagnostics, ..Status::default() },
            None => status(&mut session.workbench),
        };
        let files = self.in_use.of(&session.workbench.variants);
        (self.observe)(Status { files, orders: self.orders, ..status });
    }
}

fn status(workbench: &mut Workbench) -> Status {
    let mut status = Status {
        scene: workbench.scene.clone(),
        paused_at: (!workbench.clock.is_playing).then(|| workbench.clock.seconds()),
        is_building: workbench.variants.iter().any(Variant::is_building),
        wanted_place: workbench.wanted_place.take(),
        ..Status::default()
    };
    for variant in &workbench.variants {
        let Some(renderer) = variant.renderer() else { return Status::default() };
        status.variants.push((variant.pipeline().to_owned(), variant.values.settings()));
        let errors = variant.build_errors.as_ref().or(variant.frame_error.as_ref());
        status.diagnostics.extend(errors.unwrap_or(renderer.warnings()).clone());
    }
    status
}

impl ApplicationHandler<Order> for Embedded {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, events: &ActiveEventLoop, order: Order) {
        self.orders += 1;
        match (order, &mut self.session) {
            (Order::Open { options, is_paused }, _) => match self.open(events, &options) {
                Ok(Session { workbench, .. }) => {
                    workbench.clock.is_playing = !is_paused;
                    if workbench.can_compare() {
                        workbench.comparison.layout = Layout::Wipe;
                        workbench.active_index = 1;
                    }
                    self.failure = None;
                }
                Err(why) => (self.observe)(Status { diagnostics: why.into(), ..Status::default() }),
            },
            (Order::FilesChanged, Some(session)) => session.workbench.look_for_edits(),
            (Order::ShowPanels(are_shown), Some(session)) => {
                session.panels.wanted = Some(are_shown)
            }
            (_, None) => {}
        }
        self.session.iter().for_each(Session::request_frame);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.draw(),
            _ => self.session.iter_mut().for_each(|session| session.receive(&event)),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.session.iter_mut().for_each(|session| session.schedule(events));
    }
}
