//! Seeded choices, and the damage that typing does to a text.

use std::{env, str::FromStr};

/// What fingers, editors and other programs leave in a file.
const SLIPS: [&str; 36] = [
    "\"",
    "'",
    "'''",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "(",
    ")",
    "=",
    ",",
    ".",
    "..",
    ":",
    ";",
    "#",
    "@",
    "-",
    "*",
    "/",
    "\\",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    "\u{feff}",
    "é",
    "\u{201c}",
    "\u{1f3a8}",
    "0",
    "e",
    "nan",
    "::",
    "/*",
];

/// The value of an environment variable, if it is set.
pub fn setting<T: FromStr>(name: &str) -> Option<T> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn seeded() -> Self {
        Self(setting("FRAMEWRIGHT_SEED").unwrap_or(1))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % end as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// The text cut short, or with a letter or a line lost, added or moved.
    pub fn damaged(&mut self, text: &str) -> String {
        let at = text.floor_char_boundary(self.below(text.len() + 1));
        let (before, after) = text.split_at(at);
        let mut lines: Vec<&str> = text.split('\n').collect();
        let (line, other) = (self.below(lines.len()), self.below(lines.len()));
        match self.below(8) {
            0 => return before.to_owned(),
            1 | 2 => {
                let lost = 1 + self.below(3);
                return before.chars().chain(after.chars().skip(lost)).collect();
            }
            3 | 4 => return format!("{before}{}{after}", self.pick(&SLIPS)),
            5 => _ = lines.remove(line),
            6 => lines.insert(other, lines[line]),
            _ => lines.swap(line, other),
        }
        lines.join("\n")
    }
}
