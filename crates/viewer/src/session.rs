//! A workbench in a window: one frame after another, and the title bar.

use std::{sync::Arc, time::Instant};

use framewright_engine::{Diagnostic, Diagnostics, Severity, display_path};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoopProxy},
    window::Window,
};

use crate::{Notify, Options, gui::Gui, screen::Screen, ui::Panels, workbench::Workbench};

pub struct Session<'a> {
    workbench: Workbench,
    panels: Panels,
    /// `None` from when a device is lost until the next is open.
    display: Option<(Gui, Screen)>,
    window: Arc<Window>,
    adapter: Option<String>,
    notify: Notify<'a>,
    title: String,
    frames_left: Option<u32>,
    /// When to draw again if nothing happens before.
    pub next_frame: Option<Instant>,
}

impl<'a> Session<'a> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: Options,
        waker: EventLoopProxy<()>,
        notify: Notify<'a>,
    ) -> Result<Self, Diagnostics> {
        let window = Screen::window(event_loop, &options)?;
        let screen = Screen::open(window.clone(), options.adapter.as_deref())?;
        let wake = Arc::new(move || waker.send_event(()).unwrap_or_default());
        let mut session = Self {
            workbench: Workbench::new(&screen.gpu, &options, wake),
            panels: Panels::default(),
            display: Some((Gui::new(&screen, Default::default()), screen)),
            window,
            adapter: options.adapter,
            notify,
            title: String::new(),
            frames_left: options.frames,
            next_frame: None,
        };
        session.update_title();
        session.window.set_visible(true);
        session.request_frame();
        Ok(session)
    }

    pub fn is_finished(&self) -> bool {
        self.frames_left == Some(0) || self.workbench.wants_to_quit
    }

    pub fn request_frame(&self) {
        self.window.request_redraw();
    }

    pub fn receive(&mut self, event: &WindowEvent) {
        if self.display.as_mut().is_some_and(|(gui, _)| gui.receive(&self.window, event)) {
            self.request_frame();
        }
    }

    /// Takes in the background's work, and reports on it. A window that is covered or minimised
    /// may get no frames, so this cannot wait for one.
    pub fn catch_up(&mut self) -> Result<(), Diagnostics> {
        self.workbench.poll()?;
        self.workbench.ask();
        self.report();
        Ok(())
    }

    pub fn draw(&mut self) -> Result<(), Diagnostics> {
        if self.display.as_ref().is_none_or(|(_, screen)| screen.gpu.is_lost()) {
            self.recover()?;
        }
        let Self { workbench, panels, display: Some((gui, screen)), .. } = self else {
            return Ok(());
        };
        workbench.poll()?;
        let Some(surface) = screen.acquire()? else { return self.catch_up() };
        let (drawing, delay) = gui.run(screen, workbench, panels);
        let rendered = workbench.render(Instant::now());
        gui.paint(&screen.gpu, drawing, &surface.texture);
        screen.show(surface);

        self.next_frame = Instant::now().checked_add(delay);
        if workbench.wants_frame() || screen.gpu.is_lost() {
            self.window.request_redraw();
        }
        if let Some(left) = &mut self.frames_left {
            *left -= u32::from(rendered?);
        }
        self.report();
        Ok(())
    }

    fn report(&mut self) {
        self.workbench.notices.drain(..).for_each(&mut self.notify);
        self.update_title();
    }

    /// Opens the GPU again after a driver's reset, and keeps all that the user has set.
    fn recover(&mut self) -> Result<(), Diagnostic> {
        // A window has one swapchain at a time, so the old one goes here.
        let memory = self.display.take().map(|(gui, _)| gui.memory());
        let screen = Screen::open(self.window.clone(), self.adapter.as_deref())?;
        self.workbench.move_to(&screen.gpu)?;
        self.display = Some((Gui::new(&screen, memory.unwrap_or_default()), screen));
        Ok(())
    }

    fn update_title(&mut self) {
        let workbench = &self.workbench;
        let error = workbench.errors().find_map(|(_, errors)| summary(errors)).unwrap_or_default();
        let paused = if workbench.clock.is_playing { "" } else { " (paused)" };
        let title = format!("{error}{}{paused} - Framewright", workbench.active().pipeline());
        // A title is one line, and a window system may take it as a C string.
        let title = title.replace(char::is_control, " ");
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.display.iter().for_each(|(_, screen)| screen.gpu.wait());
    }
}

/// The first error, as the start of a title.
fn summary(diagnostics: &Diagnostics) -> Option<String> {
    let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)?;
    let place = error.labels.first().map(|label| {
        format!("{}:{}: ", display_path(label.span.path()), label.span.line_column().0)
    });
    Some(format!("error: {}{} - ", place.unwrap_or_default(), error.message))
}
