//! The cycle lemma's pruning on any ring, against trying every choice of rows.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::Size;
use crate::search::engine::{Claim, LATE};
use crate::search::switching::tests::least;
use crate::search::tests::{Rng, specimens};

#[test]
fn any_ring_and_any_size_of_task_find_the_same_lightest() {
    let mut rng = Rng::seed_from_u64(1);
    for (height, width) in [(3, 3), (5, 9), (9, 9), (11, 65), (13, 13), (15, 15), (15, 129)] {
        for cells in specimens(Size::new(width, height).unwrap(), &mut rng) {
            let grid = Grid::from_columns(cells, height);
            let fewest = least(&grid, Parity::Even);

            let (mut rows, mut groups) = ((0..height).collect::<Vec<_>>(), Vec::new());
            rows.shuffle(&mut rng);
            while !rows.is_empty() {
                groups.push(rows.split_off(rows.len().saturating_sub(rng.random_range(1..=3))));
            }
            let ring = Ring::recorded(&grid, vec![Claim::Lines { groups }]).unwrap();
            // The tightest incumbent that can lose prunes the most.
            let found = [(0, fewest), (4, fewest), (height - 1, fewest + 2)].map(|(digits, incumbent)| {
                let partition = Partition::new(ring.starts(), 1 << 40, digits.min(height - 1).min(8));
                let race = Race::new(partition, (incumbent, LATE), &|_| true);
                let find = search(&grid, &ring, Parity::Even, Isa::best(), &race).best.unwrap();
                (find.weight, grid.solution(&find.solution))
            });
            assert_eq!((found[0].0, found[0].1.weight()), (fewest, fewest));
            assert!(found[0] == found[1] && found[0] == found[2], "{height}x{width}");
        }
    }
}

#[test]
fn the_tallest_grid_keeps_its_sums_in_a_byte() {
    let mut rng = Rng::seed_from_u64(2);
    for (height, density) in [(65, 0.1), (101, 0.05), (MAX_HEIGHT, 0.0), (MAX_HEIGHT, 0.02)] {
        let sparse: Bits = (0..height * height).map(|_| rng.random_bool(density)).collect();
        let turned = Bits::random(height, &mut rng);
        let cells = sparse.iter().enumerate().map(|(cell, pressed)| pressed != turned.get(cell % height));
        let grid = Grid::from_columns(cells.collect(), height);
        let find = lightest(&grid, Parity::Any, sparse.weight() + 1, Isa::best(), &|_| true).best.unwrap();
        assert_eq!(
            (find.weight, grid.weight(&find.solution, Parity::Any)),
            (sparse.weight(), sparse.weight())
        );
    }
}
