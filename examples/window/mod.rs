//! What the examples with a window share: winit's event loop, and a wgpu device and surface.
//! In a browser the window is a canvas at the end of the page.

use std::{collections::HashSet, error::Error, sync::Arc};

use framewright::{Gpu, Renderer, Setup, wgpu};
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::{DeviceEvent, DeviceId, ElementState, KeyEvent, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    keyboard::{KeyCode, PhysicalKey},
    window::{CursorGrabMode, Window, WindowId},
};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The keys that are down.
pub type Keys = HashSet<KeyCode>;

pub trait Game: Sized + 'static {
    const TITLE: &str;
    /// Whether the pointer is hidden and kept in the window, as for looking about with the mouse.
    const GRABS_POINTER: bool = false;

    fn setup() -> Setup;
    fn start(gpu: &Gpu, renderer: &mut Renderer) -> Result<Self>;
    /// Moves the world on to `time`, and submits its frame.
    fn frame(&mut self, renderer: &mut Renderer, time: f64, keys: &Keys) -> Result<()>;

    fn click(&mut self, _: &mut Renderer, _pixel: [f32; 2]) -> Result<()> {
        Ok(())
    }

    /// Rightward and downward, in the mouse's own units.
    fn mouse_moved(&mut self, _by: [f32; 2]) {}

    /// Draws over the presented frame.
    fn overlay(&mut self, _: &Gpu, _: &Renderer, _picture: &wgpu::Texture) -> Result<()> {
        Ok(())
    }
}

/// Plays until Escape is pressed or the window is closed.
pub fn run<G: Game>() -> Result<()> {
    let events = EventLoop::with_user_event().build()?;
    let (opened, keys) = (events.create_proxy(), Keys::new());
    let app = App::<G> { opened, screen: Ok(None), keys, click: None, pointer: [0.0; 2] };
    platform::run(events, app)
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    pub use pollster::block_on as spawn;

    use super::*;

    pub fn attributes() -> winit::window::WindowAttributes {
        Window::default_attributes()
    }

    pub(super) fn run<G: Game>(events: EventLoop<Opened<G>>, mut app: App<G>) -> Result<()> {
        events.run_app(&mut app)?;
        app.screen.map(drop)
    }
}

/// A page must be given back control, so nothing here blocks.
#[cfg(target_family = "wasm")]
mod platform {
    pub use wasm_bindgen_futures::spawn_local as spawn;
    use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};

    use super::*;

    pub fn attributes() -> winit::window::WindowAttributes {
        Window::default_attributes().with_append(true)
    }

    pub(super) fn run<G: Game>(events: EventLoop<Opened<G>>, app: App<G>) -> Result<()> {
        events.spawn_app(app);
        Ok(())
    }

    impl<G: Game> Drop for App<G> {
        fn drop(&mut self) {
            if let Err(error) = &self.screen {
                web_sys::console::error_1(&error.to_string().into());
            }
        }
    }
}

type Opened<G> = Result<Screen<G>>;

struct Screen<G> {
    game: G,
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    window: Arc<Window>,
    started: Instant,
}

impl<G: Game> Screen<G> {
    async fn open(window: Arc<Window>) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        // A canvas has no size until the page has been laid out.
        let size @ [width, height] = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        let config = surface
            .get_default_config(&adapter, width, height)
            .ok_or("the GPU cannot draw to the window")?;
        surface.configure(&device, &config);

        let gpu = Gpu::from_device(&device, &queue);
        let mut renderer = G::setup().size(size).build(&gpu)?;
        renderer.watch(|| ())?;
        let game = G::start(&gpu, &mut renderer)?;
        Ok(Self { game, renderer, surface, config, gpu, window, started: Instant::now() })
    }

    /// Each platform has one of the two modes. Without a grab, the mouse still works.
    fn grab_pointer(&self, grabs: bool) {
        self.window.set_cursor_visible(!grabs);
        if !grabs {
            _ = self.window.set_cursor_grab(CursorGrabMode::None);
        } else if self.window.set_cursor_grab(CursorGrabMode::Locked).is_err() {
            _ = self.window.set_cursor_grab(CursorGrabMode::Confined);
        }
    }

    fn draw(&mut self, keys: &Keys, click: Option<[f32; 2]>) -> Result<()> {
        if let Some(reload) = self.renderer.poll_reload().filter(|it| !it.messages.is_empty()) {
            eprintln!("{}", reload.messages);
        }
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        if size != self.renderer.size() {
            self.renderer.resize(size)?;
            [self.config.width, self.config.height] = size;
            self.surface.configure(self.gpu.device(), &self.config);
        }
        let (wgpu::CurrentSurfaceTexture::Success(picture)
        | wgpu::CurrentSurfaceTexture::Suboptimal(picture)) = self.surface.get_current_texture()
        else {
            self.surface.configure(self.gpu.device(), &self.config);
            return Ok(());
        };
        self.game.frame(&mut self.renderer, self.started.elapsed().as_secs_f64(), keys)?;
        self.renderer.present(&picture.texture)?;
        self.game.overlay(&self.gpu, &self.renderer, &picture.texture)?;
        self.gpu.queue().present(picture);
        click.map_or(Ok(()), |pixel| self.game.click(&mut self.renderer, pixel))
    }
}

struct App<G: Game> {
    opened: EventLoopProxy<Opened<G>>,
    screen: Result<Option<Screen<G>>>,
    keys: Keys,
    pointer: [f32; 2],
    /// Where the left button went down, since the last frame.
    click: Option<[f32; 2]>,
}

impl<G: Game> ApplicationHandler<Opened<G>> for App<G> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let attributes = platform::attributes()
            .with_title(G::TITLE)
            .with_inner_size(PhysicalSize::new(960, 540));
        let (window, opened) = (events.create_window(attributes), self.opened.clone());
        let screen = async { Screen::open(Arc::new(window?)).await };
        platform::spawn(async move { _ = opened.send_event(screen.await) });
    }

    fn user_event(&mut self, _: &ActiveEventLoop, screen: Opened<G>) {
        self.screen = screen.map(Some);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => match (key, state.is_pressed()) {
                (KeyCode::Escape, true) => events.exit(),
                (_, true) => _ = self.keys.insert(key),
                (_, false) => _ = self.keys.remove(&key),
            },
            WindowEvent::Focused(is_focused) if G::GRABS_POINTER => {
                if let Ok(Some(screen)) = &self.screen {
                    screen.grab_pointer(is_focused);
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.pointer = position.into(),
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                self.click = Some(self.pointer);
            }
            WindowEvent::RedrawRequested => {
                if let Ok(Some(screen)) = &mut self.screen
                    && let Err(error) = screen.draw(&self.keys, self.click.take())
                {
                    self.screen = Err(error);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && let Ok(Some(screen)) = &mut self.screen
        {
            screen.game.mouse_moved([right as f32, down as f32]);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.screen {
            Ok(Some(screen)) => screen.window.request_redraw(),
            Ok(None) => {}
            Err(_) => events.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display does.
        if let Ok(screen) = &mut self.screen {
            *screen = None;
        }
    }
}
