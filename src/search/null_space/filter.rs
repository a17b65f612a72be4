//! A Bloom filter for an inner loop: it rules out most hashes with one load.

/// Each member sets two bits of one word. At a word a member, about one other hash in 150 gets through.
pub(super) struct Filter {
    words: Vec<u32>,
}

impl Filter {
    /// The hashes must be evenly spread. Their top bits choose the word, so that sorted hashes read the
    /// filter in order, and their lowest ten the two bits.
    pub fn new(hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut words = vec![0; hashes.len().next_power_of_two().clamp(2, 1 << 22)];
        let shift = 32 - words.len().ilog2();
        hashes.for_each(|hash| words[(hash >> shift) as usize] |= bits(hash));
        Self { words }
    }

    /// A test that passes every member.
    #[inline(always)]
    pub fn test(&self) -> impl Fn(u32) -> bool + Copy {
        let (words, shift) = (&self.words[..], 32 - self.words.len().ilog2());
        move |hash| words[(hash >> shift) as usize] & bits(hash) == bits(hash)
    }
}

#[inline(always)]
fn bits(hash: u32) -> u32 {
    1 << (hash & 31) | 1 << (hash >> 5 & 31)
}
