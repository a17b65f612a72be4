//! The chase for a wiring or a graph: structured, or lazy, Gaussian elimination.
//!
//! Always turn to a light with the fewest undecided buttons. If it has one, that is forced. If it has
//! more, one becomes an unknown. On a grid or a ring this finds a front as short as the stencil's.

use std::sync::Arc;

use super::{Extent, Lanes, Plan};
use crate::error::Result;
use crate::gf2::{Bits, Lists};
use crate::puzzle::Wiring;
use crate::runtime::memory;

pub(in crate::reduce) struct ByLights {
    wiring: Arc<Wiring>,
    /// Each light's buttons.
    pub rows: Lists,
    unknowns: Vec<u32>,
    /// Each forced button with its light, in order.
    forced: Vec<(u32, u32)>,
    leftover: Vec<u32>,
}

impl ByLights {
    /// For a board of so many cells, holes included.
    pub fn new(wiring: Arc<Wiring>, cells: usize) -> Result<Self> {
        // Even with no unknowns, a board of far more lights than buttons has too many equations.
        Extent { cells, presses: wiring.len().min(cells), wires: 0.0, unknowns: 0 }.check()?;
        memory::expect::<u32>(16 * cells);
        let rows = Lists::inverting(cells, wiring.len(), |button| wiring.cells(button));
        let mut plan = Self { wiring, rows, unknowns: Vec::new(), forced: Vec::new(), leftover: Vec::new() };
        plan.order();
        Ok(plan)
    }

    #[inline(always)]
    fn buttons_of(&self, light: u32) -> &[u32] {
        self.rows.slice(light as usize)
    }

    fn order(&mut self) {
        let lights = 0..self.rows.len() as u32;
        let mut undecided: Vec<u32> =
            lights.clone().map(|light| self.buttons_of(light).len() as u32).collect();
        // Lights by their undecided buttons. One whose count has fallen since is passed over.
        let mut waiting = vec![Vec::new(); undecided.iter().max().map_or(0, |&most| most as usize + 1)];
        lights.clone().rev().for_each(|light| waiting[undecided[light as usize] as usize].push(light));
        let (mut decided, mut forcing) = (Bits::zeros(self.wiring.len()), Bits::zeros(lights.len()));
        let (mut fewest, mut open_wires) = (1, self.rows.entries().len());
        while open_wires > 0 {
            let Some(light) = waiting[fewest].pop() else {
                fewest += 1;
                continue;
            };
            if undecided[light as usize] as usize != fewest {
                continue;
            }
            let mut open =
                self.buttons_of(light).iter().rev().filter(|&&button| !decided.get(button as usize));
            // The button with the most lights brings the most of them nearer to forcing one.
            let reach = |&&button: &&u32| self.wiring.cells(button as usize).len();
            let &button =
                if fewest == 1 { open.next() } else { open.max_by_key(reach) }.expect("it has so many");
            if fewest == 1 {
                self.forced.push((button, light));
                forcing.flip(light as usize);
            } else {
                self.unknowns.push(button);
            }
            decided.flip(button as usize);
            for cell in self.wiring.cells(button as usize) {
                (undecided[cell], open_wires) = (undecided[cell] - 1, open_wires - 1);
                if let left @ 1.. = undecided[cell] as usize {
                    waiting[left].push(cell as u32);
                    fewest = fewest.min(left);
                }
            }
        }
        self.unknowns.extend((0..self.wiring.len() as u32).filter(|&idle| !decided.get(idle as usize)));
        self.leftover = lights.filter(|&light| !forcing.get(light as usize)).collect();
    }

    /// A light's own state, plus its buttons'.
    #[inline(always)]
    fn state<T: Lanes>(&self, light: u32, mut sum: T, presses: &[T]) -> T {
        for &button in self.buttons_of(light) {
            sum = sum ^ presses[button as usize];
        }
        sum
    }
}

impl Plan for ByLights {
    fn extent(&self) -> Extent {
        let (cells, presses) = (self.rows.len(), self.wiring.len());
        Extent { cells, presses, wires: self.rows.entries().len() as f64, unknowns: self.unknowns.len() }
    }

    #[inline(always)]
    fn chase<T: Lanes>(
        &self,
        unknown: impl Fn(usize) -> T,
        light: impl Fn(usize) -> T,
        mut pressed: impl FnMut(&[T]),
    ) -> Vec<T> {
        memory::expect::<T>(self.wiring.len() + self.leftover.len());
        let mut presses = vec![T::default(); self.wiring.len()];
        for (index, &button) in self.unknowns.iter().enumerate() {
            presses[button as usize] = unknown(index);
        }
        for &(button, own) in &self.forced {
            presses[button as usize] = self.state(own, light(own as usize), &presses);
        }
        pressed(&presses);
        let mut results = Vec::with_capacity(self.leftover.len());
        for &own in &self.leftover {
            results.push(self.state(own, light(own as usize), &presses));
        }
        results
    }

    fn complete_certificate(&self, leftover: &Bits) -> Bits {
        let chosen = leftover.ones().map(|index| self.leftover[index] as usize);
        let mut cells = Bits::from_ones(self.rows.len(), chosen);
        for &(button, own) in self.forced.iter().rev() {
            let odd = self.wiring.cells(button as usize).fold(false, |odd, cell| odd != cells.get(cell));
            cells.flip_if(own as usize, odd);
        }
        cells
    }
}
