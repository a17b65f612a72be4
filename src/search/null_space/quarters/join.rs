//! Tries the listed states in pairs, rarest first.
//!
//! Order a solution's four states by how rare it is to be so light, and call them first to fourth. Take
//! each level of each list in turn as the second, with every state at least as rare as the first. The
//! other two are then no rarer than the second, which bounds their weights; that ends the firsts worth
//! trying, and in time the seconds. Before a level is joined, the same sum bounds all that is untried.
//!
//! A pair wins only if its third or fourth state is light enough to be listed too. That state is linear
//! in the pair, so a hash of it is one XOR away, and a filter of the light states dismisses nearly every
//! pair without counting a press.

use std::sync::OnceLock;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::lists::{Level, List};
use super::pairing::{Pairing, Scale};
use super::{LISTING_PORTION, Quarter, ROUND_STAGES, Round, in_order};
use crate::gf2::{Bits, WordMap};
use crate::runtime::clock::Instant;
use crate::search::effort::Effort;
use crate::search::engine::{Claim, Finish, Incumbent, Partition, Race, Task};
use crate::search::null_space::Component;
use crate::search::null_space::filter::Filter;
use crate::search::tuning::quarters::{COUNTING, FIRSTS_FOR_SORTING};
use crate::simd::{Isa, vectorized};

/// Pairs between polls: about a millisecond.
const POLL_PAIRS: usize = 1 << 20;

/// What the join needs of one quarter.
struct Side<'a> {
    list: &'a List,
    /// A linear hash of its state.
    hash: Box<WordMap>,
    /// For each power of two, a filter of that many of its lightest states. Few sizes stay in the cache.
    filters: Vec<OnceLock<Filter>>,
    scale: Scale,
}

impl<'a> Side<'a> {
    fn new(quarter: &Quarter, list: &'a List, base: &Bits) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        Self {
            list,
            hash: WordMap::boxed((0..quarter.rank).map(|_| rng.next_u64())),
            filters: (0..usize::BITS).map(|_| OnceLock::new()).collect(),
            scale: Scale::new(quarter, base),
        }
    }

    /// Passes every state lighter than a weight that the list reaches.
    fn filter(&self, weight: usize) -> &Filter {
        let levels = self.list.levels.partition_point(|level| level.weight < weight);
        let count = self.list.levels[..levels].last().map_or(0, |level| level.states.end).next_power_of_two();
        let states = &self.list.states[..count.min(self.list.states.len())];
        self.filters[count.ilog2() as usize]
            .get_or_init(|| Filter::new(states.iter().map(|&state| self.hash.apply(state) as u32)))
    }
}

/// One level of seconds against the firsts of another quarter.
struct Step<'a> {
    /// First to fourth.
    quarters: [usize; 4],
    level: &'a Level,
    /// The least that the third and the fourth can weigh.
    least: [usize; 2],
    /// Those at least as rare as the level, which are those lighter than `too_common`.
    firsts: &'a [(u32, u64)],
    too_common: usize,
}

impl<'a> Step<'a> {
    /// The firsts that could be part of a solution lighter than this.
    fn firsts_below(&self, limit: usize) -> &'a [(u32, u64)] {
        let others = self.level.weight + self.least[0] + self.least[1];
        &self.firsts[..self.firsts.partition_point(|&(weight, _)| weight as usize + others < limit)]
    }

    fn pairs(&self, limit: usize) -> f64 {
        self.firsts_below(limit).len() as f64 * self.level.states.len() as f64
    }

    fn claim(&self) -> Claim {
        let weights = [self.too_common, self.level.weight, self.least[0], self.least[1]];
        Claim::Pairs { quarters: self.quarters, weights }
    }
}

fn steps(lists: &[List; 4]) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for (first, second) in (0..16).map(|pair| (pair / 4, pair % 4)).filter(|(first, second)| first != second)
    {
        let quarters = in_order(first, second);
        for level in &lists[second].levels {
            let (leaders, too_common) = (&lists[first].leaders, lists[first].least_from(level.rarity + 1));
            let firsts = &leaders[..leaders.partition_point(|&(weight, _)| (weight as usize) < too_common)];
            let least = [2, 3].map(|place| lists[quarters[place]].least_from(level.rarity));
            steps.extend((!firsts.is_empty()).then_some(Step { quarters, level, least, firsts, too_common }));
        }
    }
    steps.sort_by_key(|step| step.level.rarity);
    steps
}

/// The least weight of a solution whose second state is no rarer than this.
fn bound(lists: &[List; 4], rarity: u128) -> usize {
    let common: usize = lists.iter().map(|list| list.least_from(rarity)).sum();
    lists.iter().map(|list| common - list.least_from(rarity) + list.least_from(0)).min().unwrap_or(0)
}

/// Visits every solution that has two listed states and could win. Says whether there is more to do.
pub(super) fn join(round: &Round, lists: &[List; 4], best: &mut Incumbent) -> bool {
    let Round { quarters, base, trial, .. } = *round;
    let sides: [Side; 4] = std::array::from_fn(|index| Side::new(&quarters[index], &lists[index], base));
    let pairings: [OnceLock<Pairing>; 16] = Default::default();
    let (steps, first_stage) = (steps(lists), round.number * ROUND_STAGES);
    let (started, mut done) = (Instant::now(), 0.0);
    for (index, step) in steps.iter().enumerate() {
        let stage = first_stage + index as u32;
        let (limit, [first, second, ..]) = (best.limit(stage), step.quarters);
        if !trial.bound_rest(best, stage, bound(lists, step.level.rarity)) {
            return false;
        } else if step.firsts_below(limit).is_empty() {
            continue;
        }
        let left: f64 = steps[index..].iter().map(|step| step.pairs(limit)).sum();
        let remaining =
            Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * left / (done + POLL_PAIRS as f64));
        let poll = |_| trial.proceed_anyway(remaining.clone().unwrap_or(Duration::MAX));
        let pairing = pairings[4 * first + second]
            .get_or_init(|| Pairing::new(step.quarters.map(|index| &quarters[index])));

        // Shards may know different limits, so they divide the step as if there were none.
        let effort = (step.pairs(usize::MAX) * pairing.completions.len() as f64) as Effort;
        let partition = Partition::new(1, effort / 4, step.firsts.len().ilog2() as usize).at_stage(stage);
        let portion = round.portion((1.0 - LISTING_PORTION) * step.pairs(limit) / (done + left));
        let race =
            Race::new(partition, best.standing(), &poll).recorded(trial, portion, || vec![step.claim()]);
        let sieve = OnceLock::new();
        let sieve = || sieve.get_or_init(|| Sieve::new(round, step, pairing, &sides, limit));
        if !Sieve::run(sieve, &race).report(best) {
            return false;
        }
        done += step.pairs(limit);
    }
    trial.bound_rest(best, first_stage + steps.len() as u32, bound(lists, u128::MAX))
}

/// One step, ready to run.
struct Sieve<'a> {
    component: &'a Component,
    base: &'a Bits,
    step: &'a Step<'a>,
    pairing: &'a Pairing,
    /// The third and the fourth.
    others: [&'a Side<'a>; 2],
    /// The firsts that could win, in the order of their digits: their states reversed, and their weights.
    firsts: Vec<(u64, u32)>,
    /// The seconds' syndromes and states, in that order. For each of the others, their effects and the
    /// hashes of those, each with its second's place.
    seconds: Vec<(u64, u64)>,
    effects: [Vec<u64>; 2],
    hashes: [Vec<(u32, u32)>; 2],
    /// The weight to beat as the step began.
    limit: usize,
}

impl<'a> Sieve<'a> {
    fn new(
        round: &Round<'a, '_>,
        step: &'a Step,
        pairing: &'a Pairing,
        sides: &'a [Side; 4],
        limit: usize,
    ) -> Self {
        let mut firsts: Vec<_> =
            step.firsts_below(limit).iter().map(|&(weight, state)| (state.reverse_bits(), weight)).collect();
        firsts.sort_unstable();
        let states = &sides[step.quarters[1]].list.states[step.level.states.clone()];
        let mut seconds: Vec<_> =
            states.iter().map(|&state| (pairing.syndromes[1].apply(state), state)).collect();
        seconds.sort_by_key(|&(syndrome, _)| syndrome);
        let others = [2, 3].map(|place| &sides[step.quarters[place]]);
        let effects: [Vec<u64>; 2] = pairing.effects[1]
            .each_ref()
            .map(|effect| seconds.iter().map(|&(_, state)| effect.apply(state)).collect());
        let hashes = [0, 1].map(|other| {
            let hashes = effects[other].iter().map(|&effect| others[other].hash.apply(effect) as u32);
            let mut hashes: Vec<(u32, u32)> = hashes.zip(0..).collect();
            // In order, hashes share their trips to the filter's memory.
            if firsts.len() >= FIRSTS_FOR_SORTING {
                let alike =
                    |a: &(u32, u32), b: &(u32, u32)| seconds[a.1 as usize].0 == seconds[b.1 as usize].0;
                hashes.chunk_by_mut(alike).for_each(|hashes| hashes.sort_unstable_by_key(|&(hash, _)| hash));
            }
            hashes
        });
        Self {
            component: round.component,
            base: round.base,
            step,
            pairing,
            others,
            firsts,
            seconds,
            effects,
            hashes,
            limit,
        }
    }

    fn solution(&self, first: u64, completion: usize, second: usize) -> Bits {
        self.component.moved(self.base, self.pairing.choice([first, self.seconds[second].1], completion))
    }

    /// For the two others to weigh less than `room` together, one must be lighter than its cut. A cut
    /// that cannot be undercut needs no pass. `None` if the lists do not reach far enough for any cuts.
    fn cuts(&self, room: usize) -> Option<[usize; 2]> {
        let ([third, fourth], reach) = (self.step.least, self.others.map(|side| side.list.unlisted));
        let cuts = [room - fourth, third, reach[0].min(room)].map(|cut| [cut, room - cut]);
        cuts.into_iter().find(|cuts| cuts[0] <= reach[0] && cuts[1] <= reach[1])
    }

    /// The sieve is made only if some task is left to run.
    fn run(sieve: impl Fn() -> &'a Self + Sync, race: &Race) -> Finish {
        race.run(|| {
            let (sieve, mut since_poll) = (sieve(), POLL_PAIRS);
            move |task: Task, _: &mut _| {
                let prefix = |&(digits, _): &(u64, u32)| digits.unbounded_shr(64 - task.digits);
                let firsts =
                    &sieve.firsts[sieve.firsts.partition_point(|first| prefix(first) < task.prefix)..];
                for &(digits, weight) in firsts.iter().take_while(|first| prefix(first) == task.prefix) {
                    for completion in 0..sieve.pairing.completions.len() {
                        if since_poll >= POLL_PAIRS && !race.proceed() {
                            return;
                        }
                        let (state, mut lightest) = (digits.reverse_bits(), (sieve.limit, 0));
                        since_poll = since_poll % POLL_PAIRS
                            + vectorized!(
                                Isa::best(),
                                sieve.try_first((weight, state), completion, &mut lightest)
                            );
                        if lightest.0 < sieve.limit {
                            race.offer(task, lightest.0, || sieve.solution(state, completion, lightest.1));
                        }
                    }
                }
            }
        })
    }

    /// Tries one first with every second, keeps the least weight and second, and returns the work done.
    #[inline(always)]
    fn try_first(
        &self,
        (weight, state): (u32, u64),
        completion: usize,
        lightest: &mut (usize, usize),
    ) -> usize {
        let pairing = self.pairing;
        let (syndrome, pair) = (pairing.syndromes[0].apply(state), weight as usize + self.step.level.weight);
        let own = [0, 1]
            .map(|other| pairing.effects[0][other].apply(state) ^ pairing.completions[completion].1[other]);
        let matching = self.seconds.partition_point(|second| second.0 < syndrome)
            ..self.seconds.partition_point(|second| second.0 <= syndrome);
        let mut offer = |weight: usize, second: usize| *lightest = (weight, second).min(*lightest);
        let Some(cuts) = self.cuts(self.limit - pair) else {
            for second in matching.clone() {
                offer(self.weight(0, own, second, pair), second);
            }
            return COUNTING * (1 + matching.len());
        };
        for other in (0..2).filter(|&other| cuts[other] > self.step.least[other]) {
            let side = self.others[other];
            let (passes, own_hash) = (side.filter(cuts[other]).test(), side.hash.apply(own[other]) as u32);
            let (hashes, mut from) = (&self.hashes[other][..matching.end], matching.start);
            while let Some(skipped) = hashes[from..].iter().position(|(hash, _)| passes(own_hash ^ hash)) {
                let second = hashes[from + skipped].1 as usize;
                offer(self.weight(other, own, second, pair), second);
                from += skipped + 1;
            }
        }
        COUNTING + matching.len()
    }

    /// Weighs one of the other two quarters, and then the last. It gives the limit if that could not win,
    /// or if either is so rare that the solution is another step's: finding it here would be luck.
    #[inline(always)]
    fn weight(&self, other: usize, own: [u64; 2], second: usize, pair: usize) -> usize {
        let (last, least) = (1 - other, self.step.least);
        let state = |other: usize| own[other] ^ self.effects[other][second];
        let third = self.others[other].scale.weigh(state(other));
        if third < least[other] || pair + third + least[last] >= self.limit {
            return self.limit;
        }
        let fourth = self.others[last].scale.weigh(state(last));
        if fourth < least[last] { self.limit } else { pair + third + fourth }
    }
}
