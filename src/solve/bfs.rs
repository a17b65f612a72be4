//! Breadth-first search over the states of a small board: slow, and plainly right.
//!
//! It starts from "nothing changed" and uses only what each press toggles. States are reached in
//! order of distance, so a state's first distance is its least. One table serves every board of a
//! shape, and grows only as far as the boards asked about.

use std::collections::VecDeque;

use crate::error::{Error, Remedy, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Rule, Shape};
use crate::runtime::memory;

const UNREACHED: u8 = u8::MAX;

pub(crate) struct Bfs {
    /// The cell behind each bit of a state.
    cells: Vec<usize>,
    /// Each press, and the state bits that it toggles.
    moves: Vec<(usize, u32)>,
    press_slots: usize,
    distances: Vec<u8>,
    frontier: VecDeque<u32>,
}

impl Bfs {
    pub fn check_size(rule: &Rule, shape: &Shape) -> Result<()> {
        let (count, most) = (shape.cell_count(), limits::BFS_CELLS);
        let refusal =
            |limit: String| Error::limit_unless(Remedy::AutoMethod, format!("breadth-first search {limit}"));
        if count > most {
            return Err(refusal(format!("takes at most {most} cells, and this board has {count}")));
        }
        if (rule.press_count(shape) as u64) << count > limits::BFS_MOVES {
            return Err(refusal(format!(
                "takes at most {} buttons on {count} cells",
                limits::BFS_MOVES >> count
            )));
        }
        Ok(())
    }

    pub fn new(rule: &Rule, shape: &Shape) -> Result<Self> {
        Self::check_size(rule, shape)?;
        let presses = rule.presses(shape);
        let cells: Vec<usize> = shape.cells().ones().collect();
        let moves =
            presses.ones().map(|press| (press, rule.toggled(shape, press).gather(&cells) as u32)).collect();
        memory::expect::<u8>(1 << cells.len());
        let mut distances = vec![UNREACHED; 1 << cells.len()];
        distances[0] = 0;
        Ok(Self { cells, moves, press_slots: presses.len(), distances, frontier: VecDeque::from([0]) })
    }

    /// The fewest presses that make this change, if any do.
    pub fn shortest(&mut self, change: &Bits) -> Option<Bits> {
        let mut at = change.gather(&self.cells) as u32;
        while self.distances[at as usize] == UNREACHED {
            self.expand()?;
        }
        let mut presses = Bits::zeros(self.press_slots);
        while at != 0 {
            let closer = |&&(_, toggled): &&(usize, u32)| {
                self.distances[(at ^ toggled) as usize] < self.distances[at as usize]
            };
            let &(press, toggled) = self.moves.iter().find(closer)?;
            presses.flip(press);
            at ^= toggled;
        }
        Some(presses)
    }

    fn expand(&mut self) -> Option<()> {
        let from = self.frontier.pop_front()?;
        let distance = self.distances[from as usize] + 1;
        for &(_, toggled) in &self.moves {
            let known = &mut self.distances[(from ^ toggled) as usize];
            if *known == UNREACHED {
                *known = distance;
                self.frontier.push_back(from ^ toggled);
            }
        }
        Some(())
    }
}
