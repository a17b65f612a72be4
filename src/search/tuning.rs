//! The constants that trade one method's time against another's, each with its reason. None can make an
//! answer wrong, though one may change which of the shortest is given. Widths of words, intervals between
//! polls and what a record relies on stay beside their code.

pub(super) mod schedule {
    use crate::search::engine::part::Effort;

    /// Enough to settle a small board made by few presses, and too little to delay any other.
    pub const FIRST_ROUND: Effort = 20_000;
    /// Rounds stop doubling here, so that parts take turns and progress is reported several times a second.
    pub const LONGEST_ROUND: Effort = 50_000_000;
    /// From this effort, work is worth recording, and sharing among threads: waking them takes a tenth of it.
    pub const PARALLEL_EFFORT: Effort = 500_000;
    /// Every shard makes the rounds up to this effort, so only those may settle a tie.
    pub const EARLY_EFFORT: Effort = 100_000_000;
    /// Rounds cannot be resumed, so those before a recorded proof stop here, after about ten seconds.
    pub const RECORDED_EFFORT: Effort = 2_000_000_000;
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
    use crate::search::engine::part::Effort;

    /// Past this, a few seconds, the search for any basis is the better bet.
    pub const MAX_EFFORT: Effort = 1 << 32;
    /// On odd sides with holes, up to this many other vectors are enumerated sooner than a branch and bound starts.
    pub const FEW_OTHER_VECTORS: usize = 10;
}

pub(super) mod odd_sides {
    /// Walkers in a local search. It is fixed, so that answers do not depend on the number of threads.
    pub const WALKERS: u64 = 4;
    /// Each hole widens the gap between the minimum and its relaxed bounds, and doubles the crossings to list.
    pub const MOST_HOLES: usize = 8;
    /// Descent stops after this many passes, which bounds its time on a huge board.
    pub const MAX_DESCENT_PASSES: usize = 12;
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
    use crate::search::engine::part::Effort;

    /// The share of nodes that are z deviations high falls as exp(-z² times this). A normal distribution has
    /// 0.5, but a node's ancestors must pass too, and the rows are spread. Fitted to timings.
    pub const TAIL: f64 = 0.7;
    /// Below this a search takes less time than arranging its rows would.
    pub const LEAST_EFFORT_TO_ARRANGE: Effort = 500_000;
    /// Rows left below a task, so that it is worth more than its set-up.
    pub const ROWS_IN_A_TASK: usize = 12;
    /// Blocks in one batch of nodes: 8 KiB, so that a few levels of batches stay in the nearest cache.
    pub const BATCH_BLOCKS: usize = 128;
}

pub(super) mod transform {
    use crate::search::engine::part::Effort;

    /// Sorting the 64 presses of a word into a hash table, at about 23 ns each.
    pub const SIGNAL_EFFORT_PER_WORD: Effort = 1500;
    /// Symmetries are looked for if the transform costs more than this for each bit of the basis.
    pub const SYMMETRY_EFFORT: Effort = 200;
}

pub(super) mod distances {
    /// The largest rank for which a component's boards are all tabulated, in 16 MiB.
    pub const TABLE_RANK: usize = 24;
    /// A pass over fewer boards than this is too quick to share among threads.
    pub const PARALLEL_BOARDS: usize = 1 << 18;
}

pub(super) mod descent {
    /// Walkers in a local search. It is fixed, so that answers do not depend on the number of threads.
    pub const WALKERS: u64 = 4;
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
    use crate::search::engine::part::Effort;

    /// Sums in the table: 128 MiB.
    pub const MOST_SUMS: f64 = (1 << 24) as f64;
    /// The effort of sorting a sum into the table, and of looking one up.
    pub const STORE: f64 = 50.0;
    pub const LOOK_UP: Effort = 2;
}

pub(super) mod information_sets {
    /// Presses kept as candidates for new sets; a larger component is sampled evenly.
    pub const MAX_CANDIDATES: usize = 1 << 20;
    /// Entries in the matrix from which one set is chosen.
    pub const MAX_WINDOW_ENTRIES: usize = 1 << 20;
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

pub(super) mod trellis {
    /// A cost for each syndrome takes 64 MiB at this rank.
    pub const MOST_RANK: usize = 24;
    /// A bit for each syndrome and each pattern takes 256 MiB.
    pub const MOST_DECISIONS: u64 = 1 << 31;
}
