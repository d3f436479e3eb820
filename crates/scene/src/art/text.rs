//! Line-based text files, read so that every word knows its place.

use std::{path::Path, sync::Arc};

use framewright_source::{Diagnostic, Files, SourceFile, Span, display_path};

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

    /// An error at the last thing written.
    pub fn error_at_end(&self, message: impl Into<String>) -> Diagnostic {
        self.error(self.lines().last().unwrap_or(self.all()), message)
    }
}
