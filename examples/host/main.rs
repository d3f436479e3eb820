//! A program with its own window, device and pass: `cargo run --release --example host`.
//!
//! Edit `host.toml` while it runs. Escape quits.

mod ribbon;
#[path = "../window/mod.rs"]
mod window;

use framewright::{Gpu, Object, ObjectId, Renderer, Setup, Transform};

use crate::{
    ribbon::Ribbon,
    window::{Game, Keys, Result},
};

struct Host {
    gpu: Gpu,
    ball: ObjectId,
    ribbon: Option<Ribbon>,
}

impl Game for Host {
    const TITLE: &str = "Framewright in a host";

    fn setup() -> Setup {
        Setup::new("host.toml").project(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/host"))
    }

    fn start(gpu: &Gpu, renderer: &mut Renderer) -> Result<Self> {
        let ball = renderer.add_object(Object::shape("sphere"))?;
        Ok(Self { gpu: gpu.clone(), ball, ribbon: None })
    }

    fn frame(&mut self, renderer: &mut Renderer, time: f64, _: &Keys) -> Result<()> {
        let turn = time as f32;
        let bounce = [3.5 * turn.cos(), 0.5 + (3.0 * turn).sin().abs(), 3.5 * turn.sin()];
        renderer.set_transform(self.ball, Transform::at(bounce))?;
        Ok(renderer.frame_with(time, |pass| {
            self.ribbon.take_if(|ribbon| !ribbon.suits(pass));
            let ribbon = self.ribbon.get_or_insert_with(|| Ribbon::new(self.gpu.device(), pass));
            ribbon.draw(self.gpu.queue(), pass, turn);
        })?)
    }
}

fn main() -> Result<()> {
    window::run::<Host>()
}
