//! Giving one place to the boxes that no order can tell apart, so that their true depths decide.

use super::{
    cycles::{Edge, strong_components},
    walk::{Covered, back_to_front},
};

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
    let by_turn = |(one, other): Edge| (turns[one as usize], turns[other as usize]);
    let honoured = covering.into_iter().flat_map(Covered::edges).map(by_turn);
    let honoured = honoured.filter(|(front, back)| front > back);
    let both_ways = holding.iter().copied().map(by_turn).flat_map(|(a, b)| [(a, b), (b, a)]);
    let group = strong_components(order.len(), honoured.clone().chain(both_ways));

    // A group goes by its first turn, so those with nothing between them keep their order.
    let mut leaders = vec![u32::MAX; order.len()];
    (0..).zip(&group).for_each(|(turn, &group)| leaders[group] = leaders[group].min(turn));
    let leader = |turn: u32| leaders[group[turn as usize]];
    let between = honoured.map(|(front, back)| (leader(front), leader(back)));
    let between = Covered::new(order.len(), between.filter(|(a, b)| a != b).collect());
    let listed = back_to_front(
        &Vec::from_iter(0..order.len() as u32),
        [&between, &Covered::default()],
        |_| 0.0,
    );
    let mut place_of = vec![0; order.len()];
    let of_leaders = listed.into_iter().filter(|&turn| leader(turn) == turn);
    (0..).zip(of_leaders).for_each(|(place, turn)| place_of[turn as usize] = place);
    let mut placed: Vec<_> =
        (0..).zip(order).map(|(turn, it)| (it, place_of[leader(turn) as usize])).collect();
    placed.sort_by_key(|&(_, place)| place);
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
