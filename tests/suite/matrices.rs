//! Matrix files.

use crossflip::Reader;
use crossflip::gf2::Matrix;
use crossflip::report::{MatrixFormat, write_matrix};

fn read(text: &str) -> String {
    Reader::new(text.as_bytes())
        .matrix()
        .map_or_else(|error| error.to_string(), |matrix| matrix.to_string().trim().replace('\n', "/"))
}

#[test]
fn every_format_reads_back() {
    for (rows, columns) in [(1, 1), (2, 1), (7, 9), (65, 64), (3, 1030), (600, 1024), (2, 511)] {
        let matrix = Matrix::from_fn(rows, columns, |i, j| ((i * i + 3 * j) % 7 < 3).into()).unwrap();
        for format in [MatrixFormat::Text, MatrixFormat::Pbm, MatrixFormat::MatrixMarket] {
            let mut bytes = Vec::new();
            write_matrix(&mut bytes, format, &matrix).unwrap();
            assert_eq!(Reader::new(&bytes[..]).matrix().unwrap(), matrix, "{format:?}");
            if format == MatrixFormat::Pbm {
                assert_eq!(
                    format!("{:#}", Reader::new(&bytes[..]).board().unwrap().board),
                    matrix.to_string()
                );
            }
        }
        for pixels in [matrix.to_string(), matrix.to_string().replace('0', "0 ").replace('1', "1 ")] {
            assert_eq!(
                Reader::new(format!("P1 {columns} {rows}\n{pixels}").as_bytes()).matrix().unwrap(),
                matrix
            );
        }
    }
}

#[test]
fn matrix_market_in_its_variants() {
    let cases = [
        (
            "coordinate integer general\n% note\n\n2 3 4\n1 1 3\n2 3 -1\n1 2 4\n2 1 100000000000000000000001",
            "100/101",
        ),
        ("coordinate pattern symmetric\n3 3 2\n2 1\n3 3", "010/100/001"),
        ("coordinate real general\n1 2 3\n1 1 1.0e+00\n1 2 1\n1 2 1E0", "10"),
        ("array integer general\n2 3\n1\n0\n1\n1\n0\n0", "110/010"),
        ("array integer symmetric\n2 2\n0\n1\n1", "01/11"),
        ("array real skew-symmetric\n3 3\n1\n0\n-1", "010/101/010"),
        ("coordinate real general\n1 1 1\n1 1 0.5", "line 3, column 5: '0.5' is not an exact integer"),
        ("coordinate real general\n1 1 1\n1 1 1e300", "line 3, column 5"),
        ("coordinate integer general\n2 2 1\n3 1 1", "line 3, column 1: '3' is not an index"),
        (
            "coordinate integer general\n60000 60000 999999999\n1 1 1",
            "line 3, column 1: the file ends after 1",
        ),
        ("coordinate integer general\n1 1 0\n1 1 1", "line 3, column 1: there are more entries"),
        (
            "coordinate pattern general\n2 2 99999999\n1 1",
            "line 2, column 1: 99999999 entries are over the limit",
        ),
        ("coordinate double hermitian\n2 2 1\n2 1 1.0", "01/10"),
        ("coordinate complex general\n1 1 0", "line 1, column 34"),
        ("array integer symmetric\n2 3", "line 2, column 1: a symmetric matrix is square"),
        (
            "array integer general\n999999 999999",
            "line 2, column 1: a 999999x999999 matrix is over the limit",
        ),
    ];
    for (text, wanted) in cases {
        let found = read(&format!("%%MatrixMarket matrix {text}\n"));
        assert!(found.starts_with(wanted), "{text:?}: {found}");
    }
}

#[test]
fn text_matrices_have_no_holes_and_no_doubt_about_a_column() {
    assert_eq!(read("1\n0\n"), "1/0");
    assert!(read("1_\n01\n").contains("'_' is not a cell"));
}

#[test]
fn text_matrices_take_remarks_but_no_other_numbers() {
    assert_eq!(read("% A\n1 0\n0 1\n"), "10/01");
    assert!(read("%MatrixMarket matrix array integer general\n1 1\n1\n").contains("%%MatrixMarket"));
    for text in ["-1 1\n1 0\n", "0.5 0.5\n1 0\n", "3 5 7\n1 0 1\n"] {
        assert!(read(text).ends_with("use Matrix Market for integers other than 0 and 1"), "{}", read(text));
    }
}
