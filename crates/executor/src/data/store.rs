//! A buffer with a copy on the host, of which only the changed words are uploaded.

use std::ops::Range;

use wgpu::BufferUsages;

use crate::{Gpu, gpu::Resource};

/// Starting an upload costs about as much as uploading this many more words.
const WORDS_AN_UPLOAD: usize = 16384;
/// A patched word costs about as much as this many in a plain upload.
const WORDS_A_PATCH: usize = 8;
/// A smaller buffer is quicker to upload whole than to patch.
const FEWEST_PATCHED_WORDS: usize = 1 << 18;
const MOST_PATCHES: usize = 1 << 17;
const WORKGROUP: usize = 64;

#[derive(Default)]
pub struct Store {
    pub words: Vec<u32>,
    changed: Vec<Range<usize>>,
}

impl Store {
    /// It needs no upload, since a new buffer holds zeros too.
    pub fn zeroed(length: usize) -> Self {
        Self { words: vec![0; length], changed: Vec::new() }
    }

    /// Records that some words need uploading.
    pub fn mark(&mut self, words: Range<usize>) {
        join(&mut self.changed, words, 0);
    }
}

/// Adds a range, as part of the last one if it lies within `gap` of that.
fn join(ranges: &mut Vec<Range<usize>>, words: Range<usize>, gap: usize) {
    match ranges.last_mut() {
        _ if words.is_empty() => {}
        Some(last) if words.start <= last.end + gap && last.start <= words.end + gap => {
            *last = last.start.min(words.start)..last.end.max(words.end);
        }
        _ => ranges.push(words),
    }
}

pub struct StoreBuffer {
    pub buffer: wgpu::Buffer,
    patcher: Option<Patcher>,
}

impl StoreBuffer {
    pub fn new(gpu: &Gpu, store: &Store) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE;
        let buffer = gpu.buffer("shader data", 4 * store.words.len() as u64, usage);
        let can_bind = buffer.size() <= gpu.device().limits().max_storage_buffer_binding_size;
        let is_large = store.words.len() >= FEWEST_PATCHED_WORDS;
        Self { patcher: (is_large && can_bind).then(|| Patcher::new(gpu, &buffer)), buffer }
    }

    pub fn upload(&self, gpu: &Gpu, store: &mut Store) {
        store.changed.sort_unstable_by_key(|range| range.start);
        let mut spans = Vec::new();
        store.changed.iter().for_each(|range| join(&mut spans, range.clone(), WORDS_AN_UPLOAD));
        let cost: usize = spans.iter().map(|span| span.len() + WORDS_AN_UPLOAD).sum();
        let count: usize = store.changed.iter().map(Range::len).sum();
        let patching_is_cheaper = count * WORDS_A_PATCH + 4 * WORDS_AN_UPLOAD < cost;
        match &self.patcher {
            Some(patcher) if count <= MOST_PATCHES && patching_is_cheaper => {
                patcher.run(gpu, store)
            }
            _ => spans.into_iter().for_each(|span| {
                let offset = 4 * span.start as u64;
                let bytes = bytemuck::cast_slice(&store.words[span]);
                gpu.queue().write_buffer(&self.buffer, offset, bytes);
            }),
        }
        store.changed.clear();
    }
}

/// Puts a few rows from all over a large table in place, with one upload and one dispatch.
struct Patcher {
    pipeline: wgpu::ComputePipeline,
    inputs: wgpu::BindGroup,
    patches: wgpu::Buffer,
}

impl Patcher {
    fn new(gpu: &Gpu, buffer: &wgpu::Buffer) -> Self {
        let pipeline = gpu.kernel(wgpu::include_wgsl!("patch.wgsl"));
        let patches = gpu.buffer("patches", 8 * (1 + MOST_PATCHES as u64), BufferUsages::STORAGE);
        let resources: Vec<_> = (0..).zip([buffer, &patches].map(Resource::whole)).collect();
        let inputs = gpu.bind_group("patch", &pipeline.get_bind_group_layout(0), &resources);
        Self { pipeline, inputs, patches }
    }

    fn run(&self, gpu: &Gpu, store: &Store) {
        // As `Patches` in `patch.wgsl`.
        let mut patches = vec![[0; 2]];
        let indices = store.changed.iter().cloned().flatten();
        patches.extend(indices.map(|index| [index as u32, store.words[index]]));
        let count = patches.len() - 1;
        patches[0][0] = count as u32;
        gpu.queue().write_buffer(&self.patches, 0, bytemuck::cast_slice(&patches));
        let mut encoder = gpu.encoder("patch");
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass.dispatch_workgroups(count.div_ceil(WORKGROUP) as u32, 1, 1);
        drop(pass);
        gpu.queue().submit([encoder.finish()]);
    }
}
