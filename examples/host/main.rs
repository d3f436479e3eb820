//! A program with its own window, device and pass: `cargo run --release --example host`.
//!
//! Edit `host.toml` while it runs. With a number as its argument, it quits after that many frames.

mod ribbon;

use std::{error::Error, sync::Arc, time::Instant};

use framewright::{Gpu, Object, ObjectId, Renderer, Setup, Transform, wgpu};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

use crate::ribbon::Ribbon;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Game {
    renderer: Renderer,
    ball: ObjectId,
    ribbon: Option<Ribbon>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    started: Instant,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Framewright in a host")
            .with_inner_size(PhysicalSize::new(800, 450));
        let window = Arc::new(events.create_window(attributes)?);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let size @ [width, height] = window.inner_size().into();
        let config = surface
            .get_default_config(&adapter, width, height)
            .ok_or("the GPU cannot draw to the window")?;
        surface.configure(&device, &config);

        let setup = Setup::new("host.toml")
            .project(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/host"))
            .size(size);
        let mut renderer = setup.build(&Gpu::from_device(&device, &queue))?;
        renderer.watch(|| ())?;
        let ball = renderer.add_object(Object::shape("sphere"))?;
        Ok(Self {
            renderer,
            ball,
            ribbon: None,
            surface,
            config,
            device,
            queue,
            window,
            started: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<()> {
        if let Some(reload) =
            self.renderer.poll_reload().filter(|reload| !reload.messages.is_empty())
        {
            eprintln!("{}", reload.messages);
        }
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        if size != self.renderer.size() {
            self.renderer.resize(size)?;
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
        }
        let (wgpu::CurrentSurfaceTexture::Success(screen)
        | wgpu::CurrentSurfaceTexture::Suboptimal(screen)) = self.surface.get_current_texture()
        else {
            self.surface.configure(&self.device, &self.config);
            return Ok(());
        };

        let time = self.started.elapsed().as_secs_f32();
        let bounce = [3.5 * time.cos(), 0.5 + (3.0 * time).sin().abs(), 3.5 * time.sin()];
        self.renderer.set_transform(self.ball, Transform::at(bounce))?;
        self.renderer.frame_with(time.into(), |pass| {
            self.ribbon.take_if(|ribbon| !ribbon.suits(pass));
            self.ribbon.get_or_insert_with(|| Ribbon::new(&self.device, pass)).draw(
                &self.queue,
                pass,
                time,
            );
        })?;
        self.renderer.present(&screen.texture)?;
        self.queue.present(screen);
        Ok(())
    }
}

struct App {
    game: Result<Option<Game>>,
    frames_left: u64,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.game = Game::new(events).map(Some);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.game) {
            (WindowEvent::CloseRequested, _) => self.frames_left = 0,
            (WindowEvent::RedrawRequested, Ok(Some(game))) => match game.draw() {
                Ok(()) => self.frames_left = self.frames_left.saturating_sub(1),
                Err(error) => self.game = Err(error),
            },
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.game {
            Ok(Some(game)) if self.frames_left > 0 => game.window.request_redraw(),
            _ => events.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display does.
        if let Ok(game) = &mut self.game {
            *game = None;
        }
    }
}

fn main() -> Result<()> {
    let frames_left = std::env::args().nth(1).map_or(Ok(u64::MAX), |frames| frames.parse())?;
    let mut app = App { game: Ok(None), frames_left };
    EventLoop::new()?.run_app(&mut app)?;
    app.game.map(drop)
}
