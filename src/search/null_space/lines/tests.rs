//! Lines that are hidden in a basis, against brute force.

use rand::{RngExt, SeedableRng};

use super::search::Crossings;
use super::*;
use crate::search::engine::{self, Prover, Search, Trial};
use crate::search::null_space::split;
use crate::search::tests::{Rng, bare, cheapest, some_costs, unhurried};
use crate::search::tuning::schedule::PARALLEL_EFFORT;
use crate::search::{Coset, Costs};
use crate::with_threads;

/// Presses on the pairs of variables for which `copies` gives any, and on one variable where they are the same.
/// A variable has so many lines, and a press is on some of them. Returns all the lines.
fn crossing(
    variables: usize,
    bits: usize,
    rng: &mut Rng,
    mut copies: impl FnMut(usize, usize, &mut Rng) -> usize,
) -> Vec<Bits> {
    let mut lines = vec![Bits::default(); variables * bits];
    for (one, other) in (0..variables).flat_map(|one| (0..=one).map(move |other| (one, other))) {
        for copy in 0..copies(one, other, rng) {
            let forms = [1 + (other + copy) % ((1 << bits) - 1), 1 + (one + copy / 3) % ((1 << bits) - 1)];
            for (index, line) in lines.iter_mut().enumerate() {
                let own = [one, other].iter().position(|&variable| variable == index / bits);
                line.push(own.is_some_and(|side| forms[side] >> (index % bits) & 1 == 1));
            }
        }
    }
    lines
}

fn in_pairs(lines: &[Bits]) -> Vec<Bits> {
    let pair =
        |two: &[Bits]| Bits::from_words(two[0].len(), |word| two[0].words()[word] ^ two[1].words()[word]);
    lines.windows(2).map(pair).collect()
}

/// The component, if the basis is just one and its lines are found.
fn with_lines(basis: Vec<Bits>, costs: &Costs) -> Option<Component> {
    let [component] = <[Component; 1]>::try_from(unhurried(|monitor| split(basis, monitor))?).ok()?;
    let lines = find::among(&component.patterns, component.support.weight())
        .filter(|lines| !lines.rows.is_empty())?;
    Some(Component { lines: Some(Box::new(lines)).into(), ..component.costing(costs) })
}

#[test]
fn rings_and_dolls_are_exact() {
    // How often it searched with dolls and in a ring, with four values, and with odd lines.
    let (mut rng, mut seen) = (Rng::seed_from_u64(1), [0; 4]);
    for round in 0..4000 {
        let bits = rng.random_range(1..=2);
        let variables = rng.random_range(3..=12 / bits);
        let (side, is_bipartite, has_lone) = (variables / 2, rng.random_bool(0.6), rng.random_bool(0.3));
        let lines = crossing(variables, bits, &mut rng, |one, other, rng| match one == other {
            true => usize::from(has_lone && rng.random_bool(0.5)),
            false if is_bipartite && (one < side) == (other < side) => 0,
            false if bits == 2 => 9,
            false => rng.random_range(round % 2..3),
        });
        let len = lines[0].len();
        let costs = some_costs(len, round / 2, 100, &mut rng);
        let basis = if bits == 1 && rng.random_bool(0.4) { in_pairs(&lines) } else { lines };
        let Some(component) = (len > 0).then(|| with_lines(basis, &costs)).flatten() else { continue };
        let (lines, start) =
            (component.lines().unwrap(), component.take_from(&mut Bits::random(len, &mut rng)).best);
        let least = cheapest(&start.solution, &component.patterns, &component.costs);
        for is_ring in [false, true].into_iter().filter(|&is_ring| !is_ring || lines.is_bipartite) {
            let mut best = start.clone();
            unhurried(|monitor| {
                Crossings { component: &component, lines, is_ring }
                    .prove(&mut best, &Trial::new(monitor, None))
            });
            assert_eq!(
                (component.costs.weight(&best.solution), best.lower_bound()),
                (least, least),
                "round {round}"
            );
            assert_eq!(component.without_pivots(&best.solution), component.without_pivots(&start.solution));
            seen[usize::from(is_ring)] += 1;
        }
        seen[2] += usize::from(lines.variables.iter().any(|lines| lines.len() == 2));
        seen[3] += usize::from(lines.variables.iter().flatten().any(|line| line.is_odd));
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn a_search_of_many_tasks_is_the_same_on_any_threads() {
    let mut rng = Rng::seed_from_u64(2);
    for (variables, bits, side) in [(34, 1, 34), (34, 2, 17)] {
        let lines = crossing(variables, bits, &mut rng, |one, other, _| {
            usize::from(one != other && (bits == 1 || (one >= side) != (other >= side)))
        });
        let start = Bits::random(lines[0].len(), &mut rng);
        let component = with_lines(lines, Costs::unit()).unwrap();
        let found = [1, 2, 4].map(|threads| {
            let prove = || {
                let (mut best, mut prover) =
                    (component.take_from(&mut start.clone()).best, prover(&component, bare(1)).unwrap());
                unhurried(|monitor| prover.prove(&mut best, &Trial::new(monitor, None)));
                assert!(!best.is_open());
                assert!(prover.effort() > 2 * PARALLEL_EFFORT, "{}", prover.effort());
                best.solution
            };
            with_threads(threads, prove).unwrap()
        });
        assert!(found[0] == found[1] && found[0] == found[2]);
    }
}

#[test]
fn whole_grids_are_played_as_the_switching_game() {
    let (mut rng, mut played) = (Rng::seed_from_u64(3), [0; 2]);
    for round in 0..1500 {
        let (rows, columns, is_even) = (rng.random_range(3..8), rng.random_range(3..8), round % 2 == 0);
        let lines =
            crossing(rows + columns, 1, &mut rng, |one, other, _| usize::from(one >= rows && other < rows));
        let Some(component) = with_lines(if is_even { in_pairs(&lines) } else { lines }, Costs::unit())
        else {
            continue;
        };
        let (mut presses, density) = (Bits::zeros(rows * columns), rng.random_range(0.05..0.6));
        (0..presses.len()).for_each(|press| presses.flip_if(press, rng.random_bool(density)));
        let start = component.share_of(&presses);
        let Some(part) = game(&component, bare(1), &mut presses) else { continue };
        // Any solution in a record must be recognised, and nothing else.
        let project = part.embedding.project.as_ref().unwrap();
        let moved =
            |change: Bits| Bits::from_words(presses.len(), |word| start.words()[word] ^ change.words()[word]);
        assert!(
            project(&moved(component.sum(5))).is_some()
                && project(&moved(Bits::from_ones(64, [0]))).is_none()
        );

        let search = Search::new(Coset::new(0, presses, 0), vec![part], Costs::unit(), true);
        let found = unhurried(|monitor| engine::run(vec![search], monitor)).unwrap();
        let least = cheapest(&start, &component.patterns, Costs::unit());
        assert_eq!((found.weight, found.lower_bound), (least, least), "round {round}");
        assert_eq!(
            component.without_pivots(&component.share_of(&found.presses)),
            component.without_pivots(&start)
        );
        played[round % 2] += 1;
    }
    assert!(played.iter().all(|&count| count > 100), "{played:?}");
}
