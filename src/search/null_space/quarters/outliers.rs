//! What a join leaves: solutions with three quarters unlisted, and a fourth light enough to make up for them.
//!
//! Such a state is an outlier. The lightest few each get a transform of all their solutions, for no more
//! effort than new lists would take. If the lists cannot be longer, a sweep takes them all together.
//!
//! Call what an unlisted quarter weighs beyond its list its excess, and the quarter of least excess the
//! outlier's partner. The three excesses must fit the room that the outlier leaves, so the partner's is
//! under a third of that. Few states are so light. A sweep scans the quarters again, and tries each such state
//! with the outliers as it goes by. So it reaches as far as much longer lists would, and stores nothing.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use super::lists::List;
use super::pairing::{Pairing, Scale};
use super::scan::Scan;
use super::{Quarter, ROUND_STAGES, Round, image, in_order};
use crate::search::effort::Effort;
use crate::search::engine::{Claim, Incumbent, Race, Task};
use crate::search::null_space::transform;
use crate::search::span::Span;
use crate::simd::{Isa, vectorized};

/// Solutions weighed between polls: about a millisecond.
const POLL_SOLUTIONS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outlier {
    /// What a solution with it weighs if the other quarters have no excess.
    least: usize,
    quarter: usize,
    state: u64,
}

/// Those of each list's `states` that could be part of a solution lighter than `limit`, lightest first.
fn outliers<'a, States: Iterator<Item = (usize, u64)>>(
    lists: &'a [List; 4],
    limit: usize,
    states: impl Fn(&'a List) -> States,
) -> Vec<Outlier> {
    let mut outliers = Vec::new();
    for (quarter, list) in lists.iter().enumerate() {
        let others = all_unlisted(lists) - list.unlisted;
        let each = states(list).map(|(weight, state)| Outlier { least: weight + others, quarter, state });
        outliers.extend(each.take_while(|outlier| outlier.least < limit));
    }
    outliers.sort_unstable();
    outliers
}

/// The least weight of a solution with no listed state.
fn all_unlisted(lists: &[List; 4]) -> usize {
    lists.iter().map(|list| list.unlisted).sum()
}

/// Visits every solution of the lightest outliers. Says whether there is more to do.
pub(super) fn visit(round: &Round, lists: &[List; 4], best: &mut Incumbent) -> bool {
    let Round { component, quarters, base, moves, trial, number } = *round;
    let first_stage = number * ROUND_STAGES + ROUND_STAGES / 2;
    let outliers = outliers(lists, best.limit(first_stage), |list| {
        list.leaders.iter().map(|&(weight, state)| (weight as usize, state))
    });
    let solutions = |dimension: usize| (dimension as f64).exp2();
    let mut budget =
        quarters.iter().map(|quarter| solutions(quarter.rank)).sum::<f64>() / (1 + moves.len()) as f64;
    for (index, &Outlier { least, quarter, state }) in outliers.iter().enumerate() {
        let (Quarter { choices, kernel, .. }, stage) = (&quarters[quarter], first_stage + index as u32);
        budget -= solutions(kernel.len());
        let could_win = trial.bound_rest(best, stage, least);
        if !could_win || budget < 0.0 {
            return could_win;
        }
        // Start from the solution in this state whose coordinates in the kernel are all 0.
        let choice = image(choices, state);
        let in_kernel = image(kernel, Span::of_images(kernel.iter().copied()).0.reduce(choice).1);
        let start = component.moved(base, choice ^ in_kernel);
        let later = transform::effort(kernel.len()).saturating_mul((outliers.len() - index - 1) as Effort);
        let poll = |remaining| trial.proceed_anyway(Duration::from_nanos(later).saturating_add(remaining));
        let within = Some((quarter, state));
        let claim = || vec![Claim::Solutions { sums: component.sums(kernel, &component.pivots), within }];
        let partition = transform::partition(kernel.len()).at_stage(stage);
        let race = Race::new(partition, best.standing(), &poll).recorded(trial, 0.0, claim);
        if !transform::lightest_among(component, &start, kernel, &[], &race).report(best) {
            return false;
        }
    }
    trial.bound_rest(best, first_stage + outliers.len() as u32, all_unlisted(lists))
}

/// Visits every solution that has an outlier and could win, unless one with no listed state could win too.
pub(super) fn sweep(round: &Round, lists: &[List; 4], best: &mut Incumbent) {
    let Round { quarters, base, trial, number, .. } = *round;
    let (first_stage, leading) = ((number + 1) * ROUND_STAGES, round.leading());
    if all_unlisted(lists) < best.limit(first_stage) {
        // Every listed state is an outlier, and even all their solutions would prove nothing.
        return;
    }
    let scales = &quarters.each_ref().map(|quarter| Scale::new(quarter, base));
    let unlisted = lists.each_ref().map(|list| list.unlisted);
    for (done, &partner) in leading.iter().enumerate() {
        let stage = first_stage + done as u32;
        // The symmetries go to skipping the partner's states, so each image of an outlier is needed.
        let mut outliers = outliers(lists, best.limit(stage), List::weighed);
        outliers.retain(|outlier| outlier.quarter != partner);
        let Some(lightest) = outliers.first() else { continue };
        let ceiling = AtomicUsize::new(unlisted[partner] + (best.limit(stage) - lightest.least).div_ceil(3));

        let (scan, later) = (Scan::new(round, partner), (leading.len() - done) as u32);
        let poll = |remaining: Duration| trial.proceed_anyway(remaining.saturating_mul(later));
        let claim = || vec![Claim::Partners { quarter: partner, unlisted, sums: scan.sums(round) }];
        let partition = transform::partition(quarters[partner].rank).at_stage(stage);
        let race = &Race::new(partition, best.standing(), &poll).recorded(trial, 0.0, claim);
        let pairings = Default::default();
        let sweep = Sweep { round, race, scan: &scan, partner, outliers, scales, unlisted, pairings };
        let visit = |task, found: &[_], _: &mut _| vectorized!(Isa::best(), sweep.try_points(task, found));
        if !transform::list(&scan.signal, &scan.on_points, &ceiling, &visit, race).report(best) {
            return;
        }
    }
    trial.bound_rest(best, first_stage + leading.len() as u32, all_unlisted(lists));
}

/// The sweep of one quarter.
struct Sweep<'a, 'm> {
    round: &'a Round<'a, 'm>,
    race: &'a Race<'a>,
    scan: &'a Scan,
    partner: usize,
    outliers: Vec<Outlier>,
    scales: &'a [Scale; 4],
    unlisted: [usize; 4],
    /// For an outlier of each quarter.
    pairings: [OnceLock<Pairing>; 4],
}

impl Sweep<'_, '_> {
    #[inline(always)]
    fn try_points(&self, task: Task, points: &[(u32, u64)]) {
        let mut since_poll = 0;
        for &(weight, point) in points {
            let Some(excess) = (weight as usize).checked_sub(self.unlisted[self.partner]) else { continue };
            let state = self.scan.state(point);
            let has_room = |outlier: &&Outlier| outlier.least + 3 * excess < self.race.limit(task);
            for outlier in self.outliers.iter().take_while(has_room) {
                if since_poll >= POLL_SOLUTIONS && !self.race.proceed() {
                    return;
                }
                since_poll = since_poll % POLL_SOLUTIONS + self.try_pair(task, outlier, state, excess);
            }
        }
    }

    /// Offers the solutions with an outlier and this partner, and returns the work done. One in which another
    /// quarter has less excess is that quarter's to find: finding it here would be luck.
    #[inline(always)]
    fn try_pair(&self, task: Task, outlier: &Outlier, state: u64, excess: usize) -> usize {
        let (Round { component, quarters, base, .. }, order) =
            (self.round, in_order(outlier.quarter, self.partner));
        let pairing = self.pairings[outlier.quarter]
            .get_or_init(|| Pairing::new(order.map(|quarter| &quarters[quarter])));
        if pairing.syndromes[0].apply(outlier.state) != pairing.syndromes[1].apply(state) {
            return 1;
        }
        'completions: for (completion, (_, effects)) in pairing.completions.iter().enumerate() {
            let mut least = outlier.least + 3 * excess;
            for (other, &quarter) in order[2..].iter().enumerate() {
                let its =
                    pairing.effects[0][other].apply(outlier.state) ^ pairing.effects[1][other].apply(state);
                match self.scales[quarter]
                    .weigh(its ^ effects[other])
                    .checked_sub(self.unlisted[quarter] + excess)
                {
                    Some(more) if least + more < self.race.limit(task) => least += more,
                    _ => continue 'completions,
                }
            }
            self.race.offer(task, least, || {
                component.moved(base, pairing.choice([outlier.state, state], completion))
            });
        }
        pairing.completions.len()
    }
}
