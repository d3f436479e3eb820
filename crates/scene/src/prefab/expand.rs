//! Turning prefabs, grids and scatters into plain objects and lights.

use framewright_source::{Diagnostic, Located, Span};
use framewright_world::Parent;
use indexmap::IndexMap;

use super::{
    Template,
    budget::Budget,
    copies::{Copies, fraction, split_mix},
};
use crate::definitions::{Blueprint, LightDefinition, ObjectDefinition};

const DEEPEST_PREFAB: usize = 16;

/// Where one use of a group goes.
#[derive(Default)]
struct Site {
    /// The parent of all in it that have none.
    holder: Option<Parent<usize>>,
    /// What goes before its names. Things in a holder without a name have none.
    prefix: Option<String>,
    seed: u64,
}

impl Site {
    fn name(&self, own: &Option<String>) -> Option<String> {
        Some(format!("{}{}", self.prefix.as_ref()?, own.as_ref()?))
    }

    /// `first` is the index in the scene of the group's first object.
    fn parent(&self, own: Option<Parent<usize>>, first: usize) -> Option<Parent<usize>> {
        own.map(|parent| Parent { object: first + parent.object, ..parent }).or(self.holder)
    }
}

struct Expansion<'a> {
    objects: Vec<ObjectDefinition>,
    lights: Vec<LightDefinition>,
    prefabs: &'a IndexMap<String, Template>,
    /// The prefabs being expanded, outermost first.
    open: Vec<usize>,
    budget: Budget,
}

/// The scene's own objects keep their indices; further copies and prefabs' contents follow.
pub(crate) fn expand(
    scene: &Template,
    prefabs: &IndexMap<String, Template>,
) -> Result<(Vec<ObjectDefinition>, Vec<LightDefinition>), Diagnostic> {
    let (objects, lights, open, budget) = Default::default();
    let mut expansion = Expansion { objects, lights, prefabs, open, budget };
    expansion.add_group(scene, &Site { prefix: Some(String::new()), ..Site::default() })?;
    Ok((expansion.objects, expansion.lights))
}

/// One prefab, with its own names, under `holder`.
pub(crate) fn expand_prefab(
    holder: ObjectDefinition,
    prefab: usize,
    prefabs: &IndexMap<String, Template>,
) -> Result<Blueprint, Diagnostic> {
    let (objects, open, (lights, budget)) = (vec![holder], vec![prefab], Default::default());
    let mut expansion = Expansion { objects, lights, prefabs, open, budget };
    let holder = Some(Parent { object: 0, joint: None });
    expansion
        .add_group(&prefabs[prefab], &Site { holder, prefix: Some(String::new()), seed: 0 })?;
    Ok(Blueprint::new(expansion.objects, expansion.lights))
}

impl Expansion<'_> {
    fn add_group(&mut self, group: &Template, site: &Site) -> Result<(), Diagnostic> {
        let first = self.objects.len();
        self.objects.resize(first + group.objects.len(), ObjectDefinition::default());
        for light in &group.lights {
            let (name, parent) = (site.name(&light.name), site.parent(light.parent, first));
            let light = LightDefinition { name, parent, ..light.clone() };
            self.budget.add_light(&light)?;
            self.lights.push(light);
        }
        for (index, repeats) in group.repeats.iter().enumerate() {
            let span = repeats.span.as_ref();
            let Some(copies) = repeats.copies else {
                self.add_copy(group, index, None, site, first).map_err(|it| blame(it, span))?;
                continue;
            };
            for copy in 0..copies.count() {
                let added = self.add_copy(group, index, Some((copies, copy)), site, first);
                added.map_err(|error| blame(error, span))?;
            }
        }
        Ok(())
    }

    fn add_copy(
        &mut self,
        group: &Template,
        index: usize,
        copy: Option<(Copies, u64)>,
        site: &Site,
        first: usize,
    ) -> Result<(), Diagnostic> {
        let mut object = group.objects[index].clone();
        (object.name, object.parent) = (site.name(&object.name), site.parent(object.parent, first));
        let (mut seed, mut place) = (site.seed, first + index);
        if let Some((copies, copy)) = copy {
            object.name = object.name.map(|name| format!("{name}[{copy}]"));
            object.variation = Some(copies.variation(copy));
            seed = split_mix(seed, copy);
            if copy > 0 {
                place = self.objects.len();
                self.objects.push(ObjectDefinition::default());
            }
        }
        if let Some(playback) = &mut object.new.object.playing.playback {
            playback.offset += f64::from(group.repeats[index].stagger * fraction(seed));
        }
        self.budget.add_object(&object)?;
        let prefix = object.name.as_ref().map(|name| format!("{name}/"));
        self.objects[place] = object;
        let Some(prefab) = &group.repeats[index].prefab else { return Ok(()) };
        let holder = Some(Parent { object: place, joint: None });
        self.add_prefab(prefab, &Site { holder, prefix, seed })
    }

    fn add_prefab(&mut self, prefab: &Located<usize>, site: &Site) -> Result<(), Diagnostic> {
        if self.open.contains(prefab) {
            return Err(Diagnostic::error("this prefab holds itself").at(&prefab.span));
        }
        if self.open.len() == DEEPEST_PREFAB {
            let message = format!("prefabs are nested more than {DEEPEST_PREFAB} deep");
            return Err(Diagnostic::error(message).at(&prefab.span));
        }
        self.open.push(prefab.value);
        let added = self.add_group(&self.prefabs[prefab.value], site);
        self.open.pop();
        added.map_err(|error| blame(error, Some(&prefab.span)))
    }
}

/// Gives an error a place, unless it has one.
fn blame(error: Diagnostic, span: Option<&Span>) -> Diagnostic {
    match span {
        Some(span) if error.labels.is_empty() => error.at(span),
        _ => error,
    }
}
