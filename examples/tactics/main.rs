//! A small tactics game in the `sprite_world` look: `cargo run --release --example tactics`.
//!
//! Click the knight, and then a square, the sword or a raider. Escape quits. Edit the scene files
//! while it runs. `scripts/site` builds it for the browser too.

mod battle;
mod board;
mod hud;
mod unit;
#[path = "../window/mod.rs"]
mod window;

use framewright::{Gpu, Renderer, Setup, wgpu};

use crate::{
    battle::Battle,
    hud::Hud,
    window::{Game, Keys, Result},
};

struct Tactics {
    battle: Battle,
    hud: Option<Hud>,
}

impl Game for Tactics {
    const TITLE: &str = "Framewright: tactics";

    fn setup() -> Setup {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tactics");
        let setup = Setup::new("sprite_world").project(folder).scene("tactics.toml");
        if cfg!(not(target_family = "wasm")) {
            return setup;
        }
        // A browser has no disk.
        setup
            .file("tactics.toml", include_bytes!("tactics.toml"))
            .file("glade.toml", include_bytes!("glade.toml"))
            .file("ruins.toml", include_bytes!("ruins.toml"))
    }

    fn start(_: &Gpu, renderer: &mut Renderer) -> Result<Self> {
        Ok(Self { battle: Battle::new(renderer)?, hud: None })
    }

    fn frame(&mut self, renderer: &mut Renderer, time: f64, _: &Keys) -> Result<()> {
        self.battle.frame(renderer, time)
    }

    fn click(&mut self, renderer: &mut Renderer, pixel: [f32; 2]) -> Result<()> {
        self.battle.click(renderer, pixel)
    }

    fn overlay(&mut self, gpu: &Gpu, renderer: &Renderer, picture: &wgpu::Texture) -> Result<()> {
        let hud = self.hud.get_or_insert_with(|| Hud::new(gpu, picture.format()));
        Ok(hud.draw(gpu, renderer, &self.battle, picture)?)
    }
}

fn main() -> Result<()> {
    window::run::<Tactics>()
}
