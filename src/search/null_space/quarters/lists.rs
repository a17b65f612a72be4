//! Each quarter's lightest states, by a scan of each leading quarter. The symmetries fill in the rest.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::scan::{Scan, word_map};
use super::{LISTING_PORTION, Quarter, Round};
use crate::runtime::memory;
use crate::search::engine::{Claim, EARLY, Listing, Race};
use crate::search::null_space::symmetry::Symmetry;
use crate::search::null_space::transform;

/// The states of one weight.
pub(super) struct Level {
    pub weight: usize,
    pub states: Range<usize>,
    /// The share of all states that are this light or lighter, in units of 2^-64.
    pub rarity: u128,
}

/// Every state of a quarter that is lighter than `unlisted`.
#[derive(Default)]
pub(super) struct List {
    /// Lightest first.
    pub states: Vec<u64>,
    pub levels: Vec<Level>,
    pub unlisted: usize,
    /// The least state, with its weight, of each set that the symmetries exchange among all four quarters.
    pub leaders: Vec<(u32, u64)>,
}

impl List {
    fn new(mut states: Vec<(u32, u64)>, rank: usize, unlisted: usize) -> Self {
        states.sort_unstable();
        states.dedup();
        let (mut levels, mut end) = (Vec::new(), 0);
        for level in states.chunk_by(|a, b| a.0 == b.0) {
            end += level.len();
            levels.push(Level {
                weight: level[0].0 as usize,
                states: end - level.len()..end,
                rarity: (end as u128) << (64 - rank),
            });
        }
        Self {
            states: states.into_iter().map(|(_, state)| state).collect(),
            levels,
            unlisted,
            leaders: Vec::new(),
        }
    }

    /// Each state with its weight, lightest first.
    pub fn weighed(&self) -> impl Iterator<Item = (usize, u64)> {
        self.levels
            .iter()
            .flat_map(|level| self.states[level.states.clone()].iter().map(|&state| (level.weight, state)))
    }

    /// The least weight of a state that is no rarer than this. Unlisted states count as the commonest.
    pub fn least_from(&self, rarity: u128) -> usize {
        self.levels
            .get(self.levels.partition_point(|level| level.rarity < rarity))
            .map_or(self.unlisted, |level| level.weight)
    }
}

/// Lists of about this length, unless stopped or only gathering an unfinished proof.
pub(super) fn make(round: &Round, length: usize) -> Option<[List; 4]> {
    let Round { quarters, moves, trial, .. } = *round;
    let (mut lists, leading): ([List; 4], _) = (Default::default(), round.leading());
    for (done, &index) in leading.iter().enumerate() {
        let (quarter, scan) = (&quarters[index], Scan::new(round, index));
        let later = (leading.len() - done) as u32;
        let poll = |remaining: Duration| trial.proceed(remaining.saturating_mul(later));
        let claim = || vec![Claim::States { quarter: index, length, sums: scan.sums(round) }];
        let race = Race::new(transform::partition(quarter.rank), (0, EARLY), &poll)
            .recorded(trial, round.portion(LISTING_PORTION / leading.len() as f64), claim)
            .for_every_shard();
        let (mut found, unlisted) = lightest(&scan, quarter, length, &race)?;

        // Keep the least of each set of images, and from those make the list of each quarter that is like this.
        let least_image = |symmetries: &[Symmetry]| {
            let maps: Vec<_> =
                symmetries.iter().map(|each| (word_map(&each.images), each.offset as u64)).collect();
            move |point: u64| {
                maps.iter().fold(point, |least, (map, offset)| least.min(map.apply(point) ^ offset))
            }
        };
        let (least_point, least_state) = (least_image(&scan.on_points), least_image(&scan.on_states));
        found.retain(|&(_, point)| least_point(point) == point);
        found.iter_mut().for_each(|(_, point)| *point = least_state(scan.state(*point)));
        found.sort_unstable();
        let mut images: [Option<Vec<(u32, u64)>>; 4] = Default::default();
        images[index] = Some(found.clone());
        for each in moves {
            let Symmetry { images: columns, offset } = round.on_states(index, each);
            let (map, offset) = (word_map(&columns), offset as u64);
            images[each.0[index]]
                .get_or_insert_default()
                .extend(found.iter().map(|&(weight, state)| (weight, map.apply(state) ^ offset)));
        }
        for (list, states) in lists.iter_mut().zip(images) {
            states.into_iter().for_each(|states| *list = List::new(states, quarter.rank, unlisted));
        }
        lists[index].leaders = found;
    }
    Some(lists)
}

/// The points of a scan that are lighter than some weight, and that weight. It is the same on every run.
fn lightest(
    Scan { signal, on_points: symmetries, .. }: &Scan,
    quarter: &Quarter,
    length: usize,
    race: &Race,
) -> Option<(Vec<(u32, u64)>, usize)> {
    // Start a little above where the normal distribution puts the cut, so that few points are kept in vain.
    let ((mean, deviation), rarity_bits) =
        (signal.spread(), quarter.rank.saturating_sub(length.ilog2() as usize));
    let guess = mean - deviation * (2.0 * std::f64::consts::LN_2 * rarity_bits as f64 - 6.0).sqrt();
    let ceiling = AtomicUsize::new(if rarity_bits > 5 {
        guess.max(0.0) as usize + 1
    } else {
        quarter.presses.len() + 1
    });

    // The ceiling falls to the weight of the first point past the most, which no order of arrival changes.
    let most = length.div_ceil(1 + symmetries.len());
    let trim = |points: &mut Vec<(u32, u64)>| {
        if points.len() > most {
            ceiling.fetch_min(points.select_nth_unstable(most).1.0 as usize, Relaxed);
        }
        points.retain(|&(weight, _)| (weight as usize) < ceiling.load(Relaxed));
    };
    // The points, twice over before a trim, and then the list with their images.
    memory::expect::<(u32, u64)>(4 * most + length);
    // A recorded race keeps the points itself, those of other processes too.
    let (points, spare_bits) = (Mutex::new(Vec::new()), 64 - quarter.rank as u32);
    let keep = |_, found: &[(u32, u64)], listing: &mut Listing| {
        if let Ok(mut points) = points.lock() {
            points.extend(found);
            if points.len() > 2 * most {
                trim(&mut points);
            }
        }
        listing.below = Some(ceiling.load(Relaxed));
        listing.states.extend(found.iter().map(|&(weight, point)| (weight, point.unbounded_shl(spare_bits))));
    };
    if !transform::list(signal, symmetries, &ceiling, &keep, race).ended {
        return None;
    }
    let mut points = points.into_inner().ok()?;
    if let Some(listing) = race.recorded_listing() {
        let Listing { below, states } = listing?;
        ceiling.fetch_min(below.unwrap_or(usize::MAX), Relaxed);
        points =
            states.into_iter().map(|(weight, state)| (weight, state.unbounded_shr(spare_bits))).collect();
    }
    trim(&mut points);
    Some((points, ceiling.into_inner()))
}
