//! Ordering things that have parents.

/// Orders indices so that each follows its parent, or returns one that is its own ancestor.
pub fn parents_first(parents: &[Option<usize>]) -> Result<Vec<usize>, usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        Climbed,
        Ordered,
    }
    let mut marks = vec![Mark::Unseen; parents.len()];
    let mut order = Vec::with_capacity(parents.len());
    let mut climbed = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| marks[index] != Mark::Ordered) {
            if marks[index] == Mark::Climbed {
                return Err(index);
            }
            marks[index] = Mark::Climbed;
            climbed.push(index);
            next = parents[index];
        }
        for index in climbed.drain(..).rev() {
            marks[index] = Mark::Ordered;
            order.push(index);
        }
    }
    Ok(order)
}
