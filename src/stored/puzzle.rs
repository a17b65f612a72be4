//! The stored forms of a puzzle and its parts.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::error::{Cause, Diagnostic, Error, Result};
use crate::layout::Outline;
use crate::puzzle::{Board, Cell, Kind, Places, Puzzle, Rule, Size, Target, Wiring};

/// That of puzzle files.
pub(super) const VERSION: u64 = 1;

pub(super) type BoardForm = Vec<String>;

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
    type Form = BoardForm;

    fn to_form(&self) -> Self::Form {
        format!("{self:#}").lines().map(String::from).collect()
    }

    fn from_form(rows: Self::Form) -> Result<Self> {
        board("board", rows)
    }
}

fn board(key: &str, rows: BoardForm) -> Result<Board> {
    Board::from_displayed(rows.iter().map(String::as_str)).unwrap_or_else(|| {
        Err(Error::invalid(format!("'{key}' must be rows of 1, 0 and _, all of one length")))
    })
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ButtonForm {
    name: Option<String>,
    cells: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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
        wiring.on_cells = form.kind == WiringKind::Cells;
        wiring.is_graph = form.kind == WiringKind::Graph;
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

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum RuleForm {
    #[default]
    RowColumn,
    Stencil {
        pattern: BoardForm,
        #[serde(default)]
        wrap: bool,
    },
    Wiring(WiringForm),
}

impl Stored for Rule {
    type Form = RuleForm;

    fn to_form(&self) -> Self::Form {
        match self.kind() {
            Kind::RowColumn => RuleForm::RowColumn,
            Kind::Stencil(stencil) => {
                RuleForm::Stencil { pattern: stencil.pattern().to_form(), wrap: stencil.wrap }
            }
            Kind::Wiring(wiring) => RuleForm::Wiring(wiring.to_form()),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        match form {
            RuleForm::RowColumn => Ok(Self::row_column()),
            RuleForm::Stencil { pattern, wrap } => {
                let rule = Self::stencil(&board("pattern", pattern)?)?;
                if wrap { rule.wrapped() } else { Ok(rule) }
            }
            RuleForm::Wiring(wiring) => Wiring::from_form(wiring).map(Self::wiring),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum TargetForm {
    #[default]
    Off,
    On,
    Either,
    Board(BoardForm),
}

impl Stored for Target {
    type Form = TargetForm;

    fn to_form(&self) -> Self::Form {
        match self {
            Self::Off => TargetForm::Off,
            Self::On => TargetForm::On,
            Self::Either => TargetForm::Either,
            Self::Board(board) => TargetForm::Board(board.to_form()),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(match form {
            TargetForm::Off => Self::Off,
            TargetForm::On => Self::On,
            TargetForm::Either => Self::Either,
            TargetForm::Board(goal) => Self::Board(board("target", goal)?),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "it must be \"hexagons\", or a list of [x, y] for a graph")]
pub(super) enum LayoutForm {
    Hexagons,
    #[serde(untagged)]
    Places(Vec<[f64; 2]>),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PuzzleForm {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    pub board: BoardForm,
    pub rule: RuleForm,
    #[serde(default)]
    pub target: TargetForm,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<BoardForm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free: Option<BoardForm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costs: Option<Vec<u64>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closest: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<LayoutForm>,
}

impl Stored for Puzzle {
    type Form = PuzzleForm;

    fn to_form(&self) -> Self::Form {
        let places = self.rule().vertices().and_then(|vertices| vertices.places.given.clone());
        PuzzleForm {
            version: None,
            board: self.board().to_form(),
            rule: self.rule().to_form(),
            target: self.target().to_form(),
            locked: self.locked().as_ref().map(Board::to_form),
            free: self.free().as_ref().map(Board::to_form),
            costs: self.costs(),
            closest: self.is_closest(),
            layout: places.map(LayoutForm::Places),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        check_version(form.version)?;
        let rule = laid_out(Rule::from_form(form.rule)?, form.layout)?;
        let puzzle = Self::new(board("board", form.board)?, rule)?;
        let mut puzzle = puzzle.with_target(Target::from_form(form.target)?)?.with_closest(form.closest);
        if let Some(rows) = form.locked {
            puzzle = puzzle.with_locked(&board("locked", rows)?)?;
        }
        if let Some(rows) = form.free {
            puzzle = puzzle.with_free(&board("free", rows)?)?;
        }
        form.costs.into_iter().try_fold(puzzle, Self::with_costs)
    }
}

fn laid_out(rule: Rule, layout: Option<LayoutForm>) -> Result<Rule> {
    match (layout, rule.vertices()) {
        (None, _) => Ok(rule),
        (Some(LayoutForm::Hexagons), _) if Outline::of(&rule) == Outline::Hexagon => Ok(rule),
        (Some(LayoutForm::Places(places)), Some(vertices)) => {
            let mut vertices = vertices.clone();
            vertices.places = Places::new(places, vertices.len())?;
            Ok(Rule::wiring(vertices))
        }
        _ => Err(Error::invalid(format!("the 'layout' does not suit the rule ({rule}); remove it"))),
    }
}

/// A form with no version is that of the `serde` feature.
pub(super) fn check_version(version: Option<u64>) -> Result<()> {
    match version {
        None | Some(VERSION) => Ok(()),
        Some(0) => Err(Error::invalid("the versions of a puzzle file start at 1")),
        Some(later) => Err(later_version("puzzle file", later)),
    }
}

pub(super) fn later_version(kind: &str, version: u64) -> Error {
    let problem = format!("this {kind} has version {version}, from a later crossflip; upgrade this one");
    Error::Invalid(Diagnostic::new(Cause::LaterVersion, problem))
}
