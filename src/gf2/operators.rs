//! `+` and `*` for matrices, by value or by reference.

use std::ops::{Add, AddAssign, Mul};

use super::{Error, Matrix};

/// # Panics
/// If the shapes differ.
impl AddAssign<&Matrix> for Matrix {
    fn add_assign(&mut self, other: &Matrix) {
        let (left, right) = (self.shape(), other.shape());
        assert!(left == right, "{}", Error::ShapeMismatch { left, right });
        for (panel, others) in self.panels.iter_mut().zip(&other.panels) {
            panel.iter_mut().zip(others).for_each(|(block, &other)| *block ^= other);
        }
    }
}

/// ```
/// use crossflip::{gf2::Matrix, ndarray::array};
///
/// let (a, identity) = (Matrix::from_integers(&array![[1, 1], [1, 0]])?, Matrix::identity(2)?);
/// assert_eq!(&a * &a, &a + &identity);
/// assert_eq!(&a * &a + a + identity, Matrix::zeros(2, 2)?);
/// # Ok::<(), crossflip::gf2::Error>(())
/// ```
///
/// # Panics
/// If the shapes differ.
impl Add<&Matrix> for Matrix {
    type Output = Matrix;

    fn add(mut self, other: &Matrix) -> Matrix {
        self += other;
        self
    }
}

/// # Panics
/// Where [`Matrix::product`] gives an error.
impl Mul<&Matrix> for &Matrix {
    type Output = Matrix;

    fn mul(self, right: &Matrix) -> Matrix {
        self.product(right).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The other mixes of values and references, in terms of those two.
macro_rules! forward {
    ($($operator:ident::$method:ident($left:ident: $Left:ty, $right:ident: $Right:ty) = $body:expr;)*) => {$(
        impl $operator<$Right> for $Left {
            type Output = Matrix;

            fn $method(self, $right: $Right) -> Matrix {
                let $left = self;
                $body
            }
        }
    )*};
}

forward! {
    Add::add(a: Matrix, b: Matrix) = a + &b;
    Add::add(a: &Matrix, b: Matrix) = b + a;
    Add::add(a: &Matrix, b: &Matrix) = a.clone() + b;
    Mul::mul(a: Matrix, b: Matrix) = &a * &b;
    Mul::mul(a: Matrix, b: &Matrix) = &a * b;
    Mul::mul(a: &Matrix, b: Matrix) = a * &b;
}
