//! Polynomials over GF(2), by the schoolbook methods, a word of coefficients at a time.

use std::mem::swap;

use super::Bits;

/// Its coefficients from the constant up. The last, if there is any, is 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(Bits);

impl Polynomial {
    pub fn from_exponents(exponents: &[usize]) -> Self {
        let len = exponents.iter().max().map_or(0, |degree| degree + 1);
        Self::trimmed(Bits::from_ones(len, exponents.iter().copied()))
    }

    fn trimmed(coefficients: Bits) -> Self {
        let mut polynomial = Self(coefficients);
        polynomial.trim();
        polynomial
    }

    #[inline]
    fn trim(&mut self) {
        let words = self.0.words();
        let top = words.iter().rposition(|&word| word != 0);
        self.0.truncate(top.map_or(0, |top| 64 * top + words[top].ilog2() as usize + 1));
    }

    pub fn coefficients(&self) -> &Bits {
        &self.0
    }

    /// That of zero is taken as 0.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    fn is_zero(&self) -> bool {
        self.0.len() == 0
    }

    /// Adds `other` times x to this power.
    #[inline]
    pub fn add_shifted(&mut self, other: &Self, power: usize) {
        while self.0.len() < other.0.len() + power {
            self.0.push_word(0, (other.0.len() + power - self.0.len()).min(64));
        }
        self.0.xor_range(power, &other.0, 0..other.0.len());
        self.trim();
    }

    /// It takes a step for each term of `self`.
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        self.0.ones().for_each(|power| product.add_shifted(other, power));
        product
    }

    /// Cross terms cancel, so squaring only spreads the coefficients out.
    pub fn squared(&self) -> Self {
        let spread = |half: u64| {
            let steps = [16, 8, 4, 2, 1].into_iter();
            steps.fold(half & 0xffff_ffff, |bits, by| (bits | bits << by) & (u64::MAX / ((1 << by) + 1)))
        };
        let word = |index: usize| spread(self.0.words()[index / 2] >> (index % 2 * 32));
        Self::trimmed(Bits::from_words(2 * self.0.len(), word))
    }

    /// Becomes its remainder, and names each term of the quotient, the highest first. The divisor is not zero.
    #[inline]
    fn reduce(&mut self, divisor: &Self, mut term: impl FnMut(usize)) {
        while let Some(power) = self.0.len().checked_sub(divisor.0.len()) {
            self.add_shifted(divisor, power);
            term(power);
        }
    }

    pub fn remainder(mut self, divisor: &Self) -> Self {
        self.reduce(divisor, |_| ());
        self
    }

    pub fn quotient(mut self, divisor: &Self) -> Self {
        let mut quotient = Bits::zeros((self.0.len() + 1).saturating_sub(divisor.0.len()));
        self.reduce(divisor, |power| quotient.flip(power));
        Self(quotient)
    }

    pub fn gcd(mut self, mut other: Self) -> Self {
        while !other.is_zero() {
            self.reduce(&other, |_| ());
            swap(&mut self, &mut other);
        }
        self
    }

    /// The gcd with a modulus that is not zero, and the multiplier that makes that gcd of `self`.
    pub fn bezout(self, modulus: &Self) -> (Self, Self) {
        let mut larger = (modulus.clone(), Self::default());
        let mut smaller = (self.remainder(modulus), Self::from_exponents(&[0]));
        while !smaller.0.is_zero() {
            larger.0.reduce(&smaller.0, |power| larger.1.add_shifted(&smaller.1, power));
            swap(&mut larger, &mut smaller);
        }
        larger
    }
}
