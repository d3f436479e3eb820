//! A small game in the `hd2d` look: `cargo run --release --example walk`.
//!
//! Walk with the arrow keys or WASD, and gather the wisps. Night falls with each one. Escape quits.
//! Edit `walk.toml` while it runs.

mod ground;
#[path = "../window/mod.rs"]
mod window;

use framewright::{Camera, Gpu, ObjectId, Projection, Renderer, Setup, Transform};
use winit::keyboard::KeyCode;

use crate::window::{Game, Keys, Result};

type Point = [f32; 3];

const START: Point = [0.0, 0.0, 3.6];
const WISPS: [Point; 5] =
    [[-3.0, 0.0, 3.6], [-12.0, 0.0, -1.0], [-4.5, 2.4, -10.5], [5.5, 0.6, 0.5], [12.0, 0.0, 1.5]];
/// Metres a second.
const SPEED: f32 = 3.5;
/// Metres within which a wisp is gathered.
const REACH: f32 = 0.8;
/// From the hero to the camera.
const BOOM: Point = [0.0, 9.0, 22.0];
/// Seconds. A longer step could pass through a wall.
const LONGEST_STEP: f64 = 0.1;

struct Walk {
    hero: ObjectId,
    place: Point,
    is_walking: bool,
    wisps: Vec<(ObjectId, Point)>,
    /// What the camera looks at, which trails the hero.
    focus: Point,
    /// From 0 to 1. The scene's curves dim the sun and the sky by it.
    night: f32,
    time: f64,
}

impl Game for Walk {
    const TITLE: &str = "Framewright: a walk at dusk";

    fn setup() -> Setup {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/walk");
        Setup::new("hd2d").project(folder).scene("walk.toml")
    }

    fn start(_: &Gpu, renderer: &mut Renderer) -> Result<Self> {
        let hero = renderer.find_object("hero").ok_or("the scene has no hero")?;
        let mut wisps = Vec::new();
        for (index, place) in WISPS.into_iter().enumerate() {
            let wisp = renderer.find_object(&format!("wisps[{index}]")).ok_or("too few wisps")?;
            renderer.set_transform(wisp, Transform::at(place))?;
            wisps.push((wisp, place));
        }
        eprintln!("Gather the {} wisps. The arrow keys or WASD walk.", wisps.len());
        let place = START;
        Ok(Self { hero, place, is_walking: false, wisps, focus: place, night: 0.0, time: 0.0 })
    }

    fn frame(&mut self, renderer: &mut Renderer, time: f64, keys: &Keys) -> Result<()> {
        let seconds = (time - self.time).min(LONGEST_STEP) as f32;
        self.time = time;
        self.walk(renderer, keys, seconds)?;
        self.gather(renderer)?;
        self.darken(renderer, seconds)?;
        self.follow(renderer, seconds)?;
        Ok(renderer.frame(time)?)
    }
}

impl Walk {
    fn walk(&mut self, renderer: &mut Renderer, keys: &Keys, seconds: f32) -> Result<()> {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
        let held = |either: [KeyCode; 2]| f32::from(either.iter().any(|key| keys.contains(key)));
        let right = held([ArrowRight, KeyD]) - held([ArrowLeft, KeyA]);
        let down = held([ArrowDown, KeyS]) - held([ArrowUp, KeyW]);

        let is_walking = [right, down] != [0.0; 2];
        if is_walking != self.is_walking {
            self.is_walking = is_walking;
            renderer.play(self.hero, Some(if is_walking { "walk" } else { "idle" }), self.time)?;
        }
        if is_walking {
            renderer.set_facing(self.hero, right.atan2(down).to_degrees())?;
            // One axis at a time, so that the hero slides along a wall.
            let stride = SPEED * seconds / right.hypot(down);
            self.place = ground::step(self.place, [right * stride, 0.0]);
            self.place = ground::step(self.place, [0.0, down * stride]);
        }
        Ok(renderer.set_transform(self.hero, Transform::at(self.place))?)
    }

    fn gather(&mut self, renderer: &mut Renderer) -> Result<()> {
        let [x, _, z] = self.place;
        let is_near = |(_, wisp): &(ObjectId, Point)| (wisp[0] - x).hypot(wisp[2] - z) < REACH;
        if let Some(index) = self.wisps.iter().position(is_near) {
            renderer.remove_object(self.wisps.swap_remove(index).0)?;
            match self.wisps.len() {
                0 => eprintln!("That is all of them. Good night!"),
                left => eprintln!("{left} to go."),
            }
        }
        Ok(())
    }

    fn darken(&mut self, renderer: &mut Renderer, seconds: f32) -> Result<()> {
        let gathered = 1.0 - self.wisps.len() as f32 / WISPS.len() as f32;
        self.night = ease(self.night, gathered, seconds);
        Ok(renderer.set_environment_value("night", &[self.night])?)
    }

    fn follow(&mut self, renderer: &mut Renderer, seconds: f32) -> Result<()> {
        self.focus =
            std::array::from_fn(|axis| ease(self.focus[axis], self.place[axis], 4.0 * seconds));
        let [x, y, z] = self.focus;
        let mut camera = Camera::new([x + BOOM[0], y + BOOM[1], z + BOOM[2]], [x, y + 1.2, z]);
        (camera.projection, camera.near, camera.far) = (Projection::Perspective(24.0), 6.0, 75.0);
        Ok(renderer.set_camera(camera)?)
    }
}

/// Closes about two thirds of the gap for each unit of `amount`, at any frame rate.
fn ease(from: f32, to: f32, amount: f32) -> f32 {
    to + (from - to) * (-amount).exp()
}

fn main() -> Result<()> {
    window::run::<Walk>()
}
