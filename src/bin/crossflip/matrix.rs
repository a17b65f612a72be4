//! `crossflip matrix`: linear algebra over GF(2) on files.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use crossflip::gf2::{self, Matrix};
use crossflip::report::{self, MatrixFormat};

use crate::exit::{Failure, Status, say};
use crate::input::{self, Input};
use crate::options::{OutputOption, Threads};
use crate::output::Output;

pub const EXAMPLES: &str = "\
Examples:
  crossflip matrix rank a.pbm
  crossflip matrix kernel a.mtx --format mtx -o kernel.mtx
  crossflip matrix solve a.txt b.txt

Exit codes: 0 done, 1 singular or inconsistent, 2 bad input or over a limit";

#[derive(Args)]
pub struct Arguments {
    #[arg(value_enum)]
    operation: Operation,
    /// The matrix: rows of 0 and 1, PBM or Matrix Market; - reads standard input
    #[arg(default_value = "-", hide_default_value = true)]
    a: PathBuf,
    /// For solve, the right-hand sides, one a column
    #[arg(required_if_eq("operation", "solve"))]
    b: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// How to write a matrix [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Operation {
    /// The rank, as a number
    Rank,
    /// The reduced row echelon form, zero rows included
    Rref,
    /// The inverse
    Inverse,
    /// A basis of the solutions of Ax = 0, one vector a row
    Kernel,
    /// An X with AX = B
    Solve,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Rows of 0 and 1
    Text,
    /// A raw Netpbm bitmap
    Pbm,
    /// Matrix Market coordinates
    Mtx,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    match &arguments.b {
        Some(_) if arguments.operation != Operation::Solve => {
            Failure::refused("only solve takes a second matrix")
        }
        Some(b) if input::is_standard(b) && input::is_standard(&arguments.a) => {
            Failure::refused("A and B cannot both read standard input")
        }
        _ => arguments.threads.run(|| compute(arguments)),
    }
}

fn read(path: &Path) -> Result<Matrix, Failure> {
    Ok(Input::open(path)?.reader().matrix()?)
}

fn compute(arguments: &Arguments) -> Result<Status, Failure> {
    let mut out = Output::open(arguments.output.path.as_deref())?;
    let format = match arguments.output.format(arguments.format, Format::Text)? {
        Format::Text => MatrixFormat::Text,
        Format::Pbm => out.expect_binary("PBM").map(|()| MatrixFormat::Pbm)?,
        Format::Mtx => MatrixFormat::MatrixMarket,
    };
    let (a, b) = (read(&arguments.a)?, arguments.b.as_deref().map(read).transpose()?);
    let result = match (arguments.operation, b) {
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
        (Operation::Rank | Operation::Solve, _) => {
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
    Ok(Status::Done)
}
