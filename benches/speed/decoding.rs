//! Syndromes of sparse codes, beside the decoders that are made for them.
//!
//! PyMatching finds a lightest error too, where each bit is in two checks. ldpc's belief propagation with
//! ordered statistics takes any code, and proves nothing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::harness::{Bench, best_of, crossflip, expect, run};
use crate::peers::{LDPC, PYMATCHING};
use crate::structure::{Buttons, edges, gallager, toggled};

const SYNDROMES: usize = 100;

pub fn against_decoders(bench: &mut Bench) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // The share of bits that are wrong, and the most that we may take as a multiple of the peer's time.
    let cases: [(&str, Buttons, f64, _, f64); 4] = [
        ("the toric code of distance 15", edges(15, true), 0.05, PYMATCHING, 170.0),
        ("the toric code of distance 31", edges(31, true), 0.05, PYMATCHING, 250.0),
        ("a Gallager code of 504 bits", gallager(&mut rng), 0.03, LDPC, 3.0),
        ("a Gallager code of 504 bits", gallager(&mut rng), 0.05, LDPC, 3.4),
    ];
    for (code, bits, share, peer, target) in cases {
        if !peer.is_found(bench) {
            continue;
        }
        let syndromes = [(); SYNDROMES].map(|()| toggled(&bits, || rng.random_bool(share)) + "\n");
        let row =
            |check| bits.iter().map(move |bit| if bit.contains(&check) { '1' } else { '0' }).chain(['\n']);
        let checks = bench.save("checks.txt", (0..syndromes[0].len() - 1).flat_map(row).collect::<String>());
        let (words, boards) = (bench.save("words.txt", syndromes.concat()), syndromes.join("\n"));
        let mut solve = crossflip("--threads 1 --batch --format count --time-limit none --matrix");
        solve.arg(&checks).arg(bench.save("boards.txt", boards));
        let (printed, mut heavier) = (run(&mut solve).1, 0);
        let fewest: Vec<usize> = printed.lines().map(|count| count.parse().unwrap()).collect();
        let times = best_of(3, || {
            let (seconds, counts) = peer.solve(&[&checks, &words]).unwrap();
            assert!(
                counts.len() == fewest.len()
                    && counts.iter().zip(&fewest).all(|(theirs, ours)| theirs >= ours)
            );
            heavier = counts.iter().zip(&fewest).filter(|(theirs, ours)| theirs > ours).count();
            assert!(peer.name == LDPC.name || heavier == 0, "{} is exact, and disagrees", peer.name);
            [expect(&mut solve, &printed), seconds]
        });
        let wrong = 100.0 * share;
        let work = format!(
            "{SYNDROMES} syndromes of {code}, {wrong}% wrong, against {} ({heavier} heavier)",
            peer.name
        );
        bench.cost(&work, times, target);
    }
}
