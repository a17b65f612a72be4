//! Counting and listing the subsets of one size, which are the vectors of one weight.

/// How many there are of each size, from 0: exact while that is small, and infinite where it is vast.
pub fn binomials(items: usize) -> impl Iterator<Item = f64> {
    let next = |ways: &mut f64, size: usize| {
        Some(std::mem::replace(ways, *ways * (items - size) as f64 / (size + 1) as f64))
    };
    let half: Vec<f64> = (0..=items / 2).scan(1.0, next).take_while(|ways| ways.is_finite()).collect();
    (0..=items).map(move |size| half.get(size.min(items - size)).copied().unwrap_or(f64::INFINITY))
}

/// The same for one small size.
pub fn binomial(items: usize, size: usize) -> f64 {
    (0..size).map(|taken| (items as f64 - taken as f64) / (taken + 1) as f64).product()
}

/// Its members, in increasing order.
#[derive(Clone)]
pub struct Subset(pub Vec<usize>);

impl Subset {
    pub fn first(size: usize) -> Self {
        Self((0..size).collect())
    }

    /// In lexicographic order.
    pub fn next(mut self, items: usize) -> Option<Self> {
        let size = self.0.len();
        let moved = (0..size).rfind(|&index| self.0[index] + size - index < items)?;
        let from = self.0[moved] + 1;
        self.0[moved..].iter_mut().zip(from..).for_each(|(member, next)| *member = next);
        Some(self)
    }
}
