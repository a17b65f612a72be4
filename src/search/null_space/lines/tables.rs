//! A coset's weight as tables of costs on pairs of variables, laid out for the search.

use sha2::{Digest, Sha256};

use super::Lines;
use crate::gf2::{Bits, Matrix, set_bits};
use crate::search::costs::Costs;
use crate::text::hexadecimal;

/// Variables in one vector.
pub(super) const LANES: usize = 16;
/// A variable that has been chosen pays this for any other value. No lanes that are added together may reach it.
pub(super) const FORBIDDEN: u16 = 1 << 15;

/// For each value, what it costs each of some variables.
pub(super) type Chunk<const VALUES: usize> = [[u16; LANES]; VALUES];

/// One step of the search: a choice of a value for a variable.
pub(super) struct Level<const VALUES: usize> {
    /// With none, there is no choice, and it brings in the presses that are on one column alone.
    pub variable: Option<usize>,
    /// For each value in turn, what it adds to the table.
    pub steps: Vec<Chunk<VALUES>>,
    /// What all its presses cost.
    pub share: u64,
}

pub(super) struct Tables<'a, const VALUES: usize> {
    pub lines: &'a Lines,
    /// The solution in which every variable is 0.
    base: Bits,
    pub levels: Vec<Level<VALUES>>,
    /// The table before any choice, and the length of each.
    pub root: Vec<Chunk<VALUES>>,
    /// Sets of lines whose sum is nothing, with two bits for each variable.
    symmetries: Vec<Bits>,
}

impl<'a, const VALUES: usize> Tables<'a, VALUES> {
    /// The columns have the first lanes. In a ring one more lane serves all the rows, and otherwise each row has
    /// its own. `None` if the costs are too large for a lane.
    pub fn new(lines: &'a Lines, costs: &Costs, base: Bits, is_ring: bool) -> Option<Self> {
        let rows = if is_ring { lines.rows.clone() } else { most_coupled_first(lines, costs, &base) };
        let (mut lanes, mut depths) =
            (vec![0; lines.variables.len()], vec![usize::MAX; lines.variables.len()]);
        lines.columns.iter().enumerate().for_each(|(lane, &column)| lanes[column] = lane);
        for (depth, &row) in rows.iter().enumerate() {
            (lanes[row], depths[row]) = (lines.columns.len() + if is_ring { 0 } else { depth }, depth);
        }
        let chunks = lanes.iter().max()? / LANES + 1;
        let blank = |tables: usize| vec![[[0; LANES]; VALUES]; tables * chunks];
        let level = |variable| Level { variable, steps: blank(VALUES), share: 0 };
        let mut levels: Vec<_> = rows.iter().copied().map(Some).chain([None]).map(level).collect();

        let mut totals = [0; LANES];
        for (press, crossing) in lines.crossings.iter().enumerate() {
            let [Some(one), other] = crossing.map(|variable| variable.map(|variable| variable as usize))
            else {
                continue;
            };
            // A press is paid for in the lane of the later of its variables, when the earlier is chosen.
            let (chosen, paying) = match other {
                Some(other) if depths[other] < depths[one] => (Some(other), Some(one)),
                None if !is_ring || depths[one] == usize::MAX => (None, Some(one)),
                other => (Some(one), other),
            };
            let (lane, cost) = (lanes[paying.unwrap_or(one)], costs.of(press));
            totals[lane % LANES] += cost;
            if totals[lane % LANES] >= FORBIDDEN.into() {
                return None;
            }
            let level = &mut levels[chosen.map_or(rows.len(), |row| depths[row])];
            level.share += cost as u64;
            for (value, its) in (0..VALUES).flat_map(|value| (0..VALUES).map(move |its| (value, its))) {
                let is_made =
                    base.get(press) ^ lines.flips(chosen, value, press) ^ lines.flips(paying, its, press);
                level.steps[value * chunks + lane / LANES][its][lane % LANES] +=
                    cost as u16 * u16::from(is_made);
            }
        }

        // The cycle lemma shares out every press, so in a ring those on a column alone stay a level.
        let alone = levels.pop_if(|alone| !is_ring || alone.share == 0);
        let root = alone.map_or_else(|| blank(1), |alone| alone.steps[..chunks].into());
        for (level, &row) in levels.iter_mut().zip(&rows).filter(|_| !is_ring) {
            for (value, other) in
                (0..VALUES).flat_map(|value| (1..VALUES).map(move |change| (value, value ^ change)))
            {
                level.steps[value * chunks + lanes[row] / LANES][other][lanes[row] % LANES] = FORBIDDEN;
            }
        }
        Some(Self { lines, base, levels, root, symmetries: lines.symmetries()? })
    }

    /// For each of these levels in turn, the bits of its value that are searched. A symmetry lets the first line
    /// that it holds stay still.
    pub fn free_bits(&self, levels: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut symmetries = self.symmetries.clone();
        let mut is_free = |line: usize| {
            let Some(used) = symmetries.iter().position(|symmetry| symmetry.get(line)) else { return true };
            let used = symmetries.swap_remove(used);
            symmetries.iter_mut().filter(|other| other.get(line)).for_each(|other| *other ^= &used);
            false
        };
        let mut free = |variable: usize| {
            (0..self.lines.variables[variable].len())
                .map(|bit| usize::from(is_free(2 * variable + bit)) << bit)
                .sum()
        };
        levels.map(|level| self.levels[level].variable.map_or(0, &mut free)).collect()
    }

    /// The lightest solution with these values of the rows, from the table that they lead to.
    pub fn solution(&self, mut values: Vec<(usize, usize)>, table: &[Chunk<VALUES>]) -> Option<Bits> {
        let Lines { variables, columns, .. } = self.lines;
        let chosen = |(variable, value): (usize, usize)| {
            variables[variable]
                .iter()
                .enumerate()
                .filter(move |(bit, _)| value >> bit & 1 == 1)
                .map(|(_, line)| line)
        };
        let is_odd = |choice| chosen(choice).filter(|line| line.is_odd).count() % 2 == 1;
        let cost = |lane: usize, value: usize| table[lane / LANES][value][lane % LANES];
        let best: Vec<usize> = (0..columns.len())
            .filter_map(|lane| (0..VALUES).min_by_key(|&value| cost(lane, value)))
            .collect();
        values.extend(columns.iter().copied().zip(best.iter().copied()));
        // An odd sum is mended at the column where that costs least.
        if values.iter().filter(|&&choice| is_odd(choice)).count() % 2 == 1 {
            let changes = (0..columns.len()).flat_map(|lane| (1..VALUES).map(move |change| (lane, change)));
            let (lane, change) = changes
                .filter(|&(lane, change)| is_odd((columns[lane], change)))
                .min_by_key(|&(lane, change)| cost(lane, best[lane] ^ change) - cost(lane, best[lane]))?;
            values.push((columns[lane], change));
        }
        let mut solution = self.base.clone();
        values.into_iter().flat_map(chosen).for_each(|line| solution ^= &line.presses);
        Some(solution)
    }

    /// Tells this search from any that would give a digit another meaning. `on_board` numbers a press.
    pub fn sha256(&self, is_ring: bool, on_board: impl Fn(usize) -> usize) -> String {
        let order =
            self.levels.iter().filter_map(|level| level.variable).chain(self.lines.columns.iter().copied());
        let mut hasher = Sha256::new();
        let mut add = |presses: &Bits, kind: usize| {
            let numbers = presses.ones().map(&on_board).chain([presses.weight(), kind]);
            numbers.for_each(|number| hasher.update((number as u64).to_le_bytes()));
        };
        add(&self.base, is_ring.into());
        for (bit, line) in order.flat_map(|variable| self.lines.variables[variable].iter().enumerate()) {
            add(&line.presses, 2 * bit + usize::from(line.is_odd));
        }
        hexadecimal(&hasher.finalize())
    }
}

impl Lines {
    /// Whether this value of a variable changes a press.
    fn flips(&self, variable: Option<usize>, value: usize, press: usize) -> bool {
        let lines = variable.map_or(&[][..], |variable| &self.variables[variable]);
        set_bits(value as u64)
            .filter_map(|bit| lines.get(bit))
            .fold(false, |odd, line| odd != line.presses.get(press))
    }

    fn symmetries(&self) -> Option<Vec<Bits>> {
        let places = self
            .variables
            .iter()
            .enumerate()
            .flat_map(|(variable, lines)| (2 * variable..).take(lines.len()));
        let places: Vec<usize> = places.collect();
        let with_parity = self.variables.iter().flatten().map(|line| {
            let mut vector = line.presses.clone();
            vector.push(line.is_odd);
            vector
        });
        let vectors: Vec<Bits> = with_parity.collect();
        let sums =
            Matrix::from_rows(self.crossings.len() + 1, vectors.iter()).transpose().into_null_space().ok()?;
        let spread =
            |sum: Bits| Bits::from_ones(2 * self.variables.len(), sum.ones().map(|line| places[line]));
        Some(sums.to_rows().map(spread).collect())
    }
}

/// The rows, each the one that is most strongly tied to those before it, so that the bound rises early.
fn most_coupled_first(lines: &Lines, costs: &Costs, base: &Bits) -> Vec<usize> {
    // Presses that the same lines cross pull together or cancel.
    let pulls = |row: usize| {
        let mut pulls = vec![[0i64; 16]; lines.variables.len()];
        let form = |variable, press| {
            usize::from(lines.flips(Some(variable), 1, press))
                + 2 * usize::from(lines.flips(Some(variable), 2, press))
        };
        for (press, crossing) in
            lines.crossings.iter().enumerate().filter(|(_, crossing)| crossing.contains(&Some(row as u32)))
        {
            for other in crossing.iter().flatten().map(|&other| other as usize).filter(|&other| other != row)
            {
                pulls[other][4 * form(row, press) + form(other, press)] +=
                    costs.of(press) as i64 * if base.get(press) { -1 } else { 1 };
            }
        }
        pulls.into_iter().map(|pulls| pulls.iter().map(|pull| pull.abs()).sum()).collect::<Vec<i64>>()
    };
    let mut left: Vec<(usize, Vec<i64>)> = lines.rows.iter().map(|&row| (row, pulls(row))).collect();
    let mut order = Vec::new();
    let strength = |order: &[usize], pulls: &[i64]| {
        pulls.iter().sum::<i64>() + order.iter().map(|&row| pulls[row]).sum::<i64>()
    };
    while let Some(next) = (0..left.len()).max_by_key(|&place| strength(&order, &left[place].1)) {
        order.push(left.remove(next).0);
    }
    order
}
