//! Tiled's JSON, old and new, put into the shape of its XML.

use std::{borrow::Cow, fmt};

use framewright_source::Diagnostic;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{Budget, Element, MOST_PARTS};
use crate::art::text::Text;

/// `name` is what the root is called in XML.
pub(super) fn parse<'a>(text: &'a Text, name: &'a str) -> Result<Element<'a>, Diagnostic> {
    let root: &RawValue = serde_json::from_str(text.all()).map_err(|why| text.json_error(&why))?;
    Translator { text, budget: Budget::default() }.element(root.get(), name, 0)
}

/// Values stay slices of the text until they are wanted, so each knows its place, and a list of
/// cells never becomes a list of values.
struct Translator<'a> {
    text: &'a Text,
    budget: Budget,
}

impl<'a> Translator<'a> {
    fn element(
        &mut self,
        json: &'a str,
        name: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, Diagnostic> {
        let mut element = Element::new(self.text, json, name);
        self.budget.spend(&element, depth)?;
        if !json.starts_with('{') {
            return Err(element.error("expected an object: { ... }"));
        }
        for (key, value) in self.members(json)? {
            self.budget.spend(&element, depth)?;
            if value != "null" {
                self.member(&mut element, key, value, depth + 1)?;
            }
        }
        if name == "layer" {
            element.name = match element.get("type") {
                Some("objectgroup") => "objectgroup",
                Some("imagelayer") => "imagelayer",
                Some("group") => "group",
                Some("tilelayer") => "layer",
                _ => return Err(element.error_in("type", "expected the `type` of a layer")),
            };
        }
        element.hand_down("image", &[("transparentcolor", "trans")]);
        element.hand_down("data", &[("encoding", "encoding"), ("compression", "compression")]);
        Ok(element)
    }

    fn member(
        &mut self,
        holder: &mut Element<'a>,
        key: &'a str,
        value: &'a str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let mut child = Element::new(self.text, value, key);
        match key {
            "layers" | "tilesets" | "objects" | "tiles" => {
                let name = &key[..key.len() - 1];
                holder.children.extend(self.list(value, name, depth)?);
                return Ok(());
            }
            "chunks" => {
                child.name = "data";
                child.children = self.list(value, "chunk", depth)?;
            }
            "properties" if value.starts_with(['{', '[']) => {
                child.children = self.properties(value, depth)?;
            }
            "animation" => child.children = self.list(value, "frame", depth)?,
            "data" if holder.name == "chunk" => {
                holder.content = self.cells(value)?;
                return Ok(());
            }
            "data" => child.content = self.cells(value)?,
            "image" => child.attributes.push(("source", self.scalar(value)?)),
            "polygon" | "polyline" => child.attributes.push(("points", self.points(value)?.into())),
            "ellipse" | "capsule" | "point" if value == "true" => {}
            "tileoffset" | "grid" | "objectgroup" | "tileset" | "object" | "text" => {
                child = self.element(value, key, depth)?;
            }
            _ if value.starts_with(['{', '[']) => return Ok(()),
            _ => {
                holder.attributes.push((key, self.scalar(value)?));
                return Ok(());
            }
        }
        holder.children.push(child);
        Ok(())
    }

    /// Before Tiled 1.2, a tileset's tiles were a hash by their IDs.
    fn list(
        &mut self,
        json: &'a str,
        name: &'a str,
        depth: usize,
    ) -> Result<Vec<Element<'a>>, Diagnostic> {
        let items = self.members(json)?.into_iter().map(|(id, item)| {
            let mut element = self.element(item, name, depth)?;
            element.attributes.extend((!id.is_empty()).then_some(("id", id.into())));
            Ok(element)
        });
        items.collect()
    }

    /// A list of names, types and values; or values by name, in a class and before Tiled 1.2.
    fn properties(&mut self, json: &'a str, depth: usize) -> Result<Vec<Element<'a>>, Diagnostic> {
        let mut found = Vec::new();
        for (key, item) in self.members(json)? {
            let mut property = Element::new(self.text, item, "property");
            self.budget.spend(&property, depth)?;
            let (mut name, mut value) = (key.into(), item);
            if json.starts_with('[') && item.starts_with('{') {
                let members = self.members(item)?;
                let member =
                    |name| members.iter().find(|it| it.0 == name).map_or("\"\"", |it| it.1);
                (name, value) = (self.scalar(member("name"))?, member("value"));
            }
            let kind = match value.chars().next() {
                Some('{') => "class",
                Some('t' | 'f') => "bool",
                Some('-' | '0'..='9') => "float",
                _ => "string",
            };
            property.attributes = vec![("name", name), ("type", kind.into())];
            match kind {
                "class" => self.member(&mut property, "properties", value, depth + 1)?,
                _ => property.attributes.push(("value", self.scalar(value)?)),
            }
            found.push(property);
        }
        Ok(found)
    }

    fn cells(&self, json: &'a str) -> Result<Cow<'a, str>, Diagnostic> {
        match json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(list) => Ok(list.trim().into()),
            None => self.scalar(json),
        }
    }

    fn points(&self, json: &'a str) -> Result<String, Diagnostic> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Point {
            x: f32,
            y: f32,
        }
        let point = |(_, json)| {
            let refusal = |_| self.text.error(json, "expected a point: an `x` and a `y`");
            serde_json::from_str(json).map(|Point { x, y }| format!("{x},{y} ")).map_err(refusal)
        };
        self.members(json)?.into_iter().map(point).collect()
    }

    fn scalar(&self, json: &'a str) -> Result<Cow<'a, str>, Diagnostic> {
        match json.starts_with('"') {
            true if json.contains('\\') => serde_json::from_str::<String>(json)
                .map(Cow::from)
                .map_err(|_| self.text.error(json, "this string has a wrong escape")),
            true => Ok(unquoted(json).into()),
            false => Ok(json.into()),
        }
    }

    /// The keys and values of an object, or the items of an array under empty keys.
    fn members(&self, json: &'a str) -> Result<Vec<(&'a str, &'a str)>, Diagnostic> {
        if !json.starts_with(['{', '[']) {
            return Err(self.text.error(json, "expected a list: [ ... ]"));
        }
        // The syntax is known to be sound, so this fails only by stopping early.
        let members = serde_json::Deserializer::from_str(json).deserialize_any(Members);
        members.map_err(|_| self.text.error(json, format!("a list may have {MOST_PARTS} items")))
    }
}

impl<'a> Element<'a> {
    /// Copies attributes to a child, on which XML has them.
    fn hand_down(&mut self, child: &str, names: &[(&str, &'a str)]) {
        let Some(child) = self.children.iter_mut().rfind(|it| it.name == child) else { return };
        for &(name, new_name) in names {
            let found = self.attributes.iter().find(|(key, _)| *key == name);
            child.attributes.extend(found.map(|(_, value)| (new_name, value.clone())));
        }
    }
}

fn unquoted(json: &str) -> &str {
    json.trim_matches('"')
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a str, &'a str)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| array.next_element::<&RawValue>().transpose());
        items.take(MOST_PARTS).map(|item| item.map(|item| ("", item.get()))).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let entries =
            std::iter::from_fn(|| object.next_entry::<&RawValue, &RawValue>().transpose());
        let slices =
            |(key, value): (&'a RawValue, &'a RawValue)| (unquoted(key.get()), value.get());
        entries.take(MOST_PARTS).map(|entry| entry.map(slices)).collect()
    }
}
