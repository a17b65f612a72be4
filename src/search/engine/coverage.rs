//! A set of strings of binary digits, kept as ranges and written as the prefixes that cover it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// No prefix is longer.
const DIGITS: u32 = 32;

/// The end of each range by its start. No two touch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(crate) struct Coverage(BTreeMap<u64, u64>);

impl Coverage {
    pub fn starting_with(prefix: u64, digits: u32) -> Range<u64> {
        prefix << (DIGITS - digits)..(prefix + 1) << (DIGITS - digits)
    }

    /// Where a string falls, given its first 64 digits.
    pub fn place_of(digits: u64) -> Range<u64> {
        Self::starting_with(digits >> (64 - DIGITS), DIGITS)
    }

    pub fn insert(&mut self, Range { mut start, mut end }: Range<u64>) {
        while let Some((&from, &to)) = self.0.range(..=end).next_back().filter(|&(_, &to)| to >= start) {
            self.0.remove(&from);
            (start, end) = (start.min(from), end.max(to));
        }
        self.0.insert(start, end);
    }

    pub fn ranges(&self) -> impl ExactSizeIterator<Item = Range<u64>> {
        self.0.iter().map(|(&start, &end)| start..end)
    }

    /// How much of a range it covers, from 0 to 1. That is exact, since the numbers are short.
    pub fn share_of(&self, range: Range<u64>) -> f64 {
        let overlapping = self.0.range(..range.end).rev().take_while(|&(_, &to)| to > range.start);
        let covered: u64 = overlapping.map(|(&from, &to)| to.min(range.end) - from.max(range.start)).sum();
        covered as f64 / (range.end - range.start) as f64
    }

    pub fn share(&self) -> f64 {
        self.share_of(Self::starting_with(0, 0))
    }
}

impl From<Coverage> for Vec<String> {
    fn from(coverage: Coverage) -> Self {
        let mut prefixes = Vec::new();
        for Range { mut start, end } in coverage.ranges() {
            while start < end {
                let free = start.trailing_zeros().min((end - start).ilog2());
                let digit = |place: u32| char::from(b'0' + (start >> place & 1) as u8);
                prefixes.push((free..DIGITS).rev().map(digit).collect());
                start += 1 << free;
            }
        }
        prefixes
    }
}

impl TryFrom<Vec<String>> for Coverage {
    type Error = &'static str;

    fn try_from(prefixes: Vec<String>) -> Result<Self, Self::Error> {
        let mut coverage = Self::default();
        for prefix in prefixes {
            if prefix.len() > DIGITS as usize || prefix.bytes().any(|digit| !matches!(digit, b'0' | b'1')) {
                return Err("a prefix is up to 32 binary digits");
            }
            let number = prefix.bytes().fold(0, |number, digit| number << 1 | u64::from(digit & 1));
            coverage.insert(Self::starting_with(number, prefix.len() as u32));
        }
        Ok(coverage)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::search::tests::Rng;

    #[test]
    fn overlaps_count_once_and_prefixes_round_trip() {
        let mut rng = Rng::seed_from_u64(1);
        for _ in 0..300 {
            let (mut coverage, mut plain) = (Coverage::default(), [false; 64]);
            for _ in 0..rng.random_range(0..40) {
                let digits = rng.random_range(2..=6);
                let prefix = rng.random_range(0..1 << digits);
                coverage.insert(Coverage::starting_with(prefix, digits));
                plain[(prefix as usize) << (6 - digits)..][..1 << (6 - digits)].fill(true);
            }
            for (prefix, eighth) in (0..).zip(plain.chunks(8)) {
                let covered = eighth.iter().filter(|&&covered| covered).count() as f64;
                assert_eq!(coverage.share_of(Coverage::starting_with(prefix, 3)), covered / 8.0);
            }
            assert_eq!(Coverage::try_from(Vec::from(coverage.clone())), Ok(coverage));
        }
    }
}
