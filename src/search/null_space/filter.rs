//! A Bloom filter for an inner loop: it rules out most hashes with one load.

/// Each member sets two bits of one word. At a word a member, about one other hash in 150 gets through.
pub(super) struct Filter {
    words: Vec<u32>,
}

impl Filter {
    /// The hashes must be evenly spread. Their top ten bits choose the two bits, and the rest the word.
    pub fn new(hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut words = vec![0; hashes.len().next_power_of_two().min(1 << 22)];
        let last = words.len() - 1;
        hashes.for_each(|hash| words[hash as usize & last] |= bits(hash));
        Self { words }
    }

    /// A test that passes every member.
    #[inline(always)]
    pub fn test(&self) -> impl Fn(u32) -> bool + Copy {
        let (words, last) = (&self.words[..], self.words.len() - 1);
        assert!(last < words.len());
        move |hash| words[hash as usize & last] & bits(hash) == bits(hash)
    }
}

#[inline(always)]
fn bits(hash: u32) -> u32 {
    1 << (hash >> 27) | 1 << (hash >> 22 & 31)
}
