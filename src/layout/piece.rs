//! A connected piece of a graph, as each way of drawing one takes it.

use std::collections::VecDeque;

/// Its vertices are numbered from 0.
pub(super) struct Piece {
    pub neighbours: Vec<Vec<usize>>,
    pub edges: Vec<(usize, usize)>,
    /// Between each two vertices, in edges.
    pub distances: Vec<Vec<u16>>,
}

impl Piece {
    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    pub fn new(all: &[Vec<usize>], members: &[usize]) -> Self {
        let own = |vertex: &usize| members.partition_point(|member| member < vertex);
        let neighbours: Vec<Vec<usize>> =
            members.iter().map(|&vertex| all[vertex].iter().map(own).collect()).collect();
        let edges = (0..).zip(&neighbours).flat_map(|(from, ends)| ends.iter().map(move |&to| (from, to)));
        let distances = (0..members.len()).map(|start| distances_from(&neighbours, start)).collect();
        Self { edges: edges.filter(|(from, to)| from < to).collect(), neighbours, distances }
    }
}

/// `u16::MAX` for a vertex that cannot be reached.
pub(super) fn distances_from(neighbours: &[Vec<usize>], start: usize) -> Vec<u16> {
    let (mut distances, mut queue) = (vec![u16::MAX; neighbours.len()], VecDeque::from([start]));
    distances[start] = 0;
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if distances[next] == u16::MAX {
                distances[next] = distances[vertex] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
