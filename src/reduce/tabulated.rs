//! A small system's answers, memoised for a batch.
//!
//! An attempt is linear in the cells that must change, so it is the sum of the attempts on each
//! byte of them, and those fit in a table.

use super::{Attempt, System};
use crate::gf2::{Bits, tabulate};

/// Certificates are remembered for boards of up to this many cells, where all of them take 128 KiB.
const REMEMBERED_AREA: usize = 1024;

/// It starts empty, and passes on to the system whatever it does not hold.
#[derive(Debug, Default)]
pub(crate) struct Tabulated {
    /// For each byte of the board and each value, the presses in the low word and the syndrome in the high.
    tables: Vec<[u128; 256]>,
    press_slots: usize,
    conditions: usize,
    certificates: Vec<Option<Bits>>,
}

impl Tabulated {
    /// Costs an attempt for each cell. It does nothing unless cells, presses and syndrome each fit a word.
    pub fn tabulate(&mut self, system: &System) {
        let (shape, area) = (system.shape(), system.shape().size.area());
        if area.max(system.rule().press_slots(shape)) > 64 {
            return;
        }
        let blank = system.attempt(&Bits::zeros(area));
        (self.press_slots, self.conditions) = (blank.presses.len(), blank.syndrome.len());
        if self.conditions > 64 {
            return;
        }
        let word = |bits: &Bits| u128::from(bits.words().first().copied().unwrap_or(0));
        let response = |cell: usize| {
            let attempt = system.attempt(&Bits::from_ones(area, (!shape.is_hole(cell)).then_some(cell)));
            word(&attempt.presses) | word(&attempt.syndrome) << 64
        };
        let responses: Vec<u128> = (0..area).map(response).collect();
        self.tables = vec![[0; 256]; area.div_ceil(8)];
        self.tables.iter_mut().zip(responses.chunks(8)).for_each(|(table, byte)| tabulate(table, byte));
    }

    #[inline]
    pub fn attempt(&self, system: &System, change: &Bits) -> Attempt {
        if self.tables.is_empty() {
            return system.attempt(change);
        }
        let bytes = change.words()[0].to_le_bytes();
        let sum = self.tables.iter().zip(bytes).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)]);
        Attempt {
            presses: Bits::from_words(self.press_slots, |_| sum as u64),
            syndrome: Bits::from_words(self.conditions, |_| (sum >> 64) as u64),
        }
    }

    pub fn certificate(&mut self, system: &System, condition: usize) -> Bits {
        if system.shape().size.area() > REMEMBERED_AREA {
            return system.certificate(condition);
        }
        if self.certificates.len() <= condition {
            self.certificates.resize(condition + 1, None);
        }
        self.certificates[condition].get_or_insert_with(|| system.certificate(condition)).clone()
    }
}
