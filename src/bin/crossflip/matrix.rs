//! `crossflip matrix`: linear algebra over GF(2) on files.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use crossflip::Size;
use crossflip::gf2::{self, Matrix};
use crossflip::report::{self, MatrixFormat};

use super::choices::{self, Choices};
use super::exit::{Failure, Status, say};
use super::input::{self, Input};
use super::options::{OutputOption, Threads};
use super::setting::{SettingOptions, without_locks};

pub const EXAMPLES: &str = "\
Examples:
  crossflip matrix of --rule lights-out --size 5 > a.txt
  crossflip matrix rank a.txt
  crossflip matrix kernel a.txt -o kernel.mtx
  printf '1 1 | 0\\n0 1 | 1\\n' | crossflip matrix solve

Exit codes: 0 done, 1 singular or inconsistent, 2 bad input or over a limit";

#[derive(Args)]
pub struct Arguments {
    /// What to compute
    operation: Operation,
    /// The matrix: rows of 0 and 1, PBM, Matrix Market or alist; - or nothing reads standard input. For of, a puzzle file
    a: Option<PathBuf>,
    /// For solve, the right-hand sides, unless A's rows are like 1 1 | 0; for product, the second factor
    #[arg(required_if_eq("operation", "product"))]
    b: Option<PathBuf>,
    /// For of, the board's size: N or RxC. A graph or a wiring needs none
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    setting: SettingOptions,
    /// How to write a matrix [default: as --output ends, or text]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<MatrixFormat>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Operation {
    /// A rule's matrix: a row for each cell and a column for each press
    Of,
    /// The rank, as a number
    Rank,
    /// The reduced row echelon form, zero rows included
    Rref,
    /// The inverse
    Inverse,
    /// A basis of the solutions of Ax = 0, one vector a row
    Kernel,
    /// An X with AX = B. It need not be the lightest: for that, use solve --matrix
    Solve,
    /// AB
    Product,
}

const FORMATS: Choices<MatrixFormat> = &[
    ("text", MatrixFormat::Text, "Rows of 0 and 1"),
    ("pbm", MatrixFormat::Pbm, "A raw Netpbm bitmap"),
    ("mtx", MatrixFormat::MatrixMarket, "Matrix Market coordinates"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments { operation, b, size, setting: SettingOptions { shape, rule }, .. } = arguments;
    let describes_rule = rule.first_given().or(size.map(|_| "--size")).or(shape.as_ref().map(|_| "--shape"));
    if let Some(option) = describes_rule.filter(|_| *operation != Operation::Of) {
        return Failure::refused(format!("{option} is only for matrix of"));
    }
    if b.is_some() && !matches!(operation, Operation::Solve | Operation::Product) {
        return Failure::refused("only solve and product take a second matrix");
    }
    arguments.threads.run(|| compute(arguments))
}

fn read(path: &Path) -> Result<Matrix, Failure> {
    Ok(Input::open(path)?.reader().matrix()?)
}

fn compute(arguments: &Arguments) -> Result<Status, Failure> {
    let a = (arguments.operation != Operation::Of).then(|| input::or_standard(&arguments.a));
    let file = arguments.a.as_deref().filter(|_| a.is_none());
    let inputs = arguments.setting.inputs(file);
    let mut out = arguments.output.open(&inputs.and("A", a).and("B", arguments.b.as_deref()))?;
    let format = arguments.output.format(arguments.format, FORMATS, MatrixFormat::Text)?;
    if format != MatrixFormat::Text && arguments.operation == Operation::Rank && arguments.format.is_none() {
        return Failure::refused("a rank is a number, not a matrix; choose another name for the output");
    }
    if format == MatrixFormat::Pbm {
        out.expect_binary("PBM")?;
    }
    let (a, b) = match (a, arguments.b.as_deref()) {
        (None, _) => (without_locks(arguments.setting.puzzle(file, arguments.size, None)?)?.matrix()?, None),
        (Some(path), None) if arguments.operation == Operation::Solve => {
            Input::open(path)?.reader().system().map(|(a, b)| (a, Some(b)))?
        }
        (Some(a), b) => (read(a)?, b.map(read).transpose()?),
    };
    // More unknowns than equations is the case of a code. To know of any other would cost a second elimination.
    let has_others = arguments.operation == Operation::Solve && a.columns() > a.rows();
    let result = match (arguments.operation, b) {
        (Operation::Of, _) => Ok(a),
        (Operation::Product, Some(b)) if b.rows() != a.columns() => {
            return Failure::refused(format!(
                "AB needs a row of B for each column of A, but A is {}x{} and B is {}x{}",
                a.rows(),
                a.columns(),
                b.rows(),
                b.columns()
            ));
        }
        (Operation::Product, Some(b)) => a.product(&b),
        (_, Some(row)) if row.rows() == 1 && row.columns() == a.rows() => a.into_solution(&row.transpose()),
        (_, Some(b)) if b.rows() != a.rows() => {
            return Failure::refused(format!(
                "A and B need the same number of rows, but have {} and {}; each right-hand side is a column of B",
                a.rows(),
                b.rows()
            ));
        }
        (_, Some(b)) => a.into_solution(&b),
        (Operation::Rref, _) => Ok(a.factor().echelon().matrix),
        (Operation::Inverse, _) => a.into_inverse(),
        (Operation::Kernel, _) => a.into_null_space(),
        (Operation::Rank | Operation::Solve | Operation::Product, _) => {
            writeln!(out, "{}", a.into_rank())?;
            return Ok(out.commit().map(|()| Status::Done)?);
        }
    };
    match result {
        Ok(matrix) if format == MatrixFormat::Pbm && matrix.rows().min(matrix.columns()) == 0 => {
            say("the result is an empty matrix, which no picture can show, so the output is empty");
        }
        Ok(matrix) => report::write_matrix(&mut out, format, &matrix)?,
        Err(error @ (gf2::Error::Singular { .. } | gf2::Error::Inconsistent { .. })) => {
            say(error);
            return Ok(Status::NoSolution);
        }
        Err(error) => return Failure::refused(error.to_string()),
    }
    out.commit()?;
    if has_others {
        say("there are other solutions, and this need not be the lightest; for that, use solve --matrix");
    }
    Ok(Status::Done)
}
