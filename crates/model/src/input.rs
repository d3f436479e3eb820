//! The pointer, its buttons and the keyboard, as shaders see them.

/// The members that a shader's `input` struct may have.
pub const INPUT_COLUMNS: &[&str] = &[
    // In the display's pixels.
    "pointer",
    "previous_pointer",
    // From 0 to 1 across the output, wherever that lies on the display.
    "pointer_uv",
    "previous_pointer_uv",
    "has_pointer",
    "buttons",
    // Eight words, with a bit for each of sixteen codes.
    "keys",
    "previous_keys",
];

/// Letters and digits have the codes of their capitals in ASCII. These are the rest.
const NAMED_KEYS: [(&str, u8); 15] = [
    ("mouse_left", 1),
    ("mouse_right", 2),
    ("mouse_middle", 4),
    ("backspace", 8),
    ("tab", 9),
    ("enter", 13),
    ("shift", 16),
    ("control", 17),
    ("alt", 18),
    ("escape", 27),
    ("space", 32),
    ("left", 37),
    ("up", 38),
    ("right", 39),
    ("down", 40),
];

/// A key, or a button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    /// Left, right and middle.
    pub const BUTTONS: [Self; 3] = [Self(1), Self(2), Self(4)];

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [one] if one.is_ascii_alphanumeric() => Some(Self(one.to_ascii_uppercase())),
            _ => NAMED_KEYS.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| Self(it.1)),
        }
    }

    /// The same, with words for what is wrong.
    pub fn parse(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            format!("there is no key `{name}`: a key is a letter, a digit, or one of {names}")
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// In the display's pixels, from its top left.
    pub pointer: Option<[f32; 2]>,
    pressed: u128,
}

impl Input {
    pub fn set_pressed(&mut self, Key(code): Key, pressed: bool) {
        self.pressed = self.pressed & !(1 << code) | u128::from(pressed) << code;
    }

    /// Left 1, right 2 and middle 4, which are also their codes.
    pub fn buttons(&self) -> u8 {
        Key::BUTTONS
            .map(|Key(code)| code)
            .into_iter()
            .filter(|code| self.pressed >> code & 1 == 1)
            .sum()
    }

    /// Each is small enough to travel as a float.
    pub fn key_words(&self) -> [u16; 8] {
        std::array::from_fn(|word| (self.pressed >> (16 * word)) as u16)
    }
}
