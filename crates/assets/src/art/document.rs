//! Telling the files of sprite and level editors apart by what they hold, since many are JSON.

use std::path::Path;

use framewright_source::{Diagnostic, Files, display_path};
use serde::{Deserialize, de::IgnoredAny};

use super::{kind::is_aseprite, text::Text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Document {
    Map,
    Tileset,
    Template,
    World,
    Ldtk,
    SheetExport,
    Aseprite,
    Image,
    Gltf,
}

/// The keys at the top of a JSON file that give it away.
#[derive(Deserialize)]
struct Keys {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(rename = "__header__")]
    ldtk_header: Option<IgnoredAny>,
    #[serde(rename = "jsonVersion")]
    ldtk_version: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    ldtk_layers: Option<IgnoredAny>,
    frames: Option<IgnoredAny>,
    orientation: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    object: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    asset: Option<IgnoredAny>,
}

impl Document {
    /// The text of a file that should be of this kind, unless it is plainly of another.
    pub fn read(
        self,
        files: &Files,
        path: &Path,
        most_mebibytes: usize,
    ) -> Result<Text, Diagnostic> {
        let found = match Self::of_binary(&files.bytes(path)?.bytes) {
            Some(found) => found,
            None => {
                let text = Text::read(files, path, most_mebibytes)?;
                match Self::of_name(path).or_else(|| Self::of_text(text.all().trim_start())) {
                    Some(found) if found != self => found,
                    _ => return Ok(text),
                }
            }
        };
        let (path, is, wanted) = (display_path(path), found.name(), self.name());
        Err(Diagnostic::error(format!("`{path}` is {is}, not {wanted}")).hint(found.usage()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "a Tiled map",
            Self::Tileset => "a Tiled tileset",
            Self::Template => "a Tiled template",
            Self::World => "a Tiled world",
            Self::Ldtk => "an LDtk file",
            Self::SheetExport => "a sprite sheet's JSON",
            Self::Aseprite => "an Aseprite file",
            Self::Image => "an image",
            Self::Gltf => "a glTF model",
        }
    }

    fn usage(self) -> &'static str {
        match self {
            Self::Map => "a map goes in an object's `map`",
            Self::Tileset => "a map names its tilesets itself; a sheet takes a tileset's image",
            Self::Template => "place it in a map, and give that as an object's `map`",
            Self::World => "give each of its maps as an object's `map`",
            Self::Ldtk => "LDtk files are not read; LDtk's project settings can export .tmx maps",
            Self::SheetExport | Self::Aseprite | Self::Image => {
                "it goes in an object's `sprite`, or in a sheet's `file`"
            }
            Self::Gltf => "it goes in an object's `model`",
        }
    }

    fn of_binary(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'g', b'l', b'T', b'F', ..] => Some(Self::Gltf),
            _ if is_aseprite(bytes) => Some(Self::Aseprite),
            _ => image::guess_format(bytes).ok().map(|_| Self::Image),
        }
    }

    fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        (extension == "ldtk" || extension == "ldtkl").then_some(Self::Ldtk)
    }

    fn of_text(text: &str) -> Option<Self> {
        if text.starts_with('{') {
            return Self::of_json(&serde_json::from_str(text).ok()?);
        }
        cfg_select! {
            feature = "tiled" => Self::of_xml(text),
            _ => None,
        }
    }

    #[cfg(feature = "tiled")]
    fn of_xml(text: &str) -> Option<Self> {
        use quick_xml::{Reader, events::Event};
        let mut xml = Reader::from_str(text);
        loop {
            match xml.read_event().ok()? {
                Event::Start(root) | Event::Empty(root) => {
                    return Self::in_tiled(root.name().as_ref());
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    fn of_json(keys: &Keys) -> Option<Self> {
        let stated = keys.kind.as_ref().and_then(|kind| Self::in_tiled(kind.as_bytes()));
        // Tiled's older files state no type.
        let clues = [
            (keys.ldtk_header.or(keys.ldtk_version).or(keys.ldtk_layers), Self::Ldtk),
            (keys.frames, Self::SheetExport),
            (keys.orientation.or(keys.layers.and(keys.tilewidth)), Self::Map),
            (keys.tilewidth, Self::Tileset),
            (keys.object, Self::Template),
            (keys.maps, Self::World),
            (keys.asset, Self::Gltf),
        ];
        stated.or_else(|| clues.into_iter().find_map(|(key, kind)| key.and(Some(kind))))
    }

    fn in_tiled(name: &[u8]) -> Option<Self> {
        match name {
            b"map" => Some(Self::Map),
            b"tileset" => Some(Self::Tileset),
            b"template" => Some(Self::Template),
            b"world" => Some(Self::World),
            _ => None,
        }
    }
}
