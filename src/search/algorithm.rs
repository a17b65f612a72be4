//! The names of the search's methods, and a switch for each.

use std::sync::OnceLock;

macro_rules! algorithms {
    ($($algorithm:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Algorithm {
            $($algorithm,)*
        }

        impl Algorithm {
            pub const ALL: &[Self] = &[$(Self::$algorithm,)*];

            /// As docs/mathematics.md and the JSON key `method` have it.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

algorithms! {
    Elimination "elimination",
    Counting "counting",
    BreadthFirst "breadth-first search",
    Walk "Gray-code walk",
    LinePairs "pairs of lines",
    BranchAndBound "branch and bound",
    Margins "line totals",
    Spectral "spectral bound",
    Strips "strips",
    Tabu "tabu search",
    Transform "Walsh-Hadamard transform",
    VariableElimination "variable elimination",
    DualAscent "dual ascent",
    BranchAndCut "branch and cut",
    SwitchingGame "switching game",
    Crossings "crossing lines",
    Blocks "blocks of low rank",
    Greedy "greedy presses",
    NearbyChecks "nearby checks",
    Quarters "quarters",
    Descent "local search",
    InformationSets "information sets",
    MeetInTheMiddle "meeting in the middle",
}

impl Algorithm {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name)
    }
}

/// The methods that are switched off.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switches(u32);

impl Switches {
    /// Those that `CROSSFLIP_WITHOUT` names, between commas, so that what each is for can be measured.
    pub fn from_environment() -> Self {
        static SWITCHES: OnceLock<Switches> = OnceLock::new();
        *SWITCHES.get_or_init(|| {
            let names = std::env::var("CROSSFLIP_WITHOUT").unwrap_or_default();
            Self::default().without(names.split(',').filter_map(Algorithm::named))
        })
    }

    pub fn without(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self(algorithms.into_iter().fold(self.0, |off, algorithm| off | 1 << algorithm as u32))
    }

    pub fn allow(self, algorithm: Algorithm) -> bool {
        self.0 >> algorithm as u32 & 1 == 0
    }
}
