//! Every solvable board of a shape, with its fewest presses. See [`distances`] for the method.

use super::distances;
use super::family::Family;
use crate::error::{Error, Result};
use crate::gf2::{Bits, Echelon, Matrix, set_bits};
use crate::limits;
use crate::reduce::{Dimensions, System};
use crate::runtime::watch::Meter;

#[derive(Debug)]
pub(super) struct Census {
    /// Independent presses. Bit i of a board's index says whether making it takes press i of these.
    basis: Vec<usize>,
    distances: Vec<u8>,
    /// The boards that each index stands for: two if there are two goals that no presses lead between.
    boards_each: u64,
    slots: usize,
}

impl Census {
    /// Refuses at once what would take too long or too much memory.
    pub fn check_size(system: &System) -> Result<()> {
        let (size, Dimensions { rank, nullity }) = (system.shape().size, system.dimensions());
        let problem = if rank > limits::DISTANCE_RANK {
            format!(
                "there are 2^{rank} solvable {size} boards, and the limit is 2^{} (rank {0})",
                limits::DISTANCE_RANK
            )
        } else if (nullity as u64) << rank > limits::DISTANCE_MOVES {
            format!(
                "2^{rank} solvable boards times nullity {nullity} is over the limit of 2^{}",
                limits::DISTANCE_MOVES.ilog2()
            )
        } else {
            return system.check_null_basis();
        };
        Err(Error::limit(format!("cannot count boards by distance: {problem}")))
    }

    /// Whether one may be made unasked. It takes a byte for each solvable board, so at most 256 MiB.
    pub fn is_affordable(system: &System) -> bool {
        system.dimensions().rank <= 28 && Self::check_size(system).is_ok()
    }

    pub fn new(family: &Family) -> Result<Self> {
        let system = family.system();
        Self::check_size(system)?;
        let mut independent = system.rule().presses(system.shape());
        let patterns = system.null_basis(0..system.dimensions().nullity);
        // Each reduced quiet pattern spells out its pivot press as a sum of presses that are not pivots.
        let Echelon { matrix, pivots } =
            Matrix::from_rows(independent.len(), patterns.into_iter()).factor().echelon();
        pivots.iter().for_each(|&pivot| independent.flip(pivot));
        let basis: Vec<usize> = independent.ones().collect();
        let further: Vec<u32> = matrix.to_rows().map(|pattern| pattern.gather(&basis) as u32).collect();
        let meter = Meter::new("counting boards", further.len() as f64 * (basis.len() as f64).exp2());
        let mut distances = distances::table(basis.len(), &further, |done| meter.reach(done));

        // A board is as near as the nearer of two goals.
        let between = family.between_goals().map(|presses| {
            let made = pivots.iter().zip(&further).filter(|(pivot, _)| presses.get(**pivot));
            made.fold(presses.gather(&basis) as usize, |index, (_, &syndrome)| index ^ syndrome as usize)
        });
        if let Some(between) = between {
            (0..distances.len())
                .for_each(|index| distances[index] = distances[index].min(distances[index ^ between]));
        }
        let boards_each = 1 + u64::from(family.has_two_goals() && between.is_none());
        Ok(Self { basis, distances, boards_each, slots: independent.len() })
    }

    /// Presses that solve the board with this index, though perhaps not the fewest.
    pub fn presses(&self, index: usize) -> Bits {
        Bits::from_ones(self.slots, set_bits(index as u64).map(|place| self.basis[place]))
    }

    /// The most presses that any board needs, and such presses for the first that does.
    pub fn hardest(&self) -> (usize, Bits) {
        let most = self.distances.iter().max().map_or(0, |&most| most.into());
        (most, self.presses(self.indices_at(most).next().unwrap_or(0)))
    }

    /// How many boards need 0, 1, 2 and so on presses.
    pub fn histogram(&self) -> Vec<u64> {
        let mut boards = [0; 256];
        self.distances.iter().for_each(|&distance| boards[usize::from(distance)] += self.boards_each);
        boards.into_iter().take_while(|&count| count > 0).collect()
    }

    pub fn indices_at(&self, distance: usize) -> impl Iterator<Item = usize> {
        (0..self.distances.len()).filter(move |&index| usize::from(self.distances[index]) == distance)
    }
}
