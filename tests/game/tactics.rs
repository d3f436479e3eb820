//! The tactics example, played to its end by clicks.

#[path = "../../examples/tactics/battle.rs"]
mod battle;
#[path = "../../examples/tactics/board.rs"]
mod board;
#[path = "../../examples/tactics/unit.rs"]
mod unit;

use self::battle::Battle;
use super::*;

struct Player {
    renderer: Renderer,
    battle: Battle,
    time: f64,
}

impl Player {
    fn frame(&mut self) {
        self.time += 0.2;
        self.battle.frame(&mut self.renderer, self.time).unwrap();
    }

    fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        crate::support::wait_for(what, || {
            self.frame();
            is_done(self).then_some(())
        });
    }

    fn click(&mut self, point: [f32; 3]) {
        let pixel = self.renderer.to_screen(point).unwrap().unwrap();
        self.battle.click(&mut self.renderer, pixel).unwrap();
    }

    /// Selects the knight, and sends him to a point.
    fn order(&mut self, point: [f32; 3]) {
        self.wait_until("the knight's turn", |it| it.battle.is_idle());
        assert_eq!(self.battle.advice(), "Click the knight.");
        self.click(self.head(0));
        self.frame();
        self.click(point);
        assert!(!self.battle.is_idle(), "{point:?}: {}", self.battle.advice());
    }

    fn head(&self, unit: usize) -> [f32; 3] {
        self.renderer.joint_transform(self.battle.units[unit].body, "crown").unwrap().position
    }

    fn attack(&mut self, raider: usize) {
        self.order(self.head(raider));
    }
}

#[test]
fn the_tactics_example_is_played_through() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tactics");
    let setup = Setup::new("sprite_world").project(folder).scene("tactics.toml").size([160, 90]);
    let mut renderer =
        setup.set("art_height", 90).set("shadow_size", 128).build(&own_gpu()).unwrap();
    let battle = Battle::new(&mut renderer).unwrap();
    let mut player = Player { renderer, battle, time: 0.0 };

    player.order([2.0, 0.0, 2.0]);
    player.wait_until("the sword", |it| it.battle.is_idle());
    let knight = &player.battle.units[0];
    assert_eq!(
        (knight.square, knight.damage, player.renderer.find_object("sword")),
        ([2, 2], 3, None)
    );

    while player.battle.units[1].is_alive() {
        player.attack(1);
        player.wait_until("the blow", |it| it.battle.is_idle() || !it.battle.units[1].is_alive());
    }
    assert!(player.battle.units[0].health < player.battle.units[0].full_health, "raiders hit back");
    // He falls, and does not get up again.
    player.wait_until("the fall", |it| it.head(1)[1] < 0.4);
    (0..4).for_each(|_| {
        player.frame();
        assert!(player.battle.level == 1 || player.head(1)[1] < 0.4);
    });

    player.wait_until("the second level", |it| it.battle.level == 1 && it.battle.is_idle());
    assert_eq!((player.battle.units.len(), player.renderer.scenes().len()), (3, 2));
    while let Some(raider) = (1..3).find(|&unit| player.battle.units[unit].is_alive()) {
        player.attack(raider);
        player.wait_until("the turn's end", |it| it.battle.is_idle());
    }
    assert_eq!(player.battle.advice(), "The island is free. Well fought!");
}
