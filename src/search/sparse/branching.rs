//! Branch and bound on the presses that the relaxation leaves most in doubt.
//!
//! A node starts from its parent's shares, and ascends until its bound rules it out or is clearly not going to.
//! So the tree depends on the weight to beat, which other threads lower when they will. A task that wins
//! therefore looks for its solution again, knowing just its weight, and finds the same one on every run.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::ascent::{Node, Relaxation};
use super::root::Root;
use crate::gf2::Bits;
use crate::search::effort::Effort;
use crate::search::engine::{Claim, Incumbent, Partition, Race, Task, Trial};
use crate::search::tuning::branching::{
    COOLING, FEWEST_DIGITS, GROWTH, MOST_DIGITS, MOST_STEPS, PATIENCE, SAMPLE, SWEEPS_PER_STEP, WARM,
};

/// A depth-first search that can be left between any two nodes.
pub(super) struct Explorer {
    stack: Vec<Node>,
}

impl Explorer {
    pub fn new(root: Node) -> Self {
        Self { stack: vec![root] }
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    /// Visits a node, offering any solution under the limit, and returns the effort.
    pub fn step(
        &mut self,
        relaxation: &Relaxation,
        mut limit: usize,
        offer: &mut dyn FnMut(usize, Bits),
    ) -> Effort {
        let Some(mut node) = self.stack.pop() else { return 0 };
        let (mut effort, mut before, mut softness) = (0, f32::INFINITY, WARM);
        for _ in 0..MOST_STEPS {
            (0..SWEEPS_PER_STEP).for_each(|_| relaxation.sweep(&mut node, softness));
            effort += (SWEEPS_PER_STEP + 1) * relaxation.sweep_effort();
            let (exact, likeliest) = (relaxation.exact_bound(&node), node.likeliest());
            let weight = relaxation.sparse.weight(&likeliest);
            if weight < limit && relaxation.wrong_checks(&likeliest).is_zero() {
                offer(weight, likeliest);
                limit = weight;
            }
            let Some(exact) = exact.filter(|_| relaxation.rounded(exact) < limit) else { return effort };
            let shortfall = relaxation.shortfall(exact, limit);
            if (before - shortfall) * PATIENCE < shortfall {
                break;
            }
            before = shortfall;
            softness *= COOLING;
        }
        // With every press decided, the bound is exact, and the node was ruled out above.
        let press =
            most_doubtful(relaxation, &node, softness).next().expect("an open node has an open press");
        let is_made = node.beliefs[press] < 0.0;
        for (mut child, is_made) in [(node.clone(), !is_made), (node, is_made)] {
            relaxation.decide(&mut child, press, is_made);
            self.stack.push(child);
        }
        effort
    }
}

/// The open presses, the best to branch on first.
fn most_doubtful(relaxation: &Relaxation, node: &Node, softness: f32) -> impl Iterator<Item = usize> {
    let score = |press: usize| {
        (softness - node.beliefs[press].abs()) * relaxation.sparse.columns.span(press).len() as f32
    };
    let mut scored: Vec<(f32, usize)> = node.open_presses().map(|press| (score(press), press)).collect();
    std::iter::from_fn(move || {
        let place = (0..scored.len()).max_by(|&a, &b| scored[a].0.total_cmp(&scored[b].0))?;
        Some(scored.swap_remove(place).1)
    })
}

type OnBoard<'a> = &'a dyn Fn(usize) -> usize;

/// The same tree among threads and shards, and recorded.
pub(in crate::search) struct Measured<'a> {
    pub root: Root<'a>,
    /// The presses that tasks decide.
    pub presses: Vec<usize>,
    pub effort: Effort,
}

impl<'a> Measured<'a> {
    /// `None` if it would take more than `most`. `on_board` numbers a place in a solution, for the record.
    pub fn new(
        mut root: Root<'a>,
        on_board: OnBoard,
        limit: usize,
        most: Effort,
        trial: &Trial,
    ) -> Option<Self> {
        // A proof that has begun keeps its method and its presses, whatever would be chosen now.
        let (places, claims) = (&root.relaxation.sparse.places, trial.claims());
        let own = |&press: &usize| places.iter().position(|&place| on_board(place) == press);
        let begun: Option<Vec<usize>> = claims.iter().find_map(|claim| {
            let Claim::Presses { presses, .. } = claim else { return None };
            presses.iter().map(own).collect()
        });
        if trial.only_gathers() || begun.is_none() && !claims.is_empty() {
            return Some(Self { root, presses: begun?, effort: 0 });
        }
        while !root.is_finished {
            if trial.was_interrupted() {
                return None;
            }
            root.step(trial.monitor);
        }
        if let Some(presses) = begun {
            return Some(Self { root, presses, effort: 0 });
        }
        let effort = sampled_effort(&root, limit, most, trial)?;
        let presses = most_doubtful(&root.relaxation, &root.node, WARM).take(MOST_DIGITS).collect();
        Some(Self { root, presses, effort })
    }

    /// Rules out one weight after another. A search under a loose limit would cost far more than all of those.
    pub fn prove(&self, on_board: OnBoard, best: &mut Incumbent, trial: &Trial) {
        let relaxation = &self.root.relaxation;
        let mut under = relaxation.next_limit(best.lower_bound());
        while self.race(on_board, under, best, trial) && trial.bound_rest(best, 0, under) {
            under = relaxation.next_limit(under);
        }
    }

    /// Searches the solutions that weigh less than `under`, and says whether it ended. A task decides the first of
    /// the presses, and searches below that.
    fn race(&self, on_board: OnBoard, under: usize, best: &mut Incumbent, trial: &Trial) -> bool {
        let Self { root: Root { relaxation, node, bound, .. }, presses, .. } = self;
        let steps = |from: usize, to: usize| {
            std::iter::successors(Some(from), |&limit| Some(relaxation.next_limit(limit)))
                .take_while(|&limit| limit < to)
                .take(64)
                .count()
        };
        let portion = (1.0 - 1.0 / GROWTH) / GROWTH.powi(steps(under, best.weight) as i32);
        // A tie goes to the first find of the first task, so every process must cut the same tasks.
        let partition =
            Partition::new(1, Effort::MAX, presses.len().min(FEWEST_DIGITS + steps(*bound, under)));
        let on_board = |&press: &usize| on_board(relaxation.sparse.places[press]);
        let claim = || vec![Claim::Presses { presses: presses.iter().map(on_board).collect(), under }];
        // Each weight that is ruled out raises the bound, so it goes on even if it cannot finish.
        let poll = |remaining| trial.proceed_anyway(remaining);
        let race = Race::new(partition, best.standing(), &poll).recorded(trial, portion, claim);
        let run_task = |task: Task, _: &mut _| {
            let mut node = node.clone();
            for (digit, &press) in presses[..task.digits as usize].iter().rev().enumerate() {
                relaxation.decide(&mut node, press, task.prefix >> digit & 1 == 1);
            }
            let (mut explorer, mut least) = (Explorer::new(node.clone()), under);
            while !explorer.is_finished() && race.proceed() {
                explorer.step(relaxation, least.min(race.limit(task)), &mut |weight, _| least = weight);
            }
            let mut explorer = Explorer::new(node);
            while least < under.min(race.limit(task)) && !explorer.is_finished() && race.proceed() {
                let mut offer =
                    |weight, presses| race.offer(task, weight, || relaxation.sparse.placed(&presses));
                explorer.step(relaxation, least + 1, &mut offer);
            }
        };
        race.run(|| run_task).report(best)
    }
}

/// The effort of a search, from a few random nodes of each depth, after Knuth. `None` if it is over `most`.
fn sampled_effort(
    Root { relaxation, node: root, .. }: &Root,
    limit: usize,
    most: Effort,
    trial: &Trial,
) -> Option<Effort> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    // Each node of the sample stands for so many.
    let (mut sample, mut each, mut total) = (vec![root.clone()], 1.0, 0.0);
    while !sample.is_empty() {
        for node in std::mem::take(&mut sample) {
            let mut explorer = Explorer::new(node);
            total += each * explorer.step(relaxation, limit, &mut |_, _| ()) as f64;
            sample.append(&mut explorer.stack);
            if total as Effort > most || !trial.monitor.proceed() {
                return None;
            }
        }
        sample.shuffle(&mut rng);
        each *= (sample.len() as f64 / SAMPLE as f64).max(1.0);
        sample.truncate(SAMPLE);
    }
    Some(total as Effort)
}
