//! Every solvable board of a shape, with its fewest presses. See [`distances`] for the method.

use crate::error::{Error, Result};
use crate::gf2::{Bits, Echelon, Matrix, set_bits};
use crate::limits;
use crate::puzzle::Board;
use crate::reduce::{Dimensions, System};
use crate::search::null_space::distances;

#[derive(Debug)]
pub(super) struct Census {
    /// Independent presses. Bit i of a board's index says whether making it takes press i of these.
    basis: Vec<usize>,
    distances: Vec<u8>,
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
        Err(Error::Limit(format!("cannot count boards by distance: {problem}")))
    }

    pub fn new(system: &System) -> Result<Self> {
        Self::check_size(system)?;
        let mut independent = system.rule().presses(system.shape());
        let patterns = system.null_basis(0..system.dimensions().nullity);
        // Each reduced quiet pattern spells out its pivot press as a sum of presses that are not pivots.
        let Echelon { matrix, pivots } =
            Matrix::from_rows(independent.len(), patterns.into_iter()).factor().echelon();
        pivots.into_iter().for_each(|pivot| independent.flip(pivot));
        let basis: Vec<usize> = independent.ones().collect();
        let further: Vec<u32> = matrix.to_rows().map(|pattern| pattern.gather(&basis) as u32).collect();
        let distances = distances::table(basis.len(), &further, |_| true).expect("nothing stops it");
        Ok(Self { basis, distances })
    }

    /// The board with this index.
    pub fn board(&self, index: usize, system: &System) -> Board {
        let (rule, shape) = (system.rule(), system.shape());
        let chosen = set_bits(index as u64).map(|place| self.basis[place]);
        Board::new(shape.clone(), rule.effect(shape, &Bits::from_ones(rule.press_slots(shape), chosen)))
    }

    /// How many boards need 0, 1, 2 and so on presses.
    pub fn histogram(&self) -> Vec<u64> {
        let mut boards = [0; 256];
        self.distances.iter().for_each(|&distance| boards[usize::from(distance)] += 1);
        boards.into_iter().take_while(|&count| count > 0).collect()
    }

    pub fn indices_at(&self, distance: usize) -> impl Iterator<Item = usize> {
        (0..self.distances.len()).filter(move |&index| usize::from(self.distances[index]) == distance)
    }
}
