//! Filters over square neighbourhoods.

/// For each pixel, what `pick` leaves of all those within `reach` along each axis.
pub fn spread(
    values: &[f32],
    width: usize,
    reach: usize,
    pick: impl Fn(f32, f32) -> f32,
) -> Vec<f32> {
    let widen = |from: &[f32], to: &mut [f32], stride: usize| {
        for shift in (stride..from.len()).step_by(stride).take(reach) {
            to.iter_mut().zip(&from[shift..]).for_each(|(to, from)| *to = pick(*to, *from));
            to[shift..].iter_mut().zip(from).for_each(|(to, from)| *to = pick(*to, *from));
        }
    };
    let mut across = values.to_vec();
    for (from, to) in values.chunks(width).zip(across.chunks_mut(width)) {
        widen(from, to, 1);
    }
    let mut down = across.clone();
    widen(&across, &mut down, width);
    down
}

/// Gives the mean colour of any square at once.
pub struct SummedAreaTable {
    stride: usize,
    /// They wrap, which leaves the difference between corners right.
    corners: Vec<[u32; 3]>,
}

impl SummedAreaTable {
    pub fn new(colors: &[[u8; 3]], width: usize) -> Self {
        let stride = width + 1;
        let mut corners = vec![[0_u32; 3]; stride];
        for row in colors.chunks(width) {
            let mut along = [0; 3];
            corners.push(along);
            for color in row {
                let above = corners[corners.len() - stride];
                along = [0, 1, 2].map(|channel| along[channel] + u32::from(color[channel]));
                corners.push([0, 1, 2].map(|channel| along[channel].wrapping_add(above[channel])));
            }
        }
        Self { stride, corners }
    }

    /// The square must lie inside the picture.
    pub fn mean(&self, [x, y]: [usize; 2], side: usize) -> [f64; 3] {
        let first = (y - side / 2) * self.stride + x - side / 2;
        let [a, b, c, d] = [0, side, side * self.stride, side * self.stride + side]
            .map(|offset| self.corners[first + offset]);
        let sum = |at: usize| a[at].wrapping_add(d[at]).wrapping_sub(b[at]).wrapping_sub(c[at]);
        [0, 1, 2].map(|channel| f64::from(sum(channel)) / (side * side) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_spreads_to_a_square_and_not_round_the_edge() {
        let mut values = [0.0; 16];
        values[7] = 1.0;
        let rows = [[0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], [0.0; 4]];
        assert_eq!(spread(&values, 4, 1, f32::max), rows.as_flattened());
    }

    #[test]
    fn a_table_of_sums_gives_the_mean_of_a_square() {
        let colors: Vec<[u8; 3]> = (0..16).map(|index| [index, 0, 255]).collect();
        assert_eq!(SummedAreaTable::new(&colors, 4).mean([2, 3], 2), [11.5, 0.0, 255.0]);
    }
}
