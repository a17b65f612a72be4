//! The GF(2) core beside M4RI. M4RI runs as a separate process, and both sides time only the
//! operation, on a matrix already in memory.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crossflip::gf2::Matrix;
use crossflip::report::{MatrixFormat, write_matrix};
use crossflip::{Reader, with_threads};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::harness::{Bench, best_of, crossflip, run, timed, vector_allowance};

/// Where a race leaves its matrices.
const INPUT_FILES: [&str; 2] = ["a.pbm", "b.pbm"];

pub struct M4ri {
    program: PathBuf,
    result: PathBuf,
}

impl M4ri {
    pub fn find(bench: &mut Bench) -> Option<Self> {
        let (program, result, mut compile) =
            (bench.path("m4ri"), bench.path("result.pbm"), Command::new("cc"));
        compile.args(["benches/speed/m4ri.c", "-O2", "-lm4ri", "-lm", "-o"]).arg(&program);
        bench.finds("M4RI", &mut compile).then_some(Self { program, result })
    }

    pub fn save(bench: &Bench, name: &str, matrix: &Matrix) -> PathBuf {
        let mut file = BufWriter::new(File::create(bench.path(name)).unwrap());
        write_matrix(&mut file, MatrixFormat::Pbm, matrix).and_then(|()| file.flush()).unwrap();
        bench.path(name)
    }

    /// The least time of M4RI's two routines for an operation. Each must give the wanted result.
    pub fn fastest(&self, operation: &str, inputs: &[&Path], repeats: usize, wanted: &str) -> f64 {
        let time = |routine: &str| {
            let mut command = Command::new(&self.program);
            let printed =
                run(command.args([operation, routine, &repeats.to_string()]).arg(&self.result).args(inputs))
                    .1;
            let (seconds, rank) = printed.trim().split_once(' ').unwrap();
            let written = || Reader::new(File::open(&self.result).unwrap()).matrix().unwrap().to_string();
            assert!(
                wanted == if operation == "rank" { rank.into() } else { written() },
                "M4RI disagrees on {operation}"
            );
            seconds.parse::<f64>().unwrap()
        };
        time("russians").min(time("recursive"))
    }
}

fn random(side: usize, rng: &mut Xoshiro256PlusPlus) -> Matrix {
    Matrix::from_fn(side, side, |_, _| rng.random::<bool>().into()).unwrap()
}

pub fn lights_out_matrix(side: usize) -> Matrix {
    let mut matrix = Matrix::zeros(side * side, side * side).unwrap();
    for cell in 0..side * side {
        let nearby = cell.saturating_sub(side)..(cell + side + 1).min(side * side);
        for press in nearby
            .filter(|press| (cell / side).abs_diff(press / side) + (cell % side).abs_diff(press % side) <= 1)
        {
            matrix.set(cell, press, true.into());
        }
    }
    matrix
}

fn row_column_matrix(side: usize) -> Matrix {
    let toggles = |cell: usize, press: usize| cell / side == press / side || cell % side == press % side;
    Matrix::from_fn(side * side, side * side, |cell, press| toggles(cell, press).into()).unwrap()
}

/// Our time for an operation, and its result as text.
fn ours(operation: &str, inputs: &[&Matrix]) -> (f64, Box<dyn ToString + Send>) {
    let a = inputs[0].clone();
    timed(|| -> Box<dyn ToString + Send> {
        match operation {
            "rank" => Box::new(a.into_rank()),
            "rref" => Box::new(a.factor().echelon().matrix),
            "inverse" => Box::new(a.factor().inverse().unwrap()),
            _ => Box::new(a.product(inputs[1]).unwrap()),
        }
    })
}

/// The targets are for one thread and for two.
fn race(
    bench: &mut Bench,
    m4ri: &M4ri,
    (operation, name): (&str, &str),
    inputs: &[&Matrix],
    targets: [f64; 2],
) {
    let files: Vec<PathBuf> =
        inputs.iter().zip(INPUT_FILES).map(|(matrix, name)| M4ri::save(bench, name, matrix)).collect();
    let files: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
    let (seconds, result) = ours(operation, inputs);
    // Quick jobs are the noisiest, so both sides repeat them more.
    let (repeats, wanted) = (((0.1 / seconds) as usize).clamp(1, 100), result.to_string());
    let on = |threads: usize| {
        let runs =
            with_threads(threads, || (0..repeats).map(|_| ours(operation, inputs)).collect::<Vec<_>>())
                .unwrap();
        assert!(runs[0].1.to_string() == wanted);
        runs.iter().map(|run| run.0).fold(f64::INFINITY, f64::min)
    };
    let [one, two, peer] = best_of(4, || [on(1), on(2), m4ri.fastest(operation, &files, repeats, &wanted)]);
    let targets = targets.map(|target| target / vector_allowance());
    bench.speedup(&format!("{operation}, {name}, one thread"), [one, peer], targets[0]);
    bench.speedup(&format!("{operation}, {name}, two threads"), [two, peer], targets[1]);
}

fn large_rank(bench: &mut Bench, m4ri: &M4ri, matrix: &Matrix) {
    let name = format!("random {}", matrix.rows());
    race(bench, m4ri, ("rank", &name), &[matrix], [2.5, 4.4]);
    let packed_megabytes = (matrix.rows() * matrix.columns() / 8) as f64 / 1e6;
    let file = bench.path(INPUT_FILES[0]);
    bench.memory(&format!("rank, {name}"), crossflip("matrix rank").arg(file), 1.5 * packed_megabytes);
}

pub fn against_m4ri(bench: &mut Bench) {
    let Some(m4ri) = M4ri::find(bench) else { return };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (side, targets) in [(1024, [3.0, 3.0]), (4096, [2.1, 2.6])] {
        race(bench, &m4ri, ("rank", &format!("random {side}")), &[&random(side, &mut rng)], targets);
    }
    large_rank(bench, &m4ri, &random(16384, &mut rng));

    let invertible =
        std::iter::repeat_with(|| random(4096, &mut rng)).find(|matrix| matrix.rank() == 4096).unwrap();
    let other = random(4096, &mut rng);
    for (operation, inputs) in
        [("rref", &[&other][..]), ("inverse", &[&invertible]), ("product", &[&invertible, &other])]
    {
        race(bench, &m4ri, (operation, "random 4096"), inputs, [2.2, 3.0]);
    }
    race(bench, &m4ri, ("rank", "row-column 101x101"), &[&row_column_matrix(101)], [2.3, 4.2]);
    race(bench, &m4ri, ("rank", "Lights Out 100x100"), &[&lights_out_matrix(100)], [7.5, 11.0]);
}

/// Sizes at which M4RI gains by Strassen's identity.
pub fn large(bench: &mut Bench) {
    let Some(m4ri) = M4ri::find(bench) else { return };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let (a, b) = (random(16384, &mut rng), random(16384, &mut rng));
    race(bench, &m4ri, ("product", "random 16384"), &[&a, &b], [1.5, 2.8]);
    large_rank(bench, &m4ri, &random(32768, &mut rng));
}
