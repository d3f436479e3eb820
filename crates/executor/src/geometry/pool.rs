//! Buffers that hold many meshes' rows, and take more without moving those through the host.

use std::{collections::BTreeMap, marker::PhantomData, ops::Range};

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::Gpu;

/// A small buffer doubles as it grows, and one with more rows than this gains an eighth.
const MOST_ROWS_DOUBLED: u64 = 1 << 16;

/// Which rows of one or more pools are taken.
#[derive(Clone, Default)]
pub struct Allocator {
    end: u32,
    /// The gaps before the end, from start to end. No two touch.
    gaps: BTreeMap<u32, u32>,
}

impl Allocator {
    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn take(&mut self, count: usize) -> Range<u32> {
        let count = count as u32;
        let gap = self.gaps.iter().find(|&(start, end)| count > 0 && end - start >= count);
        let Some((&start, &end)) = gap else {
            self.end += count;
            return self.end - count..self.end;
        };
        self.gaps.remove(&start);
        self.gaps.extend((start + count < end).then_some((start + count, end)));
        start..start + count
    }

    pub fn release(&mut self, rows: &Range<u32>) {
        if rows.is_empty() {
            return;
        }
        let end = self.gaps.remove(&rows.end).unwrap_or(rows.end);
        let before =
            self.gaps.range(..rows.start).next_back().filter(|(_, end)| **end == rows.start);
        let start = before.map_or(rows.start, |(&start, _)| start);
        if end == self.end {
            self.gaps.remove(&start);
            self.end = start;
        } else {
            self.gaps.insert(start, end);
        }
    }
}

#[derive(Clone)]
pub struct Pool<T> {
    pub buffer: wgpu::Buffer,
    label: &'static str,
    row: PhantomData<T>,
}

impl<T: Pod> Pool<T> {
    const ROW_BYTES: u64 = size_of::<T>() as u64;

    /// It has room for one row, as a binding must.
    pub fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        let buffer = gpu.buffer(label, Self::ROW_BYTES, usage | BufferUsages::COPY_SRC);
        Self { buffer, label, row: PhantomData }
    }

    pub fn reserve(&mut self, gpu: &Gpu, rows: u32) {
        let rows = u64::from(rows);
        if rows * Self::ROW_BYTES > self.buffer.size() {
            let limits = gpu.device().limits();
            let most = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
            let roomy = rows + rows.min(MOST_ROWS_DOUBLED).max(rows / 8);
            *self = self
                .copy_of_size(gpu, roomy.min(most / Self::ROW_BYTES).max(rows) * Self::ROW_BYTES);
        }
    }

    pub fn duplicate(&self, gpu: &Gpu) -> Self {
        self.copy_of_size(gpu, self.buffer.size())
    }

    fn copy_of_size(&self, gpu: &Gpu, bytes: u64) -> Self {
        let buffer = gpu.buffer(self.label, bytes, self.buffer.usage());
        let mut encoder = gpu.encoder(self.label);
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &buffer, 0, self.buffer.size());
        gpu.queue().submit([encoder.finish()]);
        Self { buffer, ..*self }
    }

    pub fn write(&self, gpu: &Gpu, first: u32, rows: &[T]) {
        if !rows.is_empty() {
            gpu.created().mesh_bytes += size_of_val(rows) as u64;
            let offset = u64::from(first) * Self::ROW_BYTES;
            gpu.queue().write_buffer(&self.buffer, offset, bytemuck::cast_slice(rows));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_rows_join_and_are_taken_again() {
        let mut allocator = Allocator::default();
        let taken = [3, 4, 5, 6].map(|count| allocator.take(count));
        for index in [0, 2, 1] {
            allocator.release(&taken[index]);
        }
        assert_eq!([10, 3, 2].map(|count| allocator.take(count)), [0..10, 18..21, 10..12]);
        for rows in [12..18, 0..10, 18..21, 10..12] {
            allocator.release(&rows);
        }
        assert_eq!(allocator.end(), 0);
    }
}
