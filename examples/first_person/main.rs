//! A small game in the `shadowglass` look: `cargo run --release --example first_person`.
//!
//! Walk with WASD or the arrow keys, look with the mouse, and swing with Space or a click. Escape
//! quits. Edit `first_person.toml` while it runs.

mod collision;
mod player;
mod quest;
mod skeleton;
#[path = "../window/mod.rs"]
mod window;

use framewright::{Gpu, Renderer, Setup};
use winit::keyboard::KeyCode;

use crate::{
    player::Controls,
    quest::Quest,
    window::{Game, Keys, Result},
};

/// For each unit that the mouse moves.
const MOUSE_RADIANS: f32 = 0.002;

struct FirstPerson {
    quest: Quest,
    /// Whether there was a click since the last frame.
    was_clicked: bool,
}

impl Game for FirstPerson {
    const TITLE: &str = "Framewright: a night in the castle";
    const GRABS_POINTER: bool = true;

    fn setup() -> Setup {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/first_person");
        Setup::new("shadowglass").project(folder).scene("first_person.toml").set("pixel", 2)
    }

    fn start(_: &Gpu, renderer: &mut Renderer) -> Result<Self> {
        let quest = Quest::new(renderer)?;
        eprintln!("Lay {} skeletons to rest. WASD walks, and Space swings.", quest.standing());
        Ok(Self { quest, was_clicked: false })
    }

    fn frame(&mut self, renderer: &mut Renderer, time: f64, keys: &Keys) -> Result<()> {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW, Space};
        let held = |any: &[KeyCode]| f32::from(any.iter().any(|key| keys.contains(key)));
        let controls = Controls {
            forward: held(&[ArrowUp, KeyW]) - held(&[ArrowDown, KeyS]),
            right: held(&[KeyD]) - held(&[KeyA]),
            turn: held(&[ArrowRight]) - held(&[ArrowLeft]),
            swings: std::mem::take(&mut self.was_clicked) || keys.contains(&Space),
        };
        let stood = self.quest.standing();
        self.quest.frame(renderer, time, controls)?;
        match self.quest.standing() {
            left if left == stood => {}
            0 => eprintln!("That is all of them. The castle is yours!"),
            left => eprintln!("{left} to go."),
        }
        Ok(())
    }

    fn click(&mut self, _: &mut Renderer, _pixel: [f32; 2]) -> Result<()> {
        self.was_clicked = true;
        Ok(())
    }

    fn mouse_moved(&mut self, by: [f32; 2]) {
        self.quest.player.look(by.map(|units| units * MOUSE_RADIANS));
    }
}

fn main() -> Result<()> {
    window::run::<FirstPerson>()
}
