//! The stored forms of a puzzle and its parts.

use serde::{Deserialize, Serialize};

use super::{Extended, Stored};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Cell, Kind, Puzzle, Rule, Shape, Size, Target, Terms, Wiring};

impl Stored for Cell {
    type Form = (usize, usize);

    fn to_form(&self) -> Self::Form {
        (self.row, self.column)
    }

    fn from_form((row, column): Self::Form) -> Result<Self> {
        Ok(Self { row, column })
    }
}

impl Stored for Size {
    type Form = (usize, usize);

    fn to_form(&self) -> Self::Form {
        (self.rows(), self.columns())
    }

    fn from_form((rows, columns): Self::Form) -> Result<Self> {
        Self::new(rows, columns)
    }
}

impl Stored for Board {
    type Form = Vec<String>;

    fn to_form(&self) -> Self::Form {
        format!("{self:#}").lines().map(String::from).collect()
    }

    fn from_form(rows: Self::Form) -> Result<Self> {
        Self::from_displayed(rows.iter().map(String::as_str))
            .unwrap_or_else(|| Err(Error::invalid("a board is rows of 1, 0 and _, all of one length")))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ButtonForm {
    name: Option<String>,
    cells: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WiringForm {
    buttons: Vec<ButtonForm>,
    #[serde(default)]
    kind: WiringKind,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WiringKind {
    #[default]
    Buttons,
    Cells,
    Graph,
    Matrix {
        rows: usize,
    },
}

impl Stored for Wiring {
    type Form = WiringForm;

    fn to_form(&self) -> Self::Form {
        let button = |button| ButtonForm {
            name: self.given_name(button).map(String::from),
            cells: self.cells(button).collect(),
        };
        let kind = match self {
            Self { on_cells: true, .. } => WiringKind::Cells,
            Self { is_graph: true, .. } => WiringKind::Graph,
            &Self { lights: Some(rows), .. } => WiringKind::Matrix { rows },
            _ => WiringKind::Buttons,
        };
        WiringForm { buttons: (0..self.len()).map(button).collect(), kind }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let mut wiring = Self::new();
        for button in &form.buttons {
            wiring.add_button(button.name.as_deref(), button.cells.iter().copied())?;
        }
        (wiring.on_cells, wiring.is_graph) = (form.kind == WiringKind::Cells, form.kind == WiringKind::Graph);
        if let WiringKind::Matrix { rows } = form.kind {
            wiring.lights = Some(rows);
        }
        if wiring.is_graph {
            let edges = || (0..wiring.len()).flat_map(|from| wiring.cells(from).map(move |to| (from, to)));
            let mut reversed: Vec<_> = edges().map(|(from, to)| (to, from)).collect();
            reversed.sort_unstable();
            if !edges().eq(reversed) {
                return Err(Error::invalid("each edge of a graph must be listed at both of its ends"));
            }
        }
        Ok(wiring)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum RuleForm {
    RowColumn,
    Stencil { pattern: Board, wrap: bool },
    Wiring(Wiring),
}

impl Stored for Rule {
    type Form = RuleForm;

    fn to_form(&self) -> Self::Form {
        match self.kind() {
            Kind::RowColumn => RuleForm::RowColumn,
            Kind::Stencil(stencil) => RuleForm::Stencil { pattern: stencil.pattern(), wrap: stencil.wrap },
            Kind::Wiring(wiring) => RuleForm::Wiring(Wiring::clone(wiring)),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        match form {
            RuleForm::RowColumn => Ok(Self::row_column()),
            RuleForm::Stencil { pattern, wrap: false } => Self::stencil(&pattern),
            RuleForm::Stencil { pattern, wrap: true } => Self::stencil(&pattern)?.wrapped(),
            RuleForm::Wiring(wiring) => Ok(Self::wiring(wiring)),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum TargetForm {
    Off,
    On,
    Either,
    Board(Board),
}

impl Stored for Target {
    type Form = TargetForm;

    fn to_form(&self) -> Self::Form {
        match self {
            Self::Off => TargetForm::Off,
            Self::On => TargetForm::On,
            Self::Either => TargetForm::Either,
            Self::Board(board) => TargetForm::Board(board.clone()),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(match form {
            TargetForm::Off => Self::Off,
            TargetForm::On => Self::On,
            TargetForm::Either => Self::Either,
            TargetForm::Board(board) => Self::Board(board),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct PuzzleForm {
    board: Board,
    rule: Rule,
    #[serde(default)]
    target: Target,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    locked: Option<Board>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    free: Option<Board>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    closest: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PuzzleForm")]
pub(super) struct PuzzleCore {
    board: Board,
    rule: Rule,
    #[serde(default)]
    target: Target,
}

impl From<PuzzleCore> for PuzzleForm {
    fn from(PuzzleCore { board, rule, target }: PuzzleCore) -> Self {
        Self { board, rule, target, locked: None, free: None, costs: None, closest: false }
    }
}

impl Extended for Puzzle {
    type Core = PuzzleCore;

    fn core(form: PuzzleForm) -> Option<PuzzleCore> {
        let PuzzleForm { board, rule, target, locked: None, free: None, costs: None, closest: false } = form
        else {
            return None;
        };
        Some(PuzzleCore { board, rule, target })
    }
}

impl Stored for Puzzle {
    type Form = PuzzleForm;

    fn to_form(&self) -> Self::Form {
        let Terms { locked, free, costs, is_closest } = self.terms().clone();
        let as_board =
            |marks: Option<Bits>, size| marks.map(|marks| Board::new(Shape::new(size, None), marks));
        PuzzleForm {
            board: self.board().clone(),
            rule: self.rule().clone(),
            target: self.target().clone(),
            locked: as_board(locked, self.press_layout()),
            free: as_board(free, self.board().size()),
            costs,
            closest: is_closest,
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let puzzle = Self::new(form.board, form.rule)?.with_target(form.target)?.with_closest(form.closest);
        let puzzle = form.locked.iter().try_fold(puzzle, Self::with_locked)?;
        let puzzle = form.free.iter().try_fold(puzzle, Self::with_free)?;
        form.costs
            .into_iter()
            .try_fold(puzzle, |puzzle, costs| puzzle.with_costs(costs.into_iter().map(u64::from)))
    }
}
