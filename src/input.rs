//! The pointer and the keys, for shaders that read `input`.

use framewright_engine::{Diagnostic, Key, world::finite};

use crate::{Renderer, Result, messages::OrMessages};

/// Input. It stays as it is set, from the next frame on.
impl Renderer {
    /// Where the pointer is, in the display's pixels from its top left; `None` if it is away.
    pub fn set_pointer(&mut self, pixel: Option<[f32; 2]>) -> Result<()> {
        finite("pointer", &pixel.unwrap_or_default()).or_messages()?;
        self.engine.input.pointer = pixel;
        Ok(())
    }

    /// Presses or releases a letter, a digit, or a key or button such as `space` or `mouse_left`.
    pub fn set_pressed(&mut self, key: &str, pressed: bool) -> Result<()> {
        let key = Key::parse(key).map_err(Diagnostic::error).or_messages()?;
        self.engine.input.set_pressed(key, pressed);
        Ok(())
    }
}
