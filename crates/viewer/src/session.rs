//! A workbench and its panels on a surface, one frame after another.

use std::sync::Arc;

use framewright_engine::Diagnostics;
use web_time::Instant;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::Window,
};

use crate::{
    Options,
    gui::Gui,
    screen::Screen,
    ui::Panels,
    workbench::{Wake, Workbench},
};

pub struct Session {
    pub workbench: Workbench,
    pub panels: Panels,
    /// `None` from when a device is lost until the next is open.
    display: Option<(Gui, Screen)>,
    pub window: Arc<Window>,
    frames_left: Option<u32>,
    /// When to draw again if nothing happens before.
    next_frame: Option<Instant>,
}

impl Session {
    pub fn new(screen: Screen, options: &Options, wake: Wake) -> Self {
        Self {
            workbench: Workbench::new(&screen.gpu, options, wake),
            panels: Panels::default(),
            window: screen.window.clone(),
            display: Some((Gui::new(&screen, Default::default()), screen)),
            frames_left: options.frames,
            next_frame: None,
        }
    }

    /// Nothing runs between frames but a timer for the next that egui has asked for.
    pub fn schedule(&mut self, event_loop: &ActiveEventLoop) {
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            self.request_frame();
        }
        event_loop
            .set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    pub fn request_frame(&self) {
        self.window.request_redraw();
    }

    pub fn receive(&mut self, event: &WindowEvent) {
        if self.display.as_mut().is_some_and(|(gui, _)| gui.receive(&self.window, event)) {
            self.request_frame();
        }
    }

    /// Takes in the background's work. A window that is covered or minimised may get no
    /// frames, so this cannot wait for one.
    pub fn catch_up(&mut self) -> Result<(), Diagnostics> {
        self.workbench.poll()?;
        self.workbench.ask();
        Ok(())
    }

    pub fn draw(&mut self) -> Result<(), Diagnostics> {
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
        Ok(())
    }
}

#[cfg(target_family = "wasm")]
impl Session {
    pub fn start_over(&mut self, gpu: &framewright_engine::Gpu, options: &Options) {
        self.workbench = Workbench::new(gpu, options, self.workbench.wake.clone());
    }
}

#[cfg(not(target_family = "wasm"))]
impl Session {
    pub fn is_finished(&self) -> bool {
        self.frames_left == Some(0) || self.workbench.wants_to_quit
    }

    /// If a driver's reset has taken the GPU, opens it again, and keeps all that the user has set.
    pub fn recover(&mut self, adapter: Option<&str>) -> Result<(), Diagnostics> {
        if self.display.as_ref().is_some_and(|(_, screen)| !screen.gpu.is_lost()) {
            return Ok(());
        }
        // A window has one swapchain at a time, so the old one goes here.
        let memory = self.display.take().map(|(gui, _)| gui.memory());
        let screen = Screen::open(self.window.clone(), adapter)?;
        self.workbench.move_to(&screen.gpu)?;
        self.display = Some((Gui::new(&screen, memory.unwrap_or_default()), screen));
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.display.iter().for_each(|(_, screen)| screen.gpu.wait());
    }
}
