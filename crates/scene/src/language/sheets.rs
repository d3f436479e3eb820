//! The `[sheets]` tables, and files that stand for sheets.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_assets::{art, is_partly_clear};
use framewright_model::{ColorSpace, Filter, Image, SampledImage, Sampler, Wrap};
use framewright_source::{Diagnostic, Folder, Located, ShortOr};
use framewright_world::sprite::{Frame, Page, Sheet, check_frame};
use glam::Vec2;
use indexmap::IndexMap;

use super::{
    Loader,
    checks::{ANY, POSITIVE},
    syntax::{FrameKey, Name, NormalTable, SheetTable},
};

pub(super) type FrameNames = IndexMap<String, u32>;

pub(super) const PIXELS_PER_UNIT: f32 = 16.0;
pub(super) const CENTER: Vec2 = Vec2::splat(0.5);

/// `None` marks one whose faults have been reported.
#[derive(Default)]
pub(super) struct Sheets {
    named: IndexMap<String, Option<Arc<Sheet>>>,
    by_file: HashMap<PathBuf, Option<Arc<Sheet>>>,
}

impl Loader<'_> {
    pub(super) fn declare_sheets(&mut self, tables: &IndexMap<String, SheetTable>) {
        for (name, table) in tables {
            let sheet = self.declared_sheet(table).map(Arc::new);
            self.sheets.named.insert(name.clone(), sheet);
        }
    }

    /// The sheet of that name, or else that file.
    pub(super) fn sheet(&mut self, name: &Name) -> Option<Arc<Sheet>> {
        if let Some(sheet) = self.sheets.named.get(name.as_str()) {
            return sheet.clone();
        }
        if Path::new(name.as_str()).extension().is_none() {
            let names: Vec<String> = self.sheets.named.keys().cloned().collect();
            self.unknown("sheet", name, names.iter());
            return None;
        }
        let path = self.art_file(name)?;
        if let Some(sheet) = self.sheets.by_file.get(&path) {
            return sheet.clone();
        }
        let sheet = self.declared_sheet(&SheetTable::of_file(name.clone())).map(Arc::new);
        self.sheets.by_file.entry(path).or_insert(sheet).clone()
    }

    pub(super) fn art_file(&mut self, name: &Name) -> Option<PathBuf> {
        self.diagnostics.ok(self.files.resolve_at(name, &name.span, Folder::Scenes))
    }

    fn declared_sheet(&mut self, table: &SheetTable) -> Option<Sheet> {
        if !self.has_room_for_art() {
            return None;
        }
        let scale = self.number("pixels_per_unit", &table.pixels_per_unit, POSITIVE);
        let mut art = self.cut_into_frames(table)?;
        let names = self.diagnostics.ok(add_rectangles(&mut art, table))?;
        self.count_art(0, art.frames.len(), &table.file.span);
        let frame = |(index, frame): (usize, &art::SheetFrame)| {
            let is_rectangle = index >= art.frames.len() - names.len();
            let pivot = frame.pivot.filter(|_| is_rectangle).or(table.pivot).or(frame.pivot);
            let pivot = pivot.map_or(CENTER, Vec2::from);
            Frame::new(frame, art.atlas.size, pivot, scale.unwrap_or(PIXELS_PER_UNIT))
        };
        let pages = vec![self.page(&art, Some(table), false)];
        let animations = self.animations((&art, &names), &table.animations)?;
        let frames = art.frames.iter().enumerate().map(frame).collect();
        Some(Sheet { names, ..Sheet::new(pages, frames, animations) })
    }

    fn cut_into_frames(&mut self, table: &SheetTable) -> Option<Arc<art::Sheet>> {
        let path = self.art_file(&table.file)?;
        let art = self.assets.load_sheet(self.files, &path);
        let art = self.diagnostics.ok(art.map_err(|error| error.at(&table.file.span)))?;
        let Some(size) = &table.frame else {
            self.ignored("margin", &table.margin, "a sheet without `frame`");
            self.ignored("spacing", &table.spacing, "a sheet without `frame`");
            return Some(art);
        };
        let [margin, spacing] =
            [&table.margin, &table.spacing].map(|pixels| pixels.as_deref().copied().unwrap_or(0));
        let grid = match art.frames.len() {
            1 => art::Sheet::grid(art.atlas.clone(), size.value, margin, spacing),
            _ => Err("the file has frames of its own, so it cannot be cut into a grid".to_owned()),
        };
        self.diagnostics.ok(grid.map_err(|why| Diagnostic::error(why).at(&size.span))).map(Arc::new)
    }

    /// An atlas, with the maps that a sheet's table gives it. The frames of `tiles` abut.
    pub(super) fn page(
        &mut self,
        art: &art::Sheet,
        table: Option<&SheetTable>,
        tiles: bool,
    ) -> Arc<Page> {
        let filter = table.and_then(|table| table.filter).unwrap_or(Filter::Nearest);
        let normal = table.and_then(|table| self.normal_map(art, table.normal.as_ref()?, tiles));
        let emissive = table.and_then(|table| table.emissive.as_ref());
        let emissive = emissive.and_then(|name| self.companion(art, name, ColorSpace::Srgb));
        let bled = |image: Arc<Image>| match filter {
            Filter::Linear => self.assets.bled(self.files, &image),
            Filter::Nearest => image,
        };
        let images = [
            ("color_texture", Some(bled(art.atlas.clone()))),
            ("normal_texture", normal.map(bled)),
            ("emissive_texture", emissive),
        ];
        let sampled = images.into_iter().filter_map(|(name, image)| {
            Some((
                name.to_owned(),
                SampledImage { image: image?, sampler: Sampler::new(filter, Wrap::Clamp) },
            ))
        });
        Arc::new(Page { textures: sampled.collect(), is_partly_clear: is_partly_clear(&art.atlas) })
    }

    fn normal_map(
        &mut self,
        art: &art::Sheet,
        written: &ShortOr<Name, Located<NormalTable>>,
        tiles: bool,
    ) -> Option<Arc<Image>> {
        let usual = art::Relief { seamless: tiles, ..Default::default() };
        let table = match written {
            ShortOr::Short(name) if name.value == "generate" => {
                return Some(self.assets.generated_normals(self.files, art, usual));
            }
            ShortOr::Short(name) => return self.companion(art, name, ColorSpace::Linear),
            ShortOr::Table(table) => table,
        };
        let image = match (&table.file, table.generate) {
            (Some(name), false) => {
                self.ignored("bevel", &table.bevel, "a normal map from a file");
                self.ignored("strength", &table.strength, "a normal map from a file");
                self.ignored("detail", &table.detail, "a normal map from a file");
                self.companion(art, name, ColorSpace::Linear)?
            }
            (None, true) => {
                let relief = art::Relief {
                    bevel: self.number("bevel", &table.bevel, POSITIVE),
                    strength: self
                        .number("strength", &table.strength, ANY)
                        .unwrap_or(usual.strength),
                    detail: self.number("detail", &table.detail, ANY).unwrap_or(usual.detail),
                    seamless: table.seamless.unwrap_or(tiles),
                };
                self.assets.generated_normals(self.files, art, relief)
            }
            _ => {
                let error =
                    Diagnostic::error("`normal` needs a `file` or `generate = true`, not both");
                self.diagnostics.push(error.at(&table.span));
                return None;
            }
        };
        Some(if table.flip_green { self.assets.flipped_green(self.files, &image) } else { image })
    }

    fn companion(
        &mut self,
        art: &art::Sheet,
        name: &Name,
        color: ColorSpace,
    ) -> Option<Arc<Image>> {
        let path = self.art_file(name)?;
        let image = self.assets.sheet_companion(self.files, &path, color);
        let image = self.diagnostics.ok(image.map_err(|error| error.at(&name.span)))?;
        let ([width, height], [own_width, own_height]) = (art.atlas.size, image.size);
        if image.size != [1, 1] && width * own_height != height * own_width {
            let message =
                format!("this is {own_width}x{own_height}, and its sheet {width}x{height}");
            let hint = "lay it out like the sheet, or its frames will not line up";
            self.diagnostics.push(Diagnostic::warning(message).at(&name.span).hint(hint));
        }
        Some(image)
    }
}

/// Returns their numbers. They take the place of a frame that is the whole image.
fn add_rectangles(art: &mut Arc<art::Sheet>, table: &SheetTable) -> Result<FrameNames, Diagnostic> {
    let mut names = FrameNames::new();
    for (name, written) in &table.rectangles {
        let (&[x, y, width, height], pivot) = match written {
            ShortOr::Short(at) => (at, None),
            ShortOr::Table(table) => (&table.at, table.pivot),
        };
        let (art, rect) = (Arc::make_mut(art), art::Rect { corner: [x, y], size: [width, height] });
        if !rect.lies_within(art.atlas.size) {
            let [width, height] = art.atlas.size;
            let error =
                Diagnostic::error(format!("`{name}` is not inside the {width}x{height} image"));
            return Err(error
                .at(&name.span)
                .hint("write `[x, y, width, height]`, in pixels from the top left"));
        }
        if names.is_empty() && table.frame.is_none() && art.frames.len() == 1 && art.tags.is_empty()
        {
            art.frames.clear();
        }
        names.insert(name.value.clone(), art.frames.len() as u32);
        art.frames.push(art::SheetFrame { pivot, ..art::SheetFrame::untrimmed(rect) });
    }
    Ok(names)
}

impl FrameKey {
    /// Its number in a sheet of `count` frames.
    pub(super) fn number(&self, names: &FrameNames, count: usize) -> Result<u32, Diagnostic> {
        match self {
            Self::Number(number) => check_frame(*number, count),
            Self::Name(name) => names.get(name).copied().ok_or_else(|| {
                let error = Diagnostic::error(format!("the sheet has no rectangle named `{name}`"));
                error.suggest(name, names.keys())
            }),
        }
    }
}

impl SheetTable {
    fn of_file(file: Name) -> Self {
        Self {
            file,
            frame: None,
            margin: None,
            spacing: None,
            rectangles: IndexMap::new(),
            pivot: None,
            pixels_per_unit: None,
            filter: None,
            normal: None,
            emissive: None,
            animations: IndexMap::new(),
        }
    }
}
