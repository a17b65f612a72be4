//! What each press costs. A set's weight is the sum of its presses' costs.

use crate::gf2::Bits;

/// Plane k holds the presses whose cost has bit k, so a weight is a few population counts. With no planes,
/// every press costs 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    planes: Vec<Bits>,
}

impl Costs {
    pub fn new(costs: &[u32]) -> Self {
        let bits = costs.iter().max().and_then(|most| most.checked_ilog2()).unwrap_or(0) + 1;
        Self {
            planes: (0..bits).map(|bit| costs.iter().map(|cost| cost >> bit & 1 == 1).collect()).collect(),
        }
    }

    pub fn unit() -> &'static Self {
        static UNIT: Costs = Costs { planes: Vec::new() };
        &UNIT
    }

    pub fn are_unit(&self) -> bool {
        self.planes.is_empty()
    }

    /// How many times longer a weight takes than a count.
    pub fn passes(&self) -> u64 {
        self.planes.len().max(1) as u64
    }

    /// The costs of the same presses in another order, or of some of them.
    pub fn rearranged(&self, arrange: impl FnMut(&Bits) -> Bits) -> Self {
        Self { planes: self.planes.iter().map(arrange).collect() }
    }

    /// Adds up what `count` finds of the presses in each plane, or of all if costs are unit.
    #[inline(always)]
    pub fn total(&self, count: impl Fn(Option<&Bits>) -> usize) -> usize {
        if self.are_unit() {
            return count(None);
        }
        self.planes.iter().rev().fold(0, |total, plane| 2 * total + count(Some(plane)))
    }

    #[inline(always)]
    pub fn of(&self, press: usize) -> usize {
        self.total(|plane| plane.is_none_or(|plane| press < plane.len() && plane.get(press)).into())
    }

    #[inline(always)]
    pub fn weight(&self, presses: &Bits) -> usize {
        if self.are_unit() { presses.weight() } else { self.weigh(presses.words().iter().copied()) }
    }

    /// The weight of the sum of two sets.
    #[inline(always)]
    pub fn distance(&self, a: &Bits, b: &Bits) -> usize {
        if self.are_unit() {
            a.distance(b)
        } else {
            self.weigh(a.words().iter().zip(b.words()).map(|(a, b)| a ^ b))
        }
    }

    #[inline(always)]
    fn weigh(&self, words: impl Iterator<Item = u64> + Clone) -> usize {
        let mut total = 0;
        for plane in self.planes.iter().rev() {
            let shared =
                words.clone().zip(plane.words()).map(|(word, plane)| (word & plane).count_ones() as usize);
            total = 2 * total + shared.sum::<usize>();
        }
        total
    }
}
