//! Benchmarks beside their peers: `cargo bench -- [AREA...]`. See docs/performance.md.
//!
//! Each figure is a ratio of the best times in one run, with the contenders taking turns, because
//! shared machines drift. Every answer is checked. A missed target fails the run, and a missing peer is named.

mod boards;
mod decoding;
mod elimination;
mod exploring;
mod harness;
mod methods;
mod peers;
mod proving;
mod reach;
mod reading;
mod search;
mod structure;

use std::process::ExitCode;

use harness::Bench;

/// A name, whether it runs when none is named, and the benchmarks.
type Area = (&'static str, bool, fn(&mut Bench));

const AREAS: &[Area] = &[
    ("judge", true, boards::judge),
    ("rules", true, boards::rules),
    ("reading", true, reading::spellings),
    ("elimination", true, elimination::against_m4ri),
    ("reach", true, reach::time_to_proof),
    ("search", true, search::proofs),
    ("bounds", true, search::bounds),
    ("structure", true, structure::proofs_and_gaps),
    ("decoding", true, decoding::against_decoders),
    ("exploring", true, exploring::growth),
    ("proving", true, proving::overheads),
    ("methods", false, methods::needs),
    ("large-matrices", false, elimination::large),
    ("scaling", false, boards::scaling),
];

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this without optimisation, where no target could be met.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = named.iter().find(|name| AREAS.iter().all(|(area, ..)| area != name)) {
        let areas: Vec<&str> = AREAS.iter().map(|(area, ..)| *area).collect();
        eprintln!("there is no area '{unknown}'; choose from {}", areas.join(", "));
        return ExitCode::FAILURE;
    }
    let mut bench = Bench::new();
    for &(area, by_default, run) in AREAS {
        if named.iter().any(|name| name == area) || named.is_empty() && by_default {
            println!("\n{area}");
            run(&mut bench);
        }
    }
    bench.finish()
}
