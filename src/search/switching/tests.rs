//! Each method of the game, by itself, against trying every choice of rows.

use rand::SeedableRng;

use super::bounds::Bound;
use super::*;
use crate::puzzle::Size;
use crate::search::tests::{Rng, specimens, unhurried};
use crate::simd::Isa;

fn grids(shapes: &[(usize, usize)]) -> Vec<Grid> {
    let mut rng = Rng::seed_from_u64(1);
    let of_shape = |&(height, width): &(usize, usize)| {
        let columns = specimens(Size::new(width, height).unwrap(), &mut rng);
        columns.into_iter().map(move |cells| Grid::from_columns(cells, height))
    };
    shapes.iter().flat_map(of_shape).collect()
}

pub(super) fn least(grid: &Grid, allowed: Parity) -> usize {
    let weight = |choice: u64| grid.weight(&Bits::from_words(grid.height(), |_| choice), allowed);
    (0..1 << (grid.height() - 1)).map(weight).min().unwrap()
}

const ODD: &[(usize, usize)] =
    &[(1, 1), (1, 9), (3, 3), (5, 63), (7, 65), (9, 9), (11, 131), (13, 13), (15, 17), (17, 17)];

#[test]
fn branch_and_bound_is_exact_and_the_same_on_every_instruction_set() {
    for grid in grids(ODD) {
        let (fewest, start) =
            (least(&grid, Parity::Even), grid.weight(&Bits::zeros(grid.height()), Parity::Even));
        let search = |(_, isa)| {
            let finish = branch::lightest(&grid, Parity::Even, start + 2, isa, &|_| true);
            finish.best.filter(|_| finish.ended).map(|find| (find.weight, find.solution)).unwrap()
        };
        let results: Vec<_> = Isa::available().into_iter().map(search).collect();
        let (weight, flips) = &results[0];
        assert_eq!((*weight, grid.solution(flips).weight()), (fewest, fewest));
        assert!(results.iter().all(|result| *result == results[0]));
    }
}

#[test]
fn relaxed_minima_are_exact_for_any_height() {
    for grid in grids(&[(2, 7), (6, 70), (8, 9), (12, 13), (16, 21)]) {
        assert_eq!(branch::relaxed_minimum(&grid, Isa::best(), &|_| true), Some(least(&grid, Parity::Any)));
    }
}

#[test]
fn every_bound_is_a_lower_bound() {
    let mut rng = Rng::seed_from_u64(2);
    let free = grids(&[(2, 7), (8, 9), (9, 9), (11, 12), (12, 12)])
        .into_iter()
        .map(|grid| grid.allowing(Parity::Any));
    for grid in grids(ODD).into_iter().chain(free) {
        let fewest = least(&grid, grid.allowed);
        let spectral = [0, 3, 200].map(|sweeps| Bound::Spectral { sweeps });
        for bound in spectral.into_iter().chain([
            Bound::Margins,
            Bound::Strips { height: 4 },
            Bound::Strips { height: 9 },
        ]) {
            for flips in [grid.descend(grid.aligned()), Bits::random(grid.height(), &mut rng)] {
                assert!(unhurried(|monitor| bound.compute(&grid, &flips, monitor)) <= fewest, "{bound:?}");
            }
        }
    }
}

#[test]
fn every_bound_is_tight_on_a_sparse_grid() {
    let grid = Grid::from_columns(Bits::from_ones(41 * 41, (0..41).map(|step| step * 42)), 41);
    for bound in [Bound::Margins, Bound::Spectral { sweeps: 200 }, Bound::Strips { height: 9 }] {
        assert_eq!(unhurried(|monitor| bound.compute(&grid, &Bits::zeros(41), monitor)), 41, "{bound:?}");
    }
}

#[test]
fn tabu_search_finds_the_minimum_of_small_grids() {
    for grid in grids(ODD) {
        let mut walker = Tabu::new(&grid, Bits::zeros(grid.height()), Parity::Even, 0);
        walker.walk(&grid, 2_000_000, &|| true);
        let (weight, flips) = walker.best();
        assert_eq!((weight, grid.solution(flips).weight()), (least(&grid, Parity::Even), weight));
    }
}
