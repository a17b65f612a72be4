//! Facts about a rule at a size, for exploring grids.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::SeedableRng;

use super::census::Census;
use super::family::Family;
use super::hardest::{self, Found, Rng};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Board, Polygon, Puzzle, Rule, Shape, Size, Target};
use crate::reduce::{Dimensions, System};
use crate::runtime::clock::Instant;
use crate::search::{self, Costs, Monitor, Problem, Progress};
use crate::solve::{DEFAULT_TIME_LIMIT, Outcome};

/// What an [`Analyzer`] found. One board in 2^(cells - rank) is solvable, in 2^nullity ways.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The rule analysed.
    pub rule: Rule,
    /// The size analysed.
    pub size: Size,
    /// The polygon that was analysed and its side, if it was one.
    pub polygon: Option<(Polygon, usize)>,
    /// The cells that are not holes.
    pub cells: usize,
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
    /// If that or the distances were asked for, the hardest board that was found.
    pub hardest: Option<Hardest>,
    /// If asked for, the lightest quiet pattern that was found.
    pub minimum_distance: Option<MinimumDistance>,
}

/// The fewest presses that change nothing, as far as that is known. If the rule is a parity-check matrix, it is
/// the minimum distance of the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MinimumDistance {
    /// The lightest quiet pattern found, laid out as the presses are. At nullity 0 there is none.
    pub pattern: Option<Board>,
    /// None has fewer presses than this. It is 0 if there is none.
    pub lower_bound: usize,
}

impl MinimumDistance {
    /// The presses in that pattern.
    pub fn count(&self) -> Option<usize> {
        self.pattern.as_ref().map(Board::count_on)
    }

    /// Whether no pattern is lighter, by proof.
    pub fn is_proven(&self) -> bool {
        self.count().unwrap_or(0) == self.lower_bound
    }
}

/// The most presses that any board needs, as far as that is known. It is proven when the two counts agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The hardest board found.
    pub board: Board,
    /// Its fewest presses, by proof.
    pub count: usize,
    /// No board needs more than this.
    pub upper_bound: usize,
}

/// The solvable boards of a size, counted by their fewest presses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distances {
    /// How many boards need 0, 1, 2 and so on presses.
    pub boards: Vec<u64>,
}

/// Analyses a rule at any size. Rank and nullity cost at most one elimination; the rest is by request.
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
    hardest: bool,
    minimum_distance: bool,
    target: Target,
    shape: Option<Shape>,
    polygon: Option<Polygon>,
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
            hardest: false,
            minimum_distance: false,
            target: Target::Off,
            shape: None,
            polygon: None,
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

    /// Whether to look for the board that needs the most presses. Up to nullity 6, or rank 24, that is
    /// mostly proven at once; otherwise the search may take all of its time.
    ///
    /// ```
    /// use crossflip::{Analyzer, Rule};
    ///
    /// let hardest = Analyzer::new(Rule::lights_out()).hardest(true).analyze("11".parse()?)?.hardest.unwrap();
    /// assert_eq!((hardest.count, hardest.upper_bound), (65, 65));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    #[must_use]
    pub fn hardest(self, hardest: bool) -> Self {
        Self { hardest, ..self }
    }

    /// Whether to look for the lightest quiet pattern.
    ///
    /// ```
    /// use crossflip::{Analyzer, Rule};
    ///
    /// let analysis = Analyzer::new(Rule::lights_out()).minimum_distance(true).analyze("5".parse()?)?;
    /// assert_eq!(analysis.minimum_distance.unwrap().count(), Some(12));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    #[must_use]
    pub fn minimum_distance(self, minimum_distance: bool) -> Self {
        Self { minimum_distance, ..self }
    }

    /// Sets the goal of the all-on board, of the distances and of the hardest board.
    #[must_use]
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Takes the holes of a board, whose size is then the only one that can be analysed.
    #[must_use]
    pub fn shape(self, board: &Board) -> Self {
        Self { shape: Some(board.shape().clone()), ..self }
    }

    /// Analyses a polygon in place of each square, with as many cells along a side.
    ///
    /// ```
    /// use crossflip::{Analyzer, Polygon, Rule};
    ///
    /// let analysis = Analyzer::new(Rule::named("hex").unwrap()).polygon(Polygon::Hexagon).analyze("3".parse()?)?;
    /// assert_eq!((analysis.cells, analysis.nullity), (19, 3));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    #[must_use]
    pub fn polygon(self, polygon: Polygon) -> Self {
        Self { polygon: Some(polygon), ..self }
    }

    /// Sets the time for each search, as [`Solver::time_limit`](crate::Solver::time_limit) does.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Refuses quickly a size that the rule does not fit or whose distances cannot be counted, so
    /// that a sweep can fail before it starts.
    ///
    /// # Errors
    /// As for [`Analyzer::analyze`].
    pub fn check(&self, size: Size) -> Result<()> {
        if let Some(polygon) = self.polygon.filter(|_| !self.distances && self.rule.as_wiring().is_none()) {
            return self.check_size(polygon.size(Polygon::side(size)?)?);
        }
        let shape = self.shape_of(size)?;
        if self.distances {
            Census::check_size(&System::new(&self.rule, &shape)?)?;
        }
        Ok(())
    }

    /// Refuses what it can without an elimination.
    fn shape_of(&self, size: Size) -> Result<Shape> {
        let shape = match self.polygon {
            Some(polygon) => polygon.board(Polygon::side(size)?)?.shape().clone(),
            None => Shape::new(size, None),
        };
        self.check_size(shape.size)?;
        let shape = self.shape.clone().unwrap_or(shape);
        self.rule.check_fits(&shape).map(|()| shape)
    }

    fn check_size(&self, size: Size) -> Result<()> {
        let goal = if let Target::Board(goal) = &self.target { goal.size() } else { size };
        for (what, other) in
            [("shape", self.shape.as_ref().map_or(size, |shape| shape.size)), ("target", goal)]
        {
            if other != size {
                return Err(Error::invalid(format!("the {what} is {other}, but the board is {size}")));
            }
        }
        if self.distances && size.area() > limits::DISTANCE_CELLS {
            let limit =
                format!("the limit is rank {} and {} cells", limits::DISTANCE_RANK, limits::DISTANCE_CELLS);
            return Err(Error::limit(format!("cannot count {size} boards by distance: {limit}")));
        }
        Ok(())
    }

    /// Analyses one size.
    ///
    /// # Errors
    /// [`Error::Limit`] if something asked for is too large; [`Error::Invalid`] if a wiring does not fit.
    pub fn analyze(&self, size: Size) -> Result<Analysis> {
        self.analyze_watching(size, |_| ControlFlow::Continue(()))
    }

    /// Like [`Analyzer::analyze`], with a callback for the all-on search as in
    /// [`Solver::solve_watching`](crate::Solver::solve_watching). The search for the hardest board calls it
    /// too, with the most presses found as the lower bound, and their upper bound as the count.
    ///
    /// # Errors
    /// As for [`Analyzer::analyze`].
    pub fn analyze_watching(
        &self,
        size: Size,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Analysis> {
        let (shape, rule) = (self.shape_of(size)?, self.rule.clone());
        let is_plain = !(self.quiet_patterns
            || self.distances
            || self.all_on_minimum
            || self.hardest
            || self.minimum_distance);
        let mut family = (!is_plain).then(|| Family::new(&rule, &shape, &self.target)).transpose()?;
        let Dimensions { rank, nullity } = match &family {
            Some(family) => family.system().dimensions(),
            None => Dimensions::of(&rule, &shape)?,
        };
        let mut analysis = Analysis {
            rule,
            size: shape.size,
            polygon: self.polygon.map(|polygon| (polygon, size.rows())),
            cells: shape.cell_count(),
            rank,
            nullity,
            quiet_patterns: None,
            distances: None,
            all_on: None,
            hardest: None,
            minimum_distance: None,
        };
        let Some(family) = &mut family else { return Ok(analysis) };

        if self.distances {
            let census = Census::new(family)?;
            let (count, presses) = census.hardest();
            analysis.hardest = Some(Hardest { board: family.board(&presses), count, upper_bound: count });
            analysis.distances = Some(Distances { boards: census.histogram() });
        }
        analysis.quiet_patterns =
            self.quiet_patterns.then(|| family.system().quiet_patterns()).transpose()?;
        if self.all_on_minimum {
            let puzzle = family.puzzle(Board::new(shape.clone(), shape.cells()));
            analysis.all_on = Some(family.pipeline.solve(&puzzle, self.time_limit, &mut watch)?);
        }
        if self.minimum_distance {
            let mut watch = |progress: &Progress| watch(progress);
            analysis.minimum_distance =
                Some(lightest_pattern(family.system(), &Monitor::new(self.time_limit, &mut watch))?);
        }
        if self.hardest && analysis.hardest.is_none() {
            analysis.hardest = Some(self.find_hardest(family, watch)?);
        }
        Ok(analysis)
    }

    fn find_hardest(
        &self,
        family: &mut Family,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Hardest> {
        let (started, time_limit, mut stopped) = (Instant::now(), self.time_limit, false);
        let mut proceed = |lower_bound, count| {
            let progress = Progress { count, lower_bound, elapsed: started.elapsed(), remaining: None };
            stopped = stopped
                || watch(&progress).is_break()
                || time_limit.is_some_and(|limit| progress.elapsed >= limit);
            !stopped
        };
        let Found { presses, bound } =
            hardest::search(family, None, &mut Rng::seed_from_u64(0), &mut proceed)?;
        Ok(Hardest { board: family.board(&presses), count: presses.weight(), upper_bound: bound })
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
        System::of(self, true)?.quiet_patterns()
    }
}

fn lightest_pattern(system: &System, monitor: &Monitor) -> Result<MinimumDistance> {
    let Some(found) = search::lightest_pattern(&Problem::new(system, Costs::unit()), monitor)? else {
        return Ok(MinimumDistance { pattern: None, lower_bound: 0 });
    };
    let (rule, shape) = (system.rule(), system.shape());
    if found.presses.is_zero() || !rule.effect(shape, &found.presses).is_zero() {
        return Err(Error::Unverified("the pattern that was found is empty or is not quiet"));
    }
    Ok(MinimumDistance {
        pattern: Some(Board::new(rule.press_shape(shape), found.presses)),
        lower_bound: found.lower_bound,
    })
}
