//! What recording and sharding add to a proof, in processor time on one thread.

use std::fs;

use crossflip::Rule;

use crate::harness::{Bench, best_of, crossflip, run, solvable, square};

pub fn overheads(bench: &mut Bench) {
    if !bench.finds_time() {
        return;
    }
    for (rule, side, targets) in [("row-column", 73, [1.2, 1.3]), ("lights-out", 79, [1.3, 2.1])] {
        let board = solvable(&Rule::named(rule).unwrap(), square(side), 1);
        let (board, state) = (bench.save("board.txt", format!("{board:#}")), bench.path("state"));
        let command = |words: &str| {
            let mut command = crossflip(&format!("{words} --rule {rule} --threads 1"));
            command.arg(&board);
            command
        };
        let answer = run(&mut command("solve --time-limit none")).1;
        let proved = |runs: &[String]| {
            _ = fs::remove_dir_all(&state);
            let prove = |options: &String| {
                let mut prove = command(&format!("prove {options}"));
                prove.arg("--state").arg(&state);
                prove
            };
            let seconds: f64 = runs.iter().map(|options| bench.processor_seconds(&prove(options))).sum();
            assert!(run(&mut prove(&"--time-limit 0".into())).1 == answer);
            seconds
        };
        let shards: Vec<String> = (1..=8).map(|number| format!("--shard {number}/8")).collect();
        let [plain, recorded, sharded] = best_of(3, || {
            let plain = bench.processor_seconds(&command("solve --time-limit none"));
            [plain, proved(&["--time-limit none".into()]), proved(&shards)]
        });
        bench.cost(&format!("{side}x{side} {rule}, recorded"), [recorded, plain], targets[0]);
        bench.cost(&format!("{side}x{side} {rule}, in eight shards"), [sharded, plain], targets[1]);
    }
}
