//! Telling artists' files apart.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FileKind {
    Aseprite,
    /// Or a level editor's file that was given in its place, which its reader then names.
    SheetJson,
    Cube,
    /// GIMP's or JASC's, whose first line says which.
    HeadedPalette,
    HexPalette,
    PaintNetPalette,
    /// Anything else. Its first bytes tell its format.
    Picture,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("aseprite" | "ase") => Self::Aseprite,
            Some(
                "json" | "ldtk" | "ldtkl" | "tmx" | "tsx" | "tx" | "tmj" | "tsj" | "tj" | "world",
            ) => Self::SheetJson,
            Some("cube") => Self::Cube,
            Some("gpl" | "pal") => Self::HeadedPalette,
            Some("hex") => Self::HexPalette,
            Some("txt") => Self::PaintNetPalette,
            _ => Self::Picture,
        }
    }

    /// Whether its texels are entries to look up, and not a picture.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Cube | Self::HeadedPalette | Self::HexPalette | Self::PaintNetPalette)
    }
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    const MAGIC_NUMBER: [u8; 2] = [0xe0, 0xa5];
    bytes.get(4..6) == Some(&MAGIC_NUMBER)
}
