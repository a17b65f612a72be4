//! Elimination on vectors that fit a machine word or two.

use smallvec::SmallVec;

/// Some of a component's patterns, or of any other basis: a bit for each.
pub(super) type Choice = u128;

/// Independent vectors, each with a tag that is added whenever the vector is.
#[derive(Default)]
pub(super) struct Span {
    /// Each lacks the lowest bits of those before it.
    rows: SmallVec<[(u128, Choice); 8]>,
}

impl Span {
    /// From the images of the bits of a word: a span whose tags are words with those images, and a basis
    /// of the words whose image is zero.
    pub fn of_images(images: impl Iterator<Item = u128>) -> (Self, Vec<Choice>) {
        let mut span = Self::default();
        let kernel = images.enumerate().filter_map(|(bit, image)| span.insert(image, 1 << bit)).collect();
        (span, kernel)
    }

    /// A basis whose first members span the first of the vectors.
    pub fn basis_of(vectors: impl Iterator<Item = u128>) -> Vec<u128> {
        let mut span = Self::default();
        for vector in vectors {
            span.insert(vector, 0);
        }
        span.vectors().collect()
    }

    /// A basis, in which no two have the same lowest bit.
    pub fn vectors(&self) -> impl Iterator<Item = u128> {
        self.rows.iter().map(|&(row, _)| row)
    }

    /// The residual of a vector, which is zero inside the span, and the tag of what was taken out. Both
    /// are linear in the vector.
    pub fn reduce(&self, vector: u128) -> (u128, Choice) {
        self.rows.iter().fold((vector, 0), |(rest, tag), &(row, its)| {
            if rest & row & row.wrapping_neg() == 0 { (rest, tag) } else { (rest ^ row, tag ^ its) }
        })
    }

    /// Adds a vector, or if it is in the span already, returns the tag of the sum that is zero.
    pub fn insert(&mut self, vector: u128, tag: Choice) -> Option<Choice> {
        let (rest, taken) = self.reduce(vector);
        self.rows.extend((rest != 0).then_some((rest, tag ^ taken)));
        (rest == 0).then_some(tag ^ taken)
    }
}
