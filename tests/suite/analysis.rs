//! Analyses and generated boards.

use std::collections::HashMap;

use crossflip::{Analyzer, Board, Error, Generator, Rule};

use crate::model::{Model, cells, proven, size};

#[test]
fn distances_and_quiet_patterns_match_the_model() {
    let lopsided = (
        Model::Stencil { offsets: vec![(0, 0), (0, 1), (1, -1)], wrap: true },
        Rule::stencil(&"000/011/100".parse().unwrap()).unwrap().wrapped().unwrap(),
    );
    for (model, rule) in Model::every_preset().into_iter().chain([lopsided]) {
        for size in [size(1, 1), size(3, 3), size(4, 4), size(3, 5), size(3, 6)] {
            let analysis =
                Analyzer::new(rule.clone()).distances(true).quiet_patterns(true).analyze(size).unwrap();
            let (table, distances) = (model.distances(size), analysis.distances.unwrap());
            let boards_at = |distance| table.iter().filter(|&&found| found == Some(distance)).count() as u64;
            assert_eq!(
                distances.boards,
                (0..).map(boards_at).take_while(|&boards| boards > 0).collect::<Vec<_>>()
            );
            assert_eq!(proven(analysis.hardest.unwrap().board, &rule).count(), distances.boards.len() - 1);
            assert_eq!(distances.boards.iter().sum::<u64>(), 1 << analysis.rank);

            let patterns = analysis.quiet_patterns.unwrap();
            let entry = |pattern: usize, cell: usize| {
                patterns[pattern].to_array()[(cell / size.columns(), cell % size.columns())]
            };
            assert_eq!(
                crossflip::gf2::Matrix::from_fn(patterns.len(), cells(size).count(), entry).unwrap().rank(),
                analysis.nullity
            );
            for pattern in &patterns {
                let presses = cells(size).filter(|&cell| pattern.get(cell) == Some(true));
                assert_eq!(model.pressed(Board::all_off(size), presses), Board::all_off(size));
            }
        }
    }
}

#[test]
fn the_handheld_game_needs_at_most_15_presses() {
    let distances =
        Analyzer::new(Rule::lights_out()).distances(true).analyze(size(5, 5)).unwrap().distances.unwrap();
    assert_eq!((distances.boards.len() - 1, distances.boards.iter().sum::<u64>()), (15, 1 << 23));
}

#[test]
fn distances_past_the_limit_are_refused() {
    for side in [6, 30_000] {
        assert!(matches!(
            Analyzer::new(Rule::lights_out()).distances(true).check(size(side, side)),
            Err(Error::Limit(_))
        ));
    }
}

#[test]
fn generated_boards_are_uniform_among_the_solvable() {
    let (mut generator, mut seen) =
        (Generator::new(Rule::row_column(), size(3, 3), 1).unwrap(), HashMap::new());
    (0..32_000).for_each(|_| *seen.entry(generator.solvable()).or_insert(0) += 1);
    assert_eq!(seen.len(), 32);
    // Each count has a mean of 1000 and a standard deviation of 31.
    assert!(seen.values().all(|count| (870..1130).contains(count)));
    seen.into_keys().for_each(|board| drop(proven(board, &Rule::row_column())));
}

#[test]
fn a_seed_fixes_the_boards() {
    let board = |seed| Generator::new(Rule::row_column(), size(4, 4), seed).unwrap().solvable().to_string();
    assert_eq!(board(1), "---+\n+-+-\n+---\n----\n");
    assert_ne!(board(1), board(2));
}

#[test]
fn every_possible_minimum_can_be_asked_for() {
    for (rule, side, most) in
        [(Rule::lights_out(), 5, 15), (Rule::row_column(), 5, 8), (Rule::row_column(), 6, 36)]
    {
        let mut generator = Generator::new(rule.clone(), size(side, side), 1).unwrap();
        for presses in 0..=most {
            assert_eq!(proven(generator.with_minimum(presses).unwrap(), &rule).count(), presses);
        }
        assert!(matches!(generator.with_minimum(most + 1), Err(Error::Invalid(_))));
    }
    let mut generator = Generator::new(Rule::row_column(), size(15, 15), 1).unwrap();
    assert_eq!(proven(generator.with_minimum(75).unwrap(), &Rule::row_column()).count(), 75);
}
