//! Text files, read so that every word knows its place.

use std::{path::Path, sync::Arc};

use framewright_source::{Diagnostic, Files, SourceFile, Span, display_path};

pub(super) const CUT_SHORT: &str = "this file is cut short";

pub(super) struct Text(Arc<SourceFile>);

impl Text {
    /// Bytes that are not UTF-8 are let through, since old files have Latin-1 in their comments.
    pub fn read(files: &Files, path: &Path, most_mebibytes: usize) -> Result<Self, Diagnostic> {
        let blob = files.bytes(path)?;
        if blob.bytes.len() > most_mebibytes << 20 {
            return Err(Diagnostic::error(format!(
                "`{}` is larger than {most_mebibytes} MiB, the most for a file of its kind",
                display_path(path)
            )));
        }
        let text = String::from_utf8_lossy(&blob.bytes);
        Ok(Self(SourceFile::new(path, text.trim_start_matches('\u{feff}'))))
    }

    pub fn all(&self) -> &str {
        &self.0.text
    }

    /// The lines that hold anything, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.all().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
    }

    /// The place of `part`, which is a slice of this text.
    pub fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().saturating_sub(self.all().as_ptr().addr());
        Span::new(&self.0, start..start + part.len())
    }

    /// An error at `part`, which is a slice of this text.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.span(part))
    }

    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&Span::new(&self.0, offset..offset + 1))
    }

    /// `error` comes from parsing all of this text.
    pub fn json_error(&self, error: &serde_json::Error) -> Diagnostic {
        if error.is_eof() {
            return self.error_at(self.all().trim_end().len().saturating_sub(1), CUT_SHORT);
        }
        let lines = self.all().split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        self.error_at(offset, message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what))
    }

    /// Whether nothing at all follows `part`, which is a slice of this text.
    pub fn ends_with(&self, part: &str) -> bool {
        self.span(part).range().end == self.all().len()
    }

    /// An error at the last thing written.
    pub fn error_at_end(&self, message: impl Into<String>) -> Diagnostic {
        self.error(self.lines().last().unwrap_or(self.all()), message)
    }
}
