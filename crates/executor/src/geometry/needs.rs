//! What a plan needs of the scene's meshes, besides their vertices and indices.

use framewright_graph::{
    Plan,
    plan::{Command, ObjectDraw, Source},
};
use framewright_model::Topology;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    /// Shaders read what each object draws, so that lies in one buffer.
    pub one_buffer: bool,
    /// They read vertices and indices too, so those join it.
    pub vertices: bool,
    /// A record of what each object draws.
    pub shapes: bool,
    pub rays: bool,
    pub edges: bool,
    pub points: bool,
    pub corners: bool,
}

impl Needs {
    pub fn of(plan: &Plan) -> Self {
        let any = |test: fn(&ObjectDraw<usize>, Topology) -> bool| {
            plan.passes
                .iter()
                .any(|it| matches!(&it.command, Command::Objects(draw) if test(draw, it.topology)))
        };
        Self {
            one_buffer: plan.reads_geometry(),
            shapes: plan.reads_geometry() || any(|draw, _| draw.chosen.is_some()),
            vertices: plan
                .binds(|source| matches!(source, Source::Geometry { vertices: true, .. })),
            rays: plan.binds(|source| matches!(source, Source::Geometry { rays: true, .. })),
            edges: any(|_, topology| topology == Topology::Lines),
            points: any(|_, topology| topology == Topology::Points),
            corners: any(|draw, _| draw.pulls),
        }
    }
}
