//! Writing numbers into the memory layout of a shader's struct.

use framewright_model::{Column, Member, Scalar, Shape};
use framewright_threads::prelude::*;

/// Fewer are quicker to pack than to hand to another thread.
const ROWS_A_TASK: usize = 4096;

/// Fills one member of one row. `value` may lack numbers or hold absent ones; `default` stands in.
pub fn member(row: &mut [u32], member: &Member, value: &[f32], default: &[f32]) {
    let Some(Shape { scalar, components, vectors, vector_stride }) = member.shape else { return };
    let (components, vectors) = (components as usize, vectors as usize);
    let pick = |numbers: &[f32], vector: usize, component: usize| {
        let index = match numbers.len() {
            1 => 0,
            // A smaller matrix takes the top left of a 4x4.
            16 if vectors > 1 && components > 1 => vector * 4 + component,
            _ => vector * components + component,
        };
        numbers.get(index).copied().filter(|number| !number.is_nan())
    };
    let is_given = pick(value, 0, 0).or(pick(default, 0, 0)).is_some();
    for vector in 0..vectors {
        let start = (member.offset as usize + vector * vector_stride as usize) / 4;
        for (component, word) in row[start..start + components].iter_mut().enumerate() {
            let is_missing_alpha = is_given && vectors == 1 && component == 3;
            let number = pick(value, vector, component)
                .or_else(|| pick(default, vector, component))
                .unwrap_or(f32::from(is_missing_alpha));
            *word = match scalar {
                Scalar::Float => number.to_bits(),
                Scalar::Sint => (number.round() as i32).cast_unsigned(),
                Scalar::Uint => number.round() as u32,
            };
        }
    }
}

/// Fills one member of the picked rows, from the column's rows that start at `first`.
pub fn column(
    (rows, stride): (&mut [u32], usize),
    picks: impl Iterator<Item = usize>,
    field: &Member,
    (column, first): (Option<&Column>, usize),
    default: &[f32],
) {
    let Some(column) = column else {
        return picks.for_each(|row| member(&mut rows[row * stride..], field, &[], default));
    };
    // Transforms and vectors are most of what is packed, and need no converting.
    let is_verbatim = field.shape.is_some_and(|shape| {
        let is_transform = (shape.vectors, shape.vector_stride, column.width) == (4, 16, 16)
            && shape.components > 2;
        let is_vector = (shape.vectors, shape.components as usize) == (1, column.width);
        shape.scalar == Scalar::Float && (is_transform || is_vector)
    });
    let start = field.offset as usize / 4;
    for row in picks {
        let (value, row) = (column.row(first + row), &mut rows[row * stride..]);
        match bytemuck::cast_slice::<f32, u32>(value) {
            _ if !is_verbatim || value[value.len() - 1].is_nan() => {
                member(row, field, value, default);
            }
            // A length that is known makes the copy a few moves.
            words @ [_, _, _, _, _, ..] => row[start..start + 16].copy_from_slice(&words[..16]),
            words => row[start..][..words.len()].copy_from_slice(words),
        }
    }
}

/// Fills one member of every row.
pub fn whole_column(
    (rows, stride): (&mut [u32], usize),
    field: &Member,
    (source, first): (Option<&Column>, usize),
    default: &[f32],
) {
    rows.par_chunks_mut(ROWS_A_TASK * stride).enumerate().for_each(|(task, rows)| {
        let picks = 0..rows.len() / stride;
        column((rows, stride), picks, field, (source, first + task * ROWS_A_TASK), default);
    });
}

#[cfg(test)]
mod tests {
    use framewright_model::ABSENT;

    use super::*;

    fn packed(components: u32, vectors: u32, value: &[f32], default: &[f32]) -> Vec<f32> {
        let shape = Shape { scalar: Scalar::Float, components, vectors, vector_stride: 16 };
        let mut row = vec![0; 4 * vectors as usize];
        member(
            &mut row,
            &Member { name: String::new(), offset: 0, shape: Some(shape) },
            value,
            default,
        );
        row.into_iter().map(f32::from_bits).collect()
    }

    #[test]
    fn values_are_fitted_to_their_members() {
        assert_eq!(packed(3, 1, &[2.0], &[]), [2.0, 2.0, 2.0, 0.0]);
        assert_eq!(packed(4, 1, &[1.0, 2.0, 3.0], &[]), [1.0, 2.0, 3.0, 1.0]);
        assert_eq!(packed(4, 1, &[ABSENT], &[5.0]), [5.0; 4]);
        assert_eq!(packed(4, 1, &[], &[]), [0.0; 4]);
        let matrix: Vec<f32> = (0..16u8).map(f32::from).collect();
        assert_eq!(packed(3, 3, &matrix, &[]), [0., 1., 2., 0., 4., 5., 6., 0., 8., 9., 10., 0.]);
    }
}
