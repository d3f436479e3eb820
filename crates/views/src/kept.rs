//! Finding the tiles of kept shadow maps that are out of date: those that have just come into use,
//! and those in which a caster has changed.

use std::{collections::HashMap, mem};

use framewright_model::{
    Bounds, Column, Influencer, Keeping, Repair, Table, Tiles, ViewFrame, fresh_revision,
};

use crate::{
    cameras::{Culling, Views},
    lists::{Drawn, admits, drawn_buckets},
    stage::{Stage, WORLD},
    view_camera::Shows,
};

/// With more changed casters than this, it is quicker to draw everything again.
const MOST_CHANGES: usize = 1024;

/// What is known of each kept pass's picture.
#[derive(Default)]
pub struct Ledgers {
    /// By [`Keeping::id`]: those that have been asked about in this frame, and in the last.
    current: HashMap<u64, Ledger>,
    last: HashMap<u64, Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// The revision up to which it has taken note of changes.
    seen: u64,
    /// By row: where it was drawn. Empty after so many changes that they were not followed.
    casters: Vec<Option<Bounds>>,
    layers: Vec<Layer>,
}

#[derive(Clone, Default)]
struct Layer {
    /// All about its element that shapes the picture; `None` before it is first cleared.
    fingerprint: Option<Vec<f32>>,
    valid: Tiles,
}

impl Ledgers {
    /// Call it before each frame. A pass that was not asked about in the last one is forgotten.
    pub fn start_frame(&mut self) {
        self.last = mem::take(&mut self.current);
    }

    /// For each element of the pass's view: what has to be done, if anything. It counts as done.
    pub fn repairs(&mut self, pass: &Keeping, stage: &Stage, views: &Views) -> Vec<Option<Repair>> {
        let ledger = self.last.remove(&pass.id).unwrap_or_default();
        let ledger = self.current.entry(pass.id).or_insert(ledger);
        let disturbed = ledger.disturbed(pass, stage, views);
        let frame = &views.frames()[pass.view];
        ledger.layers.resize(frame.elements.len(), Layer::default());
        let repair = |(element, layer): (usize, &mut Layer)| {
            let Some(culling) = views.culling(pass.view, element) else { return layer.blank(pass) };
            layer.repair(pass, (frame, element), culling, disturbed.as_deref())
        };
        ledger.layers.iter_mut().enumerate().map(repair).collect()
    }
}

impl Ledger {
    /// Where casters that have changed were, and are. `None` stands for everywhere.
    fn disturbed(&mut self, pass: &Keeping, stage: &Stage, views: &Views) -> Option<Vec<Bounds>> {
        let seen = mem::replace(&mut self.seen, fresh_revision());
        let (rows, drawn) = (&stage.rows, drawn_buckets(stage, views, &pass.filter));
        let caster = |row: usize| {
            let keys = rows.keys[row]?;
            let traits = &rows.traits[keys.traits as usize];
            let Drawn { is_unbounded, is_sprite, .. } = drawn[keys.bucket as usize]?;
            let casts =
                admits(&pass.filter, Shows::Casters, traits) && stage.moves_as(&pass.filter, row);
            casts.then(|| match is_unbounded {
                true => Bounds::default().grown(f32::INFINITY),
                false => stage.caster_bounds(row, is_sprite),
            })
        };
        if pass.filter.moving.is_some() && stage.data().movers_revision > seen {
            self.casters.clear();
        }
        let was_lost = self.casters.is_empty();
        if !was_lost {
            self.casters.resize(rows.keys.len(), None);
        }
        let mut disturbed = Vec::new();
        for row in changed_rows(pass, stage, views, seen) {
            let now = caster(row);
            let before = self.casters.get_mut(row).and_then(|known| mem::replace(known, now));
            disturbed.extend(before.filter(|_| before != now).into_iter().chain(now));
            if disturbed.len() > MOST_CHANGES {
                self.casters.clear();
                return None;
            }
        }
        if was_lost {
            self.casters.extend((0..rows.keys.len()).map(caster));
        }
        Some(disturbed).filter(|_| !was_lost || rows.keys.is_empty())
    }
}

/// The rows in which a column has changed. Some may come twice.
fn rows_of(column: &Column, rows: usize, seen: u64) -> impl Iterator<Item = usize> {
    let few = column.changed_since(seen);
    let all = if few.is_none() { 0..rows } else { 0..0 };
    few.into_iter().flatten().chain(all)
}

fn changed_rows<'a>(
    pass: &'a Keeping,
    stage: &'a Stage,
    views: &Views,
    seen: u64,
) -> impl Iterator<Item = usize> + 'a {
    let (data, rows) = (stage.data(), &stage.rows);
    let has_changed =
        |table: &Table, name: &str| table.column(name).is_some_and(|it| it.revision > seen);
    let classes = stage.catalog.classes.iter();
    let mut restless: Vec<bool> =
        classes.map(|it| it.sprite && stage.animates_only_drawn()).collect();
    for (class, influencer) in &pass.influences {
        restless[*class as usize] |= match influencer {
            Influencer::EveryFrame => true,
            Influencer::Lights(name) => has_changed(&data.lights, name),
            Influencer::Environment(name) => has_changed(&data.environment, name),
            Influencer::View(view, name) => has_changed(&views.frames()[*view].table, name),
        };
    }
    let mut repainted = vec![false; data.materials.rows()];
    for column in pass.material_columns.iter().filter_map(|name| data.materials.column(name)) {
        rows_of(column, data.materials.rows(), seen).for_each(|row| repainted[row] = true);
    }
    let is_any_affected = restless.contains(&true) || repainted.contains(&true);
    let materials = data.objects.column("material");
    let is_affected = move |&row: &usize| {
        let material = materials.and_then(|column| repainted.get(column.row(row)[0] as usize));
        material == Some(&true)
            || rows.bucket(row).is_some_and(|it| restless[it.state.class as usize])
    };
    let names = [WORLD]
        .into_iter()
        .chain(pass.object_columns.iter().map(String::as_str).filter(|it| *it != WORLD));
    let columns = names.filter_map(|name| data.objects.column(name));
    let own = columns.flat_map(move |column| rows_of(column, rows.keys.len(), seen));
    own.chain((0..if is_any_affected { rows.keys.len() } else { 0 }).filter(is_affected))
}

impl Layer {
    /// Clears it, unless it is clear.
    fn blank(&mut self, pass: &Keeping) -> Option<Repair> {
        let was_drawn =
            self.fingerprint.replace(Vec::new()).is_none_or(|fingerprint| !fingerprint.is_empty());
        was_drawn.then_some(Repair { stale: Tiles::NONE, clears_all: true, size: pass.size })
    }

    fn repair(
        &mut self,
        pass: &Keeping,
        (frame, element): (&ViewFrame, usize),
        culling: &Culling,
        disturbed: Option<&[Bounds]>,
    ) -> Option<Repair> {
        if !frame.elements[element].needed {
            return self.blank(pass);
        }
        let values = pass.element_columns.iter().filter_map(|name| frame.table.get(name, element));
        let place = culling.clip_from_world.to_cols_array().into_iter().chain(culling.floor);
        let fingerprint = Some(place.chain(values.flatten().copied()).collect());
        match disturbed.filter(|_| self.fingerprint == fingerprint) {
            None => (self.fingerprint, self.valid) = (fingerprint, Tiles::NONE),
            Some(disturbed) => {
                let frustum = culling.within(None);
                for bounds in disturbed.iter().filter(|bounds| frustum.may_hold(bounds)) {
                    self.valid =
                        self.valid - Tiles::showing(bounds, &culling.clip_from_world, pass.size);
                }
            }
        }
        let window = frame.elements[element].window;
        let needed = window.map_or(Tiles::ALL, |window| Tiles::under(window, pass.size));
        let stale = needed - self.valid;
        // A whole layer clears faster than most of its tiles do.
        if 4 * stale.count() >= 3 * needed.count() {
            self.valid = needed;
            return Some(Repair { stale: needed, clears_all: true, size: pass.size });
        }
        self.valid = self.valid | stale;
        (stale != Tiles::NONE).then_some(Repair { stale, clears_all: false, size: pass.size })
    }
}
