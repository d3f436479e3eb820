//! The custom properties of a map, a layer, an object or a tile.

use super::Element;
use crate::art::map::{Properties, Property};

pub(super) fn properties(holder: &Element) -> Properties {
    let mut found = Properties::new();
    gather(holder, "", &mut found);
    found
}

fn gather(holder: &Element, prefix: &str, found: &mut Properties) {
    /// A long name would be repeated in each of its members'.
    const LONGEST_PREFIX: usize = 256;
    for property in holder.all("properties").flat_map(|all| all.all("property")) {
        let name = format!("{prefix}{}", property.get("name").unwrap_or_default());
        let text = property.get("value").unwrap_or(&property.content);
        let value = match property.get("type") {
            Some("class") if name.len() > LONGEST_PREFIX => continue,
            Some("class") => {
                gather(property, &format!("{name}."), found);
                continue;
            }
            Some("bool") => Property::Flag(property.flag("value") == Some(true)),
            Some("int" | "float" | "object") => Property::Number(text.parse().unwrap_or(0.0)),
            _ => Property::Text(text.to_owned()),
        };
        found.insert(name, value);
    }
}

pub(in crate::art::tiled) fn bytes(properties: &Properties) -> usize {
    let of = |(name, value): (&String, &Property)| match value {
        Property::Text(text) => name.len() + text.len(),
        _ => name.len(),
    };
    properties.iter().map(of).sum::<usize>() + properties.len() * size_of::<(String, Property)>()
}
