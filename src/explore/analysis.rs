//! Facts about a rule at a size, for exploring grids.

use std::ops::ControlFlow;
use std::time::Duration;

use super::census::Census;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Board, Puzzle, Rule, Shape, Size};
use crate::reduce::{Dimensions, System};
use crate::search::Progress;
use crate::solve::{DEFAULT_TIME_LIMIT, Outcome, Pipeline};

/// What an [`Analyzer`] found. One board in 2^(cells - rank) is solvable, in 2^nullity ways.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The rule analysed.
    pub rule: Rule,
    /// The size analysed.
    pub size: Size,
    /// The rank of the rule's matrix.
    pub rank: usize,
    /// The number of independent quiet patterns.
    pub nullity: usize,
    /// If asked for, a basis of the sets of presses that change nothing. A wiring's are one row of buttons.
    pub quiet_patterns: Option<Vec<Board>>,
    /// If asked for, the boards counted by their fewest presses.
    pub distances: Option<Distances>,
    /// If asked for, the outcome for the board with every cell on.
    pub all_on: Option<Outcome>,
}

/// The solvable boards of a size, counted by their fewest presses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distances {
    /// How many boards need 0, 1, 2 and so on presses.
    pub boards: Vec<u64>,
    /// One board that needs the most.
    pub hardest: Board,
}

/// Analyses a rule at any size. Rank and nullity cost one elimination; the rest is by request.
///
/// ```
/// use crossflip::{Analyzer, Rule};
///
/// let analysis = Analyzer::new(Rule::lights_out()).distances(true).analyze("4".parse()?)?;
/// assert_eq!((analysis.rank, analysis.nullity), (12, 4));
/// assert_eq!(analysis.distances.map(|distances| distances.boards.len() - 1), Some(7));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Debug)]
pub struct Analyzer {
    rule: Rule,
    quiet_patterns: bool,
    distances: bool,
    all_on_minimum: bool,
    time_limit: Option<Duration>,
}

impl Analyzer {
    /// An analyzer that finds only the rank and nullity.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            quiet_patterns: false,
            distances: false,
            all_on_minimum: false,
            time_limit: Some(DEFAULT_TIME_LIMIT),
        }
    }

    /// Whether to find a basis of quiet patterns: up to 2^31 cells in all.
    #[must_use]
    pub fn quiet_patterns(self, quiet_patterns: bool) -> Self {
        Self { quiet_patterns, ..self }
    }

    /// Whether to count boards by distance: up to rank 30, in 2^rank bytes and nullity × 2^rank steps.
    #[must_use]
    pub fn distances(self, distances: bool) -> Self {
        Self { distances, ..self }
    }

    /// Whether to solve the all-on board.
    #[must_use]
    pub fn all_on_minimum(self, all_on_minimum: bool) -> Self {
        Self { all_on_minimum, ..self }
    }

    /// Sets the time for each all-on search, as [`Solver::time_limit`](crate::Solver::time_limit) does.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Refuses quickly a size that the rule does not fit or whose distances cannot be counted, so
    /// that a sweep can fail before it starts.
    ///
    /// # Errors
    /// As for [`Analyzer::analyze`].
    pub fn check(&mut self, size: Size) -> Result<()> {
        self.check_size(size)?;
        if self.distances {
            Census::check_size(&System::new(&self.rule, &Shape::new(size, None))?)?;
        }
        Ok(())
    }

    /// What can be refused without an elimination.
    fn check_size(&self, size: Size) -> Result<()> {
        if self.distances && size.area() > limits::DISTANCE_CELLS {
            let limit =
                format!("the limit is rank {} and {} cells", limits::DISTANCE_RANK, limits::DISTANCE_CELLS);
            return Err(Error::Limit(format!("cannot count {size} boards by distance: {limit}")));
        }
        self.rule.check_fits(&Shape::new(size, None))
    }

    /// Analyses one size.
    ///
    /// # Errors
    /// [`Error::Limit`] if something asked for is too large; [`Error::Invalid`] if a wiring does not fit.
    pub fn analyze(&mut self, size: Size) -> Result<Analysis> {
        self.analyze_watching(size, |_| ControlFlow::Continue(()))
    }

    /// Like [`Analyzer::analyze`], with a callback for the all-on search as in
    /// [`Solver::solve_watching`](crate::Solver::solve_watching).
    ///
    /// # Errors
    /// As for [`Analyzer::analyze`].
    pub fn analyze_watching(
        &mut self,
        size: Size,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Analysis> {
        self.check_size(size)?;
        let system = System::new(&self.rule, &Shape::new(size, None))?;
        let Dimensions { rank, nullity } = system.dimensions();
        let distances = self.distances.then(|| distances(&system)).transpose()?;
        let quiet_patterns = self.quiet_patterns.then(|| system.quiet_patterns()).transpose()?;
        let solve_all_on = || {
            let puzzle = Puzzle::new(Board::all_on(size), self.rule.clone())?;
            Pipeline::new(system).solve(&puzzle, self.time_limit, &mut watch)
        };
        let all_on = self.all_on_minimum.then(solve_all_on).transpose()?;
        Ok(Analysis { rule: self.rule.clone(), size, rank, nullity, quiet_patterns, distances, all_on })
    }
}

impl Puzzle {
    /// A basis of the null space of [`Puzzle::matrix`]: the sets of presses that change nothing. Each
    /// is laid out as [`Solution::to_board`](crate::Solution::to_board) is, holes included.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let patterns = Puzzle::new("--_-".parse()?, Rule::lights_out())?.quiet_patterns()?;
    /// assert_eq!(patterns, ["++_-".parse()?]);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`] if the puzzle is too large to solve, or the basis has over 2^31 cells in all.
    pub fn quiet_patterns(&self) -> Result<Vec<Board>> {
        System::new(self.rule(), self.shape())?.quiet_patterns()
    }
}

fn distances(system: &System) -> Result<Distances> {
    let census = Census::new(system)?;
    let boards = census.histogram();
    let hardest = census.indices_at(boards.len() - 1).next().unwrap_or_default();
    Ok(Distances { boards, hardest: census.board(hardest, system) })
}
