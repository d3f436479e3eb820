//! Running frames and writing them: as a still, a numbered sequence or an animation.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use framewright::internal::{Diagnostic, Diagnostics, Renderer, write_whole};
use framewright_compare::{Animation, Picture, encode_exr};

use crate::{flags::Shared, frames, output::cannot, progress};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Exr,
    Apng,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Diagnostic> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("exr") => Ok(Self::Exr),
            Some("apng") => Ok(Self::Apng),
            _ => Err(Diagnostic::error(format!("cannot tell the format of `{}`", path.display()))
                .hint("end the name with `.png` or `.exr`, or with `.apng` for an animation")),
        }
    }
}

/// A file name, split around its last run of `#`.
struct Numbering<'a> {
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Numbering<'a> {
    fn of(path: &'a Path) -> Option<Self> {
        let (start, after) = path.file_name()?.to_str()?.rsplit_once('#')?;
        let before = start.trim_end_matches('#');
        Some(Self { before, digits: start.len() - before.len() + 1, after })
    }

    fn name(&self, frame: usize) -> String {
        let Self { before, digits, after } = *self;
        format!(
            "{before}{}{frame}{after}",
            "0".repeat(digits.saturating_sub(frame.to_string().len()))
        )
    }
}

pub struct Recording<'a> {
    path: &'a Path,
    format: Format,
    numbering: Option<Numbering<'a>>,
    /// The frames that are written.
    frames: Range<usize>,
    target: Option<&'a str>,
    shared: &'a Shared,
}

impl<'a> Recording<'a> {
    pub fn new(
        path: &'a Path,
        from: Option<usize>,
        target: Option<&'a str>,
        shared: &'a Shared,
    ) -> Result<Self, Diagnostic> {
        let format = Format::of(path)?;
        let numbering = Numbering::of(path).filter(|_| format != Format::Apng);
        let first = match (numbering.is_some() || format == Format::Apng, from) {
            (true, from) => from.unwrap_or(0),
            (false, None) => shared.frame_count() - 1,
            (false, Some(_)) => {
                let message =
                    format!("`--from` asks for several frames, but `{}` holds one", path.display());
                return Err(Diagnostic::error(message)
                    .hint("name a sequence, as in `frame_####.png`, or an `.apng` file"));
            }
        };
        let frames = frames::starting_at(first, shared)?;
        Ok(Self { path, format, numbering, frames, target, shared })
    }

    pub fn is_sequence(&self) -> bool {
        self.numbering.is_some()
    }

    fn path_of(&self, frame: usize) -> PathBuf {
        let numbered = self.numbering.as_ref().map(|numbering| numbering.name(frame));
        numbered.map_or(self.path.to_owned(), |name| self.path.with_file_name(name))
    }

    /// Runs all the frames, and returns the paths of the files that it wrote.
    pub fn write(&self, renderer: &mut Renderer) -> Result<Vec<String>, Diagnostics> {
        let count = if self.is_sequence() { self.frames.len() } else { 1 };
        renderer
            .files()
            .check_outputs(self.frames.clone().take(count).map(|it| self.path_of(it)))?;
        let progress = progress::bar(&self.path.display().to_string(), self.frames.end);
        renderer.count_frames_anew();
        let mut times = self.shared.frame_times();
        let mut advance = |renderer: &mut Renderer| -> Result<(), Diagnostics> {
            renderer.throttle();
            times.next().map_or(Ok(()), |time| renderer.frame(time))?;
            progress.inc(1);
            Ok(())
        };
        (0..self.frames.start).try_for_each(|_| advance(renderer))?;
        if self.format == Format::Apng {
            write_whole(self.path, &self.animate(renderer, advance)?)?;
            return Ok(vec![self.path.display().to_string()]);
        }
        let written = self.frames.clone().map(|frame| {
            advance(renderer)?;
            let path = self.path_of(frame);
            write_whole(&path, &self.encode(renderer)?)?;
            Ok(path.display().to_string())
        });
        written.collect()
    }

    fn animate(
        &self,
        renderer: &mut Renderer,
        mut advance: impl FnMut(&mut Renderer) -> Result<(), Diagnostics>,
    ) -> Result<Vec<u8>, Diagnostics> {
        let failed = || cannot("encode the animation");
        let mut file = Vec::new();
        // A target's size is known only once it has been read.
        advance(renderer)?;
        let first = self.picture(renderer)?;
        let has_alpha = self.target.is_none() && renderer.has_clear_background();
        let mut animation =
            Animation::new(&mut file, first.size(), self.frames.len(), self.shared.fps, has_alpha)
                .map_err(failed())?;
        animation.push(&first).map_err(failed())?;
        for _ in 1..self.frames.len() {
            advance(renderer)?;
            animation.push(&self.picture(renderer)?).map_err(failed())?;
        }
        animation.finish().map_err(failed())?;
        Ok(file)
    }

    fn encode(&self, renderer: &mut Renderer) -> Result<Vec<u8>, Diagnostics> {
        let encoded = if self.format == Format::Exr {
            let pixels = renderer.read_target(self.target)?;
            encode_exr(pixels.size, &pixels.values)
        } else {
            self.picture(renderer)?.to_png()
        };
        Ok(encoded.map_err(cannot("encode the image"))?)
    }

    fn picture(&self, renderer: &mut Renderer) -> Result<Picture, Diagnostics> {
        if self.target.is_none() {
            return frames::read_picture(renderer);
        }
        let pixels = renderer.read_target(self.target)?;
        Ok(Picture::from_linear(pixels.size, &pixels.values).map_err(cannot("read the frame"))?)
    }
}
