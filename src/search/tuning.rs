//! The constants that trade one method's time against another's, each with its reason. None can make an
//! answer wrong, though one may change which of the shortest is given. Widths of words, intervals between
//! polls and what a record relies on stay beside their code.

use super::effort::Effort;

pub(super) mod schedule {
    use super::Effort;

    /// Enough to settle a small board made by few presses, and too little to delay any other.
    pub const FIRST_ROUND: Effort = 20_000;
    /// Rounds stop doubling here, so that parts take turns and progress is reported several times a second.
    pub const LONGEST_ROUND: Effort = 50_000_000;
    /// From this effort, work is worth recording, and sharing among threads: waking them takes a tenth of it.
    pub const PARALLEL_EFFORT: Effort = 500_000;
    /// Walkers in a local search. It is fixed, so that answers do not depend on the number of threads.
    pub const WALKERS: u64 = 4;
    /// Every shard makes the rounds up to this effort, so only those may settle a tie.
    pub const EARLY_EFFORT: Effort = 100_000_000;
    /// Rounds cannot be resumed, so those before a recorded proof stop here, after about ten seconds.
    pub const RECORDED_EFFORT: Effort = 1_000_000_000;
}

pub(super) mod partition {
    /// The run order keeps about 2^8 fronts moving: enough for a fair sample, and few enough to record.
    pub const FRONT_BITS: u32 = 8;
}

pub(super) mod walk {
    /// Up to this nullity, visiting every solution takes about as long as setting up anything cleverer.
    pub const WALK_NULLITY: usize = 10;
    /// Solutions times presses for a walk that is too quick to need watching: about a millisecond.
    pub const UNWATCHED_BITS: u64 = 1 << 27;
    /// On a very large board, a transform of up to this many patterns takes longer to set up.
    pub const WATCHED_NULLITY: usize = 16;
}

pub(super) mod line_pairs {
    use super::Effort;

    /// Past this, a few seconds, the search for any basis is the better bet.
    pub const MOST_EFFORT: Effort = 1 << 32;
    /// Cells times the largest cost, up to which the lanes of crossing lines are sure to hold them.
    pub const SMALL_COSTS: u64 = 1 << 18;
    /// On odd sides with holes or costs, up to this many other vectors are enumerated sooner than a branch and bound starts.
    pub const FEW_OTHER_VECTORS: usize = 10;
}

pub(super) mod odd_sides {
    /// Each hole widens the gap between the minimum and its relaxed bounds, and doubles the crossings to list.
    pub const MOST_HOLES: usize = 8;
}

pub(super) mod switching {
    /// Descent stops after this many passes, which bounds its time on a huge board.
    pub const MOST_DESCENT_PASSES: usize = 12;
}

pub(super) mod tabu {
    /// Steps without a new best, for each row, before starting afresh.
    pub const STEPS_PER_ROW_BEFORE_RESTART: usize = 20;
}

pub(super) mod spectral {
    /// The length of the vectors that stand in for signs. Any length gives a true bound; more costs more.
    pub const DIMENSION: usize = 24;
    /// The range of log2(m - 1) to bisect, and how many times. With the best weights m is 1.
    pub const EXCESS_RANGE: (f64, f64) = (-24.0, 4.0);
    pub const BISECTIONS: usize = 8;
}

pub(super) mod branch {
    use super::Effort;

    /// The share of nodes that are z deviations high falls as exp(-z² times this). A normal distribution has
    /// 0.5, but a node's ancestors must pass too, and the rows are spread. Fitted to timings.
    pub const TAIL: f64 = 0.7;
    /// Below this a search takes less time than arranging its rows would.
    pub const LEAST_EFFORT_TO_ARRANGE: Effort = 500_000;
    /// The search's effort that pays for each swap that arranging may try: about a thirtieth of the time.
    pub const EFFORT_FOR_A_SWAP: Effort = 8000;
    /// More sweeps through all the swaps find no better order.
    pub const MOST_SWEEPS: Effort = 40;
    /// The share of the ring at which the search has the most nodes, in hundredths.
    pub const WIDEST_PERCENT: usize = 46;
    /// What a pair's squared overlap costs, where a triangle's product costs 1; and the most that a swap may add
    /// in the first sweep. Both are fitted to counts of nodes, and flat within a factor of two.
    pub const PAIR_COST: i32 = 20;
    pub const FIRST_THRESHOLD: i64 = 25_000;
    /// Rows left below a task, so that it is worth more than its set-up.
    pub const ROWS_IN_A_TASK: usize = 12;
    /// A batch of nodes. Past the widest level each batch leaves a smaller one, so they must start large.
    pub const BATCH_BYTES: usize = 48 << 10;
}

pub(super) mod transform {
    use super::Effort;

    /// Sorting the 64 presses of a word into a hash table, at about 23 ns each.
    pub const SIGNAL_EFFORT_PER_WORD: Effort = 1500;
    /// Symmetries are looked for if the transform costs more than this for each bit of the basis.
    pub const SYMMETRY_EFFORT: Effort = 200;
}

pub(super) mod descent {
    /// Each walker copies the basis, so a basis of more words than this gets only one.
    pub const SHARED_BASIS_WORDS: usize = 1 << 20;
    /// Patterns in one move: as many as one table of the transform holds.
    pub const NEIGHBOURHOOD: usize = 17;
    /// Enough to change the cheapest patterns between moves, for a small share of a move's time.
    pub const EXCHANGES_PER_MOVE: usize = 4;
    /// After this many moves with no gain, the walk restarts from its best plus this many random patterns.
    pub const MOVES_BEFORE_KICK: usize = 40;
    pub const KICK_PATTERNS: usize = 6;
}

pub(super) mod meet {
    use super::Effort;

    /// Sums in the table: 128 MiB.
    pub const MOST_SUMS: f64 = (1 << 24) as f64;
    /// The effort of sorting a sum into the table, and of looking one up.
    pub const STORE: f64 = 50.0;
    pub const LOOK_UP: Effort = 2;
}

pub(super) mod information_sets {
    /// Presses kept as candidates for new sets; a larger component is sampled evenly.
    pub const MOST_CANDIDATES: usize = 1 << 20;
    /// Entries in the matrix from which one set is chosen.
    pub const MOST_WINDOW_ENTRIES: usize = 1 << 20;
}

pub(super) mod quarters {
    /// What counting a pair's presses costs, in pairs that a filter dismisses.
    pub const COUNTING: usize = 64;
    /// Sorting a second costs about as much as trying it with a quarter of this many firsts.
    pub const FIRSTS_FOR_SORTING: usize = 128;
    /// Measuring the ranks of more presses than this could not be interrupted soon enough.
    pub const MOST_PRESSES: usize = 1 << 20;
    /// A quarter of higher rank would take days to list.
    pub const MOST_RANK: usize = 48;
    /// The bits of a solution that two quarters may leave open. Each doubles the work on a state.
    pub const MOST_OPEN_BITS: usize = 16;
    /// States in a list, which with their filters then take about 100 MB.
    pub const LONGEST_LIST: usize = 1 << 22;
    /// The portion of a proof that its first lists take. Its first join is the rest.
    pub const LISTING_PORTION: f64 = 0.5;
}

pub(super) mod sparse {
    use super::Effort;

    /// The checks, their shares and a sweep then take about 300 MB.
    pub const MOST_WIRES: usize = 1 << 24;
    /// Ordering a wire takes about as long as making and splitting this many bits of a basis.
    pub const BASIS_BITS_PER_WIRE: usize = 256;
    /// A whole problem is narrow if eliminating it takes this, and this for each wire. A basis might do better.
    pub const NARROW_EFFORT: Effort = 1 << 30;
    pub const NARROW_EFFORT_PER_WIRE: Effort = 256;
    /// With more presses than this for each quiet pattern, a random board's relaxation is under half its minimum.
    pub const PRESSES_PER_PATTERN: usize = 8;
    /// A component of lower rate gets the sparse methods only up to so many wires. A large grid gains nothing.
    pub const LOW_RATE_WIRES: usize = 1 << 19;
    /// With more than this, even part of a basis gives a lighter answer than decoding does.
    pub const MOST_PRESSES_PER_PATTERN: usize = 128;
}

pub(super) mod elimination {
    use super::Effort;

    /// A table of 64 MiB, and the most that all tables and choices may hold at once.
    pub const MOST_STATE_BITS: usize = 24;
    pub const MOST_BYTES: u64 = 3 << 28;
    /// A group of entries is filled between polls, in up to about 20 ms.
    pub const MOST_CHOICE_BITS: usize = 18;
    /// About half a minute, since the work is not recorded.
    pub const MOST_EFFORT: Effort = 1 << 35;
    /// What trying an order takes, and the rounds that go first, which cost about as much.
    pub const ORDERING_EFFORT_PER_WIRE: Effort = 1000;
    pub const ROUND_EFFORT_PER_WIRE: Effort = 40;
    /// Checks of low rate are seldom narrow, so a proof of up to this many times their ordering goes first. A
    /// search by quarters gets more leeway, since symmetry often beats its estimate.
    pub const LEEWAY: Effort = 64;
    pub const QUARTERS_LEEWAY: Effort = 512;
    /// Sweeps to try, while they cost little beside the best so far, and on up to so many wires.
    pub const SWEEPS: u64 = 32;
    pub const SWEPT_WIRES: usize = 1 << 17;
    /// A front of more checks than this hardly ever has a rank that fits a table.
    pub const WIDEST_FRONT: usize = 40;
    /// Up to this rank, one check for each independent press is narrow in any order.
    pub const SYSTEMATIC_RANK: usize = MOST_STATE_BITS;
    /// Fewer sums than this are too quick to share among threads.
    pub const PARALLEL_SUMS: u64 = 1 << 19;
}

pub(super) mod ascent {
    use super::Effort;

    /// Shares move this many times as far as would even them out, which spreads a change sooner.
    pub const OVER_RELAXATION: f32 = 1.5;
    pub const SWEEP_EFFORT_PER_WIRE: Effort = 6;
}

pub(super) mod ordered {
    use super::Effort;

    /// Rows that fill up are abandoned after a few seconds, and 200 MB.
    pub const MOST_ADDITIONS: u64 = 1 << 27;
    pub const EFFORT_PER_ADDITION: Effort = 20;
    /// Cuts are made from packed rows, which take 32 MiB for this many presses.
    pub const MOST_CUT_PRESSES: usize = 1 << 14;
    /// A sum of checks that is broken by less than this is not worth its wires.
    pub const LEAST_VIOLATION: f32 = 0.1;
}

pub(super) mod decoder {
    use super::Effort;

    /// The softness that the ascent starts at, restarts at after cuts, and ends at.
    pub const HOT: f32 = 0.4;
    pub const WARM: f32 = 0.1;
    pub const COLD: f32 = 0.01;
    /// It falls by this factor after so many sweeps.
    pub const COOLING: f32 = 0.8;
    pub const SWEEPS_PER_STEP: Effort = 8;
    /// Cutting ends with a round that raises the bound by less than this share of a press.
    pub const LEAST_GAIN: f32 = 0.05;
    /// Cuts are kept for branching if the bound gained this many presses for as many wires as there were.
    pub const GAIN_PER_DOUBLING: f32 = 3.0;
    /// How many times a round's effort it gets: at the root, which often ends the search, and after it.
    pub const ROOT_SHARE: Effort = 16;
    pub const SHARE: Effort = 6;
    /// How many times the neighbourhoods' effort branching gets.
    pub const BRANCHING_SHARE: Effort = 4;
    /// A node of more wires takes too long for a search to get anywhere.
    pub const MOST_BRANCHING_WIRES: usize = 1 << 15;
}

pub(super) mod branching {
    use super::Effort;

    /// A node's softness starts here, and falls by this factor after so many sweeps, at most so many times.
    pub const WARM: f32 = 0.08;
    pub const COOLING: f32 = 0.75;
    pub const SWEEPS_PER_STEP: Effort = 3;
    pub const MOST_STEPS: usize = 16;
    /// It branches once this many more steps, each gaining what the last did, would not rule it out.
    pub const PATIENCE: f32 = 2.0;
    /// It is measured after the rounds that a proof of this effort gets: about a second of them.
    pub const NOMINAL_EFFORT: Effort = 1 << 33;
    /// A year. Past it, rounds are the better use of the time.
    pub const MOST_EFFORT: Effort = 1 << 55;
    /// About how many times longer each weight takes to rule out than the last.
    pub const GROWTH: f64 = 5.0;
    /// Nodes of each depth that the measurement visits.
    pub const SAMPLE: usize = 16;
    /// Presses that tasks decide: one more for each weight past the root's bound. They branch worse than chosen ones.
    pub const FEWEST_DIGITS: usize = 2;
    pub const MOST_DIGITS: usize = 20;
}

pub(super) mod light {
    /// Words to compare while lightening a basis: about a tenth of a second.
    pub const MOST_WORDS: usize = 1 << 28;
}

pub(super) mod lines {
    /// With fewer patterns a transform takes under a millisecond, which looking for lines could not repay.
    pub const FEWEST_PATTERNS: usize = 22;
    /// More patterns than this are too many to search unless they are a grid, whose lines are at least so long.
    pub const MOST_SHORT_LINES: usize = 96;
    pub const SHORTEST_LINES: usize = 6;
    /// Finding which lines overlap takes a comparison for each two, so it is tried on no more than these.
    pub const MOST_PAIRED_LINES: usize = 256;
    /// Variables in a search, and the bits of those that it branches on. More would take years.
    pub const MOST_VARIABLES: usize = 2048;
    pub const MOST_BITS: usize = 96;
    /// With more columns than this for each row, dolls are quicker than a ring.
    pub const WIDEST_RING: usize = 4;
    /// The largest dolls are not solved: one for so many levels.
    pub const LEVELS_PER_SKIPPED_DOLL: usize = 5;
    /// Bits left below a task, so that it is worth more than its set-up.
    pub const BITS_IN_A_TASK: usize = 12;
}

pub(super) mod blocks {
    use super::Effort;

    /// The limits on a block's rank, in turn. At the last a block takes four seconds.
    pub const RANKS: &[usize] = &[10, 16, 20, 24, 27, 30, 32, 34];
    /// Presses and their sketches then take 100 MB, and cutting them a few tenths of a second.
    pub const MOST_PRESSES: usize = 1 << 21;
    /// A step is judged by so many classes of cells, and so many blocks of each.
    pub const SAMPLED_CLASSES: usize = 4;
    pub const SAMPLE: usize = 8;
    /// For each press, trying the steps and cutting by the best.
    pub const CUTTING_EFFORT: Effort = 400;
}

pub(super) mod few {
    use super::Effort;

    /// A smaller basis is made, and a board of few presses settled by information sets, in a few milliseconds.
    pub const BASIS_BITS: usize = 1 << 23;
    /// Wires that each method may look at in all, for about half a second.
    pub const GREEDY_WIRES: usize = 1 << 26;
    pub const NEARBY_WIRES: usize = 1 << 19;
    /// The most that eliminating the nearby checks may take in one round.
    pub const NEARBY_EFFORT: Effort = 1 << 26;
    pub const ROUNDS: usize = 64;
    /// Passes over the rows and the columns. One nearly always does.
    pub const MAJORITY_PASSES: usize = 3;
}

pub(super) mod neighbourhood {
    use super::Effort;

    /// Beliefs are blurred by up to this much, so that each search frees other presses.
    pub const MOST_NOISE: f32 = 0.15;
    /// The most that solving for them may take: ten times what ordering them does.
    pub const SOLVING_EFFORT_PER_WIRE: Effort = 10_000;
}
