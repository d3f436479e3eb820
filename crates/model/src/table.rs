//! Rows of named numbers, from which shaders' structs are filled by name.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;

/// A number that no other state of any column, mesh or image in this process has had.
pub fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Marks a number that a row does not have, so that the pipeline's default applies.
pub const ABSENT: f32 = f32::NAN;

/// A change of up to half of a column's rows is logged, or of this many if that is more.
const ROWS_ALWAYS_LOGGED: usize = 64;
/// Up to this many names are quicker to compare than to hash.
const FEW_COLUMNS: usize = 32;

/// One value for each row. Integers are exact up to 2^24; a matrix is 16 numbers, by column.
#[derive(Clone, Debug)]
pub struct Column {
    pub width: usize,
    pub values: Vec<f32>,
    /// Changes whenever the values may have, so that unchanged columns are not uploaded again.
    pub revision: u64,
    /// What a new row holds; nothing if this is empty.
    usual: Vec<f32>,
    /// Each row that has changed since `logged_from`, after the revision that changed it.
    log: Vec<(u64, u32)>,
    logged_from: u64,
}

impl Column {
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    /// The rows that have changed since a revision, not counting new ones; `None` if any may have.
    pub fn changed_since(&self, revision: u64) -> Option<impl Iterator<Item = usize> + Clone> {
        let first = self.log.partition_point(|&(changed, _)| changed <= revision);
        (revision >= self.logged_from)
            .then(|| self.log[first..].iter().map(|&(_, row)| row as usize))
    }

    /// Records that the values of `count` rows have been written.
    pub fn mark(&mut self, rows: impl IntoIterator<Item = usize>, count: usize) {
        let most = (self.values.len() / self.width / 2).max(ROWS_ALWAYS_LOGGED);
        if count >= most {
            return self.mark_all();
        }
        if self.log.len() >= 2 * most {
            self.logged_from = self.log[most - 1].0;
            self.log.drain(..most);
        }
        let revision = fresh_revision();
        self.log.extend(rows.into_iter().map(|row| (revision, row as u32)));
        self.revision = revision;
    }

    fn mark_all(&mut self) {
        self.revision = fresh_revision();
        self.logged_from = self.revision;
        self.log.clear();
    }

    fn write(&mut self, row: usize, value: &[f32]) {
        spread(value, &mut self.values[row * self.width..][..self.width]);
    }

    fn reset(&mut self, row: usize) {
        spread(&self.usual, &mut self.values[row * self.width..][..self.width]);
    }

    fn widen(&mut self, width: usize) {
        let mut wider = vec![ABSENT; self.values.len() / self.width * width];
        for (new, old) in wider.chunks_exact_mut(width).zip(self.values.chunks_exact(self.width)) {
            spread(old, new);
        }
        (self.width, self.values) = (width, wider);
        self.mark_all();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    rows: usize,
    columns: IndexMap<String, Column>,
}

impl Table {
    pub fn with_rows(rows: usize) -> Self {
        Self { rows, columns: IndexMap::new() }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// New rows have no values, but for the usual ones.
    pub fn resize(&mut self, rows: usize) {
        let before = std::mem::replace(&mut self.rows, rows);
        for column in self.columns.values_mut().filter(|_| rows != before) {
            column.values.resize(rows * column.width, ABSENT);
            (before..rows).for_each(|row| column.reset(row));
            if rows < before { column.mark_all() } else { column.mark([], 0) }
        }
    }

    /// Gives a column a value for the rows that are added or cleared from now on.
    pub fn set_usual(&mut self, name: &str, value: &[f32]) {
        let index = self.make(name, value.len());
        self.columns[index].usual = value.to_vec();
    }

    /// That of the column that changed last.
    pub fn revision(&self) -> u64 {
        self.columns.values().map(|column| column.revision).max().unwrap_or(0)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.keys().map(String::as_str)
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.index_of(name).map(|index| &self.columns[index])
    }

    pub fn get(&self, name: &str, row: usize) -> Option<&[f32]> {
        let column = self.column(name)?;
        column.values.chunks_exact(column.width).nth(row).filter(|value| !value[0].is_nan())
    }

    /// All of a column's numbers, to change. It is made, or widened, to at least `width`.
    pub fn column_mut(&mut self, name: &str, width: usize) -> &mut Column {
        let index = self.make(name, width);
        self.columns[index].mark_all();
        &mut self.columns[index]
    }

    /// Distinct columns that it has, for a caller that will [mark](Column::mark) what it writes.
    pub fn columns_mut<const N: usize>(&mut self, names: [&str; N]) -> Option<[&mut Column; N]> {
        let indices = names.map(|name| self.index_of(name).unwrap_or(usize::MAX));
        Some(self.columns.get_disjoint_indices_mut(indices).ok()?.map(|(_, column)| column))
    }

    /// Sets one row's value. One number fills a wider column; a short value leaves the rest absent.
    pub fn set(&mut self, name: &str, row: usize, value: &[f32]) {
        let index = self.make(name, value.len());
        let column = &mut self.columns[index];
        if column.row(row) != value {
            column.write(row, value);
            column.mark([row], 1);
        }
    }

    /// Takes every value from a row, but for the usual ones.
    pub fn clear_row(&mut self, row: usize) {
        for column in self.columns.values_mut() {
            column.reset(row);
            column.mark([row], 1);
        }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        if self.columns.len() > FEW_COLUMNS {
            return self.columns.get_index_of(name);
        }
        self.columns.keys().position(|own| own == name)
    }

    fn make(&mut self, name: &str, width: usize) -> usize {
        let width = width.max(1);
        let index = self.index_of(name).unwrap_or_else(|| {
            let (values, revision) = (vec![ABSENT; self.rows * width], fresh_revision());
            let (usual, log) = Default::default();
            let column = Column { width, values, revision, usual, log, logged_from: revision };
            self.columns.insert_full(name.to_owned(), column).0
        });
        if width > self.columns[index].width {
            self.columns[index].widen(width);
        }
        index
    }
}

fn spread(value: &[f32], cell: &mut [f32]) {
    if let [one] = value {
        cell.fill(*one);
    } else {
        cell.fill(ABSENT);
        cell[..value.len()].copy_from_slice(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_widen_and_only_real_changes_count() {
        let mut table = Table::with_rows(3);
        table.set("tint", 0, &[2.0]);
        table.set("tint", 1, &[1.0, 2.0, 3.0]);
        assert_eq!(table.get("tint", 0), Some(&[2.0; 3][..]));
        assert_eq!(table.get("tint", 2), None);
        let revision = table.column("tint").unwrap().revision;
        table.set("tint", 1, &[1.0, 2.0, 3.0]);
        assert_eq!(table.column("tint").unwrap().revision, revision);
    }

    #[test]
    fn a_reader_learns_which_rows_changed_unless_it_falls_far_behind() {
        let mut table = Table::with_rows(1000);
        let start = table.column_mut("heat", 1).revision;
        let changed = |table: &Table, since| {
            table.column("heat").unwrap().changed_since(since).map(Vec::from_iter)
        };
        for step in 0..3000 {
            let seen = table.column("heat").unwrap().revision;
            table.set("heat", step % 1000, &[step as f32]);
            assert_eq!(changed(&table, seen), Some(vec![step % 1000]));
        }
        assert_eq!(changed(&table, start), None);
    }
}
