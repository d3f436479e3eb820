//! What clips move apart from transforms and morph targets. Each thing has a run of places in
//! [`Model::weights`], so it is sampled, cross-faded and shared just as those are.

use super::Model;

/// A column of a material that clips move.
#[derive(Clone, Debug)]
pub struct AnimatedColumn {
    pub name: String,
    /// Where its run starts.
    pub first: usize,
    pub formula: Formula,
}

/// How a column comes from its run.
#[derive(Clone, Copy, Debug)]
pub enum Formula {
    /// So many numbers, as they are.
    Plain(usize),
    /// A colour, times a strength.
    Emissive,
    /// Those numbers of a [`texture_transform`] from the first to before the second.
    TextureTransform(usize, usize),
}

impl AnimatedColumn {
    pub fn value(&self, weights: &[f32]) -> Option<Vec<f32>> {
        let run = weights.get(self.first..)?;
        Some(match self.formula {
            Formula::Plain(width) => run.get(..width)?.to_vec(),
            Formula::Emissive => {
                let [color @ .., strength] = run.first_chunk::<4>()?;
                color.map(|channel| channel * strength).to_vec()
            }
            Formula::TextureTransform(start, end) => {
                let &[x, y, radians, u, v] = run.first_chunk()?;
                texture_transform([x, y], radians, [u, v])[start..end].to_vec()
            }
        })
    }
}

/// A 2x2 matrix by column, and an offset.
pub fn texture_transform([x, y]: [f32; 2], radians: f32, [u, v]: [f32; 2]) -> [f32; 6] {
    let (sin, cos) = radians.sin_cos();
    [cos * u, -sin * u, sin * v, cos * v, x, y]
}

/// The visibility of a node that clips show and hide, with all below it.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// Its place, which holds 1 or 0.
    pub weight: usize,
    /// That of the nearest ancestor that has one.
    pub above: Option<usize>,
}

impl Model {
    /// Whether what hangs from one of its switches, or from none, is visible.
    pub fn shows(&self, switch: Option<usize>, weights: &[f32]) -> bool {
        let mut line = std::iter::successors(switch, |&at| self.switches[at].above);
        line.all(|at| weights[self.switches[at].weight] >= 0.5)
    }
}
