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

/// One value for each row. Integers are exact up to 2^24; a matrix is 16 numbers, by column.
#[derive(Clone, Debug)]
pub struct Column {
    pub width: usize,
    pub values: Vec<f32>,
    /// Changes whenever the values may have, so that unchanged columns are not uploaded again.
    pub revision: u64,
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

    /// New rows have no values.
    pub fn resize(&mut self, rows: usize) {
        if rows != self.rows {
            self.rows = rows;
            for column in self.columns.values_mut() {
                column.values.resize(rows * column.width, ABSENT);
                column.revision = fresh_revision();
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.keys().map(String::as_str)
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.get(name)
    }

    pub fn get(&self, name: &str, row: usize) -> Option<&[f32]> {
        let column = self.column(name)?;
        column.values.chunks_exact(column.width).nth(row).filter(|value| !value[0].is_nan())
    }

    /// All of a column's numbers, to change. It is made, or widened, to at least `width`.
    pub fn column_mut(&mut self, name: &str, width: usize) -> &mut Column {
        let width = width.max(1);
        let index = self.columns.get_index_of(name).unwrap_or_else(|| {
            let column = Column { width, values: vec![ABSENT; self.rows * width], revision: 0 };
            self.columns.insert_full(name.to_owned(), column).0
        });
        let column = &mut self.columns[index];
        if width > column.width {
            let mut wider = vec![ABSENT; self.rows * width];
            for (new, old) in
                wider.chunks_exact_mut(width).zip(column.values.chunks_exact(column.width))
            {
                spread(old, new);
            }
            (column.width, column.values) = (width, wider);
        }
        column.revision = fresh_revision();
        column
    }

    /// Sets one row's value. One number fills a wider column; a short value leaves the rest absent.
    pub fn set(&mut self, name: &str, row: usize, value: &[f32]) {
        if self.get(name, row) != Some(value) {
            let column = self.column_mut(name, value.len());
            spread(value, &mut column.values[row * column.width..][..column.width]);
        }
    }

    /// Takes every value from a row.
    pub fn clear_row(&mut self, row: usize) {
        for column in self.columns.values_mut() {
            column.values[row * column.width..][..column.width].fill(ABSENT);
            column.revision = fresh_revision();
        }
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
}
