//! The rules, which need no window.

use std::error::Error;

use framewright::{Renderer, Result};

use super::{
    player::{Controls, Player},
    skeleton::Skeleton,
};

const SKELETONS: [&str; 3] = ["doorkeeper", "usurper", "lurker"];
/// Seconds. A longer step could pass through a wall.
const LONGEST_STEP: f64 = 0.1;

pub struct Quest {
    pub player: Player,
    pub skeletons: Vec<Skeleton>,
    /// That of the last frame.
    time: Option<f64>,
}

impl Quest {
    pub fn new(renderer: &Renderer) -> std::result::Result<Self, Box<dyn Error>> {
        let find = |name: &str| {
            renderer.find_object(name).ok_or_else(|| format!("the scene has no {name}"))
        };
        let player = Player::new(renderer, find("head")?, find("sword")?)?;
        let mut skeletons = Vec::new();
        for name in SKELETONS {
            skeletons.push(Skeleton::new(renderer, find(name)?)?);
        }
        Ok(Self { player, skeletons, time: None })
    }

    pub fn standing(&self) -> usize {
        self.skeletons.iter().filter(|it| it.health > 0).count()
    }

    /// Moves the world on to `now`, and submits its frame.
    pub fn frame(&mut self, renderer: &mut Renderer, now: f64, controls: Controls) -> Result<()> {
        // Rays meet what the last frame drew, so nobody moves before the first.
        if let Some(before) = self.time.replace(now) {
            let seconds = (now - before).min(LONGEST_STEP) as f32;
            self.player.walk(renderer, controls, seconds)?;
            let strikes = self.player.wield(renderer, controls, now)?;
            for skeleton in &mut self.skeletons {
                if strikes && skeleton.health > 0 && self.player.reaches(skeleton.feet) {
                    skeleton.strike(renderer, now)?;
                }
                skeleton.act(renderer, self.player.feet, now, seconds)?;
            }
        }
        renderer.frame(now)
    }
}
