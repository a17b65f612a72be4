//! Recorded proofs: shards, resuming, and states that must not add up to a proof.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crossflip::{
    Board, Cause, Cell, Error, Generator, Outcome, Progress, Proof, Puzzle, Reader, Rule, Shard, Target,
    Wiring,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

use crate::model::{Model, cells, size};
use crate::search::{random_puzzle, unlimited};

/// The row-column puzzle that some presses make on a blank board.
fn made_by(blank: Board, mut is_pressed: impl FnMut(Cell) -> bool) -> Puzzle {
    let presses: Vec<Cell> =
        cells(blank.size()).filter(|&cell| blank.get(cell).is_some() && is_pressed(cell)).collect();
    Puzzle::new(Model::RowColumn.pressed(blank, presses), Rule::row_column()).unwrap()
}

/// Separate groups of buttons, each with 24 more buttons than lights.
fn wired(groups: usize, rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    let mut wiring = Wiring::new();
    for button in 0..groups * 124 {
        let lights = (0..100).map(|light| button / 124 * 100 + light);
        wiring.add_button(None, lights.filter(|_| rng.random_bool(0.5))).unwrap();
    }
    Puzzle::new(Board::all_on(size(groups, 100)), Rule::wiring(wiring)).unwrap()
}

fn stencil(pattern: &str) -> Rule {
    Rule::stencil(&pattern.parse().unwrap()).unwrap()
}

/// One for each exhaustive method, with ties, holes, two goals, symmetry and several parts among them.
fn puzzles() -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut looped = Board::all_off(size(45, 43));
    [(0, 0), (0, 3), (5, 0), (5, 3)]
        .into_iter()
        .for_each(|(row, column)| looped.set_hole(Cell { row, column }));
    vec![
        random_puzzle(&Rule::row_column(), 47),
        made_by(looped, |_| rng.random_bool(0.5)),
        made_by(Board::all_off(size(19, 4001)), |_| rng.random_bool(0.5)),
        made_by(Board::all_off(size(43, 43)), |cell| (cell.row * cell.column).pow(2) % 47 < 23),
        random_puzzle(&Rule::lights_out(), 61).with_target(Target::Either).unwrap(),
        Puzzle::new(Board::all_on(size(65, 65)), Rule::lights_out()).unwrap(),
        wired(2, &mut rng),
        random_puzzle(&stencil("111/111/111"), 68),
        random_puzzle(&stencil("111/111/111").wrapped().unwrap(), 18),
        random_puzzle(&stencil("010/101/010"), 64),
    ]
}

fn run_shard(puzzle: &Puzzle, folder: &Path, number: usize, count: usize) {
    let mut proof = Proof::open(puzzle, folder).unwrap().shard(Shard::new(number, count).unwrap());
    proof.run().unwrap();
    assert!(proof.is_finished());
}

fn gather<'a>(puzzle: &'a Puzzle, folder: &Path) -> (Outcome, Proof<'a>) {
    let mut proof = Proof::open(puzzle, folder).unwrap().time_limit(Some(Duration::ZERO));
    (proof.run().unwrap(), proof)
}

fn is_optimal(outcome: &Outcome) -> bool {
    outcome.solution().unwrap().is_optimal()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn copy_into(from: &Path, to: &Path) {
    files(from).iter().for_each(|file| _ = fs::copy(file, to.join(file.file_name().unwrap())).unwrap());
}

#[test]
fn shards_on_separate_machines_gather_to_the_answer_of_solve() {
    for (index, puzzle) in puzzles().iter().enumerate() {
        let (whole, gathered) = (unlimited(puzzle), tempdir().unwrap());
        let fetch = |number: usize| {
            let own = tempdir().unwrap();
            run_shard(puzzle, own.path(), number, 3);
            copy_into(own.path(), gathered.path());
        };
        fetch(3);
        for number in [1, 2] {
            let (outcome, proof) = gather(puzzle, gathered.path());
            assert!(!is_optimal(&outcome) && !proof.is_finished(), "{index} without {number}");
            assert!(outcome.solution().unwrap().lower_bound() <= whole.count().unwrap());
            assert!(number != 2 || proof.missing_shards() == [Shard::new(2, 3).unwrap()]);
            fetch(number);
        }
        let before = files(gathered.path());
        assert_eq!(gather(puzzle, gathered.path()).0, whole, "{index}");
        assert_eq!(files(gathered.path()), before);
    }
}

#[test]
fn a_proof_that_is_not_divided_is_gathered_from_any_shard() {
    let mut wiring = Wiring::new();
    (0..20_000).for_each(|button| wiring.add_button(None, button / 2..button / 2 + 2 + button % 2).unwrap());
    let rule = Rule::wiring(wiring);
    let puzzle =
        Puzzle::new(Generator::new(rule.clone(), size(1, 10_002), 1).unwrap().solvable(), rule).unwrap();
    let folder = tempdir().unwrap();
    run_shard(&puzzle, folder.path(), 2, 3);
    let whole = unlimited(&puzzle);
    assert!(is_optimal(&whole) && gather(&puzzle, folder.path()).0 == whole);
}

#[test]
fn overlapping_shards_count_once() {
    let (puzzle, folder) = (random_puzzle(&Rule::row_column(), 55), tempdir().unwrap());
    for (number, count) in [(1, 2), (1, 2), (1, 3), (2, 3), (1, 4)] {
        let own = tempdir().unwrap();
        run_shard(&puzzle, own.path(), number, count);
        copy_into(own.path(), folder.path());
    }
    let (outcome, proof) = gather(&puzzle, folder.path());
    assert!(!is_optimal(&outcome) && (0.67..0.99).contains(&proof.progress().done));
    assert_eq!(proof.missing_shards(), [Shard::new(3, 3).unwrap()]);
    run_shard(&puzzle, folder.path(), 2, 2);
    assert_eq!(gather(&puzzle, folder.path()).0, unlimited(&puzzle));
}

#[test]
fn a_proof_that_is_stopped_again_and_again_ends_with_the_answer_of_solve() {
    for (index, puzzle) in puzzles().iter().enumerate() {
        let (whole, folder) = (unlimited(puzzle), tempdir().unwrap());
        for allowed in (0..).map(|run| run * run) {
            let (mut proof, mut polls) = (Proof::open(puzzle, folder.path()).unwrap(), 0);
            let outcome = proof.run_watching(|_, _| {
                polls += 1;
                if polls > allowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let outcome = outcome.unwrap();
            assert!(outcome.solution().unwrap().lower_bound() <= whole.count().unwrap());
            if proof.is_finished() {
                assert!(outcome == whole && allowed > 1, "{index}");
                break;
            }
        }
    }
}

#[test]
fn short_and_unsolvable_puzzles_need_no_records() {
    for rows in ["-+--/----/----/-+--", "+++++/+++++/+++++/+++++/+++++", "++-/+--/---"] {
        let (puzzle, folder) =
            (Puzzle::new(rows.parse().unwrap(), Rule::row_column()).unwrap(), tempdir().unwrap());
        run_shard(&puzzle, folder.path(), 2, 5);
        assert_eq!(gather(&puzzle, folder.path()).0, unlimited(&puzzle));
    }
}

#[test]
fn bounds_without_an_exhaustive_search_are_kept_too() {
    let puzzle =
        Puzzle::new(Model::presets()[1].0.scrambled(size(159, 159), 100, 1), Rule::lights_out()).unwrap();
    let folder = tempdir().unwrap();
    run_shard(&puzzle, folder.path(), 2, 5);
    assert_eq!(gather(&puzzle, folder.path()).0, unlimited(&puzzle));
}

/// Both shards of a proof, and the file of the second.
fn finished_shards(puzzle: &Puzzle) -> (TempDir, PathBuf) {
    let (folder, second) = (tempdir().unwrap(), tempdir().unwrap());
    run_shard(puzzle, folder.path(), 1, 2);
    run_shard(puzzle, second.path(), 2, 2);
    copy_into(second.path(), folder.path());
    let file = folder.path().join(files(second.path())[0].file_name().unwrap());
    (folder, file)
}

#[test]
fn a_damaged_file_is_named_and_never_counted() {
    let puzzle = random_puzzle(&Rule::row_column(), 47);
    let (folder, file) = finished_shards(&puzzle);
    let (whole, mut rng) = (fs::read(&file).unwrap(), Xoshiro256PlusPlus::seed_from_u64(2));
    for round in 0..40 {
        let (mut bytes, at) =
            (whole.clone(), if round < 2 { 0 } else { rng.random_range(0..whole.len() - 1) });
        match round % 2 {
            0 => bytes.truncate(at),
            _ => bytes[at] ^= 1 << rng.random_range(0..8),
        }
        fs::write(&file, bytes).unwrap();
        let (outcome, proof) = gather(&puzzle, folder.path());
        assert!(!is_optimal(&outcome) && proof.damaged().eq([&file]), "{round}");
    }
    fs::write(&file, String::from_utf8(whole).unwrap().replace('\n', "\r\n")).unwrap();
    fs::write(folder.path().join("notes.txt"), "started on Monday").unwrap();
    assert_eq!(gather(&puzzle, folder.path()).0, unlimited(&puzzle));
}

/// Edits a record and seals it again, as docs/state.md describes.
fn rewrite(file: &Path, edit: impl FnOnce(&mut Value)) {
    let mut record = serde_json::from_str(fs::read_to_string(file).unwrap().lines().next().unwrap()).unwrap();
    edit(&mut record);
    let seal: String = Sha256::digest(record.to_string()).iter().map(|byte| format!("{byte:02x}")).collect();
    fs::write(file, format!("{record}\n{{\"sha256\":\"{seal}\"}}\n")).unwrap();
}

#[test]
fn the_state_of_anything_else_is_refused() {
    let puzzle = random_puzzle(&Rule::row_column(), 47);
    let (folder, file) = finished_shards(&puzzle);
    let refusal = |puzzle: &Puzzle| match Proof::open(puzzle, folder.path()).and_then(|mut proof| proof.run())
    {
        Err(Error::State(message)) => message,
        other => panic!("{other:?}"),
    };
    let other_board = Generator::new(Rule::row_column(), size(47, 47), 2).unwrap().solvable();
    let mut holed = puzzle.board().clone();
    holed.set_hole(cells(holed.size()).find(|&cell| holed.get(cell) == Some(false)).unwrap());
    for other in [
        Puzzle::new(other_board, Rule::row_column()).unwrap(),
        Puzzle::new(holed, Rule::row_column()).unwrap(),
        Puzzle::new(puzzle.board().clone(), Rule::lights_out()).unwrap(),
        puzzle.clone().with_target(Target::On).unwrap(),
        puzzle.clone().with_target(Target::Either).unwrap(),
    ] {
        assert!(refusal(&other).contains("another puzzle"));
    }
    rewrite(&file, |record| record["parts"][0]["presses"] = "0".repeat(554).into());
    assert!(refusal(&puzzle).contains("do not solve"));
    rewrite(&file, |record| *record = json!({"version": 2}));
    assert!(refusal(&puzzle).contains("later crossflip"));
}

/// Each folder of tests/states/ was written with version 1 of the state, by three shards. The ring in
/// `lines` is one that no release would choose.
fn stored_states() -> [(&'static str, PathBuf, Puzzle, usize); 5] {
    let states = [
        ("lines", Some(Rule::row_column()), 1114),
        ("solutions", Some(Rule::lights_out()), 439),
        ("quarters", Some(Rule::lights_out()), 561),
        ("crossings", Some(stencil("111/111/111").wrapped().unwrap()), 87),
        ("presses", None, 15),
    ];
    states.map(|(name, rule, fewest)| {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/states").join(name);
        let board = fs::read_to_string(stored.join("board.txt")).unwrap().parse().unwrap();
        let wiring =
            || Reader::new(&fs::read(stored.join("wiring.txt")).unwrap()[..]).wiring(&board).unwrap();
        let rule = rule.unwrap_or_else(|| Rule::wiring(wiring()));
        (name, stored, Puzzle::new(board, rule).unwrap(), fewest)
    })
}

/// Replaces something at a random depth of a record.
fn garble(value: &mut Value, rng: &mut Xoshiro256PlusPlus) {
    let mut inside: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && rng.random_bool(0.8) => items.iter_mut().collect(),
        Value::Object(fields) if !fields.is_empty() => fields.values_mut().collect(),
        _ => {
            let odd = json!([
                0,
                1,
                64,
                5000,
                u32::MAX,
                u64::MAX,
                1e308,
                "",
                "1".repeat(200),
                [],
                [[]],
                [0, 0],
                null
            ]);
            return *value = odd[rng.random_range(0..13)].clone();
        }
    };
    garble(inside.swap_remove(rng.random_range(0..inside.len())), rng);
}

#[test]
fn a_sealed_record_of_nonsense_gives_a_valid_answer_or_a_refusal() {
    let (mut rng, mut answered) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for (_, stored, puzzle, _) in stored_states() {
        let folder = tempdir().unwrap();
        for round in 0..100 {
            copy_into(&stored, folder.path());
            rewrite(&folder.path().join("1-of-3.proof"), |record| match round % 3 {
                0 => garble(record, &mut rng),
                1 => garble(&mut record["parts"][0], &mut rng),
                _ => garble(&mut record["parts"][0]["work"], &mut rng),
            });
            let gathered = Proof::open(&puzzle, folder.path())
                .and_then(|proof| proof.time_limit(Some(Duration::ZERO)).run());
            match gathered {
                Ok(outcome) => {
                    let mut played = puzzle.clone();
                    played.apply(outcome.solution().unwrap()).unwrap();
                    assert!(played.is_solved());
                    answered += 1;
                }
                Err(error) => assert!(matches!(error, Error::State(_)), "{error}"),
            }
        }
    }
    assert!((80..490).contains(&answered), "{answered}");
}

#[test]
fn stored_states_keep_their_work() {
    for (name, stored, puzzle, fewest) in stored_states() {
        let folder = tempdir().unwrap();
        assert_eq!(unlimited(&puzzle).count(), Some(fewest));
        let (outcome, proof) = gather(&puzzle, &stored);
        assert!(
            is_optimal(&outcome) && outcome.count() == Some(fewest) && proof.damaged().count() == 0,
            "{name}"
        );

        copy_into(&stored, folder.path());
        fs::remove_file(folder.path().join("3-of-3.proof")).unwrap();
        let (outcome, proof) = gather(&puzzle, folder.path());
        assert!(!is_optimal(&outcome) && proof.progress().done > 0.4, "{name}");
        let outcome = Proof::open(&puzzle, folder.path()).unwrap().run().unwrap();
        assert!(is_optimal(&outcome) && outcome.count() == Some(fewest), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_is_not_called_damaged() {
    let (puzzle, folder) = (random_puzzle(&Rule::row_column(), 5), tempdir().unwrap());
    // No permission stops root, but a link to itself stops anyone.
    std::os::unix::fs::symlink("loop.proof", folder.path().join("loop.proof")).unwrap();
    let error = Proof::open(&puzzle, folder.path()).unwrap_err();
    assert!(matches!(error.cause(), Cause::Io(_)) && !error.to_string().contains("damaged"), "{error}");
}

#[test]
fn a_failed_save_does_not_end_a_proof() {
    let (puzzle, outer) = (random_puzzle(&Rule::row_column(), 101), tempdir().unwrap());
    let (folder, aside) = (outer.path().join("state"), outer.path().join("aside"));
    let mut proof = Proof::open(&puzzle, &folder).unwrap();
    let watch = |run: &Progress, _: &_| {
        // A file in the folder's place fails every read and write.
        if !aside.exists() {
            fs::rename(&folder, &aside).and_then(|()| fs::write(&folder, "")).unwrap();
        } else if run.elapsed > Duration::from_secs(3) {
            fs::remove_file(&folder).and_then(|()| fs::rename(&aside, &folder)).unwrap();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    proof.run_watching(watch).unwrap();
    assert!(folder.is_dir() && gather(&puzzle, &folder).0.solution().is_some());
}

#[cfg(all(feature = "cli", unix))]
#[test]
fn the_command_survives_a_kill_and_a_full_disk() {
    use std::process::Command;

    use crate::cli::{BINARY, run_in};

    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("generate --size 101 --seed 1 --output board.txt");
    let prove = "prove board.txt --state state --threads 1";
    let gathered = || run(&format!("{prove} --time-limit 0"));
    let (code, _, err) = run(&format!("{prove} --time-limit 0 -o answer.txt"));
    assert!(code == 2 && err.contains("no folder") && !folder.path().join("answer.txt").exists());

    let mut running = Command::new(BINARY).args(prove.split(' ')).current_dir(&folder).spawn().unwrap();
    let has_recorded = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        gathered().2.contains("core-hours")
    });
    running.kill().and_then(|()| running.wait()).unwrap();
    let before = gathered();
    assert!(
        has_recorded && before.0 == 3 && before.2.contains("core-hours") && !before.2.contains("damaged")
    );

    // A limit on the size of files fails a write half-way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {prove} --time-limit 2");
    let full = Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder).output().unwrap();
    assert!(
        full.status.code() == Some(2)
            && String::from_utf8_lossy(&full.stderr).contains("cannot write the state")
    );
    assert_eq!(gathered(), before);

    let (code, out, err) = run(&format!("{prove} --shard 2/3 --time-limit 0.05"));
    assert!(code == 3 && out.is_empty() && err.contains("shard 2/3 is not finished"));
    assert!(gathered().2.ends_with("shards not finished, of 3: 1-3\n"));
    run("prove board.txt --state wide --shard 1002/2001 --time-limit 0.01");
    let lines = "of 2001: 1-1000\nshards not finished, of 2001, each plus 1000: 1-1000\n\
                 shards not finished, of 2001, each plus 2000: 1\n";
    assert!(run("prove board.txt --state wide --time-limit 0").2.ends_with(lines));
    for options in
        ["--shard 0/3", "--shard 4/3", "--shard 3", "--shard 1/100000", "--target on", "--shard 1/2 -o x"]
    {
        assert_eq!(run(&format!("{prove} {options}")).0, 2, "{options}");
    }
}
