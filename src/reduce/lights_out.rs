//! Lights Out on a whole rectangle, by polynomials: time linear in the cells, and no elimination.
//!
//! Let T add the two neighbours of each cell in a row. Chasing the lights makes each row of presses
//! (T + 1) times the one above, plus the one above that, plus the lights between. So a first row u leaves
//! f_R(T + 1) u on the last, where f_0 = 1, f_1 = x and f_(n+1) = x f_n + f_(n-1).
//!
//! Cell k of a row is f_k(T) times cell 0, and f_C(T) = 0. So rows are the polynomials modulo f_C, with T
//! as x, and clearing the last row is a division by f_R(x + 1). Euclid's algorithm does that. The degree of
//! the gcd is the nullity, as Sutner showed.

use std::mem::swap;
use std::ops::Range;

use super::{Attempt, Reduction};
use crate::gf2::{Bits, Polynomial};
use crate::puzzle::Size;

/// f_(n-1) and f_n of a polynomial, by doubling: f_(2n+1) = x f_n² and f_(2n) = (f_n + f_(n-1))².
fn fibonacci(n: usize, x: &Polynomial) -> [Polynomial; 2] {
    if n == 0 {
        return [Polynomial::default(), Polynomial::from_exponents(&[0])];
    }
    let [before, half] = fibonacci(n / 2, x).map(|polynomial| polynomial.squared());
    let mut even = half.clone();
    even.add_shifted(&before, 0);
    if n.is_multiple_of(2) { [x.times(&before), even] } else { [even, x.times(&half)] }
}

/// x + 1 for the rows, and x for the columns.
fn variables() -> [Polynomial; 2] {
    [Polynomial::from_exponents(&[1, 0]), Polynomial::from_exponents(&[1])]
}

/// The Jordan blocks of T on a line of cells, or on a ring.
///
/// Write the period, n + 1 for a line and n for a ring, as 2^k m with m odd. The eigenvalues are 0 and
/// z + 1/z for the other m-th roots of unity z. All but 0 have blocks of the same sizes.
struct Spectrum {
    odd_period: usize,
    zero_blocks: Vec<usize>,
    other_blocks: Vec<usize>,
}

impl Spectrum {
    fn new(cells: usize, wrap: bool) -> Self {
        let period = cells + usize::from(!wrap);
        let power = 1 << period.trailing_zeros();
        let (zero_blocks, other_blocks) = if wrap {
            (vec![power / 2, power - power / 2], vec![power; 2])
        } else {
            (vec![power - 1], vec![2 * power])
        };
        Self { odd_period: period / power, zero_blocks, other_blocks }
    }

    /// The square root of f_(m-1), which has each eigenvalue but 0 as a simple root.
    fn polynomial(&self, x: &Polynomial) -> Polynomial {
        let [before, mut root] = fibonacci(self.odd_period / 2, x);
        root.add_shifted(&before, 0);
        root
    }

    /// 1 is z + 1/z for the cube roots of unity.
    fn blocks_of_one(&self) -> &[usize] {
        if self.odd_period.is_multiple_of(3) { &self.other_blocks } else { &[] }
    }
}

/// The nullity alone, for a torus too. A quiet pattern is a matrix X with (T + 1) X = X T. By Frobenius's
/// formula, two Jordan blocks with one eigenvalue, one from each side, add the smaller size to their dimension.
pub(super) fn nullity(size: Size, wrap: bool) -> usize {
    let [rows, columns] = [size.rows(), size.columns()].map(|cells| Spectrum::new(cells, wrap));
    let overlap = |left: &[usize], right: &[usize]| -> usize {
        left.iter().flat_map(|a| right.iter().map(move |b| a.min(b))).sum()
    };
    let [down, across] = variables();
    let shared = rows.polynomial(&down).gcd(columns.polynomial(&across)).degree();
    shared * overlap(&rows.other_blocks, &columns.other_blocks)
        + overlap(&rows.zero_blocks, columns.blocks_of_one())
        + overlap(rows.blocks_of_one(), &columns.zero_blocks)
}

/// Adds T times a row.
#[inline]
fn add_neighbours(sum: &mut Bits, row: &Bits) {
    sum.xor_range(1, row, 0..row.len() - 1);
    sum.xor_range(0, row, 1..row.len());
}

/// The sum of f_k over a row's cells k, by Clenshaw's recurrence.
fn as_polynomial(row: &Bits) -> Polynomial {
    let (mut sum, mut before, one) =
        (Polynomial::default(), Polynomial::default(), Polynomial::from_exponents(&[0]));
    for cell in (0..row.len()).rev() {
        before.add_shifted(&sum, 1);
        if row.get(cell) {
            before.add_shifted(&one, 0);
        }
        swap(&mut sum, &mut before);
    }
    sum
}

/// The inverse, by Horner's rule.
fn as_row(polynomial: &Polynomial, columns: usize) -> Bits {
    let coefficients = polynomial.coefficients();
    (0..coefficients.len()).rev().fold(Bits::zeros(columns), |row, power| {
        let mut next = Bits::from_ones(columns, coefficients.get(power).then_some(0));
        add_neighbours(&mut next, &row);
        next
    })
}

pub(super) struct LightsOut {
    size: Size,
    modulus: Polynomial,
    gcd: Polynomial,
    /// Times f_R(x + 1), it is the gcd.
    multiplier: Polynomial,
    /// The first rows of a basis of the null space. Each has one of the last few cells to itself.
    quiet_rows: Vec<Bits>,
}

impl LightsOut {
    pub fn new(size: Size) -> Self {
        let [down, across] = variables();
        let ([_, chased], [_, modulus]) = (fibonacci(size.rows(), &down), fibonacci(size.columns(), &across));
        let (gcd, multiplier) = chased.bezout(&modulus);
        // The multiples of modulus / gcd leave nothing. T moves a row's last cell on by one.
        let (own_cell, mut quiet_rows) = (size.columns() - gcd.degree(), Vec::<Bits>::new());
        for index in 0..gcd.degree() {
            let mut row = Bits::zeros(size.columns());
            match quiet_rows.last() {
                None => row = as_row(&modulus.clone().quotient(&gcd), size.columns()),
                Some(last) => add_neighbours(&mut row, last),
            }
            for earlier in [index.saturating_sub(2), 0].into_iter().filter(|&earlier| earlier < index) {
                if row.get(own_cell + earlier) {
                    row ^= &quiet_rows[earlier];
                }
            }
            quiet_rows.push(row);
        }
        Self { size, modulus, gcd, multiplier, quiet_rows }
    }

    /// Chases from a first row of presses, showing each to `pressed`, and returns the lights left in the last.
    fn chase(&self, mut row: Bits, lights: Option<&Bits>, mut pressed: impl FnMut(usize, &Bits)) -> Bits {
        let mut other = Bits::zeros(row.len());
        for index in 0..self.size.rows() {
            pressed(index, &row);
            other ^= &row;
            add_neighbours(&mut other, &row);
            lights.into_iter().for_each(|lights| other.xor_range(0, lights, self.size.row(index)));
            swap(&mut row, &mut other);
        }
        row
    }

    /// The presses of a chase, with each row put where `place` says.
    fn presses(&self, first: Bits, lights: Option<&Bits>, place: impl Fn(usize) -> usize) -> Bits {
        let mut presses = Bits::zeros(self.size.area());
        self.chase(first, lights, |index, row| {
            presses.xor_range(place(index) * row.len(), row, 0..row.len())
        });
        presses
    }
}

impl Reduction for LightsOut {
    fn nullity(&self) -> usize {
        self.quiet_rows.len()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let left = self.chase(Bits::zeros(self.size.columns()), Some(change), |_, _| ());
        let first = as_polynomial(&left).quotient(&self.gcd).times(&self.multiplier).remainder(&self.modulus);
        // Of all such rows, take the one that elimination would: it has none of the quiet rows' own cells.
        let mut first = as_row(&first, left.len());
        for (quiet, own_cell) in self.quiet_rows.iter().zip(left.len() - self.nullity()..) {
            if first.get(own_cell) {
                first ^= quiet;
            }
        }
        Attempt {
            presses: self.presses(first, Some(change), |row| row),
            syndrome: self.quiet_rows.iter().map(|quiet| quiet.dot(&left)).collect(),
        }
    }

    /// A is symmetric, so a quiet pattern is a certificate. Upside down, it meets the last row as the syndrome does.
    fn certificate(&self, condition: usize) -> Bits {
        self.presses(self.quiet_rows[condition].clone(), None, |row| self.size.rows() - 1 - row)
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        self.quiet_rows[range].iter().map(|first| self.presses(first.clone(), None, |row| row)).collect()
    }
}
