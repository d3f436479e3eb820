//! Loading many textures at once. Each is handed on as soon as it is decoded, so that only a few
//! are ever in memory.

use std::{
    fmt,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use framewright_model::Image;
use framewright_source::{Diagnostic, Files};
use framewright_threads::prelude::*;
use indexmap::IndexMap;

use crate::{
    art::picture,
    images::{self, Destination, Images, Key, MOST_BYTES_KEPT, Recipe},
};

/// For the textures of one model or scene file, with their mips.
const MOST_GIBIBYTES: u64 = 16;

/// Takes a texture's texels: to the GPU, or nowhere if it is only being checked.
pub type TextureHome = Box<dyn Fn(&mut Image) -> Result<(), Diagnostic> + Send + Sync>;

/// Is told how many of the textures that are loading are done, and how many there are.
#[derive(Clone)]
pub struct Progress(pub Arc<dyn Fn(usize, usize) + Send + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Progress")
    }
}

pub(crate) enum Source<'a> {
    /// Anything that may stand for an image.
    File(&'a Path),
    /// A model's picture. glTF has it stand as it is stored, whatever its EXIF data says.
    Stored { name: &'a str, bytes: &'a [u8], fingerprint: u64 },
}

#[derive(Default)]
pub(crate) struct Textures {
    /// Without one, they keep their texels.
    pub home: Option<TextureHome>,
    pub progress: Option<Progress>,
}

type Loaded = Result<Arc<Image>, Diagnostic>;

impl Textures {
    /// A result for each, unless they are too many.
    pub fn load(
        &self,
        files: &Files,
        images: &Images,
        wanted: &[(Source<'_>, Recipe)],
    ) -> Result<Vec<Loaded>, Diagnostic> {
        let keys = wanted.iter().map(|(source, recipe)| source.key(files, *recipe));
        let keys: Vec<_> = keys.collect();
        let distinct =
            keys.iter().zip(wanted).filter_map(|(key, it)| Some((*key.as_ref().ok()?, &it.0)));
        let distinct: IndexMap<Key, &Source<'_>> = distinct.collect();
        check_total(files, &distinct)?;

        let total = distinct.keys().filter(|&&key| images.get(key).is_none()).count();
        let done = AtomicUsize::new(0);
        let load = |(&key, source): (&Key, &&Source<'_>)| {
            images.remember(key, || {
                let image = self.make(files, images, source, key);
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                self.progress.iter().for_each(|progress| progress.0(done, total));
                image
            })
        };
        // A thread that waited within one picture would take up another, and hold both.
        let (next, lanes) = (AtomicUsize::new(0), 0..framewright_threads::current_num_threads());
        let lane = |_| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let own = turns.map_while(|index| distinct.get_index(index));
            own.map(|entry| (*entry.0, load(entry))).collect::<Vec<_>>()
        };
        let loaded: Vec<_> = lanes.into_par_iter().flat_map_iter(lane).collect();
        let loaded: IndexMap<Key, Loaded> = loaded.into_iter().collect();
        Ok(keys.into_iter().map(|key| loaded[&key?].clone()).collect())
    }

    fn make(
        &self,
        files: &Files,
        images: &Images,
        source: &Source<'_>,
        key: Key,
    ) -> Result<Image, Diagnostic> {
        let mut image = match source {
            Source::File(path) => picture::make(files, images, path, key)?,
            Source::Stored { name, bytes, .. } => images
                .make(bytes, key, false)
                .map_err(|why| Diagnostic::error(format!("cannot decode {name}: {why}")))?,
        };
        if let Some(home) = &self.home {
            home(&mut image)?;
            image.blocks.iter_mut().for_each(|blocks| blocks.mips.fill_with(Vec::new));
            let most = if key.recipe.purpose.is_see_through() { MOST_BYTES_KEPT } else { 0 };
            image.mips.iter_mut().filter(|mip| mip.len() > most).for_each(|mip| *mip = Vec::new());
        }
        Ok(image)
    }
}

impl Source<'_> {
    fn key(&self, files: &Files, recipe: Recipe) -> Result<Key, Diagnostic> {
        match self {
            Self::File(path) => picture::key(files, path, recipe, Destination::Texture),
            Self::Stored { fingerprint, .. } => {
                Ok(Key::new(*fingerprint, recipe, Destination::Texture))
            }
        }
    }
}

fn check_total(files: &Files, textures: &IndexMap<Key, &Source<'_>>) -> Result<(), Diagnostic> {
    let bytes = textures.iter().map(|(key, source)| {
        let top = match source {
            Source::File(path) => files.bytes(path).map_or(0, |it| images::stated_bytes(&it.bytes)),
            Source::Stored { bytes, .. } => images::stated_bytes(bytes),
        };
        if key.recipe.mips { top + top / 3 } else { top }
    });
    let gibibytes = bytes.sum::<u64>() as f64 / f64::from(1 << 30);
    if gibibytes <= MOST_GIBIBYTES as f64 {
        return Ok(());
    }
    let count = textures.len();
    let message =
        format!("{count} textures take {gibibytes:.1} GiB, and the limit is {MOST_GIBIBYTES}");
    Err(Diagnostic::error(message).hint("make them smaller, or use fewer"))
}
