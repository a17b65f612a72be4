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
    assert_eq!(svg.matches("href=\"#square-off-press\"").count(), 7);
    // A certificate's picture can share a page with it.
    let other = String::from_utf8(render(Format::Svg, &puzzle("+-", Rule::lights_out()))).unwrap();
    assert!(other.contains("href=\"#square-on-certificate\"") && !other.contains("-press"));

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

#[test]
fn a_graph_is_drawn_where_its_file_puts_it() {
    let files = [
        r#"graph { b [pos="0,0!"]; a [label=x, pos="20,0"]; c [pos="0,10"]; a -- b [pos="9,9 8,8"]; b -- c }"#,
        r#"<graphml><key id="p" attr.name="x"/><key id="q" attr.name="y"/><graph>
           <node id="b"><data key="p">0</data><data key="q">0</data></node>
           <node id="a"><data key="p">2</data><data key="q">0</data></node>
           <node id="c"><data key="p">0</data><data key="q">1</data></node></graph></graphml>"#,
    ];
    for file in files {
        let graph =
            Reader::new(file.as_bytes()).graph_as(None, Some(crossflip::VertexOrder::Sorted)).unwrap();
        let puzzle = Puzzle::new(Board::all_on(graph.size()), Rule::graph(graph, true).unwrap()).unwrap();
        let svg = String::from_utf8(render(Format::BareSvg, &puzzle)).unwrap();
        let number = |line: &str, key: &str| {
            line.split(key).nth(1).unwrap().split('"').next().unwrap().parse::<f64>().unwrap()
        };
        let places: Vec<_> = svg
            .lines()
            .filter(|line| line.starts_with("<use"))
            .map(|line| (number(line, " x=\""), number(line, " y=\"")))
            .collect();
        let [a, b, c] = places[..] else { panic!("{svg}") };
        assert_eq!([a.0 - b.0, a.1 - b.1, c.0 - b.0, c.1 - b.1].map(f64::round), [144.0, 0.0, 0.0, -72.0]);
        assert!(svg.contains(">a<") && !svg.contains("Rule"));
    }
}

#[test]
fn every_mark_reads_in_grey() {
    let grey = |puzzle: &Puzzle| {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(render(Format::BarePng, puzzle))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
            .chunks(3)
            .map(|pixel| (3 * i32::from(pixel[0]) + 6 * i32::from(pixel[1]) + i32::from(pixel[2])) / 10)
            .collect::<Vec<_>>()
    };
    let (on, off, one) =
        (puzzle("1", Rule::lights_out()), puzzle("0", Rule::lights_out()), "1".parse::<Board>().unwrap());
    let idle = puzzle("1", Rule::stencil(&"001".parse().unwrap()).unwrap());
    let kinds = [
        on.clone(),
        off.clone(),
        on.clone().with_target(crossflip::Target::On).unwrap(),
        off.clone().with_locked(&one).unwrap(),
        off.with_free(&one).unwrap(),
        on.with_locked(&one).unwrap(),
        idle.clone().with_closest(true),
        idle,
    ];
    let pictures: Vec<Vec<i32>> = kinds.iter().map(grey).collect();
    for (index, one) in pictures.iter().enumerate() {
        for (before, other) in pictures[..index].iter().enumerate() {
            assert!(
                one.iter().zip(other).filter(|(one, other)| (*one - *other).abs() > 60).count() > 300,
                "{before} and {index}"
            );
        }
    }
}
