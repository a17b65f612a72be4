//! Splits a basis of the null space into components that share no press.
//!
//! Patterns that overlap are joined, by union-find, a word at a time. Doing this on the reduced
//! echelon form finds the finest split, since no pattern there mixes two independent groups.

use super::Component;
use crate::gf2::{Bits, Echelon, Matrix};

pub(in crate::search) fn split(basis: Vec<Bits>) -> Vec<Component> {
    let Some(len) = basis.first().map(Bits::len) else { return Vec::new() };
    let Echelon { matrix, pivots } = Matrix::from_rows(len, basis.into_iter()).factor().echelon();
    let mut leaders: Vec<usize> = (0..matrix.rows()).collect();
    // The presses of each word that are in some pattern, as disjoint masks with one such pattern each.
    let mut claims: Vec<(usize, u64, usize)> = Vec::new();
    for word in 0..len.div_ceil(64) {
        let first_claim = claims.len();
        for pattern in 0..matrix.rows() {
            let mut mask = matrix.word(pattern, word);
            // A pattern absorbs every claim that it overlaps, and joins that claim's pattern.
            if mask != 0 {
                for (_, other_mask, other) in
                    claims.extract_if(first_claim.., |claim| claim.1 & matrix.word(pattern, word) != 0)
                {
                    let (a, b) = (leader(&mut leaders, pattern), leader(&mut leaders, other));
                    leaders[a.max(b)] = a.min(b);
                    mask |= other_mask;
                }
                claims.push((word, mask, pattern));
            }
        }
    }

    // Each leader's component gets the words that its members claimed, and then their patterns.
    let blank = || Component {
        words: Vec::new(),
        support: Bits::default(),
        patterns: Vec::new(),
        pivots: Vec::new(),
    };
    let mut components: Vec<Component> = std::iter::repeat_with(blank).take(matrix.rows()).collect();
    for (word, mask, pattern) in claims {
        let component = &mut components[leader(&mut leaders, pattern)];
        if component.words.last() != Some(&word) {
            component.words.push(word);
            component.support.push_word(0, 64);
        }
        component.support.xor_word_at(component.support.len() - 64, mask);
    }
    for (pattern, pivot) in pivots.into_iter().enumerate() {
        let Component { words, support, patterns, pivots } = &mut components[leader(&mut leaders, pattern)];
        patterns.push(Bits::from_words(support.len(), |index| matrix.word(pattern, words[index])));
        pivots.push(64 * words.partition_point(|&word| word < pivot / 64) + pivot % 64);
    }
    components.retain(|component| !component.patterns.is_empty());
    components
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
