//! A player, a world and a stage, joined as a renderer joins them.

use std::sync::Arc;

use framewright_assets::{Model, shapes::Shape};
use framewright_model::{SceneData, SceneProfile, Tick, ViewSpec};
use framewright_scene::{Player, SceneDescription};
use framewright_source::Diagnostic;
use framewright_views::{CameraChoice, Stage};
use framewright_world::{
    AnimationData, Camera, LightId, MaterialId, NewObject, ObjectId, ObjectOptions, World,
};

pub struct Scene {
    pub world: World,
    pub player: Player,
    pub stage: Stage,
    /// The views of a pipeline, if one draws it.
    pub specs: Vec<ViewSpec>,
    is_stage_new: bool,
}

impl Scene {
    pub fn new(description: Arc<SceneDescription>) -> Self {
        let (mut world, mut player) = (World::default(), Player::default());
        player.load(&mut world, description);
        Self {
            stage: Stage::new(&world, CameraChoice::Active),
            world,
            player,
            specs: Vec::new(),
            is_stage_new: true,
        }
    }

    pub fn reloaded(&self, description: Arc<SceneDescription>) -> Self {
        let (mut world, mut player) = (self.world.clone(), self.player.clone());
        player.reload(&mut world, self.player.scenes().next().unwrap(), description);
        let stage = Stage::new(&world, self.stage.choice().clone());
        Self { stage, world, player, specs: self.specs.clone(), is_stage_new: true }
    }

    pub fn advance(&mut self, tick: Tick) {
        if std::mem::take(&mut self.is_stage_new) {
            self.advance(Tick { time: tick.time - tick.delta, ..tick });
        }
        self.player.advance(&mut self.world, tick.time);
        self.player.meter_lights(&mut self.world, |world| self.stage.camera(world, &self.specs));
        self.stage.follow(&self.world, &self.specs);
    }

    pub fn data(&self) -> &SceneData {
        self.stage.data()
    }

    pub fn profile(&self) -> &SceneProfile {
        self.stage.profile()
    }

    pub fn camera(&self) -> Camera {
        self.stage.camera(&self.world, &self.specs)
    }

    /// It takes a step, so that views see the change.
    pub fn look_through(&mut self, choice: CameraChoice) {
        self.stage.choose(choice);
        self.stage.follow(&self.world, &self.specs);
    }

    pub fn find_object(&self, name: &str) -> Option<ObjectId> {
        self.player.find_object(&self.world, None, name)
    }

    pub fn find_light(&self, name: &str) -> Option<LightId> {
        self.player.find_light(&self.world, None, name)
    }

    pub fn find_material(&self, name: &str) -> Option<MaterialId> {
        self.player.find_material(&self.world, name)
    }

    pub fn add(
        &mut self,
        model: Arc<Model>,
        options: ObjectOptions,
    ) -> Result<ObjectId, Diagnostic> {
        self.world.add_object(NewObject::of_model(model), &options)
    }

    pub fn play(&mut self, id: ObjectId, clip: Option<&str>, start: f64) -> Result<(), Diagnostic> {
        self.world.objects.animate(id, &AnimationData::of(clip), start)
    }

    pub fn attach(
        &mut self,
        id: ObjectId,
        to: ObjectId,
        joint: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let parent = self.world.objects.parent(to, joint)?;
        self.world.objects.set_parent(id, Some(parent))
    }
}

pub fn a_box() -> Arc<Model> {
    Shape::named("box").unwrap().model()
}
