//! The buffers behind structs that are filled by name. Each layout of each table is packed once,
//! and only the rows and members that changed are packed and uploaded again.

mod store;

use std::{collections::HashMap, ops::Range};

use framewright_graph::{
    Plan,
    plan::{ParamSource, Pass, Source, TableName},
};
use framewright_model::{Layout, Member, Table, VariableKind};

use self::store::{Store, StoreBuffer};
use crate::{Gpu, gpu::Resource, pack};

/// WebGPU's largest alignment for a binding's offset, in words.
const ALIGNMENT: usize = 64;
/// Blocks up to this many words share one buffer and one upload.
const SMALL: usize = 1024;

/// What a block holds: rows of a table from the given one on, in a layout.
type Key = (TableName, usize, Layout);

/// A range of words in one of the stores.
#[derive(Clone, Copy)]
pub struct Block {
    store: usize,
    start: usize,
    length: usize,
}

struct Tracked {
    key: Key,
    block: Block,
    rows: usize,
    /// For each member, the revision of the column that it was packed from.
    revisions: Vec<Option<u64>>,
}

/// A member that a live param fills.
struct LiveMember {
    param: usize,
    block: Block,
    member: Member,
    stride: usize,
}

/// Lays out every block, before the buffers can be made.
pub struct DataLayout {
    /// The first is shared by the small blocks.
    stores: Vec<Store>,
    tracked: Vec<Tracked>,
    by_key: HashMap<Key, Block>,
    live: Vec<LiveMember>,
}

impl DataLayout {
    pub fn new() -> Self {
        Self {
            stores: vec![Store::default()],
            tracked: Vec::new(),
            by_key: HashMap::new(),
            live: Vec::new(),
        }
    }

    /// The block for a binding, if it is one that is filled by name.
    pub fn block(
        &mut self,
        plan: &Plan,
        pass: &Pass,
        element: u32,
        kind: &VariableKind,
        source: &Source,
    ) -> Option<Block> {
        let (VariableKind::Uniform(layout) | VariableKind::Storage { layout, .. }) = kind else {
            return None;
        };
        match source {
            Source::Params(values) => Some(self.params(plan, layout, values)),
            Source::Table(table) => Some(self.table(plan, (*table, 0, layout.clone()))),
            Source::CurrentElement => Some(
                self.table(plan, (TableName::View(pass.view), element as usize, layout.clone())),
            ),
            _ => None,
        }
    }

    pub fn constant(&mut self, words: &[u32]) -> Block {
        let block = self.allocate(words.len());
        self.stores[block.store].words[block.start..][..words.len()].copy_from_slice(words);
        block
    }

    fn params(&mut self, plan: &Plan, layout: &Layout, values: &[ParamSource]) -> Block {
        let mut row = vec![0; layout.stride as usize / 4];
        for (member, source) in layout.members.iter().zip(values) {
            let value = match source {
                ParamSource::Fixed(value) => value,
                ParamSource::Live(index) => &plan.params[*index].value,
            };
            pack::member(&mut row, member, value, &[]);
        }
        let block = self.constant(&row.repeat(layout.row_count(1) as usize));
        for (member, source) in layout.members.iter().zip(values) {
            if let ParamSource::Live(param) = *source {
                self.live.push(LiveMember {
                    param,
                    block,
                    member: member.clone(),
                    stride: row.len(),
                });
            }
        }
        block
    }

    fn table(&mut self, plan: &Plan, key: Key) -> Block {
        if let Some(block) = self.by_key.get(&key) {
            return *block;
        }
        let (table, _, layout) = &key;
        let capacity = match table {
            TableName::Frame | TableName::Environment => 1,
            TableName::Objects => plan.capacities.objects,
            TableName::Materials => plan.capacities.materials,
            TableName::Lights => plan.capacities.lights,
            TableName::View(view) => plan.views[*view].elements(),
        };
        let block = self.allocate(layout.bytes(capacity) as usize / 4);
        self.tracked.push(Tracked {
            key: key.clone(),
            block,
            rows: 0,
            revisions: vec![None; layout.members.len()],
        });
        self.by_key.insert(key, block);
        block
    }

    fn allocate(&mut self, length: usize) -> Block {
        if length > SMALL {
            self.stores.push(Store::default());
        }
        let store = if length > SMALL { self.stores.len() - 1 } else { 0 };
        let start = self.stores[store].words.len();
        let end = start + length.next_multiple_of(ALIGNMENT);
        self.stores[store].words.resize(end, 0);
        self.stores[store].mark(start..end);
        Block { store, start, length }
    }

    pub fn finish(self, gpu: &Gpu) -> Data {
        let buffers = self.stores.iter().map(|store| StoreBuffer::new(gpu, store)).collect();
        Data { stores: self.stores, tracked: self.tracked, live: self.live, buffers }
    }
}

pub struct Data {
    stores: Vec<Store>,
    tracked: Vec<Tracked>,
    live: Vec<LiveMember>,
    buffers: Vec<StoreBuffer>,
}

impl Data {
    pub fn resource(&self, block: Block) -> Resource {
        let (offset, size) =
            (4 * block.start as u64, wgpu::BufferSize::new(4 * block.length as u64));
        Resource::Buffer { buffer: self.buffers[block.store].buffer.clone(), offset, size }
    }

    pub fn set_param(&mut self, param: usize, value: &[f32]) {
        for LiveMember { block, member, stride, .. } in
            self.live.iter().filter(|live| live.param == param)
        {
            let store = &mut self.stores[block.store];
            store.words[block.start..][..block.length]
                .chunks_exact_mut(*stride)
                .for_each(|row| pack::member(row, member, value, &[]));
            store.mark(block.start..block.start + block.length);
        }
    }

    /// Uploads what has changed in the tables that are given.
    pub fn update<'a>(
        &mut self,
        gpu: &Gpu,
        plan: &Plan,
        tables: impl Fn(TableName) -> Option<&'a Table>,
    ) {
        for tracked in &mut self.tracked {
            if let Some(table) = tables(tracked.key.0) {
                tracked.refresh(plan, table, &mut self.stores[tracked.block.store]);
            }
        }
        for (store, buffer) in self.stores.iter_mut().zip(&self.buffers) {
            buffer.upload(gpu, store);
        }
    }
}

impl Tracked {
    fn refresh(&mut self, plan: &Plan, table: &Table, store: &mut Store) {
        let (_, first, layout) = &self.key;
        let (stride, Block { start, length, .. }) = (layout.stride as usize / 4, self.block);
        let words_of = |rows: Range<usize>| start + rows.start * stride..start + rows.end * stride;
        let rows = table.rows().saturating_sub(*first).min(length / stride);
        let known = std::mem::replace(&mut self.rows, rows);
        let gone_or_new = words_of(rows.min(known)..rows.max(known));
        if rows != known {
            store.words[gone_or_new.clone()].fill(0);
            store.mark(gone_or_new);
        }
        for (member, packed_from) in layout.members.iter().zip(&mut self.revisions) {
            let column = table.column(&member.name);
            let revision = Some(column.map_or(0, |column| column.revision));
            let before = std::mem::replace(packed_from, revision);
            if before == revision && rows <= known {
                continue;
            }
            let default = plan.defaults.get(&member.name).map_or(&[][..], Vec::as_slice);
            let words = (&mut store.words[words_of(0..rows)], stride);
            let few = column.zip(before).and_then(|(column, before)| column.changed_since(before));
            if let Some(few) = few.filter(|_| *first == 0) {
                let few = few.filter(|&row| row < rows);
                pack::column(words, few.clone().chain(known..rows), member, (column, 0), default);
                few.for_each(|row| store.mark(words_of(row..row + 1)));
            } else if before == revision {
                pack::column(words, known..rows, member, (column, *first), default);
            } else {
                pack::whole_column(words, member, (column, *first), default);
                store.mark(words_of(0..rows));
            }
        }
    }
}
