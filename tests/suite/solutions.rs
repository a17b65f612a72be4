//! Every solution, and the hardest board, against trying every set of presses.

use std::collections::HashMap;

use crossflip::{Analyzer, Board, Cell, Error, Generator, Puzzle, Rule, Target};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::{Model, cells, proven, size};

/// Small shapes, some with holes, under every preset and target.
fn settings() -> impl Iterator<Item = (Model, Rule, Board, Target)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..24).flat_map(|round| Model::every_preset().into_iter().map(move |preset| (round, preset))).map(
        move |(round, (model, rule))| {
            let size = size(rng.random_range(1..4), rng.random_range(2..5));
            let goal = Board::from_fn(size, |cell| {
                (cell.column == 0 || rng.random_bool(0.9)).then(|| rng.random_bool(0.5))
            });
            let blank = Board::from_fn(size, |cell| goal.get(cell).map(|_| false));
            (
                model,
                rule,
                blank,
                [Target::Off, Target::On, Target::Either, Target::Board(goal)][round % 4].clone(),
            )
        },
    )
}

/// For each board that can reach the target, its solutions as grids.
fn by_brute_force(model: &Model, blank: &Board, target: &Target) -> HashMap<Board, Vec<Board>> {
    let lit = Board::from_fn(blank.size(), |cell| blank.get(cell).map(|_| true));
    let goals = match target {
        Target::Off => vec![blank.clone()],
        Target::On => vec![lit],
        Target::Board(goal) => vec![goal.clone()],
        _ => vec![blank.clone(), lit],
    };
    let (presses, mut solutions) =
        (blank.cells().collect::<Vec<Cell>>(), HashMap::<Board, Vec<Board>>::new());
    for choice in 0..1 << presses.len() {
        let made = || {
            presses.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1).map(|(_, &press)| press)
        };
        let mut grid = blank.clone();
        made().for_each(|press| grid.set(press, true));
        goals.iter().for_each(|goal| {
            solutions.entry(model.pressed(goal.clone(), made())).or_default().push(grid.clone())
        });
    }
    solutions
        .values_mut()
        .for_each(|grids| grids.sort_by_cached_key(|grid| (grid.count_on(), format!("{grid:#}"))));
    solutions
}

#[test]
fn solutions_come_lightest_first_and_then_as_strings() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (model, rule, blank, target) in settings() {
        let every = by_brute_force(&model, &blank, &target);
        for _ in 0..12 {
            let board = Board::from_fn(blank.size(), |cell| blank.get(cell).map(|_| rng.random_bool(0.5)));
            let wanted = every.get(&board).cloned().unwrap_or_default();
            let puzzle = Puzzle::new(board, rule.clone()).unwrap().with_target(target.clone()).unwrap();
            let solutions = puzzle.solutions().unwrap();
            assert_eq!(solutions.log2_count().map_or(0, |exponent| 1 << exponent), wanted.len());
            assert_eq!(solutions.certificate().is_some(), wanted.is_empty());
            let list = solutions.list().unwrap();
            assert_eq!(
                list.count_shortest(),
                wanted.iter().filter(|grid| grid.count_on() == wanted[0].count_on()).count()
            );
            assert_eq!(
                list.map(|solution| solution.unwrap().to_board()).collect::<Vec<_>>(),
                wanted,
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn a_large_nullity_is_counted_but_not_listed() {
    let puzzle = |side| Puzzle::new(Board::all_on(size(side, side)), Rule::lights_out()).unwrap();
    let (within, past) = (puzzle(30), puzzle(39));
    assert_eq!(within.solutions().unwrap().list().unwrap().next().unwrap().unwrap().count(), 376);
    let solutions = past.solutions().unwrap();
    assert!(solutions.log2_count() == Some(32) && matches!(solutions.list(), Err(Error::Limit(_))));
}

#[test]
fn hardest_boards_and_distances_follow_the_shape_and_the_target() {
    for (model, rule, blank, target) in settings() {
        let every = by_brute_force(&model, &blank, &target);
        let most = every.values().map(|grids| grids[0].count_on()).max().unwrap();
        let analyzer = || Analyzer::new(rule.clone()).shape(&blank).target(target.clone());
        let hardest = analyzer().hardest(true).analyze(blank.size()).unwrap().hardest.unwrap();
        assert_eq!(
            (hardest.count, hardest.upper_bound, every[&hardest.board][0].count_on()),
            (most, most, most)
        );

        let analysis = analyzer().distances(true).analyze(blank.size()).unwrap();
        let at = |presses| every.values().filter(|grids| grids[0].count_on() == presses).count() as u64;
        assert_eq!(
            analysis.distances.unwrap().boards,
            (0..=most).map(at).collect::<Vec<_>>(),
            "{rule} {blank:?} {target:?}"
        );
        assert_eq!(analysis.cells, blank.cells().count());
    }
}

#[test]
fn the_hardest_lights_out_boards_are_the_published_ones() {
    for (side, most) in [(6, 36), (11, 65), (14, 123), (17, 199), (24, 375)] {
        let hardest = Analyzer::new(Rule::lights_out())
            .hardest(true)
            .time_limit(None)
            .analyze(size(side, side))
            .unwrap()
            .hardest
            .unwrap();
        assert_eq!(
            (hardest.count, hardest.upper_bound, proven(hardest.board, &Rule::lights_out()).count()),
            (most, most, most)
        );
    }
    let mut generator = Generator::new(Rule::lights_out(), size(9, 9), 1).unwrap().time_limit(None);
    assert_eq!(proven(generator.with_minimum(37).unwrap(), &Rule::lights_out()).count(), 37);
    let mut generator = Generator::new(Rule::lights_out(), size(11, 11), 1).unwrap().time_limit(None);
    assert!(matches!(generator.with_minimum(66), Err(Error::Invalid(_))));
}

#[test]
fn a_stopped_search_gives_a_proven_board_and_a_true_bound() {
    for (rule, side) in
        [(Rule::lights_out(), 9), (Rule::row_column(), 7), (Rule::row_column(), 15), (Rule::lights_out(), 39)]
    {
        let mut polls = 0..300;
        let watch = |_: &_| {
            polls.next().map_or(std::ops::ControlFlow::Break(()), |_| std::ops::ControlFlow::Continue(()))
        };
        let analysis = Analyzer::new(rule.clone()).hardest(true).analyze_watching(size(side, side), watch);
        let hardest = analysis.unwrap().hardest.unwrap();
        assert_eq!(proven(hardest.board, &rule).count(), hardest.count);
        let random =
            proven(Generator::new(rule.clone(), size(side, side), 1).unwrap().solvable(), &rule).count();
        assert!(0 < hardest.count && hardest.count.max(random) <= hardest.upper_bound, "{rule} {side}");
        assert!(hardest.upper_bound <= cells(size(side, side)).count() / 2 + 1);
    }
}

#[cfg(feature = "cli")]
#[test]
fn no_option_is_silently_ignored() {
    for arguments in [
        "analyze --size 4 --target on",
        "analyze --size 4 --format png",
        "analyze --size 4 --quiet-patterns --hardest --format png",
        "analyze --size 3..4 --hardest --target 000/000/000",
        "analyze --size 3..4 --shape -",
        "analyze --size 4..3x5",
        "analyze --size 1..40000x40000",
        "analyze",
        "analyze --size 3..9:0",
        "analyze --size 3,",
        "analyze --shape hexagon",
        "analyze --shape hexagon --size 3x4",
        "analyze --size 4 --format tikz",
        "--all-on 3 --no-caption",
        "matrix rank --size 4",
        "matrix of a.txt --size 4",
        "--all-on",
        "--all-on 3 --no-self",
        "solutions --all-on 3 --output all.png",
    ] {
        assert_eq!(crate::cli::run(arguments, "000\n000\n000\n").0, 2, "{arguments}");
    }
    let picture =
        crate::cli::run("analyze --rule lights-out --size 4..5 --quiet-patterns --format svg", "").1;
    assert_eq!(picture.matches("<use").count(), 4 * 16 + 2 * 25);
    let one = crate::cli::run("analyze --rule lights-out --size 5 --hardest --format svg", "").1;
    assert!(one.contains("needs: 15") && !one.contains("<title>5"), "one size has no bars");
    let table = crate::cli::run("analyze --rule lights-out --size 2,3..7:2 --hardest", "").1;
    let sizes: Vec<_> = table.lines().skip(1).map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(sizes, ["2x2", "3x3", "5x5", "7x7"]);
}
