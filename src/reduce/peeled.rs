//! Peeling and splitting, for a wiring on which a chase leaves a large core: a tree, or many small pieces.
//!
//! A pivot whose row or column has at most two ones removes more ones than it adds. Taking such pivots while
//! there are any eliminates a tree whole, and the outskirts of most real graphs. What is left falls into
//! connected pieces, which share no light or button and so are reduced apart.

use std::ops::Range;

use super::{Attempt, Reduction, unit};
use crate::error::Result;
use crate::gf2::{Bits, Lists, Tanner, columns_of, word_spans};
use crate::puzzle::{Rule, Shape, Size, Wiring};

/// Small pieces are reduced together until they have this many buttons, which spreads the cost of setting up.
const CORE_BUTTONS: usize = 256;

#[derive(Default)]
pub(super) struct Peeled {
    buttons: usize,
    lights: usize,
    /// Each pivot's light and button, with the other ones that its column and its row had then.
    pivots: Vec<(u32, u32)>,
    other_lights: Lists,
    other_buttons: Lists,
    /// Lights that no button reaches any more. They are the first conditions.
    unreached: Vec<usize>,
    cores: Vec<Core>,
}

struct Core {
    buttons: Vec<usize>,
    lights: Vec<usize>,
    reduction: Box<dyn Reduction>,
    /// Its share of the basis, and of the conditions.
    patterns: Range<usize>,
    conditions: Range<usize>,
}

type Reduce<'a> = &'a dyn Fn(&Rule, &Shape) -> Result<Box<dyn Reduction>>;

impl Peeled {
    /// From each light's buttons.
    pub fn new(rows: &Lists, buttons: usize, reduce: Reduce) -> Result<Self> {
        let mut peeled = Self { buttons, lights: rows.len(), ..Self::default() };
        let mut graph = Tanner::new(rows, buttons);
        let taken = peeled.peel(&mut graph);
        peeled.split(&graph, taken, reduce)?;
        Ok(peeled)
    }

    /// Returns the vertices that were pivots.
    fn peel(&mut self, graph: &mut Tanner) -> Bits {
        let (first_light, mut taken) = (self.buttons as u32, Bits::zeros(graph.len()));
        let is_light_enough = |graph: &Tanner, vertex: u32| (1..=2).contains(&graph.degree(vertex));
        let mut waiting: Vec<u32> = (0..graph.len() as u32).filter(|&v| is_light_enough(graph, v)).collect();
        while let Some(vertex) = waiting.pop() {
            if !is_light_enough(graph, vertex) {
                continue;
            }
            // The shorter line is added to the longer, so that a hub is not copied again and again.
            let partner = graph.neighbours(vertex).into_iter().min_by_key(|&other| graph.degree(other));
            let partner = partner.expect("it has a neighbour");
            let (light, button) = (vertex.max(partner), vertex.min(partner));
            let (lights, buttons) = graph.pivot(light, button);
            waiting.extend(lights.iter().chain(&buttons).filter(|&&other| is_light_enough(graph, other)));
            [light, button].into_iter().for_each(|vertex| taken.flip(vertex as usize));
            self.pivots.push((light - first_light, button));
            self.other_lights.push(lights.into_iter().map(|light| (light - first_light) as usize));
            self.other_buttons.push(buttons.into_iter().map(|button| button as usize));
        }
        taken
    }

    fn split(&mut self, graph: &Tanner, mut seen: Bits, reduce: Reduce) -> Result<()> {
        let is_unreached = |&light: &usize| {
            !seen.get(self.buttons + light) && graph.degree((self.buttons + light) as u32) == 0
        };
        self.unreached = (0..self.lights).filter(is_unreached).collect();
        let (mut members, mut buttons) = (Vec::new(), 0);
        for first in 0..self.buttons {
            let mut waiting = Vec::from_iter(seen.insert(first).then_some(first as u32));
            while let Some(vertex) = waiting.pop() {
                members.push(vertex as usize);
                buttons += usize::from((vertex as usize) < self.buttons);
                waiting.extend(
                    graph.neighbours(vertex).into_iter().filter(|&other| seen.insert(other as usize)),
                );
            }
            if buttons >= CORE_BUTTONS || buttons > 0 && first + 1 == self.buttons {
                members.sort_unstable();
                let lights = members.split_off(std::mem::take(&mut buttons));
                self.add_core(graph, std::mem::take(&mut members), lights, reduce)?;
            }
        }
        Ok(())
    }

    /// From vertices of the graph, in order.
    fn add_core(
        &mut self,
        graph: &Tanner,
        buttons: Vec<usize>,
        lights: Vec<usize>,
        reduce: Reduce,
    ) -> Result<()> {
        let mut wiring = Wiring::new();
        for &button in &buttons {
            let place = |light: u32| lights.partition_point(|&other| other < light as usize);
            wiring.add_button(None, graph.neighbours(button as u32).into_iter().map(place))?;
        }
        let reduction = reduce(&Rule::wiring(wiring), &Shape::new(Size::new(1, lights.len().max(1))?, None))?;
        let (patterns, nullity) = (self.nullity(), reduction.nullity());
        let conditions = self.cores.last().map_or(self.unreached.len(), |core| core.conditions.end);
        self.cores.push(Core {
            patterns: patterns..patterns + nullity,
            conditions: conditions..conditions + lights.len() + nullity - buttons.len(),
            lights: lights.into_iter().map(|light| light - self.buttons).collect(),
            buttons,
            reduction,
        });
        Ok(())
    }

    /// Decides the pivots' buttons from the others, in a bit of each word for each of 64 systems.
    fn substitute(&self, presses: &mut [u64], light: impl Fn(usize) -> u64) {
        for (pivot, &(own, button)) in self.pivots.iter().enumerate().rev() {
            let others = self.other_buttons.get(pivot);
            presses[button as usize] = others.fold(light(own as usize), |sum, other| sum ^ presses[other]);
        }
    }
}

impl Reduction for Peeled {
    fn nullity(&self) -> usize {
        self.cores.last().map_or(0, |core| core.patterns.end)
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let mut change = change.clone();
        for (pivot, &(light, _)) in self.pivots.iter().enumerate() {
            if change.get(light as usize) {
                self.other_lights.get(pivot).for_each(|other| change.flip(other));
            }
        }
        let mut syndrome: Bits = self.unreached.iter().map(|&light| change.get(light)).collect();
        let mut presses = vec![0; self.buttons];
        // A core with no lights is solved by no presses.
        for core in self.cores.iter().filter(|core| !core.lights.is_empty()) {
            let attempt =
                core.reduction.attempt(&core.lights.iter().map(|&light| change.get(light)).collect());
            syndrome.append(&attempt.syndrome);
            attempt.presses.ones().for_each(|place| presses[core.buttons[place]] = 1);
        }
        self.substitute(&mut presses, |light| change.get(light).into());
        Attempt { presses: presses.into_iter().map(|press| press == 1).collect(), syndrome }
    }

    fn certificate(&self, condition: usize) -> Bits {
        let mut cells = match self.cores.iter().find(|core| core.conditions.contains(&condition)) {
            Some(core) => {
                let own = core.reduction.certificate(condition - core.conditions.start);
                Bits::from_ones(self.lights, own.ones().map(|place| core.lights[place]))
            }
            None => unit(self.lights, self.unreached[condition]),
        };
        for (pivot, &(light, _)) in self.pivots.iter().enumerate().rev() {
            let odd = self.other_lights.get(pivot).fold(false, |odd, other| odd != cells.get(other));
            cells.flip_if(light as usize, odd);
        }
        cells
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        let mut basis = Vec::with_capacity(range.len());
        for (offset, count) in word_spans(range.len()) {
            let (first, mut presses) = (range.start + offset, vec![0; self.buttons.next_multiple_of(64)]);
            for Core { buttons, reduction, patterns, .. } in &self.cores {
                let (start, end) = (patterns.start.max(first), patterns.end.min(first + count));
                if start < end {
                    let own = reduction.null_basis(start - patterns.start..end - patterns.start);
                    let lanes = (0..).flat_map(|word| columns_of(&own, word));
                    buttons
                        .iter()
                        .zip(lanes)
                        .for_each(|(&button, lanes)| presses[button] = lanes << (start - first));
                }
            }
            self.substitute(&mut presses, |_| 0);
            let by_lanes = Bits::from_words(64 * presses.len(), |button| presses[button]).transposed(64);
            basis.extend(
                (0..count)
                    .map(|lane| by_lanes.slice(lane * presses.len()..lane * presses.len() + self.buttons)),
            );
        }
        basis
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::gf2::Matrix;
    use crate::reduce::dense::Dense;

    #[test]
    fn it_agrees_with_the_full_matrix() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..400 {
            // Lights near a button's own make many pieces, and light 0 may be a hub.
            let most = if round % 10 == 0 { 900 } else { 30 };
            let (lights, buttons, mut wiring) =
                (rng.random_range(1..most), rng.random_range(1..most), Wiring::new());
            let density = rng.random_range(0.2..0.7);
            for _ in 0..buttons {
                let first = rng.random_range(0..lights) / 7 * 7;
                let near = (first.max(1)..lights.min(first + 7)).chain((round % 4 == 0).then_some(0));
                wiring.add_button(None, near.filter(|_| rng.random_bool(density))).unwrap();
            }
            let rows = Lists::inverting(lights, buttons, |button| wiring.cells(button));
            let (rule, shape) = (Rule::wiring(wiring), Shape::new(Size::new(1, lights).unwrap(), None));
            let peeled =
                Peeled::new(&rows, buttons, &|rule, shape| Ok(Box::new(Dense::new(rule, shape)?))).unwrap();
            let nullity = Dense::new(&rule, &shape).unwrap().nullity();

            let basis = [peeled.null_basis(0..nullity / 3), peeled.null_basis(nullity / 3..nullity)].concat();
            assert!(basis.iter().all(|pattern| rule.effect(&shape, pattern).is_zero()));
            assert_eq!(
                (peeled.nullity(), Matrix::from_rows(buttons, basis.iter()).rank()),
                (nullity, nullity)
            );

            let solvable = rule.effect(&shape, &Bits::random(buttons, &mut rng));
            let attempt = peeled.attempt(&solvable);
            assert!(attempt.syndrome.is_zero() && rule.effect(&shape, &attempt.presses) == solvable);
            let any = Bits::random(lights, &mut rng);
            let syndrome = peeled.attempt(&any).syndrome;
            assert_eq!(syndrome.len(), lights + nullity - buttons);
            for (condition, fails) in syndrome.iter().enumerate() {
                let cells = peeled.certificate(condition);
                assert!(!cells.is_zero() && cells.dot(&any) == fails && !cells.dot(&solvable));
            }
        }
    }
}
