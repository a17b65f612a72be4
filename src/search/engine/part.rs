//! A part of a search, and the two kinds of method that work on it.
//!
//! A part is some presses whose best choice does not depend on any others. Its methods share one
//! [`Incumbent`], so each gains from what the others find. A new method implements one of the traits here
//! and joins the list in [`methods`](crate::search::methods).

use super::incumbent::Incumbent;
use super::monitor::Monitor;
use super::recorder::Embedding;
use super::trial::Trial;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;

/// A method that works a little at a time, on a lighter solution or a higher bound.
pub(in crate::search) trait Improver: Send {
    /// What to credit with the bound that it reports.
    fn algorithm(&self) -> Algorithm;

    /// Spends about this much effort. A part's improvers may all be running at once.
    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor);

    /// Hands over what it has found.
    fn report(&self, best: &mut Incumbent);
}

/// A method that searches everything, so that the bound meets the weight, unless it is stopped.
pub(in crate::search) trait Prover: Send {
    fn algorithm(&self) -> Algorithm;

    /// What that should cost. If it has changed after a call of [`Self::prove`], there is another.
    fn effort(&self) -> Effort;

    /// The effort that improvers get first. A round costs about six times its effort, so they take a
    /// twentieth of the proof's time; a proof that is quicker than setting them up starts at once.
    fn effort_before(&self) -> Effort {
        (self.effort() / 128).saturating_sub(100_000)
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial);
}

pub(in crate::search) type Improvers<'a> = Vec<Box<dyn Improver + 'a>>;

pub(in crate::search) struct Part<'a> {
    pub best: Incumbent,
    /// Most parts are proven at once, so these are made only when they are wanted.
    pub improvers: Box<dyn Fn(&Incumbent) -> Improvers<'a> + 'a>,
    pub provers: Vec<Box<dyn Prover + 'a>>,
    pub embedding: Embedding<'a>,
}

impl<'a> Part<'a> {
    /// As yet with no methods.
    pub fn new(best: Incumbent, embedding: Embedding<'a>) -> Self {
        Self { best, improvers: Box::new(|_| Vec::new()), provers: Vec::new(), embedding }
    }
}
