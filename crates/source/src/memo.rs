//! Results that stay good until a file that they read changes.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use crate::{
    Files,
    files::{ReadLog, lock},
};

/// Entries outlive this many sweeps unused, so that undoing an edit or an option is quick.
const SPARE_SWEEPS: u32 = 2;

struct Remembered<V> {
    value: V,
    reads: Arc<ReadLog>,
    sweeps_unused: u32,
}

/// A cache whose entries follow the files read while computing them. It may be shared by threads.
pub struct Memo<K, V>(Mutex<HashMap<K, Remembered<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Memo<K, V> {
    /// `compute` must read through the `Files` that it is handed.
    pub fn get(&self, files: &Files, key: &K, compute: impl FnOnce(&Files) -> V) -> V {
        let known = lock(&self.0).get_mut(key).map(|known| {
            known.sweeps_unused = 0;
            (known.value.clone(), known.reads.clone())
        });
        if let Some((value, _)) = known.filter(|(_, reads)| files.agrees_with(reads)) {
            return value;
        }
        let (value, reads) = files.record(compute);
        let remembered =
            Remembered { value: value.clone(), reads: Arc::new(reads), sweeps_unused: 0 };
        lock(&self.0).insert(key.clone(), remembered);
        value
    }

    /// Counts an entry as used, for one that is needed only when another is computed again.
    pub fn keep(&self, key: &K) {
        lock(&self.0).get_mut(key).into_iter().for_each(|known| known.sweeps_unused = 0);
    }

    /// The same for each entry whose value passes a test. Returns their keys.
    pub fn keep_if(&self, test: impl Fn(&V) -> bool) -> Vec<K> {
        let mut entries = lock(&self.0);
        let kept = entries.iter_mut().filter(|(_, known)| test(&known.value));
        let keys = kept.map(|(key, known)| {
            known.sweeps_unused = 0;
            key.clone()
        });
        keys.collect()
    }

    pub fn retain(&self, stays: impl Fn(&K, &V) -> bool) {
        lock(&self.0).retain(|key, known| stays(key, &known.value));
    }

    /// Drops entries that have gone unused for a few sweeps.
    pub fn sweep(&self) {
        lock(&self.0).retain(|_, known| {
            known.sweeps_unused += 1;
            known.sweeps_unused <= SPARE_SWEEPS + 1
        });
    }
}

/// Whether anything but its memo holds a result.
pub fn is_held<T, E>(result: &Result<Arc<T>, E>) -> bool {
    result.as_ref().is_ok_and(|value| Arc::strong_count(value) > 1)
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, path::Path};

    use super::*;

    #[test]
    fn only_a_change_to_what_was_read_recomputes() {
        let (memo, runs) = (Memo::default(), Cell::new(0));
        let get = |files: &Files| {
            memo.get(files, &(), |files| {
                runs.set(runs.get() + 1);
                files.text(Path::new("/in-memory/a")).unwrap().text.clone()
            })
        };
        let files = Files::in_memory([("a", "one")]);
        assert_eq!(get(&files), "one");
        assert_eq!(get(&files.with_content("b", b"other")), "one");
        assert_eq!(runs.get(), 1);
        assert_eq!(get(&files.with_content("a", b"two")), "two");
    }
}
