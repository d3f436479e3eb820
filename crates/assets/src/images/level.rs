//! One level of a mip chain, and how the next is made from it.

use std::ops::{Add, Mul};

use framewright_threads::prelude::*;

pub(super) const TEXELS_A_TASK: usize = 1 << 15;

pub(super) struct Level<T> {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top.
    pub texels: Vec<T>,
}

impl<T: Copy + Send + Sync> Level<T> {
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> T {
        self.texels[y * self.width + x]
    }

    /// The means of what `read` gives, or `None` for a level of one texel.
    pub fn halved<V, U: Copy + Send>(
        &self,
        read: impl Fn(T) -> V + Sync,
        write: impl Fn(V) -> U + Sync,
    ) -> Option<Level<U>>
    where
        V: Default + Add<Output = V> + Mul<f32, Output = V>,
    {
        if self.texels.len() == 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let is_even = self.width.is_multiple_of(2) && self.height.is_multiple_of(2);
        let mut texels = vec![write(V::default()); width * height];
        let rows = texels.par_chunks_mut(width).with_min_len(TEXELS_A_TASK / width);
        rows.enumerate().for_each(|(y, row)| {
            if is_even {
                let lines = &self.texels[2 * y * self.width..][..2 * self.width];
                let (upper, lower) = lines.as_chunks::<2>().0.split_at(width);
                for ((texel, &[a, b]), &[c, d]) in row.iter_mut().zip(upper).zip(lower) {
                    *texel = write((read(a) + read(b) + read(c) + read(d)) * 0.25);
                }
                return;
            }
            for (x, texel) in row.iter_mut().enumerate() {
                let mut mean = V::default();
                for (line, down) in covered(y, self.height) {
                    for (column, across) in covered(x, self.width) {
                        mean = mean + read(self.at(column, line)) * (across * down);
                    }
                }
                *texel = write(mean);
            }
        });
        Some(Level { width, height, texels })
    }
}

/// The texels that one of the next level covers along a side, each with its share. Along an odd
/// side the outer two are covered in part, so that every texel counts the same in all.
fn covered(at: usize, side: usize) -> impl Iterator<Item = (usize, f32)> {
    let half = side / 2;
    let shares = match side % 2 {
        0 => [0.5, 0.5, 0.0],
        _ if side == 1 => [1.0, 0.0, 0.0],
        _ => [half - at, half, at + 1].map(|part| part as f32 / side as f32),
    };
    (2 * at..).zip(shares).filter(|(_, share)| *share > 0.0)
}
