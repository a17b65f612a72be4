//! Quarters against the plain walk, with every threshold lowered.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Board, Rule, Shape};
use crate::reduce::System;
use crate::search::algorithm::Algorithm;
use crate::search::engine::{self, Claim, Findings, Journal, Monitor, Part, Search, Shard};
use crate::search::null_space::split;
use crate::search::tests::{Rng, specimens, unhurried, walked_minimum};
use crate::search::tuning::schedule::PARALLEL_EFFORT;
use crate::search::{Coset, Costs};

fn components(rule: &Rule, shape: &Shape) -> Vec<Component> {
    let system = System::new(rule, shape).unwrap();
    unhurried(|monitor| split(system.null_basis(0..system.dimensions().nullity), monitor)).unwrap()
}

fn quartered(component: &Component, size: Size) -> Quartering {
    Quartering::measure(component, |press| quarter_of(component.cell(press, size))).unwrap()
}

/// Proves from a start, allowing so many polls, and checks that the result is a solution of its weight.
fn proved(prover: &mut ByQuarters, mut start: Bits, mut polls: usize) -> (Incumbent, bool) {
    let mut best = prover.component.take_from(&mut start).best;
    let coset = prover.component.without_pivots(&best.solution);
    let mut watch = |_: &_| {
        polls = polls.saturating_sub(1);
        if polls == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let monitor = Monitor::new(None, &mut watch);
    let trial = Trial::new(&monitor, None);
    prover.prove(&mut best, &trial);
    assert_eq!(
        (best.solution.weight(), prover.component.without_pivots(&best.solution)),
        (best.weight, coset)
    );
    (best, trial.was_interrupted())
}

#[test]
fn any_stencil_and_shape_gets_the_minimum_or_a_true_bound() {
    let (mut rng, mut proofs, mut uneven) = (Rng::seed_from_u64(1), 0, 0);
    for round in 0..1500 {
        let size = Size::new(rng.random_range(1..20), rng.random_range(2..20)).unwrap();
        let shape = Shape::new(
            size,
            Some((0..size.area()).map(|_| round % 5 == 0 && rng.random_bool(0.02)).collect()),
        );
        let pattern = Board::from_fn(Size::new(3, 3).unwrap(), |_| rng.random_bool(0.6));
        let rule = Rule::stencil(&pattern).ok().filter(|_| round % 2 == 0).unwrap_or_else(Rule::lights_out);
        let rule = if round % 3 == 0 { rule.wrapped().unwrap() } else { rule };
        for component in components(&rule, &shape)
            .iter()
            .filter(|component| (4..=16).contains(&component.nullity()))
            .take(2)
        {
            let quartering = &quartered(component, size);
            uneven += usize::from(
                quartering.quarters.iter().any(|quarter| quarter.rank != quartering.quarters[0].rank),
            );
            for start in specimens(size, &mut rng) {
                // Short lists must be lengthened, or leave outliers, or give up with a bound.
                let (first, is_capped) = (1 << rng.random_range(0..6), rng.random_bool(0.4));
                let lengths = first..=if is_capped { first } else { 1 << 16 };
                let (best, _) = proved(
                    &mut ByQuarters { component, quartering, layout: Some(size), lengths },
                    start,
                    usize::MAX,
                );
                let least = walked_minimum(&best.solution, &component.patterns);
                assert!(
                    best.lower_bound() <= least && (is_capped || !best.is_open()),
                    "{rule:?} on {shape:?}"
                );
                proofs += usize::from(!best.is_open());
            }
        }
    }
    assert!(proofs > 1500 && uneven > 50, "{proofs} proofs, {uneven} uneven");
}

/// Makes a prover seem long enough to record, and starts it at once.
struct Recorded<'a>(ByQuarters<'a>);

impl Prover for Recorded<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Quarters
    }

    fn effort(&self) -> Effort {
        PARALLEL_EFFORT
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        self.0.prove(best, trial);
    }
}

/// The presses and the lower bound.
fn searched(prover: ByQuarters, start: &Bits, journal: Option<&Journal>) -> (Bits, usize) {
    let mut presses = start.clone();
    let part = prover.component.take_from(&mut presses);
    let part = Part { provers: vec![Box::new(Recorded(prover))], ..part };
    let mut go_on = |_: &_| ControlFlow::Continue(());
    let monitor = journal.into_iter().fold(Monitor::new(None, &mut go_on), Monitor::recording);
    let search = Search::new(Coset::new(0, presses, 0), vec![part], Costs::unit(), true);
    let found = engine::run(vec![search], &monitor).unwrap();
    (found.presses, found.lower_bound)
}

#[test]
fn shards_that_never_meet_cover_every_round_and_outlier() {
    let (mut rng, mut outliers, mut later_rounds) = (Rng::seed_from_u64(3), 0, 0);
    let mut unforeseen = 0;
    for side in [9, 19, 23, 30] {
        let size = Size::new(side, side).unwrap();
        let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
        let quartering = &quartered(component, size);
        for (start, first) in
            specimens(size, &mut rng).iter().flat_map(|start| [2, 8, 32].map(|first| (start, first)))
        {
            let search = |journal: Option<&Journal>| {
                searched(
                    ByQuarters { component, quartering, layout: Some(size), lengths: first..=1 << 16 },
                    start,
                    journal,
                )
            };
            let (whole, gathered) = (search(None), Journal::new());
            for number in 1..=3 {
                assert!(search(Some(&gathered)).1 <= whole.1);
                assert!(number > 1 || !gathered.is_past_estimate());
                unforeseen += usize::from(gathered.is_past_estimate());
                let mut journal = Journal::new();
                journal.shard = Shard::new(number, 3).ok();
                search(Some(&journal));
                let findings = journal.take_fresh();
                for claim in findings.parts.values().flat_map(|entry| entry.work.keys()) {
                    outliers += usize::from(matches!(claim, Claim::Solutions { .. }));
                    later_rounds +=
                        usize::from(matches!(*claim, Claim::States { length, .. } if length > first));
                }
                gathered.absorb(&findings);
            }
            assert!(search(Some(&gathered)) == whole && whole.0.weight() == whole.1, "{side} from {first}");
        }
    }
    assert!(outliers > 10 && later_rounds > 10, "{outliers} outliers, {later_rounds} later rounds");
    assert!(unforeseen > 0);
}

/// Random presses with no mirror line, one or two.
fn mirrored(side: usize, mirrors: usize, rng: &mut Rng) -> Bits {
    let grid: Vec<bool> = (0..side * side).map(|_| rng.random_bool(0.5)).collect();
    let fold = |place: usize, is_folded: bool| if is_folded { place.min(side - 1 - place) } else { place };
    (0..side * side)
        .map(|index| grid[fold(index / side, mirrors > 0) * side + fold(index % side, mirrors > 1)])
        .collect()
}

/// Makes lists of this length, and sweeps for the lightest of `solutions` that has just one listed state.
/// Says whether there was one for a sweep to find.
fn sweep_finds(
    prover: &ByQuarters,
    base: &Bits,
    length: usize,
    solutions: impl Iterator<Item = Bits>,
) -> bool {
    let (component, quarters, moves) = (prover.component, &prover.quartering.quarters, &prover.moves(base));
    let mut go_on = |_: &_| ControlFlow::Continue(());
    let monitor = Monitor::new(None, &mut go_on);
    let round = Round { component, quarters, base, moves, trial: &Trial::new(&monitor, None), number: 0 };
    let lists = lists::make(&round, length).unwrap();
    let has_outlier = |solution: &Bits| {
        let is_listed = |&(quarter, list): &(&Quarter, &lists::List)| {
            quarter.presses.iter().filter(|&&(press, _)| solution.get(press)).count() < list.unlisted
        };
        quarters.iter().zip(&lists).filter(is_listed).count() == 1
    };
    let lightest = solutions.filter(has_outlier).map(|solution| solution.weight()).min();
    let Some(lightest) = lightest.filter(|&weight| weight < lists.iter().map(|list| list.unlisted).sum())
    else {
        return false;
    };
    // The closest of rivals leaves the sweep no room to spare.
    let mut best = Incumbent::new(base.clone(), lightest + 1, false);
    outliers::sweep(&round, &lists, &mut best);
    assert_eq!(
        [best.weight, best.solution.weight()],
        [lightest; 2],
        "lists of {length} for {:?}",
        prover.layout
    );
    true
}

#[test]
fn a_sweep_finds_the_lightest_solution_with_one_listed_state() {
    let (mut rng, mut sweeps) = (Rng::seed_from_u64(4), 0);
    for (side, boards) in [(9, 600), (16, 300), (29, 300), (23, 60), (19, 30)] {
        let size = Size::new(side, side).unwrap();
        let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
        let prover = ByQuarters {
            component,
            quartering: &quartered(component, size),
            layout: Some(size),
            lengths: 1..=1,
        };
        for board in 0..boards {
            let mut start = mirrored(side, board % 3, &mut rng);
            let base = &component.without_pivots(&component.take_from(&mut start).best.solution);
            let solutions = (0..1 << component.nullity()).map(|choice| component.moved(base, choice));
            sweeps += usize::from(sweep_finds(&prover, base, 1 << rng.random_range(0..4), solutions));
        }
    }
    assert!(sweeps > 200, "{sweeps} sweeps");
}

/// These quarters have many tables, some of which the symmetries skip.
#[test]
fn a_sweep_of_large_quarters_finds_the_minimum_that_long_lists_do() {
    let (mut rng, size, mut sweeps) = (Rng::seed_from_u64(6), Size::new(65, 65).unwrap(), [0; 3]);
    let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
    let (quartering, lengths) =
        (&quartered(component, size), first_length(component.nullity())..=LONGEST_LIST);
    assert!(quartering.quarters.iter().all(|quarter| quarter.rank >= 20));
    let prover = &mut ByQuarters { component, quartering, layout: Some(size), lengths };
    for board in 0..30 {
        let shortest = proved(prover, mirrored(65, board % 3, &mut rng), usize::MAX).0.solution;
        let base = &component.without_pivots(&shortest);
        let finds = |bits: usize| sweep_finds(prover, base, 1 << bits, [shortest.clone()].into_iter());
        sweeps[board % 3] += usize::from((4..12).any(finds));
    }
    assert!(sweeps.iter().all(|&sweeps| sweeps > 0), "{sweeps:?} sweeps");
}

#[test]
fn shards_share_a_sweep() {
    let (mut rng, size, mut wins) = (Rng::seed_from_u64(5), Size::new(19, 19).unwrap(), 0);
    let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
    let quartering = &quartered(component, size);
    for board in 0..1500 {
        let (start, length) = (mirrored(19, 1 + board % 2, &mut rng), 2 << rng.random_range(0..4));
        let prover = || ByQuarters { component, quartering, layout: Some(size), lengths: length..=length };
        let (best, _) = proved(&mut prover(), start.clone(), usize::MAX);
        let is_sweeps_find = best.standing().1 >> 32 > ROUND_STAGES.into();
        if best.is_open() || !is_sweeps_find {
            continue;
        }
        assert_eq!(best.weight, walked_minimum(&best.solution, &component.patterns));
        wins += 1;
        // A shard that knows only a heavy solution may see no use in a sweep, so each runs twice.
        let mut known = Findings::default();
        let knowing = |known: &Findings, shard: Option<Shard>| {
            let mut journal = Journal::new();
            journal.absorb(known);
            journal.shard = shard;
            journal
        };
        for number in [1, 2, 3, 1, 2, 3] {
            let journal = knowing(&known, Shard::new(number, 3).ok());
            searched(prover(), &start, Some(&journal));
            known.absorb(&journal.take_fresh());
        }
        let gathered = searched(prover(), &start, Some(&knowing(&known, None)));
        assert!(
            gathered == searched(prover(), &start, None) && gathered.1 == gathered.0.weight(),
            "board {board}"
        );
    }
    assert!(wins > 2, "{wins} wins");
}

#[test]
fn patterns_past_the_first_word_are_chosen_too() {
    let size = Size::new(123, 123).unwrap();
    let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
    let quartering = quartered(component, size);
    assert_eq!(component.nullity(), 80);
    for quarter in &quartering.quarters {
        for choice in [1 << 79, 0x1234_5678_9abc_def0_1357] {
            let (presses, state) = (component.sum(choice), image::<u64>(&quarter.states, choice));
            assert!(
                quarter
                    .presses
                    .iter()
                    .all(|&(press, form)| presses.get(press) == crate::gf2::parity(form & state))
            );
            assert_eq!(image::<u64>(&quarter.states, image::<Choice>(&quarter.choices, state)), state);
        }
    }
}

#[test]
fn stopping_at_any_poll_keeps_the_bound_true() {
    let size = Size::new(30, 30).unwrap();
    let component = &components(&Rule::lights_out(), &Shape::new(size, None))[0];
    let quartering = &quartered(component, size);
    for start in specimens(size, &mut Rng::seed_from_u64(2)) {
        let prover = &mut ByQuarters { component, quartering, layout: Some(size), lengths: 4..=256 };
        let whole = proved(prover, start.clone(), usize::MAX).0;
        assert_eq!(whole.lower_bound(), walked_minimum(&whole.solution, &component.patterns));
        for polls in 1.. {
            let (best, interrupted) = proved(prover, start.clone(), polls);
            assert!(best.lower_bound() <= whole.weight && whole.weight <= best.weight);
            if !interrupted {
                break;
            }
        }
    }
}

/// The second check on docs/minima.md: no symmetry is used, and the start is another.
#[test]
#[ignore = "it takes minutes; SIDES names the boards"]
fn all_on_minima_without_symmetry() {
    let manual = std::fs::read_to_string("docs/minima.md").unwrap();
    for side in std::env::var("SIDES").unwrap().split(' ').map(|side| side.parse::<usize>().unwrap()) {
        let shape = Shape::new(Size::new(side, side).unwrap(), None);
        let mut presses = System::new(&Rule::lights_out(), &shape).unwrap().attempt(&shape.cells()).presses;
        let mut total = 0;
        for component in &components(&Rule::lights_out(), &shape) {
            let quartering =
                &Quartering::measure(component, |press| 3 - quarter_of(component.cell(press, shape.size)))
                    .unwrap();
            let prover = &mut ByQuarters {
                component,
                quartering,
                layout: None,
                lengths: 2 * first_length(component.nullity())..=2 * LONGEST_LIST,
            };
            let (best, _) = proved(prover, presses.clone(), usize::MAX);
            assert!(!best.is_open());
            component.take_from(&mut presses);
            total += best.weight;
        }
        let row = manual.lines().find(|line| line.starts_with(&format!("| {} |", (side - 1) / 10 * 10)));
        let listed = row.unwrap().split('|').nth(2 + (side - 1) % 10).unwrap().trim();
        assert_eq!((total + presses.weight()).to_string(), listed, "{side}");
        println!("{side}: {listed}");
    }
}
