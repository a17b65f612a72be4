//! Looks for lines in a light basis.
//!
//! Nothing here has to succeed. Whatever it ends with spans the same null space, and is checked to have each
//! press on at most two variables.

use super::{Line, Lines};
use crate::gf2::Bits;
use crate::search::null_space::Component;
use crate::search::null_space::light::{lighten, take_pivots};
use crate::search::tuning::lines::{FEWEST_PATTERNS, MOST_PAIRED_LINES, MOST_SHORT_LINES, SHORTEST_LINES};

/// Four lines are missing under the king's rule on a torus, among a few that are not.
const MOST_MISSING: usize = 16;

pub(super) fn lines(component: &Component) -> Option<Lines> {
    let (nullity, presses) = (component.nullity(), component.support.weight());
    if nullity < FEWEST_PATTERNS || nullity > MOST_SHORT_LINES.max(presses / SHORTEST_LINES) {
        return None;
    }
    among(&component.patterns, presses)
}

/// For patterns that hold so many presses between them.
pub(super) fn among(patterns: &[Bits], presses: usize) -> Option<Lines> {
    let mut basis = Line::all(patterns);
    lighten(&mut basis, presses);
    let plain = Lines::new(&basis, presses).or_else(|| {
        basis.push(Line::new(shared_line(&basis)?, true));
        lighten(&mut basis, presses);
        Lines::new(&basis, presses)
    })?;
    // A basis leaves out a few lines that are sums of the others. With them, any line can be the one held still.
    let mut whole = None;
    for line in plain.missing().into_iter().take(MOST_MISSING) {
        basis.push(line);
        match Lines::new(&basis, presses) {
            Some(more) => whole = Some(more),
            None => _ = basis.pop(),
        }
    }
    Some(whole.filter(|whole| whole.is_bipartite || !plain.is_bipartite).unwrap_or(plain))
}

impl Line {
    /// Whether at least a third of each is in the other.
    fn overlaps(&self, other: &Self) -> bool {
        let shared = (self.weight + other.weight - self.presses.distance(&other.presses)) / 2;
        3 * shared >= self.weight.max(other.weight)
    }
}

/// Where only pairs of lines are quiet, three pairs that share a line have just that line as their majority.
fn shared_line(basis: &[Line]) -> Option<Bits> {
    let pairs = (0..basis.len())
        .flat_map(|first| (0..first).map(move |second| (first, second)))
        .take(8 * basis.len());
    pairs.filter(|&(first, second)| basis[first].overlaps(&basis[second])).take(8).find_map(
        |(first, second)| {
            let (a, b) = (&basis[first], &basis[second]);
            let others = basis.iter().enumerate().filter(|&(index, _)| index != first && index != second);
            let mut c = others.map(|(_, c)| c).find(|c| c.overlaps(b))?.clone();
            if !c.overlaps(a) {
                c.add(b);
            }
            let [a, b, c] = [a, b, &c].map(|line| line.presses.words());
            Some(Bits::from_words(basis[0].presses.len(), |word| {
                a[word] & b[word] | (a[word] | b[word]) & c[word]
            }))
        },
    )
}

impl Lines {
    /// With a variable for each line or, failing that, for each two that overlap.
    fn new(lines: &[Line], presses: usize) -> Option<Self> {
        if lines.iter().any(|line| line.weight == 0)
            || lines.iter().map(|line| line.weight).sum::<usize>() > 4 * presses
        {
            return None;
        }
        let mut lines = lines.to_vec();
        lines.sort_by(|a, b| a.presses.ones().cmp(b.presses.ones()));
        Self::of_variables(lines.iter().map(|line| vec![line.clone()]).collect()).or_else(|| {
            if lines.len() > MOST_PAIRED_LINES {
                return None;
            }
            let mut variables: Vec<Vec<Line>> = Vec::new();
            for line in lines {
                let is_partner = |lines: &&mut Vec<Line>| lines.len() == 1 && lines[0].overlaps(&line);
                match variables.iter_mut().find(is_partner) {
                    Some(lines) if lines[0].presses == line.presses => return None,
                    Some(lines) => lines.push(line),
                    None => variables.push(vec![line]),
                }
            }
            Self::of_variables(variables)
        })
    }

    fn of_variables(variables: Vec<Vec<Line>>) -> Option<Self> {
        let mut crossings = vec![[None; 2]; variables[0][0].presses.len()];
        let presses = |variable: usize| variables[variable].iter().flat_map(|line| line.presses.ones());
        for variable in 0..variables.len() {
            for press in presses(variable) {
                let own = Some(variable as u32);
                *crossings[press].iter_mut().find(|place| place.is_none() || **place == own)? = own;
            }
        }
        let neighbours = |variable: usize| {
            let crossed = presses(variable).flat_map(|press| crossings[press]).flatten();
            crossed.map(|other| other as usize).filter(move |&other| other != variable)
        };
        // Colour them by their distance from the first, and take as many of the commoner colour as share no press.
        let (mut is_far, mut order) = (vec![None; variables.len()], vec![0]);
        is_far[0] = Some(false);
        for next in 0..variables.len() {
            let &variable = order.get(next)?;
            for other in neighbours(variable) {
                if is_far[other].is_none() {
                    is_far[other] = is_far[variable].map(|is_far| !is_far);
                    order.push(other);
                }
            }
        }
        let commoner =
            Some(2 * is_far.iter().filter(|&&is_far| is_far == Some(true)).count() >= variables.len());
        order.sort_unstable_by_key(|&variable| (is_far[variable] != commoner, variable));
        let mut is_column = vec![false; variables.len()];
        for variable in order {
            is_column[variable] = neighbours(variable).all(|other| !is_column[other]);
        }
        let (columns, rows): (Vec<_>, Vec<_>) =
            (0..variables.len()).partition(|&variable| is_column[variable]);
        let is_bipartite = rows.iter().all(|&row| neighbours(row).all(|other| is_column[other]));
        Some(Self { variables, crossings, columns, rows, is_bipartite })
    }

    /// Light sums of the lines, among the presses that have room for another.
    fn missing(&self) -> Vec<Line> {
        let mut lines: Vec<Line> = self.variables.concat();
        if lines.len() == self.variables.len() {
            let mut sum = lines.swap_remove(0);
            lines.iter().for_each(|line| sum.add(line));
            return vec![sum];
        }
        let is_full = |variable: &Option<u32>| {
            variable.is_some_and(|variable| self.variables[variable as usize].len() == 2)
        };
        take_pivots(
            &mut lines,
            (0..self.crossings.len()).filter(|&press| self.crossings[press].iter().all(is_full)),
        );
        lighten(&mut lines, 0);
        lines
    }
}
