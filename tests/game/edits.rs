//! Any run of edits draws what the world that it ends in would draw if it were built afresh.
//! `FRAMEWRIGHT_EDIT_SEEDS` sets how many runs are tried.

use framewright::{Animation, Light, LightId, MaterialId};

use super::*;
use crate::{random::Random, support::wait_for};

const SCENE: &str = "
camera = { projection = 'orthographic', height = 8, position = [3, 4, 9], look_at = [0, 0, 0] }
sheets.art = { file = 'sheet.png', frame = [4, 4], pixels_per_unit = 4 }
materials = { matte = { color = [0.2, 0.6, 0.9] }, glass = { color = [0.9, 0.3, 0.1, 0.5] } }
lights = [{ kind = 'sun', direction = [-1, -2, -1], intensity = 2, shadows = true }]
objects = [{ name = 'card', sprite = 'art', position = [0, -3, 0] }]
prefabs.pair.objects = [{ shape = 'cone', spin = 40 }, { shape = 'sphere', position = [0, 1, 0], scale = 0.5 }]
";
const STEPS: usize = 60;
const END: f64 = 7.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Shape,
    Puppet,
    Sprite,
    Prefab,
}

/// All that has been said of one object.
#[derive(Clone, Debug)]
struct Wanted {
    kind: Kind,
    material: Option<&'static str>,
    transform: Transform,
    /// An earlier object's index, and whether it hangs on that one's hand.
    parent: Option<(usize, bool)>,
    is_shown: bool,
    tint: [f32; 4],
    shows_hand: bool,
    coat: f32,
    plays_from: Option<f64>,
    frame: u32,
}

const PROPERTIES: usize = 8;

fn fraction(random: &mut Random) -> f32 {
    random.below(1000) as f32 / 1000.0
}

fn place(random: &mut Random) -> Transform {
    let (sin, cos) = fraction(random).sin_cos();
    let mirror = if random.one_in(5) { -1.0 } else { 1.0 };
    let position = [(); 3].map(|()| 4.0 * fraction(random) - 2.0);
    Transform::new(position, [0.0, sin, 0.0, cos], [mirror, 1.0, 1.0])
}

impl Wanted {
    fn any(random: &mut Random, parent: Option<(usize, bool)>) -> Self {
        let kind = *random.pick(&[Kind::Shape, Kind::Puppet, Kind::Sprite, Kind::Prefab]);
        Self {
            kind,
            material: random
                .pick(&[None, Some("matte"), Some("glass")])
                .filter(|_| kind == Kind::Shape),
            transform: place(random),
            parent,
            is_shown: !random.one_in(4),
            tint: [fraction(random), 1.0, 1.0, *random.pick(&[1.0, 1.0, 0.6])],
            shows_hand: !random.one_in(3),
            coat: fraction(random),
            plays_from: random.one_in(2).then(|| fraction(random).into()),
            frame: random.below(4) as u32,
        }
    }

    fn take(&mut self, property: usize, from: &Self) {
        match property {
            0 => self.transform = from.transform,
            1 => self.parent = from.parent,
            2 => self.is_shown = from.is_shown,
            3 => self.tint = from.tint,
            4 => self.shows_hand = from.shows_hand,
            5 => self.coat = from.coat,
            6 => self.plays_from = from.plays_from,
            _ => self.frame = from.frame,
        }
    }

    fn add(&self, renderer: &mut Renderer, ids: &mut Vec<Option<ObjectId>>) {
        let object = match self.kind {
            Kind::Shape => Object::shape("box"),
            Kind::Puppet => Object::model("puppet.gltf"),
            Kind::Sprite => Object::copy_of("card"),
            Kind::Prefab => Object::prefab("pair"),
        };
        let material: Option<MaterialId> = self.material.and_then(|it| renderer.find_material(it));
        let id = renderer.add_object(material.into_iter().fold(object, Object::material)).unwrap();
        (0..PROPERTIES).for_each(|property| self.set(property, renderer, id, ids).unwrap());
        ids.push(Some(id));
    }

    fn set(
        &self,
        property: usize,
        renderer: &mut Renderer,
        id: ObjectId,
        ids: &[Option<ObjectId>],
    ) -> framewright::Result<()> {
        match (property, self.kind) {
            (0, _) => renderer.set_transform(id, self.transform),
            (1, _) => match self.parent {
                Some((parent, true)) => renderer.attach_to_joint(id, ids[parent].unwrap(), "hand"),
                other => renderer.set_parent(id, other.and_then(|(parent, _)| ids[parent])),
            },
            (2, _) => renderer.set_shown(id, self.is_shown),
            (3, _) => renderer.set_tint(id, self.tint),
            (4, Kind::Puppet) => renderer.set_node_shown(id, "hand", self.shows_hand),
            (5, Kind::Puppet) => {
                renderer.set_model_material_value(id, "coat", "color", &[self.coat; 3])
            }
            (6, Kind::Puppet) => match self.plays_from {
                Some(start) => renderer.animate(id, Animation::clip("Lift").fade(0.2), start),
                None => renderer.play(id, None, 0.0),
            },
            (7, Kind::Sprite) => renderer.set_frame(id, self.frame),
            _ => renderer.transform(id).map(drop),
        }
    }
}

struct Run {
    random: Random,
    renderer: Renderer,
    objects: Vec<Wanted>,
    /// `None` once removed.
    ids: Vec<Option<ObjectId>>,
    removed: Vec<(ObjectId, Wanted)>,
    lamps: Vec<(LightId, Light)>,
    level: Option<framewright::SceneId>,
}

impl Run {
    fn living(&mut self, before: usize) -> Option<usize> {
        let living: Vec<usize> = (0..before).filter(|&at| self.ids[at].is_some()).collect();
        (!living.is_empty()).then(|| *self.random.pick(&living))
    }

    fn any(&mut self, index: usize) -> Wanted {
        let parent = self.living(index).filter(|_| self.random.one_in(2));
        let parent = parent.map(|at| (at, self.objects[at].kind == Kind::Puppet));
        Wanted::any(&mut self.random, parent)
    }

    fn step(&mut self, project: &Project, step: usize) {
        let count = self.objects.len();
        match (self.random.below(20), self.living(count)) {
            (0..5, _) | (_, None) => {
                let new = self.any(count);
                new.add(&mut self.renderer, &mut self.ids);
                self.objects.push(new);
            }
            (5..7, Some(index)) => self.remove(index),
            (7, _) => {
                let mut lamp = Light::point(place(&mut self.random).position, 3.0);
                lamp.shadows = true;
                self.lamps.push((self.renderer.add_light(lamp).unwrap(), lamp));
            }
            (8, _) if !self.lamps.is_empty() => {
                let (id, lamp) = self.lamps.remove(self.random.below(self.lamps.len()));
                self.renderer.remove_light(id).unwrap();
                assert_refused(self.renderer.set_light(id, lamp), "not in the scene");
            }
            (9, _) => match self.level.take() {
                Some(level) => self.renderer.unload_scene(level).unwrap(),
                None => self.level = self.renderer.load_scene("level.toml").ok(),
            },
            (10, _) if self.random.one_in(2) => {
                project.save("stage.toml", &format!("# {step}\n{SCENE}"));
                assert!(wait_for("the reload", || self.renderer.poll_reload()).ok);
            }
            (_, Some(index)) => {
                let (property, other) = (self.random.below(PROPERTIES), self.any(index));
                self.objects[index].take(property, &other);
                let id = self.ids[index].unwrap();
                self.objects[index].set(property, &mut self.renderer, id, &self.ids).unwrap();
            }
        }
        if self.random.one_in(2) {
            self.renderer.frame(step as f64 / 10.0).unwrap();
        }
    }

    fn remove(&mut self, first: usize) {
        self.renderer.remove_object(self.ids[first].unwrap()).unwrap();
        for (index, object) in self.objects.iter().enumerate() {
            if index == first || object.parent.is_some_and(|(parent, _)| self.ids[parent].is_none())
            {
                let orphan = Wanted { parent: None, ..object.clone() };
                self.removed.extend(self.ids[index].take().map(|id| (id, orphan)));
            }
        }
    }

    fn build_afresh(&self, renderer: &mut Renderer) {
        self.level.iter().for_each(|_| _ = renderer.load_scene("level.toml").unwrap());
        let mut ids = Vec::new();
        for (object, id) in self.objects.iter().zip(&self.ids) {
            match id {
                Some(_) => object.add(renderer, &mut ids),
                None => ids.push(None),
            }
        }
        self.lamps.iter().for_each(|(_, lamp)| _ = renderer.add_light(*lamp).unwrap());
    }
}

#[test]
fn a_run_of_edits_draws_as_its_end_built_afresh_and_stale_handles_are_refused() {
    let (project, gpu) = (Project::empty(), own_gpu());
    save_art(&project);
    project
        .save("level.toml", "objects = [{ shape = 'plane', scale = 9, position = [0, -2.5, 0] }]");
    let seeds = std::env::var("FRAMEWRIGHT_EDIT_SEEDS").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        project.save("stage.toml", SCENE);
        let setup = plain_setup(&project).scene("stage.toml").size([64, 64]);
        let setup = setup.set("shadows", true);
        let [renderer, mut fresh] = [(); 2].map(|()| setup.clone().build(&gpu).unwrap());
        let (objects, ids, removed, lamps, level) = Default::default();
        let mut run = Run { random: Random(seed), renderer, objects, ids, removed, lamps, level };
        run.renderer.watch(|| ()).unwrap();
        (0..STEPS).for_each(|step| run.step(&project, step));
        for (id, object) in &run.removed {
            for property in 0..PROPERTIES {
                assert_refused(
                    object.set(property, &mut run.renderer, *id, &[]),
                    "not in the scene",
                );
            }
        }
        run.build_afresh(&mut fresh);
        let [edited, afresh] = [&mut run.renderer, &mut fresh].map(|renderer| {
            renderer.frame(END).unwrap();
            renderer.read_picture().unwrap()
        });
        let differing = edited.iter().zip(&afresh).filter(|(one, other)| one.abs_diff(**other) > 0);
        assert_eq!(differing.count(), 0, "seed {seed}");
        assert!(
            afresh.chunks(4).collect::<std::collections::HashSet<_>>().len() > 3,
            "seed {seed} is blank"
        );
    }
}

#[test]
fn kept_shadows_and_culling_follow_any_run_of_edits() {
    let (project, gpu) = (Project::empty(), own_gpu());
    save_art(&project);
    project.save("level.toml", "objects = [{ shape = 'box', position = [1, 3, 1] }]");
    for seed in 0..3 {
        project.save("stage.toml", SCENE);
        let setup = plain_setup(&project).size([96, 96]).set("shadows", true);
        let quick = setup.clone().scene("stage.toml").set("culling_threshold", 0);
        let mut renderer = quick.build(&gpu).unwrap();
        let floor = Transform::new([0.0, -3.0, 0.0], [0.0, 0.0, 0.0, 1.0], [30.0; 3]);
        renderer.add_object(Object::shape("plane").transform(floor)).unwrap();
        renderer.watch(|| ()).unwrap();
        let mut plain = setup.set("kept_shadows", false).build_sharing(&renderer).unwrap();
        let (objects, ids, removed, lamps, level) = Default::default();
        let mut run = Run { random: Random(seed), renderer, objects, ids, removed, lamps, level };
        for step in 0..STEPS {
            run.step(&project, step);
            let (sin, cos) = (step as f32 / 50.0).sin_cos();
            let [quick, plain] = [&mut run.renderer, &mut plain].map(|renderer| {
                renderer.set_camera(Camera::new([9.0 * sin, 6.0, 9.0 * cos], [0.0; 3])).unwrap();
                renderer.frame((step / 4) as f64 / 10.0).unwrap();
                renderer.read_picture().unwrap()
            });
            assert!(quick == plain, "seed {seed}, step {step}");
        }
    }
}
