//! Matrices with few ones: a fixed one by columns, and one that changes as it is eliminated.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::runtime::memory;

/// Lists of indices, end to end: the ones in each column of a matrix, or in each row.
#[derive(Clone, Debug)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl Lists {
    /// For each index below `indices`, which of `count` lists hold it, in order.
    pub fn inverting<I: Iterator<Item = usize>>(
        indices: usize,
        count: usize,
        list: impl Fn(usize) -> I,
    ) -> Self {
        let mut starts = vec![0u32; indices + 1];
        (0..count).flat_map(&list).for_each(|index| starts[index] += 1);
        (0..indices).for_each(|index| starts[index + 1] += starts[index]);
        memory::expect::<u32>(starts[indices] as usize);
        let mut entries = vec![0; starts[indices] as usize];
        for holder in (0..count).rev() {
            for index in list(holder) {
                starts[index] -= 1;
                entries[starts[index] as usize] = holder as u32;
            }
        }
        Self { starts, entries }
    }

    pub fn transposed(&self, indices: usize) -> Self {
        Self::inverting(indices, self.len(), |list| self.get(list))
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = usize>) {
        for index in list {
            memory::expect_push(&self.entries);
            self.entries.push(index as u32);
        }
        self.starts.push(self.entries.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// All the lists in turn.
    #[inline(always)]
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Where a list is among the entries.
    #[inline(always)]
    pub fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline(always)]
    pub fn slice(&self, list: usize) -> &[u32] {
        &self.entries[self.span(list)]
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        self.slice(list).iter().map(|&index| index as usize)
    }
}

pub(crate) type Vertices = SmallVec<[u32; 6]>;

/// A hub gets a hash set, so that each of its edges still changes in constant time.
#[derive(Clone)]
enum Neighbours {
    Few(Vertices),
    Many(Box<FxHashSet<u32>>),
}

const MOST_FEW: usize = 64;

impl Neighbours {
    fn new(vertices: Vertices) -> Self {
        if vertices.len() > MOST_FEW {
            Self::Many(Box::new(vertices.into_iter().collect()))
        } else {
            Self::Few(vertices)
        }
    }

    fn toggle(&mut self, vertex: u32) {
        match self {
            Self::Few(few) => match few.iter().position(|&other| other == vertex) {
                Some(place) => _ = few.swap_remove(place),
                None if few.len() < MOST_FEW => few.push(vertex),
                None => *self = Self::new(few.iter().copied().chain([vertex]).collect()),
            },
            Self::Many(many) => {
                if !many.remove(&vertex) {
                    many.insert(vertex);
                } else if many.len() <= MOST_FEW / 4 {
                    *self = Self::Few(many.iter().copied().collect());
                }
            }
        }
    }
}

/// The Tanner graph of a matrix: a vertex for each column, then one for each row, and an edge for each one.
pub(crate) struct Tanner(Vec<Neighbours>);

impl Tanner {
    pub fn new(rows: &Lists, columns: usize) -> Self {
        // Estimates of the bytes for each vertex and for each edge.
        memory::expect::<u8>(48 * (columns + rows.len()) + 24 * rows.entries().len());
        let by_columns = rows.transposed(columns);
        let of_column = |column| by_columns.get(column).map(|row| (columns + row) as u32).collect();
        let of_row = |row| Vertices::from_slice(rows.slice(row));
        Self((0..columns).map(of_column).chain((0..rows.len()).map(of_row)).map(Neighbours::new).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn degree(&self, vertex: u32) -> usize {
        match &self.0[vertex as usize] {
            Neighbours::Few(few) => few.len(),
            Neighbours::Many(many) => many.len(),
        }
    }

    /// Sorted, since a hash set's order differs between platforms.
    pub fn neighbours(&self, vertex: u32) -> Vertices {
        let mut vertices = match &self.0[vertex as usize] {
            Neighbours::Few(few) => Vertices::from_slice(few),
            Neighbours::Many(many) => many.iter().copied().collect(),
        };
        vertices.sort_unstable();
        vertices
    }

    pub fn are_joined(&self, a: u32, b: u32) -> bool {
        match &self.0[a as usize] {
            Neighbours::Few(few) => few.contains(&b),
            Neighbours::Many(many) => many.contains(&b),
        }
    }

    pub fn toggle(&mut self, a: u32, b: u32) {
        self.0[a as usize].toggle(b);
        self.0[b as usize].toggle(a);
    }

    /// Takes away a vertex's edges, and returns where they went.
    pub fn isolate(&mut self, vertex: u32) -> Vertices {
        let neighbours = self.neighbours(vertex);
        self.0[vertex as usize] = Neighbours::Few(Vertices::new());
        neighbours.iter().for_each(|&other| self.0[other as usize].toggle(vertex));
        neighbours
    }

    /// A step of Gaussian elimination: adds a row to the others in a column, and takes both away. Returns
    /// the column's other rows and the row's other columns.
    pub fn pivot(&mut self, row: u32, column: u32) -> (Vertices, Vertices) {
        self.toggle(row, column);
        let (rows, columns) = (self.isolate(column), self.isolate(row));
        for &row in &rows {
            columns.iter().for_each(|&column| self.toggle(row, column));
        }
        (rows, columns)
    }
}
