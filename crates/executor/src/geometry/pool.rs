//! Room for many meshes' rows, which takes more without moving those through the host. A pool has
//! a buffer to itself, or shares one so that a shader needs only one binding for them all.

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::{Gpu, gpu::Resource};

/// A small pool doubles as it grows, and one with more rows than this gains an eighth.
const MOST_ROWS_DOUBLED: u64 = 1 << 16;
/// WebGPU's largest alignment for a binding's offset.
const ALIGNMENT: u64 = 256;
const USAGE: BufferUsages = BufferUsages::VERTEX
    .union(BufferUsages::INDEX)
    .union(BufferUsages::STORAGE)
    .union(BufferUsages::COPY_SRC);

#[derive(Clone)]
pub struct Pool {
    pub buffer: wgpu::Buffer,
    /// In bytes.
    pub start: u64,
    bytes: u64,
    row_bytes: u64,
}

impl Pool {
    /// It has room for one row, as a binding must.
    pub fn of<T: Pod>(gpu: &Gpu) -> Self {
        let bytes = size_of::<T>() as u64;
        Self { buffer: gpu.buffer("geometry", bytes, USAGE), start: 0, bytes, row_bytes: bytes }
    }

    pub fn has_room_for(&self, rows: u32) -> bool {
        u64::from(rows) * self.row_bytes <= self.bytes
    }

    pub fn reserve(&mut self, gpu: &Gpu, rows: u32) {
        if !self.has_room_for(rows) {
            move_together(gpu, 0, &mut [(self, rows)]);
        }
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.start..self.start + self.bytes)
    }

    pub fn resource(&self) -> Resource {
        let size = wgpu::BufferSize::new(self.bytes);
        Resource::Buffer { buffer: self.buffer.clone(), offset: self.start, size }
    }

    pub fn write<T: Pod>(&self, gpu: &Gpu, first: u32, rows: &[T]) {
        if !rows.is_empty() {
            let offset = self.start + u64::from(first) * self.row_bytes;
            gpu.queue().write_buffer(&self.buffer, offset, bytemuck::cast_slice(rows));
        }
    }

    /// Writes these rows, which are in order, and those that lie in short gaps between them.
    pub fn write_rows<T: Pod>(&self, gpu: &Gpu, rows: &[u32], row: impl Fn(usize) -> T) {
        /// Starting an upload costs about as much as this many more rows.
        const SHORT_GAP: u32 = 128;
        for run in rows.chunk_by(|one, next| next - one <= SHORT_GAP) {
            let span = run[0] as usize..=run[run.len() - 1] as usize;
            self.write(gpu, run[0], &span.map(&row).collect::<Vec<_>>());
        }
    }
}

/// The largest buffer that a shader can read whole.
pub fn most_bytes(gpu: &Gpu) -> u64 {
    let limits = gpu.device().limits();
    limits.max_buffer_size.min(limits.max_storage_buffer_binding_size)
}

/// What pools with so many rows each take at least, after a header.
pub fn bytes_together(header: u64, pools: &[(&mut Pool, u32)]) -> u64 {
    pools.iter().fold(header, |end, (pool, rows)| {
        end.next_multiple_of(ALIGNMENT) + u64::from(*rows).max(1) * pool.row_bytes
    })
}

/// Copies pools into one new buffer, after a header, with room for so many rows and some to spare.
pub fn move_together(gpu: &Gpu, header: u64, pools: &mut [(&mut Pool, u32)]) {
    let most = most_bytes(gpu);
    let padding = ALIGNMENT * pools.len() as u64;
    let mut spare = most.saturating_sub(bytes_together(header, pools) + padding);
    let (mut end, mut places) = (header, Vec::new());
    for (pool, rows) in pools.iter() {
        let rows = u64::from(*rows).max(1);
        let more = rows.min(MOST_ROWS_DOUBLED).max(rows / 8).min(spare / pool.row_bytes);
        spare -= more * pool.row_bytes;
        let (start, bytes) = (end.next_multiple_of(ALIGNMENT), (rows + more) * pool.row_bytes);
        places.push((start, bytes));
        end = start + bytes;
    }
    let buffer =
        gpu.buffer("geometry", if header > 0 { end.next_multiple_of(16) } else { end }, USAGE);
    let mut encoder = gpu.encoder("geometry");
    for ((pool, _), (start, bytes)) in pools.iter_mut().zip(places) {
        encoder.copy_buffer_to_buffer(
            &pool.buffer,
            pool.start,
            &buffer,
            start,
            pool.bytes.min(bytes),
        );
        **pool = Pool { buffer: buffer.clone(), start, bytes, row_bytes: pool.row_bytes };
    }
    gpu.queue().submit([encoder.finish()]);
}
