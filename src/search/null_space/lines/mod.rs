//! Quiet patterns that lie along lines, with each press on at most two.
//!
//! A line is then a variable, flipped or not, and the weight is a sum of costs on pairs of variables: a
//! maximum cut. Lines that overlap by half are one variable of four values. [`find`] looks for them in the
//! basis. If they form a whole grid, the component is the [switching game](crate::search::switching). Any
//! other gets the [`search`] of this folder.

mod find;
mod search;
mod tables;
#[cfg(test)]
mod tests;

pub(in crate::search) use search::prover;

use super::Component;
use super::light::Pattern as Line;
use crate::gf2::Bits;
use crate::puzzle::Size;
use crate::search::engine::{Embedding, Part};
use crate::search::problem::Context;
use crate::search::switching::{self, Parity};

pub(super) struct Lines {
    /// Each has one line or two, and a bit of its value for each.
    variables: Vec<Vec<Line>>,
    /// For each press of the component, the variables that it is on.
    crossings: Vec<[Option<u32>; 2]>,
    /// Variables that share no press with each other, and so each take their best value once the rest are chosen.
    columns: Vec<usize>,
    rows: Vec<usize>,
    /// Whether the rows share none either.
    is_bipartite: bool,
}

impl Component {
    fn lines(&self) -> Option<&Lines> {
        self.lines.get_or_init(|| find::lines(self).map(Box::new)).as_deref()
    }
}

impl Lines {
    /// The game's size, its rule, and the press in each of its cells, if every row meets every column in one.
    fn game(&self, presses: usize) -> Option<(Size, Parity, Vec<usize>)> {
        let size = Size::new(self.rows.len(), self.columns.len()).ok()?;
        let all = |holds: fn(&Line) -> bool| {
            self.variables.iter().all(|lines| lines.len() == 1 && holds(&lines[0]))
        };
        let allowed = match size.area() {
            area if area != presses || !self.is_bipartite => return None,
            _ if all(|line| !line.is_odd) => Parity::Any,
            area if area % 2 == 1 && all(|line| line.is_odd) => Parity::Even,
            _ => return None,
        };
        let mut offsets = vec![0; self.variables.len()];
        self.rows.iter().zip(0..).for_each(|(&row, place)| offsets[row] = place * size.columns());
        self.columns.iter().zip(0..).for_each(|(&column, place)| offsets[column] = place);
        let mut cells = vec![None; size.area()];
        for (press, crossing) in self.crossings.iter().enumerate() {
            if let &[Some(one), Some(other)] = crossing {
                cells[offsets[one as usize] + offsets[other as usize]] = Some(press);
            }
        }
        Some((size, allowed, cells.into_iter().collect::<Option<_>>()?))
    }
}

/// Moves a component's share of a solution out into a switching game, if it is one.
pub(in crate::search) fn game<'a>(
    component: &'a Component,
    context: Context,
    presses: &mut Bits,
) -> Option<Part<'a>> {
    let lines = component.costs.are_unit().then(|| component.lines()).flatten()?;
    let (size, allowed, cells) = lines.game(component.support.weight())?;
    let on_grid = |cells: &[usize], share: &Bits| cells.iter().map(|&press| share.get(press)).collect();
    let Part { best, embedding: outer, .. } = component.take_from(presses);
    let game = switching::part(on_grid(&cells, &best.solution), size, Vec::new(), allowed, context.switches);
    // A solution is lifted from flips to the grid, to the component and to the board, and projected back.
    let (as_share, as_flips, same_cells) = (outer.project?, game.embedding.project?, cells.clone());
    let project = move |presses: &Bits| as_flips(&on_grid(&same_cells, &as_share(presses)?));
    let lift = Box::new(move |flips: &Bits, presses: &mut Bits| {
        let mut grid = Bits::zeros(size.area());
        (game.embedding.lift)(flips, &mut grid);
        (outer.lift)(&Bits::from_ones(component.support.len(), grid.ones().map(|cell| cells[cell])), presses);
    });
    Some(Part { embedding: Embedding { lift, project: Some(Box::new(project)), name: outer.name }, ..game })
}
