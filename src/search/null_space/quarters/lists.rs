//! Each quarter's lightest states, by transform.
//!
//! A symmetry of the board takes one quarter's states to another's, or to its own, and keeps their
//! weights. So only one of each set of like quarters is transformed, skipping tables as usual, and the
//! symmetries fill in the rest.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Choice, LISTING_PORTION, Quarter, Round, image};
use crate::gf2::WordMap;
use crate::runtime::memory;
use crate::search::engine::{Claim, EARLY, Listing, Race};
use crate::search::null_space::symmetry::{self, Symmetry};
use crate::search::null_space::transform::{self, Signal};

/// A symmetry of the solutions, and the quarter to which it takes each.
pub(super) type Move = ([usize; 4], Symmetry);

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

    /// The least weight of a state that is no rarer than this. Unlisted states count as the commonest.
    pub fn least_from(&self, rarity: u128) -> usize {
        self.levels
            .get(self.levels.partition_point(|level| level.rarity < rarity))
            .map_or(self.unlisted, |level| level.weight)
    }
}

/// For a map between states, which fit a word.
fn word_map(images: &[Choice]) -> Box<WordMap> {
    WordMap::boxed(images.iter().map(|&image| image as u64))
}

/// Lists of about this length, unless stopped or only gathering an unfinished proof.
pub(super) fn make(round: &Round, moves: &[Move], length: usize) -> Option<[List; 4]> {
    let Round { component, quarters, base, trial, .. } = *round;
    let mut lists: [List; 4] = Default::default();
    let leading: Vec<usize> =
        (0..4).filter(|&index| moves.iter().all(|(to, _)| to[index] >= index)).collect();
    for (done, &index) in leading.iter().enumerate() {
        let quarter = &quarters[index];
        let on_states = |(to, symmetry): &Move| Symmetry {
            images: quarter
                .choices
                .iter()
                .map(|&choice| image(&quarters[to[index]].states, symmetry.apply_to_patterns(choice)).into())
                .collect(),
            offset: image(&quarters[to[index]].states, symmetry.offset).into(),
        };

        // Transform in coordinates that let the quarter's own symmetries skip tables.
        let own: Vec<Symmetry> = moves.iter().filter(|(to, _)| to[index] == index).map(on_states).collect();
        let (basis, triangular) = symmetry::triangular(quarter.rank, &own);
        let in_new_terms =
            WordMap::boxed((0..quarter.rank).map(|bit| {
                basis.iter().rev().fold(0, |form, vector| form << 1 | (vector >> bit) as u64 & 1)
            }));
        let mut signal =
            Signal::new(quarter.rank, quarter.presses.iter().filter(|&&(press, _)| base.get(press)).count());
        quarter
            .presses
            .iter()
            .for_each(|&(press, form)| signal.add(in_new_terms.apply(form), base.get(press), 1));
        let later = (leading.len() - done) as u32;
        let poll = |remaining: Duration| trial.proceed(remaining.saturating_mul(later));
        let claim =
            || vec![Claim::States { quarter: index, length, sums: component.sums(&basis, &quarter.bits) }];
        let race = Race::new(transform::partition(quarter.rank), (0, EARLY), &poll)
            .recorded(trial, round.portion(LISTING_PORTION / leading.len() as f64), claim)
            .for_every_shard();
        let (mut found, unlisted) = lightest(&signal, quarter, &triangular, length, &race)?;

        // Keep the least of each set of images, and from those make the list of each quarter that is like this.
        let least_image = |symmetries: &[Symmetry]| {
            let maps: Vec<_> =
                symmetries.iter().map(|each| (word_map(&each.images), each.offset as u64)).collect();
            move |point: u64| {
                maps.iter().fold(point, |least, (map, offset)| least.min(map.apply(point) ^ offset))
            }
        };
        let (least_point, least_state, as_state) =
            (least_image(&triangular), least_image(&own), word_map(&basis));
        found.retain(|&(_, point)| least_point(point) == point);
        found.iter_mut().for_each(|(_, point)| *point = least_state(as_state.apply(*point)));
        found.sort_unstable();
        let mut images: [Option<Vec<(u32, u64)>>; 4] = Default::default();
        images[index] = Some(found.clone());
        for each in moves {
            let Symmetry { images: columns, offset } = on_states(each);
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

/// The points of a signal that are lighter than some weight, and that weight. It is the same on every run.
fn lightest(
    signal: &Signal,
    quarter: &Quarter,
    symmetries: &[Symmetry],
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
    let keep = |found: &[(u32, u64)], listing: &mut Listing| {
        if let Ok(mut points) = points.lock() {
            points.extend(found);
            if points.len() > 2 * most {
                trim(&mut points);
            }
        }
        listing.below = Some(ceiling.load(Relaxed));
        listing.states.extend(found.iter().map(|&(weight, point)| (weight, point.unbounded_shl(spare_bits))));
    };
    if !transform::list(signal, symmetries, &ceiling, &keep, race) {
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
