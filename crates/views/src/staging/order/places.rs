//! Giving one place to the boxes that no order can tell apart, so that their true depths decide.

use super::{cycles::Edge, walk::Covered};

const UNSEEN: u32 = u32::MAX;
const PLACED: u32 = u32::MAX - 1;

/// Each box of `order` with its place, from back to front. A box shares its place with those that
/// it holds, and with any that is in front of one of those and behind another.
pub(super) fn places(
    order: Vec<u32>,
    covering: [&Covered; 2],
    holding: &[Edge],
) -> Vec<(u32, u32)> {
    if holding.is_empty() {
        return order.into_iter().zip(0..).collect();
    }
    let mut turns = vec![0; order.len()];
    (0..).zip(&order).for_each(|(turn, &number)| turns[number as usize] = turn);
    let both_ways = holding.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let held = Covered::new(order.len(), both_ways.collect());
    // An edge that the order gave up, to break a cycle, does not count.
    let behind = |front: u32| {
        let covered = covering[0].by(front).iter().chain(covering[1].by(front));
        let turns = &turns;
        covered
            .filter(move |&&back| turns[back as usize] < turns[front as usize])
            .chain(held.by(front))
    };

    // Tarjan's algorithm ends each strong component after all that lie behind it. It runs in every
    // frame, so it walks the edges where they are. `lowest` is the earliest open box in reach.
    let mut lowest = vec![UNSEEN; order.len()];
    let (mut placed, mut place) = (Vec::with_capacity(order.len()), 0);
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for &start in &order {
        let mut entered = (lowest[start as usize] == UNSEEN).then_some(start);
        loop {
            if let Some(front) = entered {
                lowest[front as usize] = open.len() as u32;
                path.push((front, open.len(), behind(front).peekable()));
                open.push(front);
            }
            let Some((front, depth, edges)) = path.last_mut() else { break };
            while let Some(&back) = edges.next_if(|&&back| lowest[back as usize] != UNSEEN) {
                lowest[*front as usize] = lowest[*front as usize].min(lowest[back as usize]);
            }
            entered = edges.peek().map(|&&back| back);
            if entered.is_some() {
                continue;
            }
            if lowest[*front as usize] as usize == *depth {
                open[*depth..].sort_unstable_by_key(|&it| turns[it as usize]);
                for member in open.drain(*depth..) {
                    lowest[member as usize] = PLACED;
                    placed.push((member, place));
                }
                place += 1;
            }
            path.pop();
        }
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_lies_between_a_holder_and_what_it_holds_shares_their_place() {
        // 4 holds 0, and 2 is between them. 3 covers 1, and neither meets the others.
        let covering = Covered::new(5, vec![(2, 0), (4, 2), (3, 1)]);
        let found = places(vec![0, 1, 2, 3, 4], [&covering, &Covered::default()], &[(4, 0)]);
        assert_eq!(found, [(0, 0), (2, 0), (4, 0), (1, 1), (3, 2)]);
    }
}
