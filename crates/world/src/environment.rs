//! What surrounds a world.

use framewright_model::{BACKGROUND_TRANSPARENCY, TextureSet, WRITTEN_BACKGROUND, fresh_revision};
use framewright_source::Diagnostic;

use crate::values::{Params, Values, check_value};

pub const ENVIRONMENT_MAP: &str = "environment_map";

pub const ENVIRONMENT_COLUMNS: [(&str, usize); 4] =
    [("ambient", 3), ("background", 4), ("map_intensity", 1), ("map_rotation", 1)];

#[derive(Clone, Debug)]
pub struct Environment {
    /// `map_rotation` is in degrees.
    values: Values,
    textures: TextureSet,
    revision: u64,
}

impl Default for Environment {
    fn default() -> Self {
        let mut empty =
            Self { values: Values::default(), textures: TextureSet::new(), revision: 0 };
        empty.redefine(&Params::NONE, &TextureSet::new());
        empty
    }
}

impl Environment {
    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn textures(&self) -> &TextureSet {
        &self.textures
    }

    pub fn has_changed_since(&self, revision: u64) -> bool {
        self.revision > revision
    }

    /// Replaces all but what is held.
    pub fn redefine(&mut self, values: &Params, textures: &TextureSet) {
        self.values.given = Params::NONE;
        for (name, width) in ENVIRONMENT_COLUMNS {
            self.drive(name, &[f32::from(name == "map_intensity"), 0.0, 0.0, 1.0][..width]);
        }
        values.iter().for_each(|(name, value)| self.drive(name, value));
        self.textures.clone_from(textures);
    }

    pub fn drive(&mut self, name: &str, value: &[f32]) {
        if self.values.given.set(name, value) {
            self.note_change();
        }
    }

    /// A host's value has to be as long as the one that it replaces.
    pub fn set_value(&mut self, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        check_value(name, value)?;
        let found = value.len();
        // A hex colour is four numbers, and may be given three.
        let differs = |&wanted: &usize| wanted != found && (wanted, found) != (4, 3);
        if let Some(wanted) = self.values.given.get(name).map(<[f32]>::len).filter(differs) {
            return Err(Diagnostic::error(format!("`{name}` has {wanted} number(s), not {found}")));
        }
        match (name, value) {
            ("background", &[red, green, blue]) => {
                self.values.held.set(name, &[red, green, blue, 1.0])
            }
            _ => self.values.held.set(name, value),
        };
        self.note_change();
        Ok(())
    }

    fn note_change(&mut self) {
        self.revision = fresh_revision();
        if self.values.held.has("background") {
            self.values.given.set(WRITTEN_BACKGROUND, &[1.0]);
        }
        // The column stays once it is there, so that a background that fades recompiles only once.
        if let Some(&[_, _, _, alpha]) = self.values.get("background")
            && (alpha < 1.0 || self.values.given.has(BACKGROUND_TRANSPARENCY))
        {
            self.values.given.set(BACKGROUND_TRANSPARENCY, &[1.0 - alpha.clamp(0.0, 1.0)]);
        }
    }
}
