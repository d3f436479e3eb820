//! What surrounds a scene.

use framewright_model::{Table, TextureSet};

use crate::{description::Params, motion::Keys};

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
        write(&mut table, "ambient", &self.ambient);
        write(&mut table, "background", &self.background);
        write(&mut table, "map_intensity", &[self.map_intensity]);
        write(&mut table, "map_rotation", &[self.map_rotation]);
        self.params.write_row(&mut table, 0);
        table
    }

    pub fn follow_keys(&self, time: f64, table: &mut Table) {
        self.keys.apply(time, |name, value| write(table, name, value));
    }
}

fn write(table: &mut Table, name: &str, value: &[f32]) {
    match (name, value) {
        ("map_rotation", [degrees]) => table.set(name, 0, &[degrees.to_radians()]),
        _ => table.set(name, 0, value),
    }
}
