//! The first-person example's walking and fighting.

#[path = "../../examples/first_person/collision.rs"]
mod collision;
#[path = "../../examples/first_person/player.rs"]
mod player;
#[path = "../../examples/first_person/quest.rs"]
mod quest;
#[path = "../../examples/first_person/skeleton.rs"]
mod skeleton;

use self::{player::Controls, quest::Quest};
use super::*;

struct Visit {
    renderer: Renderer,
    quest: Quest,
    time: f64,
}

impl Visit {
    /// The rules are the same in any look, so this draws a cheap one.
    fn new() -> Self {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/first_person");
        let setup = Setup::new("forward_plus").project(folder).scene("first_person.toml");
        let setup = setup.size([16, 9]).set("bloom", false).set("shadows", false);
        let renderer = setup.build(&own_gpu()).unwrap();
        let quest = Quest::new(&renderer).unwrap();
        Self { renderer, quest, time: 0.0 }
    }

    /// Returns where the player then stands.
    fn hold(&mut self, controls: Controls, tenths_of_a_second: u32) -> [f32; 3] {
        for _ in 0..tenths_of_a_second {
            self.time += 0.1;
            self.quest.frame(&mut self.renderer, self.time, controls).unwrap();
        }
        self.quest.player.feet
    }

    fn height_of_head(&self, name: &str) -> f32 {
        let body = self.renderer.find_object(name).unwrap();
        self.renderer.joint_transform(body, "head").unwrap().position[1]
    }
}

#[test]
fn the_first_person_example_stops_at_walls_and_climbs_stairs() {
    let mut visit = Visit::new();
    visit.quest.skeletons.clear();

    // The door is two metres behind, at Z = 0.
    let [_, _, z] = visit.hold(Controls { forward: -1.0, ..Controls::default() }, 12);
    assert!((-0.6..-0.3).contains(&z), "{z}");

    visit.quest.player.feet = [1.5, 0.0, -16.0];
    let [x, y, z] = visit.hold(Controls { forward: 1.0, ..Controls::default() }, 22);
    assert!((x - 1.5).abs() < 0.01 && (y - 1.44).abs() < 0.01 && z < -21.0, "{x} {y} {z}");
    let eye = visit.renderer.camera().position;
    assert!((eye[1] - y - 1.65).abs() < 0.05 && (eye[2] - z).abs() < 0.01, "{eye:?}");
}

#[test]
fn a_skeleton_of_the_first_person_example_closes_in_and_falls_to_the_sword() {
    let mut visit = Visit::new();
    let swing = Controls { swings: true, ..Controls::default() };

    visit.hold(swing, 6);
    assert_eq!(visit.quest.skeletons[0].health, 3, "it starts out of reach");
    visit.hold(Controls::default(), 24);
    assert_eq!(visit.quest.skeletons[0].health, 3, "only a swing hurts");
    assert!(visit.height_of_head("doorkeeper") > 1.3);

    visit.hold(swing, 20);
    assert_eq!((visit.quest.skeletons[0].health, visit.quest.standing()), (0, 2));
    visit.hold(Controls::default(), 12);
    assert!(visit.height_of_head("doorkeeper") < 0.5);
}
