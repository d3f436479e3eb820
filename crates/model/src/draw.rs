//! Which objects a pass draws, and the batches that come of it.

use std::{ops::Range, path::PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Repair, Topology};

/// How a material covers what is behind it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Queue {
    /// Hides what is behind it completely.
    #[default]
    Opaque,
    /// Is alpha-tested: opaque, with holes where its coverage is below its cutoff.
    Cutout,
    /// Is alpha-blended in proportion to its coverage.
    Blended,
}

/// The order in which objects are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// Groups objects into as few batches as possible.
    Batched,
    /// Draws strictly nearest first.
    FrontToBack,
    /// Draws strictly farthest first.
    BackToFront,
    /// Draws by layer, then from the top of the screen down, regardless of queue.
    Layers,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DrawFilter {
    pub queues: Vec<Queue>,
    /// If there are any, an object needs one of them.
    pub tags: Vec<String>,
    /// An object must have none of these.
    pub without: Vec<String>,
    /// The same two, for the features of its material.
    pub having: Vec<String>,
    pub lacking: Vec<String>,
    /// Only what moves, or only what does not.
    pub moving: Option<bool>,
    pub sort: Sort,
}

impl DrawFilter {
    /// Every object in these queues.
    pub fn of(queues: Vec<Queue>, sort: Sort) -> Self {
        let (tags, without, having, lacking, moving) = Default::default();
        Self { queues, tags, without, having, lacking, moving, sort }
    }

    pub fn draws(&self, class: &MaterialClass) -> bool {
        let takes_twin = self.queues.contains(&Queue::Blended) && class.blended_twin().is_some();
        self.queues.contains(&class.queue) && !takes_twin && self.suits(class)
    }

    /// Whether a class has the features that are asked for.
    pub fn suits(&self, class: &MaterialClass) -> bool {
        let has_any =
            |wanted: &[String]| wanted.iter().any(|it| class.features.contains(&it.as_str()));
        (self.having.is_empty() || has_any(&self.having)) && !has_any(&self.lacking)
    }
}

/// Materials that can share a compiled shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialClass {
    pub queue: Queue,
    pub shader: Option<PathBuf>,
    /// The names of the textures that they have, sorted: `color_texture` and the like.
    pub textures: Vec<String>,
    /// Words for the further values that they have, sorted.
    pub features: Vec<&'static str>,
    /// They are drawn on sprites or tiles.
    pub sprite: bool,
    /// They are in two queues: what is solid of them is a cut-out, and the rest is blended. A pass
    /// that draws blended objects takes the class's [blended twin](Self::blended_twin).
    pub partly_clear: bool,
    /// Their objects' bounds allow for all that their shader displaces.
    pub has_reach: bool,
}

impl MaterialClass {
    pub fn blended_twin(&self) -> Option<Self> {
        let is_solid_part = self.partly_clear && self.queue == Queue::Cutout;
        is_solid_part.then(|| Self { queue: Queue::Blended, ..self.clone() })
    }
}

/// All about an object that selects a GPU pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DrawState {
    /// An index into [`SceneProfile::classes`](crate::SceneProfile::classes).
    pub class: u32,
    pub double_sided: bool,
    /// Its transform has a negative determinant, so its front faces wind clockwise.
    pub mirrored: bool,
    pub topology: Topology,
}

/// One instanced draw. Numbers index the lists of [`SceneData`](crate::SceneData).
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub state: DrawState,
    pub texture_set: u32,
    pub mesh: u32,
    /// The posed copy of the mesh to draw instead.
    pub deformation: Option<u32>,
    /// A range of [`DrawList::instances`].
    pub instances: Range<u32>,
}

/// The objects that one element of a view should draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawRequest {
    pub view: usize,
    pub element: usize,
    pub filter: std::sync::Arc<DrawFilter>,
    /// For a picture that is kept: only what shows in its stale tiles.
    pub repair: Option<Repair>,
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub batches: Vec<Batch>,
    /// Rows of the objects table.
    pub instances: Vec<u32>,
}
