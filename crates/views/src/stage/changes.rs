//! The column `values_changed`, by which a shader knows that last frame's colour is out of date.

use std::mem;

use framewright_model::Table;
use framewright_world::VALUES_CHANGED;

#[derive(Default)]
pub(super) struct Changes {
    /// Rows that have changed since the last frame, and those that are marked in the table.
    fresh: Vec<usize>,
    marked: Vec<usize>,
}

impl Changes {
    pub fn note(&mut self, row: usize) {
        self.fresh.push(row);
    }

    /// Sets a value, and notes its row if that is a change that `shows` as a moving pattern.
    pub fn set(&mut self, table: &mut Table, name: &str, row: usize, value: &[f32], shows: bool) {
        let revision = |table: &Table| table.column(name).map(|column| column.revision);
        let before = shows.then(|| revision(table));
        table.set(name, row, value);
        self.fresh.extend(before.is_some_and(|before| before != revision(table)).then_some(row));
    }

    /// Marks further rows in the frame that has been published.
    pub fn publish_late(&mut self, table: &mut Table) {
        self.fresh.iter().for_each(|&row| table.set(VALUES_CHANGED, row, &[1.0]));
        self.marked.append(&mut self.fresh);
    }

    /// Marks the rows that have changed since the last call, and no others.
    pub fn publish(&mut self, table: &mut Table) {
        let mut fresh = mem::take(&mut self.fresh);
        fresh.sort_unstable();
        let settled = self.marked.iter().filter(|row| fresh.binary_search(row).is_err());
        settled.for_each(|&row| table.set(VALUES_CHANGED, row, &[0.0]));
        fresh.iter().for_each(|&row| table.set(VALUES_CHANGED, row, &[1.0]));
        self.marked = fresh;
    }
}
