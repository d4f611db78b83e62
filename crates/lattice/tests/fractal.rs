//! Fractal coordinates against published figures and against the cells that tiles hold.
#![cfg(test)]

use fastrand::Rng;
use lattice4::{Side, Tile};

fn origin_lows<const S: i64>() -> Vec<i64> {
    (1..=6).map(|height| Tile::<2, S>::new(height, [0, 0]).unwrap().low()[0]).collect()
}

#[test]
fn origin_tiles_are_centred_for_odd_scales_and_grow_each_way_in_turn_for_two() {
    assert_eq!(origin_lows::<2>(), [0, -2, -2, -10, -10, -42]);
    assert_eq!(origin_lows::<5>(), (1..=6).map(|height| (1 - 5i64.pow(height)) / 2).collect::<Vec<_>>());
}

#[test]
fn regression_from_two_to_the_32_takes_30_steps_at_scale_five() {
    let chain: Vec<_> = Tile::<2, 5>::cell([1 << 32, 0]).unwrap().regression().collect();
    assert!(chain.iter().map(|tile| tile.height()).eq((1..=15).chain((0..15).rev())));
    assert_eq!(chain.iter().position(|tile| tile.is_origin()), Some(14));
    assert_eq!(chain.last().unwrap().index(), [0, 0]);
}

fn check<const D: usize, const S: i64>(range: i64) {
    let top = Tile::<D, S>::new(Tile::<D, S>::TOP, [0; D]).unwrap();
    let (low, high) = (top.low()[0], top.low()[0] + top.side() - 1);
    assert!(low <= -range && range <= high);
    assert_eq!((top.parent(), top.child([S; D]), top.border_owner(Side::plus(0))), (None, None, None));
    assert_eq!(Tile::<D, S>::new(u32::MAX, [0; D]), None);
    assert!([low - 1, high + 1, i64::MIN, i64::MAX].iter().all(|&x| Tile::<D, S>::cell([x; D]).is_none()));

    let mut rng = Rng::with_seed(S as u64);
    let random = (0..200).map(|n| [(); D].map(|()| rng.i64(low..=high) >> (n % 62)));
    for cell in random.chain([[low; D], [high; D]]) {
        let tile = Tile::<D, S>::cell(cell).unwrap();
        let lowest_with = |other| tile.ancestors().find(|ancestor| ancestor.contains(other));
        assert!(tile.ancestors().all(|ancestor| ancestor.contains(cell)));
        for (child, parent) in tile.ancestors().zip(tile.ancestors().skip(1)) {
            assert_eq!(parent.child(child.place()), Some(child));
            assert_eq!(child.low()[1], parent.low()[1] + child.place()[1] * child.side());
        }
        for side in Side::all(D + 1) {
            assert_eq!(tile.border_ancestor(side), side.of(cell).and_then(lowest_with));
        }
        let halfway = cell.map(|x| x / 2);
        assert_eq!(Some(tile.common_ancestor(Tile::cell(halfway).unwrap())), lowest_with(halfway));
        assert_eq!(tile.regression().count() as u32, 2 * lowest_with([0; D]).unwrap().height());
        let children: Vec<_> = tile.parent().unwrap().children().collect();
        assert!(children.len() as i64 == S.pow(D as u32) && children.contains(&tile));
        assert_eq!(tile.children().count(), 0);
    }
}

#[test]
fn kinship_agrees_with_the_cells_held_out_to_the_ends_of_the_range() {
    check::<4, 2>(1 << 60);
    check::<3, 3>(1 << 54);
    check::<4, 4>(1 << 54);
    check::<2, 5>(1 << 59);
    check::<2, 50>(1 << 54);
    check::<2, 64>(1 << 54);
}
