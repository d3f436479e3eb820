//! The viewer in a window of its own: opening that, routing its events, its title, and closing it.

use std::sync::Arc;

use framewright_engine::{Diagnostic, Diagnostics, Severity, display_path};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    window::{Window, WindowId},
};

use crate::{Notice, Options, cannot, screen::Screen, session::Session};

/// Opens the window and returns when it closes.
pub fn run(options: Options, mut notify: impl FnMut(Notice)) -> Result<(), Diagnostics> {
    let event_loop = EventLoop::new().map_err(|_| {
        Diagnostic::error("cannot open a window: no display answers")
            .hint("on Linux, `DISPLAY` or `WAYLAND_DISPLAY` has to name a running one")
            .hint("`framewright render PIPELINE -o frame.png --watch` needs no display")
    })?;
    let (waker, notify, title) = (event_loop.create_proxy(), &mut notify, String::new());
    let mut app = App { options, waker, notify, title, session: None, failure: None };
    event_loop.run_app(&mut app).map_err(cannot("keep the window open"))?;
    app.failure.map_or(Ok(()), Err)
}

struct App<'a> {
    options: Options,
    /// Wakes the event loop when work in the background is done.
    waker: EventLoopProxy<()>,
    notify: &'a mut dyn FnMut(Notice),
    title: String,
    session: Option<Session>,
    failure: Option<Diagnostics>,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Diagnostics> {
        let size = self.options.size.map_or_else(
            || Size::from(on_the_monitor(event_loop, self.options.requests[0].size.into())),
            |pixels| PhysicalSize::<u32>::from(pixels).into(),
        );
        let attributes = Window::default_attributes().with_inner_size(size).with_visible(false);
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(cannot("open a window"))?);
        let screen = Screen::open(window.clone(), self.options.adapter.as_deref())?;
        let waker = self.waker.clone();
        let wake = Arc::new(move || waker.send_event(()).unwrap_or_default());
        self.session = Some(Session::new(screen, &self.options, wake));
        self.report();
        window.set_visible(true);
        window.request_redraw();
        Ok(())
    }

    /// Runs `work` on the session, and reports what came of it.
    fn step(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Session, &Options) -> Result<(), Diagnostics>,
    ) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.failure = work(session, &self.options).err();
        if self.failure.is_some() || session.is_finished() {
            event_loop.exit();
        }
        if self.failure.is_none() {
            self.report();
        }
    }

    fn report(&mut self) {
        let Some(Session { workbench, window, .. }) = &mut self.session else { return };
        workbench.notices.drain(..).for_each(&mut self.notify);
        let error = workbench.errors().find_map(|(_, errors)| summary(errors)).unwrap_or_default();
        let paused = if workbench.clock.is_playing { "" } else { " (paused)" };
        let title = format!("{error}{}{paused} - Framewright", workbench.active().pipeline());
        // A title is one line, and a window system may take it as a C string.
        let title = title.replace(char::is_control, " ");
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.session.is_none()
            && let Err(failure) = self.open(event_loop)
        {
            self.failure = Some(failure);
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.step(event_loop, |session, _| session.catch_up().map(|()| session.request_frame()));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.step(event_loop, |session, options| {
                session.recover(options.adapter.as_deref())?;
                session.draw()
            }),
            _ => self.session.iter_mut().for_each(|session| session.receive(&event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.session.iter_mut().for_each(|session| session.schedule(event_loop));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go before the connection to the display does.
        self.session = None;
    }
}

/// As much of `wanted` as the monitor has room for.
fn on_the_monitor(event_loop: &ActiveEventLoop, wanted: LogicalSize<f64>) -> LogicalSize<f64> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room = room.filter(|room| room.width.min(room.height) > 0.0).unwrap_or(wanted);
    LogicalSize::new(wanted.width.min(room.width), wanted.height.min(room.height))
}

/// The first error, as the start of a title.
fn summary(diagnostics: &Diagnostics) -> Option<String> {
    let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)?;
    let place = error.labels.first().map(|label| {
        format!("{}:{}: ", display_path(label.span.path()), label.span.line_column().0)
    });
    Some(format!("error: {}{} - ", place.unwrap_or_default(), error.message))
}
