//! One suite over every instruction set, at the real block sizes and at shrunken ones.

use ndarray::Array2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::blocked::gfni::Gfni;
use super::blocked::product;
use super::blocked::tuning::Tuning;
use super::*;
use crate::simd::Isa;

fn tunings() -> Vec<Tuning> {
    let kernels = |(_, isa)| {
        [Some(None), Gfni::new(isa).map(Some)].into_iter().flatten().map(move |gfni| Tuning::new(isa, gfni))
    };
    let shrunken = |real| Tuning {
        wide_table_rows: 70,
        chunk_rows: 100,
        near_rows: 5,
        parallel_blocks: 1,
        band_words: 3000,
        ..real
    };
    Isa::available().into_iter().flat_map(kernels).flat_map(|real| [real, shrunken(real)]).collect()
}

fn random(rows: usize, columns: usize, rng: &mut Xoshiro256PlusPlus) -> Matrix {
    Matrix::from_rows(columns, (0..rows).map(|_| Bits::random(columns, rng)))
}

fn naive_product(a: &Matrix, b: &Matrix) -> Matrix {
    let b_rows: Vec<Bits> = b.to_rows().collect();
    let combine = |row: Bits| {
        let mut sum = Bits::zeros(b.columns());
        row.ones().for_each(|index| sum ^= &b_rows[index]);
        sum
    };
    Matrix::from_rows(b.columns(), a.to_rows().map(combine))
}

/// Dense, low-rank, sparse, banded, and with zero columns and repeated rows.
fn specimens(rows: usize, columns: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Matrix> {
    let rank = rng.random_range(0..=rows.min(columns));
    let dense = random(rows, columns, rng);
    let planted = naive_product(&random(rows, rank, rng), &random(rank, columns, rng));
    let mut with = |entry: &dyn Fn(usize, usize, &mut Xoshiro256PlusPlus) -> bool| {
        Matrix::from_fn(rows, columns, |i, j| entry(i, j, rng).into()).unwrap()
    };
    let sparse = with(&|_, _, rng| rng.random_range(0..=columns) < 2);
    let banded = with(&|i, j, rng| i.abs_diff(j) < 9 && rng.random());
    let gappy = with(&|i, j, _| j % 7 != 3 && j / 64 != 1 && dense.get(i - i % 40, j).into());
    vec![dense, planted, sparse, banded, gappy]
}

fn check_against_plain(a: &Matrix, rng: &mut Xoshiro256PlusPlus) {
    let mut reduced = a.to_array();
    let steps = plain::eliminate(&mut reduced);
    let pivots: Vec<usize> =
        steps.iter().filter(|step| step.pivot.is_some()).map(|step| step.column).collect();
    let wanted = Echelon { matrix: Matrix::from_array(&reduced).unwrap(), pivots };
    let b = naive_product(a, &random(a.columns(), rng.random_range(0..600), rng));
    assert_eq!(a.rank(), wanted.pivots.len());
    for tuning in tunings() {
        let factors = Factorization::new(a.clone(), tuning);
        assert!(factors.echelon() == wanted, "{:?} with {tuning:?}", a.shape());
        let basis = factors.null_space().unwrap();
        assert_eq!((basis.rows() + factors.rank(), basis.rank()), (a.columns(), basis.rows()));
        assert!(a.product(&basis.transpose()).unwrap() == Matrix::blank(a.rows(), basis.rows()));
        assert!(a.product(&factors.solve(&b).unwrap()).unwrap() == b);
    }
}

#[test]
fn elimination_matches_the_plain_eliminator() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let edges = [0, 1, 2, 63, 64, 65, 129];
    let small = edges.into_iter().flat_map(|rows| edges.map(|columns| (rows, columns)));
    for (rows, columns) in small.chain([(511, 513), (512, 512), (70, 1600), (1600, 70), (1100, 1030)]) {
        for a in specimens(rows, columns, &mut rng) {
            check_against_plain(&a, &mut rng);
        }
    }
}

#[test]
fn products_match_the_definition() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (rows, depth, columns) in
        [(0, 3, 2), (3, 0, 2), (3, 2, 0), (65, 63, 64), (513, 513, 513), (1101, 1537, 1030)]
    {
        let b = random(depth, columns, &mut rng);
        for a in specimens(rows, depth, &mut rng) {
            let wanted = naive_product(&a, &b);
            assert!(tunings().into_iter().all(|tuning| product::multiply(&a, &b, tuning) == wanted));
        }
    }
    let (a, b) = (random(70, 65, &mut rng), random(65, 9, &mut rng));
    assert_eq!(a.product(&b).unwrap().to_array(), a.to_array().dot(&b.to_array()));
}

#[test]
fn transposes_match_ndarray() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for (rows, columns) in [(0, 5), (1, 1), (63, 65), (600, 70)] {
        let a = random(rows, columns, &mut rng);
        assert_eq!(a.transpose().to_array(), a.to_array().t());
        assert!(a.to_array().indexed_iter().all(|((row, column), &entry)| entry == a.get(row, column)));
        assert_eq!(Matrix::from_array(&a.to_array()).unwrap(), a);
        assert_eq!(Matrix::from_array(&a.to_array().t()).unwrap(), a.transpose());
        let flat = |array: Array2<Gf2>| array.iter().map(|&entry| bool::from(entry)).collect::<Bits>();
        assert_eq!(flat(a.to_array()).transposed(columns), flat(a.to_array().reversed_axes()));
    }
}

#[test]
fn inverses_multiply_to_the_identity() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for size in [0, 1, 64, 65, 1100] {
        let a = std::iter::repeat_with(|| random(size, size, &mut rng)).find(|a| a.rank() == size).unwrap();
        for tuning in tunings() {
            let inverse = Factorization::new(a.clone(), tuning).inverse().unwrap();
            assert!(naive_product(&a, &inverse) == Matrix::identity(size).unwrap());
        }
    }
}

#[test]
fn single_vectors_are_solved_or_refuted() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for (rows, columns) in [(1, 1), (64, 65), (130, 64), (700, 650)] {
        for a in specimens(rows, columns, &mut rng) {
            let times = |a: &Matrix, x: &Bits| a.to_rows().map(|row| row.dot(x)).collect::<Bits>();
            let factors = a.clone().factor();
            let b = times(&a, &Bits::random(columns, &mut rng));
            let (x, residual) = factors.solve_packed(b.clone());
            assert!(residual.is_zero() && times(&a, &x) == b);

            let free = Bits::random(factors.nullity(), &mut rng);
            let null = factors.null_vector(&free);
            assert!(times(&a, &null).is_zero() && null.is_zero() == free.is_zero());

            let (b, choice) = (Bits::random(rows, &mut rng), Bits::random(rows - factors.rank(), &mut rng));
            let dependency = factors.dependency(&choice);
            assert!(times(&a.transpose(), &dependency).is_zero());
            assert_eq!(dependency.dot(&b), factors.solve_packed(b).1.dot(&choice));
        }
    }
}

#[test]
fn failures_are_typed() {
    let ones = Matrix::from_fn(2, 2, |_, _| Gf2::ONE).unwrap();
    let wide = Matrix::zeros(3, 4).unwrap();
    assert_eq!(ones.inverse(), Err(Error::Singular { rank: 1, size: 2 }));
    assert_eq!(wide.inverse(), Err(Error::NotSquare { rows: 3, columns: 4 }));
    assert_eq!(ones.product(&wide), Err(Error::ShapeMismatch { left: (2, 2), right: (3, 4) }));
    assert_eq!(ones.solve(&wide), Err(Error::ShapeMismatch { left: (2, 2), right: (3, 4) }));
    assert_eq!(
        ones.solve(&Matrix::identity(2).unwrap()),
        Err(Error::Inconsistent { column: 0, rows: vec![0, 1] })
    );
    assert_eq!(wide.clone().factor().inverse(), wide.inverse());
    assert_eq!(ones.clone().factor().solve(&wide), ones.solve(&wide));
    assert!(matches!(Matrix::zeros(usize::MAX, 0), Err(Error::TooLarge { .. })));
    // The shape alone gives a nullity of at least 99,999; elimination would find 100,000.
    let flat = Matrix::zeros(1, 100_000).unwrap();
    assert_eq!(flat.null_space(), Err(Error::TooLarge { rows: 99_999, columns: 100_000 }));
    assert_eq!(flat.factor().null_space(), Err(Error::TooLarge { rows: 100_000, columns: 100_000 }));
}
