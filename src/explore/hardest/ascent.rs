//! Local search on a program, by row weighting. It proves nothing.
//!
//! Whenever the counts are feasible, add a press. Until they are again, drop the press that relieves the
//! most weight of broken rows and add the one that burdens the least. Rows that stay broken grow heavier,
//! which moves the search on. One transform prices every class at once.

use rand::RngExt;

use super::Rng;
use super::program::Program;
use crate::explore::spectrum;
use crate::gf2::parity;

/// Weights start afresh after this many increments, long before their sum could overflow.
const MOST_WEIGHT: usize = 1 << 28;

pub(super) struct Ascent {
    counts: Vec<i32>,
    /// For each row, what it allows less its load.
    slack: Vec<i32>,
    weights: Vec<i32>,
    increments: usize,
    /// The class last changed, which is not changed straight back.
    last: usize,
}

impl Ascent {
    pub fn new(program: &Program) -> Self {
        let loads = program.loads(program.best());
        let slack: Vec<i32> =
            program.allowed.iter().zip(loads).map(|(allowed, load)| allowed - load).collect();
        Self {
            counts: program.best().into(),
            weights: vec![1; slack.len()],
            slack,
            increments: 0,
            last: usize::MAX,
        }
    }

    pub fn advance(&mut self, program: &mut Program, effort: u64, rng: &mut Rng) {
        let per_step = 200 + 10 * self.slack.len() as u64 + 10 * self.counts.len() as u64;
        for _ in 0..effort.div_ceil(per_step) {
            match self.slack.iter().all(|&slack| slack >= 0) {
                true => program.offer(&self.counts),
                false => self.change(program, -1, rng),
            }
            if !program.is_open() {
                return;
            }
            self.change(program, 1, rng);
            for (weight, _) in self.weights.iter_mut().zip(&self.slack).filter(|(_, slack)| **slack < 0) {
                (*weight, self.increments) = (*weight + 1, self.increments + 1);
            }
            if self.increments > MOST_WEIGHT {
                self.weights.fill(1);
                self.increments = 0;
            }
        }
    }

    /// Adds or drops the best press.
    fn change(&mut self, program: &Program, by: i32, rng: &mut Rng) {
        // Adding burdens the rows with no slack, and dropping relieves those with less.
        let counted = |(&slack, &weight): (&i32, &i32)| if 2 * slack < by { weight } else { 0 };
        let mut outside: Vec<i32> = self.slack.iter().zip(&self.weights).map(counted).collect();
        spectrum::transform(&mut outside);
        let classes = (0..self.counts.len())
            .filter(|&class| (0..=program.sizes[class]).contains(&(self.counts[class] + by)));
        let merit = |&class: &usize| {
            (class != self.last, by * outside[program.forms[class] as usize], rng.random::<u32>())
        };
        let Some(class) = classes.max_by_key(merit) else { return };
        (self.counts[class], self.last) = (self.counts[class] + by, class);
        for (pattern, slack) in (0..).zip(&mut self.slack) {
            *slack -= by * i32::from(parity(pattern & u64::from(program.forms[class])));
        }
    }
}
