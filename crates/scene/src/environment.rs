//! What surrounds a scene.

use framewright_model::{Table, TextureSet};
use framewright_source::Diagnostic;

use crate::{
    description::Params,
    host::check_value,
    motion::{Keys, Moment},
};

pub(crate) const MAP: &str = "environment_map";

pub(crate) const ENVIRONMENT_COLUMNS: [(&str, usize); 4] =
    [("ambient", 3), ("background", 3), ("map_intensity", 1), ("map_rotation", 1)];

#[derive(Debug)]
pub(crate) struct Environment {
    pub ambient: [f32; 3],
    pub background: [f32; 3],
    pub map_intensity: f32,
    /// In degrees.
    pub map_rotation: f32,
    pub textures: TextureSet,
    pub params: Params,
    pub keys: Keys,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            ambient: [0.0; 3],
            background: [0.0; 3],
            map_intensity: 1.0,
            map_rotation: 0.0,
            textures: TextureSet::new(),
            params: Params::default(),
            keys: Keys::default(),
        }
    }
}

impl Environment {
    pub fn table(&self) -> Table {
        let mut table = Table::with_rows(1);
        self.write(&mut table, "ambient", &self.ambient);
        self.write(&mut table, "background", &self.background);
        self.write(&mut table, "map_intensity", &[self.map_intensity]);
        self.write(&mut table, "map_rotation", &[self.map_rotation]);
        self.params.write_row(&mut table, 0);
        table
    }

    pub fn follow_keys(&self, now: Moment<'_>, table: &mut Table) {
        self.keys.apply(now, |name, value| {
            if !now.held.has(name) {
                self.write(table, name, value);
            }
        });
        now.held.iter().for_each(|(name, value)| self.write(table, name, value));
    }

    /// A host's value has to be as long as the one that it replaces.
    pub fn check(&self, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        check_value(name, value)?;
        let standard = ENVIRONMENT_COLUMNS.iter().find(|(column, _)| *column == name);
        let wanted = standard.map(|(_, width)| *width).or(self.params.get(name).map(<[f32]>::len));
        match wanted {
            // A hex colour is four numbers, and may be given three.
            Some(wanted) if wanted != value.len() && (wanted, value.len()) != (4, 3) => {
                let found = value.len();
                Err(Diagnostic::error(format!("`{name}` has {wanted} number(s), not {found}")))
            }
            _ => Ok(()),
        }
    }

    fn write(&self, table: &mut Table, name: &str, value: &[f32]) {
        let dimmed_by = || self.textures.get(MAP).map_or(1.0, |map| map.image.dimmed_by);
        match (name, value) {
            ("map_rotation", [degrees]) => table.set(name, 0, &[degrees.to_radians()]),
            ("map_intensity", [intensity]) => table.set(name, 0, &[intensity * dimmed_by()]),
            _ => table.set(name, 0, value),
        }
    }
}
