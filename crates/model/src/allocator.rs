//! Handing out runs of rows, and taking them back.

use std::{collections::BTreeMap, ops::Range};

#[derive(Clone, Default)]
pub struct Allocator {
    end: u32,
    /// The gaps before the end, from start to end. No two touch.
    gaps: BTreeMap<u32, u32>,
}

impl Allocator {
    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn take(&mut self, count: usize) -> Range<u32> {
        let count = count as u32;
        let gap = self.gaps.iter().find(|&(start, end)| count > 0 && end - start >= count);
        let Some((&start, &end)) = gap else {
            self.end += count;
            return self.end - count..self.end;
        };
        self.gaps.remove(&start);
        self.gaps.extend((start + count < end).then_some((start + count, end)));
        start..start + count
    }

    pub fn release(&mut self, rows: &Range<u32>) {
        if rows.is_empty() {
            return;
        }
        let end = self.gaps.remove(&rows.end).unwrap_or(rows.end);
        let before =
            self.gaps.range(..rows.start).next_back().filter(|(_, end)| **end == rows.start);
        let start = before.map_or(rows.start, |(&start, _)| start);
        if end == self.end {
            self.gaps.remove(&start);
            self.end = start;
        } else {
            self.gaps.insert(start, end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_rows_join_and_are_taken_again() {
        let mut allocator = Allocator::default();
        let taken = [3, 4, 5, 6].map(|count| allocator.take(count));
        for index in [0, 2, 1] {
            allocator.release(&taken[index]);
        }
        assert_eq!([10, 3, 2].map(|count| allocator.take(count)), [0..10, 18..21, 10..12]);
        for rows in [12..18, 0..10, 18..21, 10..12] {
            allocator.release(&rows);
        }
        assert_eq!(allocator.end(), 0);
    }
}
