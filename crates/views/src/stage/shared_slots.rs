//! Numbers for things that several users share, and that are free again when the last one leaves.

use std::{
    collections::{BTreeSet, HashMap},
    hash::Hash,
};

pub(super) struct SharedSlots<K> {
    by_key: HashMap<K, u32>,
    /// Each slot's key and its count of users.
    users: Vec<Option<(K, u32)>>,
    free: BTreeSet<u32>,
}

impl<K> Default for SharedSlots<K> {
    fn default() -> Self {
        Self { by_key: HashMap::new(), users: Vec::new(), free: BTreeSet::new() }
    }
}

impl<K: Clone + Eq + Hash> SharedSlots<K> {
    /// The key's slot, and whether it is new.
    pub fn acquire(&mut self, key: K) -> (u32, bool) {
        let slot = *self.by_key.entry(key.clone()).or_insert_with(|| {
            self.free.pop_first().unwrap_or_else(|| {
                self.users.push(None);
                self.users.len() as u32 - 1
            })
        });
        let (_, users) = self.users[slot as usize].get_or_insert((key, 0));
        *users += 1;
        (slot, *users == 1)
    }

    pub fn slot(&self, key: &K) -> Option<u32> {
        self.by_key.get(key).copied()
    }

    /// Returns whether that was its last user.
    pub fn release(&mut self, slot: u32) -> bool {
        let emptied = self.users[slot as usize].take_if(|(_, users)| {
            *users -= 1;
            *users == 0
        });
        let Some((key, _)) = emptied else { return false };
        self.by_key.remove(&key);
        self.free.insert(slot)
    }
}

/// Sets an item that is in the list, or just past its end.
pub(super) fn put<T>(list: &mut Vec<T>, slot: u32, item: T) {
    match list.get_mut(slot as usize) {
        Some(old) => *old = item,
        None => list.push(item),
    }
}
