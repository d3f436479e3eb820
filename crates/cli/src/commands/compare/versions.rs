//! Pairing the versions of targets that two plans have in common.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use framewright::internal::{Plan, VersionName, plan::Pass};

/// A long `repeat` makes more versions than can be kept at once.
const MOST_VERSIONS: usize = 16;

/// One mip of one layer of a target, as each of two plans has it at the same point of the frame.
pub struct Pair {
    pub target: String,
    pub versions: [VersionName; 2],
    /// Whether no pass writes it later.
    pub is_final: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Cell<'a> {
    target: &'a str,
    mip: u32,
    layer: u32,
}

/// What picks out a version in both plans, though their passes differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Landmark<'a> {
    WrittenBy(&'a str),
    ReadBy(&'a str),
    /// The one version from which this other target is made.
    Feeds(&'a str),
    Final,
}

/// In the order in which the first plan writes them.
pub fn pairs(plans: [&Plan; 2]) -> Vec<Pair> {
    let [ours, theirs] = plans.map(writers);
    let mut found = BTreeMap::<_, bool>::new();
    for (key @ (cell, landmark), writer) in &ours {
        if let Some(other) = theirs.get(key) {
            *found.entry(([*writer, *other], *cell)).or_default() |= *landmark == Landmark::Final;
        }
    }
    let mut counts = HashMap::<Cell, usize>::new();
    found.retain(|(_, cell), is_final| {
        let count = counts.entry(*cell).or_default();
        *count += 1;
        *is_final || *count <= MOST_VERSIONS
    });
    let pair = |((writers, cell), is_final): (([usize; 2], Cell), bool)| Pair {
        target: cell.target.to_owned(),
        versions: [0, 1].map(|side| version(cell, &plans[side].passes[writers[side]])),
        is_final,
    };
    found.into_iter().map(pair).collect()
}

fn version(Cell { target, mip, layer }: Cell, writer: &Pass) -> VersionName {
    VersionName { resource: target.to_owned(), after: Some(writer.name.clone()), mip, layer }
}

/// The index of the pass that wrote each cell, as it is at each landmark.
fn writers(plan: &Plan) -> HashMap<(Cell<'_>, Landmark<'_>), usize> {
    let written: Vec<Vec<Cell>> = plan.passes.iter().map(|pass| written_by(plan, pass)).collect();
    let mut writers = HashMap::new();
    for (index, (pass, cells)) in plan.passes.iter().zip(&written).enumerate() {
        for &cell in cells {
            writers.insert((cell, Landmark::WrittenBy(&pass.name)), index);
            writers.insert((cell, Landmark::Final), index);
        }
    }
    let mut feeders = HashMap::<_, BTreeSet<usize>>::new();
    let edges: BTreeSet<_> = plan.edges().iter().map(|it| (it.from, it.to, it.resource)).collect();
    for (from, to, resource) in edges {
        let made: HashSet<&str> = written[to].iter().map(|cell| cell.target).collect();
        for &cell in written[from].iter().filter(|cell| cell.target == resource) {
            writers.insert((cell, Landmark::ReadBy(&plan.passes[to].name)), from);
            for other in made.iter().filter(|other| **other != resource) {
                feeders.entry((cell, Landmark::Feeds(other))).or_default().insert(from);
            }
        }
    }
    let sole = feeders.into_iter().filter(|(_, passes)| passes.len() == 1);
    writers.extend(sole.filter_map(|(key, passes)| Some((key, *passes.first()?))));
    writers
}

fn written_by<'a>(plan: &Plan, pass: &'a Pass) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for access in pass.accesses.iter().filter(|access| access.state.writes()) {
        let (target, region) = (access.resource.as_str(), &access.region);
        if plan.allocations[region.allocation].texture().is_some() {
            for mip in region.mips.clone() {
                cells.extend(region.layers.clone().map(|layer| Cell { target, mip, layer }));
            }
        }
    }
    cells
}
