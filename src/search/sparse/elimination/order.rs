//! Orders of elimination. Any is correct, and the best is NP-hard to find, so these are two greedy ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::POLL_VERTICES;
use super::joins::WIDEST_BORDER;
use crate::gf2::{Bits, Tanner};
use crate::search::engine::Monitor;
use crate::search::sparse::Sparse;
use crate::search::tuning::elimination::WIDEST_FRONT;

/// Always a vertex with the fewest neighbours, which then become each other's. It suits whatever is like a tree.
pub(super) fn by_least_degree(sparse: &Sparse, monitor: &Monitor) -> Option<Vec<u32>> {
    let mut graph = Tanner::new(&sparse.rows, sparse.presses());
    let (mut order, mut is_taken) = (Vec::with_capacity(graph.len()), Bits::zeros(graph.len()));
    // Vertices by their degree. One whose degree has changed since is passed over.
    let mut waiting = vec![Vec::new(); WIDEST_BORDER + 1];
    let wait = |waiting: &mut [Vec<u32>], graph: &Tanner, vertex: u32| {
        waiting.get_mut(graph.degree(vertex)).into_iter().for_each(|alike| alike.push(vertex));
    };
    (0..graph.len() as u32).for_each(|vertex| wait(&mut waiting, &graph, vertex));
    while order.len() < graph.len() {
        let (degree, vertex) =
            waiting.iter_mut().enumerate().find_map(|(degree, alike)| Some((degree, alike.pop()?)))?;
        if is_taken.get(vertex as usize) || graph.degree(vertex) != degree {
            continue;
        }
        if !monitor.proceed_every(POLL_VERTICES, order.len() + 1) {
            return None;
        }
        let border = graph.isolate(vertex);
        for (place, &one) in border.iter().enumerate() {
            for &other in &border[..place] {
                if !graph.are_joined(one, other) {
                    graph.toggle(one, other);
                }
            }
        }
        border.into_iter().for_each(|other| wait(&mut waiting, &graph, other));
        is_taken.flip(vertex as usize);
        order.push(vertex);
    }
    Some(order)
}

/// One front, which always closes the check that opens the fewest others. It suits a grid or a code, where
/// separate fronts would be dear to join. Each seed starts elsewhere.
pub(super) fn by_sweep(sparse: &Sparse, seed: u64, monitor: &Monitor) -> Option<Vec<u32>> {
    let Sparse { columns, rows, .. } = sparse;
    let (mut order, mut front) = (Vec::new(), Vec::new());
    let (mut is_taken, mut is_met) = (Bits::zeros(sparse.presses()), Bits::zeros(sparse.checks()));
    let mut starts: Vec<usize> = (0..sparse.checks()).collect();
    match seed {
        0 => starts.sort_by_key(|&check| rows.span(check).len()),
        _ => starts
            .rotate_left(Xoshiro256PlusPlus::seed_from_u64(seed).random_range(0..sparse.checks().max(1))),
    }
    let mut opened = Vec::new();
    for start in starts {
        front.extend(is_met.insert(start).then_some(start));
        while !front.is_empty() {
            let list_opened = |opened: &mut Vec<usize>, check: usize| {
                let reached = rows
                    .get(check)
                    .filter(|&press| !is_taken.get(press))
                    .flat_map(|press| columns.get(press));
                opened.clear();
                opened.extend(reached.filter(|&other| !is_met.get(other)));
                opened.sort_unstable();
                opened.dedup();
                opened.len()
            };
            // Of equals the oldest goes first, which keeps the front straight.
            let place = (0..front.len()).min_by_key(|&place| list_opened(&mut opened, front[place]))?;
            let check = front.remove(place);
            list_opened(&mut opened, check);
            opened.iter().for_each(|&other| is_met.flip(other));
            front.append(&mut opened);
            if front.len() > WIDEST_FRONT || !monitor.proceed_every(64, order.len()) {
                return None;
            }
            order.extend(rows.get(check).filter(|&press| is_taken.insert(press)).map(|press| press as u32));
            order.push((sparse.presses() + check) as u32);
        }
    }
    Some(order)
}
