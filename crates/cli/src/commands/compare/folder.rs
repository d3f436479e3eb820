//! The files that a comparison writes.

use std::path::{Path, PathBuf};

use framewright::internal::{Diagnostic, Files, write_whole};
use framewright_compare::{Picture, Report};
use serde_json::json;

use super::variants::Candidate;
use crate::output::cannot;

const JSON: &str = "compare.json";
const PAGE: &str = "report.html";

// How the names of a variant's pictures end.
pub const IMAGE: &str = "png";
pub const ERROR_MAP: &str = "flip.png";
pub const WORST_REFERENCE: &str = "worst.reference.png";
pub const WORST_IMAGE: &str = "worst.png";
pub const WORST_ERROR_MAP: &str = "worst.flip.png";

pub struct Folder<'a> {
    path: &'a Path,
    /// One for each variant.
    stems: Vec<String>,
}

impl<'a> Folder<'a> {
    /// Refuses if a file that it will hold is read-only, or is one that `files` has read.
    pub fn new(
        path: &'a Path,
        candidates: &[Candidate],
        has_ranges: bool,
        files: &Files,
    ) -> Result<Self, Diagnostic> {
        let folder = Self { path, stems: candidates.iter().map(Candidate::file_stem).collect() };
        let mut endings = vec![IMAGE, ERROR_MAP];
        if has_ranges {
            endings.extend([WORST_REFERENCE, WORST_IMAGE, WORST_ERROR_MAP]);
        }
        let mut names = vec![JSON.to_owned(), PAGE.to_owned(), folder.name(0, IMAGE)];
        for index in 1..candidates.len() {
            names.extend(endings.iter().map(|ending| folder.name(index, ending)));
        }
        files.check_outputs(names.iter().map(|name| path.join(name)))?;
        Ok(folder)
    }

    fn name(&self, index: usize, ending: &str) -> String {
        format!("{index}-{}.{ending}", self.stems[index])
    }

    /// Writes a picture of the variant at `index`, and returns its name within the folder.
    pub fn write_picture(
        &self,
        index: usize,
        ending: &str,
        picture: &Picture,
    ) -> Result<String, Diagnostic> {
        let (name, png) = (self.name(index, ending), picture.to_png());
        write_whole(&self.path.join(&name), &png.map_err(cannot("encode the image"))?)?;
        Ok(name)
    }

    /// Returns the page's path.
    pub fn write_report(&self, report: &Report) -> Result<PathBuf, Diagnostic> {
        write_whole(&self.path.join(JSON), format!("{:#}\n", json!(report)).as_bytes())?;
        let (page, html) = (self.path.join(PAGE), report.to_html(self.path));
        write_whole(&page, html.map_err(cannot("make the report"))?.as_bytes())?;
        Ok(page)
    }
}
