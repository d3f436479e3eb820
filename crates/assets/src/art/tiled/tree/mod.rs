//! One tree for both of Tiled's syntaxes. It has the shape and the names of the XML.

mod json;
mod xml;

use std::{borrow::Cow, ops::RangeInclusive};

use framewright_source::{Diagnostic, Span};
use glam::Vec2;

use crate::art::{document::Document, text::Text};

const DEEPEST_NESTING: usize = 48;
/// Elements and attributes in a file. Each takes many times the memory of its text.
const MOST_PARTS: usize = 1 << 22;

pub(super) struct Element<'a> {
    pub name: &'a str,
    pub children: Vec<Element<'a>>,
    /// The text inside it. A list of cells is always here, with commas between.
    pub content: Cow<'a, str>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
    text: &'a Text,
    /// A slice of `text`.
    place: &'a str,
}

/// The root of a file that should be a map, a tileset or a template.
pub(super) fn parse(text: &Text, kind: Document) -> Result<Element<'_>, Diagnostic> {
    let name = match kind {
        Document::Tileset => "tileset",
        Document::Template => "template",
        _ => "map",
    };
    let root = match text.all().trim_start().chars().next() {
        Some('{') => json::parse(text, name)?,
        Some('<') => xml::parse(text)?,
        _ => return Err(text.error_at(0, format!("expected {}, in XML or JSON", kind.name()))),
    };
    match root.name == name {
        true => Ok(root),
        false => Err(root.error(format!("expected {}, which starts with `<{name}>`", kind.name()))),
    }
}

/// Keeps a tree within its limits while it is built.
#[derive(Default)]
struct Budget {
    parts: usize,
}

impl Budget {
    /// Counts one more element or attribute, at `depth` elements below the root.
    fn spend(&mut self, element: &Element, depth: usize) -> Result<(), Diagnostic> {
        self.parts += 1;
        if depth >= DEEPEST_NESTING {
            return Err(element.error(format!("this is nested more than {DEEPEST_NESTING} deep")));
        }
        if self.parts > MOST_PARTS {
            return Err(
                element.error(format!("a file may have {MOST_PARTS} elements and attributes"))
            );
        }
        Ok(())
    }
}

impl<'a> Element<'a> {
    fn new(text: &'a Text, place: &'a str, name: &'a str) -> Self {
        Self { name, children: Vec::new(), content: "".into(), attributes: Vec::new(), text, place }
    }

    pub fn span(&self) -> Span {
        self.text.span(self.place)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.text.error(self.place, message)
    }

    /// An error at an attribute, or at the element if it has none of that name.
    pub fn error_in(&self, name: &str, message: impl Into<String>) -> Diagnostic {
        let written = self.attributes.iter().map(|(key, _)| *key).find(|key| *key == name);
        let is_in_text =
            |key: &&str| self.text.all().as_bytes().as_ptr_range().contains(&key.as_ptr());
        self.text.error(written.filter(is_in_text).unwrap_or(self.place), message)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).last()
    }

    /// To Tiled, an empty attribute is an absent one.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| *key == name)?;
        Some(&**value).filter(|value| !value.is_empty())
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, Diagnostic> {
        let parse = |written: &str| {
            let number = written.trim().parse().ok().filter(|number: &f32| number.is_finite());
            number.ok_or_else(|| self.error_in(name, format!("`{name}` must be a finite number")))
        };
        self.get(name).map(parse).transpose()
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Diagnostic> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    /// Zero if it is absent. Some programs write whole numbers with decimals.
    pub fn whole<T>(&self, name: &str, allowed: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = self.get(name).unwrap_or("0").trim().parse().ok();
        let number = number.filter(|number: &f64| number.is_finite());
        let number = number.and_then(|number| T::try_from(number.round() as i64).ok());
        number.filter(|number| allowed.contains(number)).ok_or_else(|| {
            let (least, most) = (allowed.start(), allowed.end());
            self.error_in(name, format!("`{name}` must be a whole number from {least} to {most}"))
        })
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|written| !matches!(written.trim(), "0" | "false"))
    }

    /// `#RGB`, `#RRGGBB` or `#AARRGGBB`, as RGBA. Like Tiled, this passes over anything else.
    pub fn color(&self, name: &str) -> Option<[u8; 4]> {
        let digits = self.get(name)?.trim_start_matches('#');
        let packed = u32::from_str_radix(digits, 16).ok()?;
        let [alpha, red, green, blue] = packed.to_be_bytes();
        match digits.len() {
            3 => Some([green, blue >> 4, blue & 0xf, 0xf].map(|digit| digit * 0x11)),
            6 => Some([red, green, blue, u8::MAX]),
            8 => Some([red, green, blue, alpha]),
            _ => None,
        }
    }
}
