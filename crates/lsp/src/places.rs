//! Paths and byte offsets, as the protocol spells them.

use std::{
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use framewright_source::{BUILT_IN_ROOT, BuiltIns, tidy_path};
use lsp_types::{Location, Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tempfile::TempDir;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Columns count UTF-16 units. One past the end of its line is the end.
pub fn offset_of(text: &str, Position { line, character }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
    let mut units = 0;
    let before = text[start..].chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= character as usize && !matches!(letter, '\r' | '\n')
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

pub fn range_of(text: &str, range: Range<usize>) -> lsp_types::Range {
    let position = |offset: usize| {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default().trim_end_matches('\r');
        Position::new(before.matches('\n').count() as u32, line.encode_utf16().count() as u32)
    };
    lsp_types::Range::new(position(range.start), position(range.end))
}

/// An editor opens only real files, so built-in ones are shown as read-only copies.
pub struct Uris {
    built_ins: Arc<BuiltIns>,
    copies: OnceLock<Option<TempDir>>,
}

impl Uris {
    pub fn new(built_ins: Arc<BuiltIns>) -> Self {
        Self { built_ins, copies: OnceLock::new() }
    }

    /// `None` for anything but a file.
    pub fn path(&self, uri: &Uri) -> Option<PathBuf> {
        let text = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
        let has_drive = cfg!(windows) && text.get(2..3) == Some(":");
        let path = tidy_path(Path::new(&text[usize::from(has_drive)..]));
        let copies = self.copies.get().and_then(Option::as_ref);
        let inner = copies.and_then(|folder| path.strip_prefix(folder.path()).ok());
        Some(inner.map_or(path.clone(), |inner| Path::new(BUILT_IN_ROOT).join(inner)))
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        let real = match path.strip_prefix(BUILT_IN_ROOT) {
            Ok(inner) => self.copy(inner).ok()?,
            Err(_) => path.to_owned(),
        };
        let text = real.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        format!("file:///{}", utf8_percent_encode(text.trim_start_matches('/'), ESCAPED))
            .parse()
            .ok()
    }

    pub fn location(&self, path: &Path, text: &str, range: Range<usize>) -> Option<Location> {
        Some(Location::new(self.uri(path)?, range_of(text, range)))
    }

    fn copy(&self, inner: &Path) -> io::Result<PathBuf> {
        let folder = self.copies.get_or_init(|| TempDir::with_prefix("framewright-built-in-").ok());
        let (folder, bytes) =
            folder.as_ref().zip(self.built_ins.get(inner)).ok_or(io::ErrorKind::NotFound)?;
        let copy = folder.path().join(inner);
        if !copy.exists() {
            fs::create_dir_all(copy.parent().unwrap_or(folder.path()))?;
            fs::write(&copy, bytes)?;
            let mut permissions = fs::metadata(&copy)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&copy, permissions)?;
        }
        Ok(copy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf_16_and_stop_before_a_line_ending() {
        let text = "a\r\né😀b\r\n";
        let b = text.find('b').unwrap();
        assert_eq!(range_of(text, b..b + 2).start, Position::new(1, 3));
        assert_eq!(range_of(text, b..b + 2).end, Position::new(1, 4));
        let offsets =
            [(1, 3), (1, 99), (9, 0)].map(|(line, at)| offset_of(text, Position::new(line, at)));
        assert_eq!(offsets, [b, b + 1, text.len()]);
    }
}
