//! A reduction's attempts on a small board, memoised for a batch.
//!
//! An attempt is linear in the cells that must change, so it is the sum of the attempts on each
//! byte of them, and those fit in a table.

use super::{Attempt, Reduction};
use crate::gf2::{Bits, tabulate};
use crate::puzzle::Shape;

pub(crate) struct Tabulated {
    /// For each byte of the board and each value, the presses in the low word and the syndrome in the high.
    tables: Vec<[u128; 256]>,
    press_slots: usize,
    conditions: usize,
}

impl Tabulated {
    /// Costs an attempt for each cell. `None` unless cells, presses and syndrome each fit a word.
    pub fn new(reduction: &dyn Reduction, shape: &Shape) -> Option<Self> {
        let area = Some(shape.size.area()).filter(|&area| area <= 64)?;
        let blank = reduction.attempt(&Bits::zeros(area));
        let (press_slots, conditions) = (blank.presses.len(), blank.syndrome.len());
        if press_slots.max(conditions) > 64 {
            return None;
        }
        let word = |bits: &Bits| u128::from(bits.words().first().copied().unwrap_or(0));
        let response = |cell: usize| {
            let attempt = reduction.attempt(&Bits::from_ones(area, (!shape.is_hole(cell)).then_some(cell)));
            word(&attempt.presses) | word(&attempt.syndrome) << 64
        };
        let responses: Vec<u128> = (0..area).map(response).collect();
        let mut tables = vec![[0; 256]; area.div_ceil(8)];
        tables.iter_mut().zip(responses.chunks(8)).for_each(|(table, byte)| tabulate(table, byte));
        Some(Self { tables, press_slots, conditions })
    }

    #[inline]
    pub fn attempt(&self, change: &Bits) -> Attempt {
        let bytes = change.words()[0].to_le_bytes();
        let sum = self.tables.iter().zip(bytes).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)]);
        Attempt {
            presses: Bits::from_words(self.press_slots, |_| sum as u64),
            syndrome: Bits::from_words(self.conditions, |_| (sum >> 64) as u64),
        }
    }
}
