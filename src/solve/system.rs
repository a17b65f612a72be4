//! Everything that depends on a rule and a shape but not on which cells are on, worked out once.

use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Rule, Shape};
use crate::reduce::{self, Attempt, Reduction, Tabulated};
use crate::search::Space;
use crate::solve::Dimensions;
use crate::solve::verify::Verifier;

/// Boards solved one by one before a table pays for itself.
const BOARDS_BEFORE_TABLE: usize = 64;
/// Certificates are remembered for boards of up to this many cells.
const REMEMBERED_AREA: usize = 1024;

pub(crate) struct System {
    pub rule: Rule,
    pub shape: Shape,
    pub reduction: Box<dyn Reduction>,
    pub verifier: Verifier,
    pub dimensions: Dimensions,
    pub most_toggled: usize,
    space: OnceLock<Space>,
    attempts: usize,
    table: Option<Tabulated>,
    certificates: Vec<Option<Bits>>,
}

impl System {
    pub fn reduced(rule: &Rule, shape: &Shape) -> Result<Self> {
        Ok(Self::new(rule, shape, reduce::reduce(rule, shape)?))
    }

    pub fn unreduced(rule: &Rule, shape: &Shape) -> Result<Self> {
        Ok(Self::new(rule, shape, reduce::unreduced(rule, shape)?))
    }

    fn new(rule: &Rule, shape: &Shape, reduction: Box<dyn Reduction>) -> Self {
        let presses = rule.separate_buttons().map_or(shape.cell_count(), |wiring| wiring.len());
        Self {
            rule: rule.clone(),
            shape: shape.clone(),
            dimensions: Dimensions { rank: presses - reduction.nullity(), nullity: reduction.nullity() },
            most_toggled: rule.most_toggled(shape),
            reduction,
            verifier: Verifier::new(rule, shape),
            space: OnceLock::new(),
            attempts: 0,
            table: None,
            certificates: Vec::new(),
        }
    }

    #[inline]
    pub fn attempt(&mut self, change: &Bits) -> Attempt {
        self.attempts += 1;
        if self.attempts == BOARDS_BEFORE_TABLE {
            self.verifier.list_presses();
            self.table = Tabulated::new(&*self.reduction, &self.shape);
        }
        self.table.as_ref().map_or_else(|| self.reduction.attempt(change), |table| table.attempt(change))
    }

    pub fn certificate(&mut self, condition: usize) -> Bits {
        if self.shape.size.area() > REMEMBERED_AREA {
            return self.reduction.certificate(condition);
        }
        if self.certificates.len() <= condition {
            self.certificates.resize(condition + 1, None);
        }
        self.certificates[condition].get_or_insert_with(|| self.reduction.certificate(condition)).clone()
    }

    /// Refuses a basis of quiet patterns that is too large to hold.
    pub fn check_quiet_patterns(&self) -> Result<()> {
        let (nullity, slots) = (self.dimensions.nullity, self.rule.press_slots(&self.shape));
        if nullity > self.rule.affordable_patterns(&self.shape) {
            let limit = limits::QUIET_BITS;
            return Err(Error::Limit(format!(
                "{nullity} quiet patterns of {slots} presses are over the limit of {limit} in all"
            )));
        }
        Ok(())
    }

    /// No board needs more presses than this. Independent presses suffice; and on average over a
    /// board's solutions, half of the presses that are in any quiet pattern are made.
    pub fn most_presses_needed(&self) -> usize {
        let Dimensions { rank, nullity } = self.dimensions;
        let affordable = nullity.min(self.rule.affordable_patterns(&self.shape));
        let mut fixed = self.rule.presses(&self.shape);
        self.reduction.quiet_patterns(0..affordable).iter().for_each(|pattern| fixed.remove(pattern));
        rank.min((rank + nullity + fixed.weight()) / 2)
    }

    #[inline]
    pub fn space(&self) -> &Space {
        self.space.get_or_init(|| Space::new(&self.rule, &self.shape, &*self.reduction))
    }
}
