//! The time to a proof against the size of the board, on one thread, until ten seconds are not enough.

use std::fmt::Write;
use std::process::Command;

use crossflip::Rule;

use crate::harness::{Bench, best_of, crossflip, duration, run, solvable, square};
use crate::peers::{CP_SAT, Peer, RC2, SECONDS, python};

/// Each rule with the step between its sides, and the side that we should reach. Even row-column is a formula.
const SWEEPS: [(&str, usize, usize); 2] = [("row-column", 2, 69), ("lights-out", 1, 78)];

pub fn time_to_proof(bench: &mut Bench) {
    let peers: Vec<Peer> = [CP_SAT, RC2].into_iter().filter(|peer| peer.is_found(bench)).collect();
    let mut table = String::from("rule,solver,side,seconds\n");
    for (rule, step, target) in SWEEPS {
        let command = |words: &str, side: usize| -> Command {
            let board = solvable(&Rule::named(rule).unwrap(), square(side), 1);
            let mut command = crossflip(&format!("{words} --rule {rule}"));
            command.arg(bench.save("board.txt", format!("{board:#}")));
            command
        };
        let ours = |side: usize| {
            let mut solve = command(&format!("--threads 1 --format json --time-limit {SECONDS}"), side);
            let (first, answer) = run(&mut solve);
            let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
            let [again] = best_of(if first < 0.1 { 5 } else { 0 }, || [run(&mut solve).0]);
            (answer["status"] == "optimal")
                .then(|| (first.min(again), answer["count"].as_u64().unwrap() as usize))
        };
        let mut sweep = |solver: &str, prove: &dyn Fn(usize) -> Option<f64>| {
            let times: Vec<_> = (3..).step_by(step).map_while(|side| Some((side, prove(side)?))).collect();
            times.iter().for_each(|(side, seconds)| _ = writeln!(table, "{rule},{solver},{side},{seconds}"));
            let (side, seconds) = times[times.len() - 1];
            (side, format!("every side up to {side}, which takes {}", duration(seconds)))
        };
        for peer in &peers {
            let prove = |side| peer.prove(bench, |words| command(words, side), ours(side)?.1);
            println!("  {rule}, {}: {}", peer.name, sweep(peer.name, &prove).1);
        }
        let (side, figure) = sweep("crossflip", &|side| Some(ours(side)?.0));
        bench.score(&format!("{rule}, crossflip"), &figure, &format!("up to {target}"), side >= target);
    }
    if bench.finds("Matplotlib", python().args(["-c", "import matplotlib"])) {
        let chart = concat!(env!("CARGO_TARGET_TMPDIR"), "/time-to-proof.svg");
        let drawn =
            python().arg("benches/speed/chart.py").arg(bench.save("times.csv", table)).arg(chart).status();
        assert!(drawn.unwrap().success());
        println!("  the chart is {chart}");
    }
}
