//! GPU timestamps around each pass, read back some frames later so that nothing waits.

use std::sync::{Arc, OnceLock};

use wgpu::BufferUsages;

use crate::{Gpu, statistics::Totals};

/// More than the frames in flight.
const READBACKS: usize = 4;

struct Readback {
    buffer: wgpu::Buffer,
    /// The pass of each pair of timestamps; empty while the buffer is free.
    passes: Vec<Option<usize>>,
    mapped: Arc<OnceLock<bool>>,
}

pub struct Timer {
    queries: wgpu::QuerySet,
    capacity: u32,
    /// Whether several dispatches in one compute pass can be timed apart.
    pub times_inside_passes: bool,
    resolved: wgpu::Buffer,
    readbacks: Vec<Readback>,
    /// The readback of the frame being encoded, if one was free.
    recording: Option<usize>,
}

impl Timer {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu, runs: u32) -> Option<Self> {
        gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let count = (2 * runs).clamp(2, wgpu::QUERY_SET_MAX_QUERIES);
            let buffer = |usage| gpu.buffer("timestamps", 8 * u64::from(count), usage);
            let readback = |_| Readback {
                buffer: buffer(BufferUsages::MAP_READ),
                passes: Vec::new(),
                mapped: Arc::default(),
            };
            Self {
                queries: gpu.device().create_query_set(&wgpu::QuerySetDescriptor {
                    label: Some("passes"),
                    ty: wgpu::QueryType::Timestamp,
                    count,
                }),
                capacity: count,
                times_inside_passes: gpu
                    .device()
                    .features()
                    .contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES),
                resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
                readbacks: (0..READBACKS).map(readback).collect(),
                recording: None,
            }
        })
    }

    pub fn begin_frame(&mut self) {
        self.recording = self.readbacks.iter().position(|readback| readback.passes.is_empty());
    }

    /// `pass` is `None` for work that counts only towards the whole frame.
    pub fn around_compute(
        &mut self,
        pass: Option<usize>,
    ) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let (query_set, start, end) = self.pair(pass)?;
        Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(end),
        })
    }

    pub fn around_render(&mut self, pass: usize) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, start, end) = self.pair(Some(pass))?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(end),
        })
    }

    /// The queries for the start and the end of a run of `pass`. They are handed out in order,
    /// since resolving one that was never written can hang.
    pub fn pair(&mut self, pass: Option<usize>) -> Option<(&wgpu::QuerySet, u32, u32)> {
        let passes = &mut self.readbacks[self.recording?].passes;
        let start = 2 * passes.len() as u32;
        (start < self.capacity).then(|| {
            passes.push(pass);
            (&self.queries, start, start + 1)
        })
    }

    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(readback) = self
            .recording
            .take()
            .map(|index| &self.readbacks[index])
            .filter(|readback| !readback.passes.is_empty())
        else {
            return;
        };
        let count = 2 * readback.passes.len() as u32;
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback.buffer, 0, 8 * u64::from(count));
        let mapped = readback.mapped.clone();
        encoder.map_buffer_on_submit(&readback.buffer, wgpu::MapMode::Read, .., move |result| {
            _ = mapped.set(result.is_ok())
        });
    }

    /// Adds the frames that have finished to `totals`.
    pub fn collect(&mut self, gpu: &Gpu, totals: &mut Totals) {
        let milliseconds = |start: u64, end: u64| {
            end.saturating_sub(start) as f64 * f64::from(gpu.queue().get_timestamp_period()) / 1e6
        };
        for readback in self.readbacks.iter_mut().filter(|readback| readback.mapped.get().is_some())
        {
            let passes = std::mem::take(&mut readback.passes);
            if std::mem::take(&mut readback.mapped).get() != Some(&true) {
                continue;
            }
            if let Ok(bytes) = readback.buffer.get_mapped_range(..) {
                let ticks: Vec<u64> = bytes
                    .chunks_exact(8)
                    .take(2 * passes.len())
                    .map(bytemuck::pod_read_unaligned)
                    .collect();
                for (pass, pair) in passes.into_iter().zip(ticks.chunks_exact(2)) {
                    if let Some(pass) = pass {
                        totals.passes[pass].gpu_ms += milliseconds(pair[0], pair[1]);
                    }
                }
                totals.gpu_ms += milliseconds(ticks[0], ticks[ticks.len() - 1]);
                totals.timed_frames += 1;
            }
            readback.buffer.unmap();
        }
    }
}
