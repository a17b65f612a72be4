//! The field with two elements.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use num_traits::{One, PrimInt, Zero};

/// An element of GF(2), where 1 + 1 = 0. It is an ndarray scalar, so `dot` and `kron` work over it.
///
/// ```
/// use crossflip::{gf2::Gf2, ndarray::array};
///
/// let a = array![[1, 1], [0, 1]].mapv(Gf2::from_integer);
/// assert_eq!(a.dot(&a), array![[1, 0], [0, 1]].mapv(Gf2::from_integer));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gf2(bool);

impl Gf2 {
    /// Zero: off, or not pressed.
    pub const ZERO: Self = Self(false);
    /// One: on, or pressed.
    pub const ONE: Self = Self(true);

    /// Any integer, taken mod 2.
    pub fn from_integer<T: PrimInt>(value: T) -> Self {
        Self(!(value & T::one()).is_zero())
    }
}

impl From<bool> for Gf2 {
    fn from(bit: bool) -> Self {
        Self(bit)
    }
}

impl From<Gf2> for bool {
    fn from(value: Gf2) -> Self {
        value.0
    }
}

impl fmt::Display for Gf2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(self.0).fmt(f)
    }
}

impl Add for Gf2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self != other)
    }
}

impl AddAssign for Gf2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The parity of the ones.
///
/// ```
/// use crossflip::gf2::Gf2;
///
/// assert_eq!([Gf2::ONE; 3].iter().sum::<Gf2>(), Gf2::ONE);
/// assert_eq!((0..4).map(Gf2::from_integer).sum::<Gf2>(), Gf2::ZERO);
/// ```
impl Sum for Gf2 {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Gf2 {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}

impl Neg for Gf2 {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl Sub for Gf2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Gf2 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 && other.0)
    }
}

impl Div for Gf2 {
    type Output = Self;

    /// # Panics
    /// On division by zero, as integers do.
    fn div(self, other: Self) -> Self {
        assert!(other.0, "attempt to divide by zero");
        self
    }
}

impl Zero for Gf2 {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        !self.0
    }
}

impl One for Gf2 {
    fn one() -> Self {
        Self::ONE
    }
}
