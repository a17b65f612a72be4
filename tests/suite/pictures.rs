//! The formats for people.

use crossflip::report::{self, Format};
use crossflip::{Board, Outcome, Puzzle, Reader, Rule};

use crate::model::{SAMPLE, cells, puzzle, size};

fn render(format: Format, puzzle: &Puzzle) -> Vec<u8> {
    let mut bytes = Vec::new();
    report::write(&mut bytes, format, puzzle, &crossflip::solve(puzzle).unwrap()).unwrap();
    bytes
}

#[test]
fn a_large_png_is_dark_exactly_at_the_presses() {
    let puzzle = Puzzle::new(Board::all_on(size(200, 400)), Rule::lights_out()).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(render(Format::Png, &puzzle)));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (1600, 800));
    let dark = cells(size(200, 400))
        .filter(|cell| pixels[4 * cell.row * frame.line_size + 4 * cell.column * 3 + 1] < 128);
    assert!(dark.eq(crossflip::solve(&puzzle).unwrap().solution().unwrap().presses()));
}

#[test]
fn an_svg_marks_each_press_and_keeps_names_as_text() {
    let svg = String::from_utf8(render(Format::Svg, &puzzle(SAMPLE, Rule::row_column()))).unwrap();
    // Six presses, and one in the key.
    assert_eq!(svg.matches("href=\"#off-marked\"").count(), 7);
    // A certificate's picture can share a page with it.
    let other = String::from_utf8(render(Format::Svg, &puzzle("+-", Rule::lights_out()))).unwrap();
    assert!(other.contains("href=\"#on-crossed\"") && !other.contains("-marked"));

    let board: Board = "+".parse().unwrap();
    let wiring = Reader::new("<script>&\"x: 1".as_bytes()).wiring(&board).unwrap();
    let svg =
        String::from_utf8(render(Format::Svg, &Puzzle::new(board, Rule::wiring(wiring)).unwrap())).unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;&quot;x") && !svg.contains("<script"));
}

#[test]
fn reasons_name_lines_where_they_can() {
    let cases = [
        ("+--/---/---", Rule::row_column(), "the cells in rows 1 and 2, but 1 of them"),
        ("+---/----/----", Rule::row_column(), "the cells in columns 1 and 2, but 1 of them"),
        ("+--/+--/+--", Rule::row_column(), "the cells in columns 1 and 2, but 3 of them"),
        ("+-", Rule::lights_out(), "the cells of the board, but 1 of them"),
        ("+----", Rule::lights_out(), "the cells (1, 1), (1, 2), (1, 4) and (1, 5), but 1 of them"),
        (
            "+-",
            Rule::stencil(&"001".parse().unwrap()).unwrap(),
            "no press toggles cell (1, 1), but it must change",
        ),
    ];
    for (rows, rule, wanted) in cases {
        let puzzle = puzzle(rows, rule);
        let Outcome::Unsolvable(certificate) = crossflip::solve(&puzzle).unwrap() else {
            panic!("{rows} is solvable")
        };
        let reason = report::reason(&puzzle, &certificate);
        assert!(reason.contains(wanted), "{rows}: {reason}");
    }
}
