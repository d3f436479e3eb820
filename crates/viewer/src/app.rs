//! The window's life: opening it, routing its events and closing it.

use std::time::Instant;

use framewright_engine::Diagnostics;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    window::WindowId,
};

use crate::{Notify, Options, session::Session};

pub struct App<'a> {
    /// What the session will be made of, until there is one.
    seed: Option<(Options, Notify<'a>)>,
    /// Wakes the event loop when work in the background is done.
    waker: EventLoopProxy<()>,
    session: Option<Session<'a>>,
    failure: Option<Diagnostics>,
}

impl<'a> App<'a> {
    pub fn new(options: Options, waker: EventLoopProxy<()>, notify: Notify<'a>) -> Self {
        Self { seed: Some((options, notify)), waker, session: None, failure: None }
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

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match session.catch_up() {
            Ok(()) => session.request_frame(),
            Err(failure) => self.fail(event_loop, failure),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match session.draw() {
                Ok(()) if session.is_finished() => event_loop.exit(),
                Ok(()) => {}
                Err(failure) => self.fail(event_loop, failure),
            },
            _ => session.receive(&event),
        }
    }

    /// Nothing runs between frames but a timer for the next that egui has asked for.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(session) = &mut self.session else { return };
        if session.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            session.request_frame();
        }
        event_loop
            .set_control_flow(session.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go before the connection to the display does.
        self.session = None;
    }
}
