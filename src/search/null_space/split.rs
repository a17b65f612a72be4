//! Splits a basis of the null space into components that share no press.
//!
//! Patterns that overlap are joined, by union-find, a word at a time. That finds the finest split if
//! each pattern has a press that is in no other, since then none mixes two independent groups. An
//! elimination's basis is nearly always so already; any other is reduced first.

use super::{Component, MOST_PROVABLE};
use crate::gf2::Bits;
use crate::search::engine::Monitor;

/// Words of the basis read between polls: about a millisecond.
const POLL_WORDS: usize = 1 << 18;

/// The components, unless the monitor says stop.
pub(crate) fn split(basis: Vec<Bits>, monitor: &Monitor) -> Option<Vec<Component>> {
    let Some(len) = basis.first().map(Bits::len) else { return Some(Vec::new()) };
    let (basis, pivots) = match private_presses(&basis) {
        Some(pivots) => (basis, pivots),
        None => reduced(basis, monitor)?,
    };
    let mut leaders: Vec<usize> = (0..basis.len()).collect();
    // The presses of each word that are in some pattern, as disjoint masks with one such pattern each.
    let mut masks: Vec<(usize, u64, usize)> = Vec::new();
    for word in 0..len.div_ceil(64) {
        if !monitor.proceed_every(POLL_WORDS / basis.len() + 1, word) {
            return None;
        }
        let first_mask = masks.len();
        for (pattern, own) in
            basis.iter().map(|pattern| pattern.words()[word]).enumerate().filter(|&(_, own)| own != 0)
        {
            // A pattern absorbs every mask that it overlaps, and joins that mask's pattern.
            let mut mask = own;
            for (_, other_mask, other) in masks.extract_if(first_mask.., |held| held.1 & own != 0) {
                let (a, b) = (leader(&mut leaders, pattern), leader(&mut leaders, other));
                leaders[a.max(b)] = a.min(b);
                mask |= other_mask;
            }
            masks.push((word, mask, pattern));
        }
    }

    // Each leader's component gets the words that its members touch, and then their patterns.
    let blank = || Component { even: true, ..Component::default() };
    let mut components: Vec<Component> = std::iter::repeat_with(blank).take(basis.len()).collect();
    for (word, mask, pattern) in masks {
        let component = &mut components[leader(&mut leaders, pattern)];
        if component.words.last() != Some(&word) {
            component.words.push(word);
            component.support.push_word(0, 64);
        }
        component.support.xor_word_at(component.support.len() - 64, mask);
    }
    for (index, (pattern, pivot)) in basis.into_iter().zip(pivots).enumerate() {
        let Component { words, support, patterns, pivots, even, .. } =
            &mut components[leader(&mut leaders, index)];
        if !monitor.proceed_every(POLL_WORDS / pattern.words().len() + 1, index) {
            return None;
        }
        patterns.push(Bits::from_words(support.len(), |index| pattern.words()[words[index]]));
        pivots.push(64 * words.partition_point(|&word| word < pivot / 64) + pivot % 64);
        *even &= !pattern.parity();
    }
    components.retain(|component| !component.patterns.is_empty());
    for component in components.iter_mut().filter(|component| component.nullity() <= MOST_PROVABLE) {
        (component.patterns, component.pivots) = reduced(std::mem::take(&mut component.patterns), monitor)?;
    }
    Some(components)
}

/// For each pattern, a press that is in no other, if each has one.
fn private_presses(basis: &[Bits]) -> Option<Vec<usize>> {
    let mut counts = vec![(0u64, 0u64); basis[0].words().len()];
    for pattern in basis {
        for ((once, twice), word) in counts.iter_mut().zip(pattern.words()) {
            (*once, *twice) = (*once | word, *twice | *once & word);
        }
    }
    let private = |pattern: &Bits| {
        let own = pattern.words().iter().zip(&counts).map(|(word, (_, twice))| word & !twice);
        own.enumerate()
            .find(|&(_, own)| own != 0)
            .map(|(index, own)| 64 * index + own.trailing_zeros() as usize)
    };
    basis.iter().map(private).collect()
}

/// The reduced echelon form of a basis, and its pivots. One pattern at
/// a time is slower than the blocked eliminator, but can be stopped.
fn reduced(mut basis: Vec<Bits>, monitor: &Monitor) -> Option<(Vec<Bits>, Vec<usize>)> {
    let (mut pivots, mut done) = (Vec::new(), 0);
    while done < basis.len() {
        let words = basis.len() * basis[done].words().len();
        if !monitor.proceed_every(POLL_WORDS / words + 1, done + 1) {
            return None;
        }
        let pattern = basis.swap_remove(done);
        let Some(pivot) = pattern.ones().next() else { continue };
        basis.iter_mut().filter(|other| other.get(pivot)).for_each(|other| *other ^= &pattern);
        basis.insert(done, pattern);
        pivots.push(pivot);
        done += 1;
    }
    let mut ordered: Vec<(Bits, usize)> = basis.into_iter().zip(pivots).collect();
    ordered.sort_unstable_by_key(|&(_, pivot)| pivot);
    Some(ordered.into_iter().unzip())
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
