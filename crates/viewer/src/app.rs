//! The window's life: opening it, routing its events and closing it.

use framewright_engine::Diagnostics;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoopProxy},
    window::WindowId,
};

use crate::{
    Notify, Options,
    controls::{Action, Controls},
    session::Session,
};

pub struct App<'a> {
    /// What the session will be made of, until there is one.
    seed: Option<(Options, Notify<'a>)>,
    /// Wakes the event loop when a reload is ready.
    waker: EventLoopProxy<()>,
    session: Option<Session<'a>>,
    controls: Controls,
    failure: Option<Diagnostics>,
}

impl<'a> App<'a> {
    pub fn new(options: Options, waker: EventLoopProxy<()>, notify: Notify<'a>) -> Self {
        let seed = Some((options, notify));
        Self { seed, waker, session: None, controls: Controls::default(), failure: None }
    }

    pub fn outcome(self) -> Result<(), Diagnostics> {
        self.failure.map_or(Ok(()), Err)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Diagnostics) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((options, notify)) = self.seed.take() else { return };
        match Session::open(event_loop, options, self.waker.clone(), notify) {
            Ok(session) => self.session = Some(session),
            Err(failure) => self.fail(event_loop, failure),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(session) = &mut self.session {
            session.reload();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match self.controls.action(&event) {
            Some(Action::Draw) => match session.draw() {
                Ok(()) if session.is_finished() => event_loop.exit(),
                Ok(()) => {}
                Err(failure) => self.fail(event_loop, failure),
            },
            Some(Action::Refresh) => session.request_frame(),
            Some(Action::Move(motion)) => session.move_camera(motion),
            Some(Action::ResetCamera) => session.reset_camera(),
            Some(Action::TogglePause) => session.toggle_pause(),
            Some(Action::Quit) => event_loop.exit(),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go before the connection to the display does.
        self.session = None;
    }
}
