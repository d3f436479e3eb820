//! The buffers behind structs that are filled by name. Each layout of each table is packed once,
//! and only the rows and members that changed are packed and uploaded again.

mod store;

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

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

#[derive(Clone, Copy)]
pub enum Block {
    Packed(Span),
    /// An index among the large tables.
    Large(usize),
}

/// A range of words in one of the stores.
#[derive(Clone, Copy)]
pub struct Span {
    store: usize,
    start: usize,
    length: usize,
}

/// One of the scene's tables in a buffer of its own, which passes from plan to plan.
struct LargeTable {
    tracked: Tracked,
    store: Store,
    buffer: StoreBuffer,
}

type SharedTable = Arc<Mutex<LargeTable>>;

fn lock(table: &SharedTable) -> MutexGuard<'_, LargeTable> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Tracked {
    key: Key,
    span: Span,
    rows: usize,
    /// For each member, what a row without a value holds.
    defaults: Vec<Vec<f32>>,
    /// For each member, the revision of the column that it was packed from.
    revisions: Vec<Option<u64>>,
}

/// A member that a live param fills.
struct LiveMember {
    param: usize,
    span: Span,
    member: Member,
    stride: usize,
}

/// Lays out every block, before the buffers can be made.
pub struct DataLayout<'a> {
    gpu: &'a Gpu,
    inherited: &'a [SharedTable],
    large: Vec<SharedTable>,
    /// The first is shared by the small blocks.
    stores: Vec<Store>,
    tracked: Vec<Tracked>,
    by_key: HashMap<Key, Block>,
    live: Vec<LiveMember>,
}

impl<'a> DataLayout<'a> {
    pub fn new(gpu: &'a Gpu, old: Option<&'a Data>) -> Self {
        Self {
            gpu,
            inherited: old.map_or(&[], |old| &old.large),
            large: Vec::new(),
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
        let layout = kind.layout()?;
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
        Block::Packed(self.filled(words))
    }

    fn filled(&mut self, words: &[u32]) -> Span {
        let span = self.allocate(words.len());
        self.stores[span.store].words[span.start..][..words.len()].copy_from_slice(words);
        span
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
        let span = self.filled(&row.repeat(layout.row_count(1) as usize));
        for (member, source) in layout.members.iter().zip(values) {
            if let ParamSource::Live(param) = *source {
                self.live.push(LiveMember {
                    param,
                    span,
                    member: member.clone(),
                    stride: row.len(),
                });
            }
        }
        Block::Packed(span)
    }

    fn table(&mut self, plan: &Plan, key: Key) -> Block {
        if let Some(block) = self.by_key.get(&key) {
            return *block;
        }
        let (table, _, layout) = &key;
        let capacity = match table {
            TableName::Frame(_) | TableName::Input | TableName::Environment => 1,
            TableName::Objects => plan.capacities.objects,
            TableName::Materials => plan.capacities.materials,
            TableName::Lights => plan.capacities.lights,
            TableName::View(view) => plan.views[*view].elements(),
        };
        let length = layout.bytes(capacity) as usize / 4;
        let default =
            |member: &Member| plan.defaults.get(&member.name).cloned().unwrap_or_default();
        let tracked = Tracked {
            key: key.clone(),
            span: Span { store: 0, start: 0, length },
            rows: 0,
            defaults: layout.members.iter().map(default).collect(),
            revisions: vec![None; layout.members.len()],
        };
        let block = if length > SMALL && !matches!(table, TableName::View(_)) {
            self.large.push(self.large_table(tracked));
            Block::Large(self.large.len() - 1)
        } else {
            let span = self.allocate(length);
            self.tracked.push(Tracked { span, ..tracked });
            Block::Packed(span)
        };
        self.by_key.insert(key, block);
        block
    }

    fn large_table(&self, tracked: Tracked) -> SharedTable {
        let fits = |old: &&SharedTable| {
            let old = &lock(old).tracked;
            (&old.key, old.span.length, &old.defaults)
                == (&tracked.key, tracked.span.length, &tracked.defaults)
        };
        self.inherited.iter().find(fits).cloned().unwrap_or_else(|| {
            let store = Store::zeroed(tracked.span.length);
            let buffer = StoreBuffer::new(self.gpu, &store);
            Arc::new(Mutex::new(LargeTable { tracked, store, buffer }))
        })
    }

    fn allocate(&mut self, length: usize) -> Span {
        if length > SMALL {
            self.stores.push(Store::default());
        }
        let store = if length > SMALL { self.stores.len() - 1 } else { 0 };
        let start = self.stores[store].words.len();
        let end = start + length.next_multiple_of(ALIGNMENT);
        self.stores[store].words.resize(end, 0);
        self.stores[store].mark(start..end);
        Span { store, start, length }
    }

    pub fn finish(self) -> Data {
        let buffers = self.stores.iter().map(|store| StoreBuffer::new(self.gpu, store)).collect();
        Data {
            stores: self.stores,
            tracked: self.tracked,
            live: self.live,
            buffers,
            large: self.large,
        }
    }
}

pub struct Data {
    stores: Vec<Store>,
    tracked: Vec<Tracked>,
    live: Vec<LiveMember>,
    buffers: Vec<StoreBuffer>,
    large: Vec<SharedTable>,
}

impl Data {
    pub fn resource(&self, block: Block) -> Resource {
        match block {
            Block::Large(index) => Resource::whole(&lock(&self.large[index]).buffer.buffer),
            Block::Packed(Span { store, start, length }) => Resource::Buffer {
                buffer: self.buffers[store].buffer.clone(),
                offset: 4 * start as u64,
                size: wgpu::BufferSize::new(4 * length as u64),
            },
        }
    }

    pub fn set_param(&mut self, param: usize, value: &[f32]) {
        for LiveMember { span, member, stride, .. } in
            self.live.iter().filter(|live| live.param == param)
        {
            let store = &mut self.stores[span.store];
            store.words[span.start..][..span.length]
                .chunks_exact_mut(*stride)
                .for_each(|row| pack::member(row, member, value, &[]));
            store.mark(span.start..span.start + span.length);
        }
    }

    /// Uploads what has changed in the tables that are given.
    pub fn update<'a>(&mut self, gpu: &Gpu, tables: impl Fn(TableName) -> Option<&'a Table>) {
        for tracked in &mut self.tracked {
            if let Some(table) = tables(tracked.key.0) {
                tracked.refresh(table, &mut self.stores[tracked.span.store]);
            }
        }
        for large in &self.large {
            let LargeTable { tracked, store, buffer } = &mut *lock(large);
            if let Some(table) = tables(tracked.key.0) {
                tracked.refresh(table, store);
                buffer.upload(gpu, store);
            }
        }
        for (store, buffer) in self.stores.iter_mut().zip(&self.buffers) {
            buffer.upload(gpu, store);
        }
    }
}

impl Tracked {
    fn refresh(&mut self, table: &Table, store: &mut Store) {
        let (_, first, layout) = &self.key;
        let (stride, Span { start, length, .. }) = (layout.stride as usize / 4, self.span);
        let words_of = |rows: Range<usize>| start + rows.start * stride..start + rows.end * stride;
        let rows = table.rows().saturating_sub(*first).min(length / stride);
        let known = std::mem::replace(&mut self.rows, rows);
        let gone_or_new = words_of(rows.min(known)..rows.max(known));
        if rows != known {
            store.words[gone_or_new.clone()].fill(0);
            store.mark(gone_or_new);
        }
        for ((member, default), packed_from) in
            layout.members.iter().zip(&self.defaults).zip(&mut self.revisions)
        {
            let column = table.column(&member.name);
            let revision = Some(column.map_or(0, |column| column.revision));
            let before = std::mem::replace(packed_from, revision);
            if before == revision && rows <= known {
                continue;
            }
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
