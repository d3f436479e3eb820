//! What an object is, apart from its place and its values, and the changes that a host makes to it.

mod placement;
mod staging;

use std::sync::Arc;

use framewright_assets::Model;
use framewright_source::Diagnostic;

pub use self::{
    placement::{Placement, Transform},
    staging::StagingKeys,
};
use crate::{
    animation::{AnimationData, Playback, Playing},
    handle::{MaterialId, Parent},
    material::{VALUES_CHANGED, material_value},
    sprite::{Facing, Sheet, Sprite, TileMap},
    values::{Params, finite, require},
};

pub const OBJECT_COLUMNS: [(&str, usize); 14] = [
    (VALUES_CHANGED, 1),
    ("world_from_object", 16),
    ("previous_world_from_object", 16),
    ("anchor", 3),
    ("material", 1),
    ("id", 1),
    ("layer", 1),
    ("sprite", 1),
    ("billboard", 1),
    ("uv_rect", 4),
    ("tint", 4),
    ("sort_index", 1),
    ("sort_slice", 1),
    ("sort_plane", 4),
];

#[derive(Clone, Debug, Default)]
pub enum Geometry {
    /// It is a group for its children.
    #[default]
    None,
    /// A shape or a mesh is a model of one part.
    Model(Arc<Model>),
    Sprite(Sprite),
    Map(Arc<TileMap>),
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    pub geometry: Geometry,
    /// Names of nodes of its model.
    pub hidden_nodes: Arc<[String]>,
    /// Its model without those. The world fills this in.
    pub trimmed_model: Option<Arc<Model>>,
    pub parent: Option<Parent>,
    pub playing: Playing,
    /// The name of one of its model's sets of materials.
    pub variant: Option<Arc<str>>,
    /// Replaces all of a model's materials.
    pub material: Option<MaterialId>,
    /// Each replaces the model's material of that name.
    pub part_materials: Arc<[(String, MaterialId)]>,
    /// A host's values for the model's materials, by their names.
    pub material_values: Arc<[(String, Params)]>,
    pub tags: Arc<[String]>,
    pub shadowless: bool,
    /// Only shadow views, and passes that name one of its tags, draw it.
    pub is_invisible: bool,
    /// A host has taken it, its descendants and their lights out of every pass.
    pub is_hidden: bool,
    /// Its tint will be less than opaque, even if it is not now.
    pub fades: bool,
    pub staging: Option<Arc<StagingKeys>>,
    /// No host can have its handle, so a ray reports its nearest ancestor that is not.
    pub is_anonymous: bool,
    /// It draws nothing and its handle is refused, but it keeps what is held.
    pub is_retired: bool,
    pub held: Held,
}

/// What a host has set, and a reload must leave.
#[derive(Clone, Debug, Default)]
pub struct Held {
    pub(crate) parent: bool,
    playback: bool,
    /// By name, so that they come back after a reload whose model lacks them.
    pub(crate) joint: Option<String>,
    clip: Option<Box<(String, Playback)>>,
    facing: bool,
    frame: bool,
    nodes: bool,
    variant: bool,
    staging: bool,
}

/// All that it takes to add an object.
#[derive(Clone, Debug, Default)]
pub struct NewObject {
    pub object: Object,
    pub placement: Placement,
    /// `tint`, `layer` and free-form columns.
    pub values: Params,
}

impl NewObject {
    pub fn of_model(model: Arc<Model>) -> Self {
        Self {
            object: Object { geometry: Geometry::Model(model), ..Object::default() },
            ..Self::default()
        }
    }
}

/// What a host says of any object that it adds.
#[derive(Clone, Debug)]
pub struct ObjectOptions {
    pub material: Option<MaterialId>,
    pub transform: Transform,
    pub tags: Vec<String>,
    pub shadows: bool,
}

impl Default for ObjectOptions {
    fn default() -> Self {
        Self { material: None, transform: Transform::default(), tags: Vec::new(), shadows: true }
    }
}

impl ObjectOptions {
    /// Gives an object all but the transform.
    pub fn apply(&self, object: &mut Object) {
        object.material = self.material.or(object.material);
        if self.material.is_some() {
            object.part_materials = Arc::default();
        }
        if !self.tags.is_empty() {
            object.tags = object.tags.iter().chain(&self.tags).cloned().collect();
        }
        object.shadowless |= !self.shadows;
    }
}

impl Object {
    /// As it is drawn.
    #[inline]
    pub fn model(&self) -> Option<&Arc<Model>> {
        match &self.geometry {
            Geometry::Model(whole) => Some(self.trimmed_model.as_ref().unwrap_or(whole)),
            _ => None,
        }
    }

    pub fn sheet(&self) -> Option<&Arc<Sheet>> {
        match &self.geometry {
            Geometry::Sprite(sprite) => Some(&sprite.sheet),
            Geometry::Map(map) => Some(&map.sheet),
            _ => None,
        }
    }

    pub fn map(&self) -> Result<&TileMap, Diagnostic> {
        match &self.geometry {
            Geometry::Map(map) => Ok(map),
            _ => Err(Diagnostic::error("this object is not a map")),
        }
    }

    #[inline]
    pub fn staging(&self) -> &StagingKeys {
        self.staging.as_deref().unwrap_or(StagingKeys::plain())
    }

    /// Whether it shares its parent's place in the order, as a sword in a hand does.
    pub fn sorts_with_parent(&self) -> bool {
        self.parent.is_some_and(|parent| parent.joint.is_some() || self.staging().part_of_parent)
    }

    /// `what` is the caller's word for a node.
    pub fn node(&self, what: &str, name: &str) -> Result<usize, Diagnostic> {
        let lacking = || Diagnostic::error(format!("only an object with a model has a {what}"));
        self.model().ok_or_else(lacking)?.nodes.find(what, name)
    }

    /// Plays a clip from time zero, as its file describes it.
    pub fn playback(&self, clip: &str) -> Result<Playback, Diagnostic> {
        match &self.geometry {
            Geometry::Map(_) => {
                Err(Diagnostic::error("a map's tiles play animations of their own"))
            }
            Geometry::Sprite(sprite) => sprite.sheet.playback(clip),
            Geometry::Model(model) => Ok(Playback::new(model.clip(clip)?)),
            Geometry::None => Err(Diagnostic::error("a group has no clips to play")),
        }
    }

    /// A clip's name, and its seconds.
    fn clip(&self, index: usize) -> Option<(&str, f64)> {
        match &self.geometry {
            Geometry::Model(model) => {
                model.clips.get(index).map(|clip| (&clip.name[..], clip.duration.into()))
            }
            _ => {
                let (name, animation) = self.sheet()?.animations.get_index(index)?;
                Some((name, animation.duration()))
            }
        }
    }

    fn duration(&self, playback: Playback) -> f64 {
        self.clip(playback.clip).map_or(0.0, |(_, seconds)| seconds)
    }

    /// In seconds, at its own speed.
    pub fn clip_length(&self, clip: &str) -> Result<f64, Diagnostic> {
        Ok(self.duration(self.playback(clip)?))
    }

    /// The time at which what it plays comes to rest, if it does.
    pub fn animation_end(&self) -> Option<f64> {
        self.playing.playback.and_then(|playback| playback.end(self.duration(playback)))
    }

    pub(crate) fn animate(
        &mut self,
        animation: &AnimationData,
        start: f64,
        now: f64,
    ) -> Result<(), Diagnostic> {
        require(start.is_finite(), &format!("a clip cannot start at {start}"))?;
        animation.check()?;
        let own = animation.clip.as_deref().map(|name| self.playback(name)).transpose()?;
        let playback = own.map(|own| Playback {
            start,
            speed: animation.speed.into(),
            looped: animation.looped.unwrap_or(own.looped),
            offset: if animation.speed < 0.0 { self.duration(own) } else { 0.0 },
            ..own
        });
        let fade = self.model().map_or(0.0, |_| animation.fade.into());
        self.playing.begin(playback, start, fade, now);
        self.held.playback = true;
        self.held.clip = animation.clip.clone().zip(playback).map(Box::new);
        Ok(())
    }

    /// Places a joint within its parent, whatever is playing; `None` gives it back.
    pub fn set_joint(&mut self, name: &str, to: Option<Transform>) -> Result<(), Diagnostic> {
        let (node, pose) = (self.node("joint", name)?, to.map(Transform::node_pose).transpose()?);
        let others = self.playing.joints.iter().copied().filter(|(own, _)| *own != node);
        self.playing.joints = others.chain(pose.map(|pose| (node, pose))).collect();
        Ok(())
    }

    pub fn set_node_shown(&mut self, name: &str, shown: bool) -> Result<(), Diagnostic> {
        self.node("node", name)?;
        let mut hidden = self.hidden_nodes.to_vec();
        hidden.retain(|own| own != name);
        hidden.extend((!shown).then(|| name.to_owned()));
        hidden.sort();
        (self.hidden_nodes, self.held.nodes) = (hidden.into(), true);
        Ok(())
    }

    /// `None` gives it its model's usual materials.
    pub fn set_variant(&mut self, name: Option<&str>) -> Result<(), Diagnostic> {
        let lacking = || Diagnostic::error("only an object with a model has variants");
        let model = self.model().ok_or_else(lacking)?;
        name.map(|name| model.variant(name)).transpose()?;
        (self.variant, self.held.variant) = (name.map(Arc::from), true);
        Ok(())
    }

    /// Sets a value of one of its model's materials, for this object alone.
    pub fn set_material_value(
        &mut self,
        material: &str,
        name: &str,
        value: &[f32],
    ) -> Result<(), Diagnostic> {
        let lacking = || Diagnostic::error("only an object with a model has materials of its own");
        self.model().ok_or_else(lacking)?.material(material)?;
        let value = material_value(name, value)?;
        let mut all = self.material_values.to_vec();
        let known = all.iter().position(|(own, _)| own == material).unwrap_or_else(|| {
            all.push((material.to_owned(), Params::NONE));
            all.len() - 1
        });
        all[known].1.set(name, &value);
        self.material_values = all.into();
        Ok(())
    }

    pub fn set_staging(&mut self, keys: StagingKeys) -> Result<(), Diagnostic> {
        keys.check()?;
        keys.planted_joints.iter().try_for_each(|name| self.node("joint", name).map(drop))?;
        (self.staging, self.held.staging) = (Some(Arc::new(keys)), true);
        Ok(())
    }

    fn sprite(&mut self, what: &str) -> Result<&mut Sprite, Diagnostic> {
        match &mut self.geometry {
            Geometry::Sprite(sprite) => Ok(sprite),
            _ => Err(Diagnostic::error(format!("only a sprite has a {what}"))),
        }
    }

    pub fn set_facing(&mut self, degrees: f32) -> Result<(), Diagnostic> {
        finite("facing", &[degrees])?;
        let sprite = self.sprite("facing").map_err(|it| it.hint("turn others by their transform"));
        sprite?.facing = Facing::Degrees(degrees);
        self.held.facing = true;
        Ok(())
    }

    /// Shows one frame of its sheet, in place of any animation.
    pub fn set_frame(&mut self, frame: u32) -> Result<(), Diagnostic> {
        let sprite = self.sprite("frame")?;
        sprite.frame = sprite.sheet.check_frame(frame)?;
        (self.playing.playback, self.held.playback, self.held.frame) = (None, true, true);
        self.held.clip = None;
        Ok(())
    }

    pub fn set_tile(
        &mut self,
        layer: &str,
        cell: [i32; 2],
        tile: Option<u32>,
    ) -> Result<(), Diagnostic> {
        self.map()?;
        let Geometry::Map(map) = &mut self.geometry else { return Ok(()) };
        Arc::make_mut(map).set_tile(layer, cell, tile)
    }

    /// This object's number for a node of `old`'s model.
    pub(crate) fn same_node(&self, old: &Self, node: usize) -> Option<usize> {
        self.node("node", old.model()?.nodes.names[node].as_ref()?).ok()
    }

    /// Takes over what a host has made of `old`, as far as that still fits. Names are what match.
    pub(crate) fn keep_held(&mut self, old: &Self) {
        let same_clip = |playback: Playback| {
            let clip = self.playback(old.clip(playback.clip)?.0).ok()?.clip;
            Some(Playback { clip, ..playback })
        };
        let mut kept = old.playing.renumbered(same_clip, |node| self.same_node(old, node));
        kept.playback = kept.playback.or_else(|| {
            let (name, playback) = old.held.clip.as_deref()?;
            Some(Playback { clip: self.playback(name).ok()?.clip, ..*playback })
        });
        self.playing = match old.held.playback {
            true => kept,
            false => Playing { joints: kept.joints, ..self.playing.clone() },
        };
        match (&mut self.geometry, &old.geometry) {
            (Geometry::Sprite(new), Geometry::Sprite(was)) => {
                new.facing = if old.held.facing { was.facing } else { new.facing };
                let frame = new.sheet.check_frame(was.frame).ok().filter(|_| old.held.frame);
                new.frame = frame.unwrap_or(new.frame);
            }
            (Geometry::Map(new), Geometry::Map(was)) if was.is_edited() => {
                Arc::make_mut(new).keep_held(was);
            }
            _ => {}
        }
        if old.held.nodes {
            self.hidden_nodes = old.hidden_nodes.clone();
        }
        if old.held.variant {
            self.variant = old.variant.clone();
        }
        if old.held.staging {
            self.staging = old.staging.clone();
        }
        (self.material_values, self.is_hidden) = (old.material_values.clone(), old.is_hidden);
        self.held = old.held.clone();
    }
}
