//! Handles, the arenas that they point into, and the logs of what has changed there.

use std::{cmp::Reverse, collections::BinaryHeap};

use framewright_model::fresh_revision;
use framewright_source::Diagnostic;

pub trait Handle: Copy + PartialEq {
    const NOUN: &str;

    fn new(slot: usize) -> Self;

    /// Its place in its arena, which another may take once it has gone.
    fn slot(self) -> usize;

    fn stale() -> Diagnostic {
        Diagnostic::error(format!("this {} is not in the scene", Self::NOUN))
            .hint("it has been removed, or its handle is from another scene")
    }
}

macro_rules! handles {
    ($($name:ident $noun:literal),*) => {$(
        #[doc = concat!("Stands for one ", $noun, " of a world. It is never used for another.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            slot: u32,
            born: u64,
        }

        impl Handle for $name {
            const NOUN: &str = $noun;

            fn new(slot: usize) -> Self {
                Self { slot: slot as u32, born: fresh_revision() }
            }

            #[inline]
            fn slot(self) -> usize {
                self.slot as usize
            }
        }
    )*};
}
handles!(ObjectId "object", LightId "light", MeshId "mesh", MaterialId "material");

/// An object, or one node of its model, that something moves with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parent<O = ObjectId> {
    pub object: O,
    pub joint: Option<usize>,
}

impl<O> Parent<O> {
    pub fn map<T>(self, change: impl FnOnce(O) -> T) -> Parent<T> {
        Parent { object: change(self.object), joint: self.joint }
    }
}

/// The revision at which each slot last changed. It never grows past its slots, and serves any
/// number of readers, however far behind.
#[derive(Clone, Default)]
pub(crate) struct Log {
    slots: Vec<u64>,
    /// The latest of each run of slots.
    runs: Vec<u64>,
    latest: u64,
}

const RUN: usize = 64;

impl Log {
    pub fn note(&mut self, slot: usize) {
        if slot >= self.slots.len() {
            self.runs.resize(slot / RUN + 1, 0);
            self.slots.resize(self.runs.len() * RUN, 0);
        }
        self.latest = fresh_revision();
        (self.slots[slot], self.runs[slot / RUN]) = (self.latest, self.latest);
    }

    /// In ascending order.
    pub fn since(&self, revision: u64) -> impl Iterator<Item = usize> {
        let runs = if self.latest > revision { &self.runs[..] } else { &[] };
        let changed = runs.iter().enumerate().filter(move |(_, latest)| **latest > revision);
        let slots = changed.flat_map(|(run, _)| run * RUN..(run + 1) * RUN);
        slots.filter(move |&slot| self.slots[slot] > revision)
    }
}

#[derive(Clone)]
pub(crate) struct Arena<H, T> {
    entries: Vec<Option<(H, T)>>,
    /// The lowest is used first, so that the same edits give the same slots on every run.
    free: BinaryHeap<Reverse<usize>>,
    /// Notes each insertion and removal.
    pub log: Log,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: BinaryHeap::new(), log: Log::default() }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub fn insert(&mut self, value: T) -> H {
        let slot = self.free.pop().map_or(self.entries.len(), |Reverse(slot)| slot);
        if slot == self.entries.len() {
            self.entries.push(None);
        }
        self.log.note(slot);
        self.entries[slot].insert((H::new(slot), value)).0
    }

    pub fn remove(&mut self, handle: H) -> Option<T> {
        let (_, value) = self.entries.get_mut(handle.slot())?.take_if(|(own, _)| *own == handle)?;
        self.free.push(Reverse(handle.slot()));
        self.log.note(handle.slot());
        Some(value)
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<(H, &T)> {
        self.entries.get(slot)?.as_ref().map(|(handle, value)| (*handle, value))
    }

    #[inline]
    pub fn get(&self, handle: H) -> Option<&T> {
        self.at(handle.slot()).filter(|(own, _)| *own == handle).map(|(_, value)| value)
    }

    #[inline]
    pub fn get_mut(&mut self, handle: H) -> Option<&mut T> {
        let (own, value) = self.entries.get_mut(handle.slot())?.as_mut()?;
        (*own == handle).then_some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.entries.iter().flatten().map(|(handle, value)| (*handle, value))
    }

    pub fn slots(&self) -> usize {
        self.entries.len()
    }
}
