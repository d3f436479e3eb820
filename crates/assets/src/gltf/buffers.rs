//! A glTF file's buffers, to which decompression adds more.

use std::sync::Arc;

use gltf::json::{self, Index, Root, buffer::View};

/// The most that a file's compressed data may unpack to, as for a file on disk.
const MOST_UNPACKED_BYTES: usize = 1 << 30;

pub(super) struct Buffers {
    /// One for each of the document's.
    contents: Vec<Arc<[u8]>>,
    unpacked: usize,
}

impl Buffers {
    pub fn new(contents: Vec<Arc<[u8]>>) -> Self {
        Self { contents, unpacked: 0 }
    }

    pub fn slice(&self, buffer: usize, offset: usize, length: usize) -> Option<&[u8]> {
        self.contents.get(buffer)?.get(offset..)?.get(..length)
    }

    pub fn view(&self, view: &View) -> Option<&[u8]> {
        let offset = view.byte_offset.unwrap_or_default().0.try_into().ok()?;
        self.slice(view.buffer.value(), offset, view.byte_length.0.try_into().ok()?)
    }

    /// Counts bytes that are about to be unpacked.
    pub fn reserve(&mut self, count: usize, bytes_each: usize) -> Result<(), String> {
        self.unpacked = self.unpacked.saturating_add(count.saturating_mul(bytes_each));
        match self.unpacked {
            ..=MOST_UNPACKED_BYTES => Ok(()),
            _ => Err("the file unpacks to more than 1 GiB".to_owned()),
        }
    }

    /// Adds a buffer to the document, and returns a view of all of it.
    pub fn add(&mut self, root: &mut Root, bytes: &[u8]) -> View {
        self.contents.push(bytes.into());
        let (byte_length, extras) = (bytes.len().into(), json::Extras::default);
        let buffer =
            json::Buffer { byte_length, name: None, uri: None, extensions: None, extras: extras() };
        View {
            buffer: Index::push(&mut root.buffers, buffer),
            byte_length,
            byte_offset: None,
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: extras(),
        }
    }
}
