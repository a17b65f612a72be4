//! Lessons: snapshots of the text, and what must hold in every format.
//!
//! After a change to the wording, `UPDATE_SNAPSHOTS=1 cargo test --test lesson` rewrites the snapshots.
//! The page's behaviour is tested in `tests/browser`.

use std::path::Path;
use std::{env, fs};

use crossflip::gf2::Gf2;
use crossflip::lesson::{self, Format, Question, Worksheet};
use crossflip::ndarray::{Array2, Axis};
use crossflip::{Board, Cell, Error, Graph, Polygon, Puzzle, Reader, Rule, Target, Wiring};

const FORMATS: [Format; 5] = [Format::Text, Format::Markdown, Format::Latex, Format::Html, Format::Beamer];

fn puzzle(rows: &str, rule: Rule) -> Puzzle {
    Puzzle::new(rows.parse().unwrap(), rule).unwrap()
}

fn all_on(size: &str, rule: Rule) -> Puzzle {
    Puzzle::new(Board::all_on(size.parse().unwrap()), rule).unwrap()
}

fn every_board(rows: usize, columns: usize) -> impl Iterator<Item = Board> {
    let cells = move |chosen: u32| {
        Array2::from_shape_fn((rows, columns), |(row, column)| chosen >> (row * columns + column) & 1)
    };
    (0..1 << (rows * columns)).map(move |chosen| Board::from_integers(&cells(chosen)).unwrap())
}

fn wiring(buttons: &[(Option<&str>, &[usize])]) -> Rule {
    let mut wiring = Wiring::new();
    for &(name, cells) in buttons {
        wiring.add_button(name, cells.iter().copied()).unwrap();
    }
    Rule::wiring(wiring)
}

fn matrix(rows: &str) -> crossflip::gf2::Matrix {
    Reader::new(rows.as_bytes()).matrix().unwrap()
}

fn written(format: Format, puzzle: &Puzzle) -> String {
    let mut bytes = Vec::new();
    lesson::write(&mut bytes, format, puzzle).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The text lesson on one line, so that a sentence can be found wherever it wraps.
fn sentences(puzzle: &Puzzle) -> String {
    written(Format::Text, puzzle).replace("\n| ", " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(text: &str, sentence: &str) {
    assert!(text.contains(sentence), "{sentence:?} is not in:\n{text}");
}

#[track_caller]
fn assert_snapshot(name: &str, format: Format, puzzle: &Puzzle) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    let actual = written(format, puzzle);
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap();
    for (index, (actual, expected)) in actual.lines().zip(expected.lines()).enumerate() {
        assert_eq!(actual, expected, "{name}, line {}", index + 1);
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "{name} has another length");
}

#[test]
fn snapshots() {
    let skew = Rule::stencil(&"110/011/000".parse().unwrap()).unwrap().wrapped().unwrap();
    let rooms =
        wiring(&[(Some("hall"), &[0, 1]), (Some("stairs"), &[1, 2]), (None, &[0, 2]), (Some("porch"), &[2])]);
    let rooms = puzzle("+--", rooms).with_target(Target::Either).unwrap();
    assert_snapshot("lesson-sample.txt", Format::Text, &puzzle("-+--/----/----/-+--", Rule::row_column()));
    assert_snapshot("lesson-unsolvable.txt", Format::Text, &puzzle("+--/---", Rule::row_column()));
    assert_snapshot("lesson-stencil.txt", Format::Text, &puzzle("+_-/-++", skew));
    assert_snapshot("lesson-summary.txt", Format::Text, &all_on("9", Rule::lights_out()));
    assert_snapshot("lesson-chase.txt", Format::Text, &puzzle("+--/-++", Rule::lights_out()));
    assert_snapshot(
        "lesson-matrix.txt",
        Format::Text,
        &puzzle("110", Rule::matrix(&matrix("1101/0111/1010")).unwrap()),
    );
    assert_snapshot("lesson-wiring.md", Format::Markdown, &rooms);
}

#[test]
fn every_start_and_target_gets_the_solvers_answer() {
    let rules = [
        Rule::row_column(),
        Rule::lights_out(),
        Rule::stencil(&"100/001/010".parse().unwrap()).unwrap(),
        wiring(&[(None, &[0, 3]), (None, &[3, 4, 5])]),
    ];
    let targets = [Target::Off, Target::On, Target::Either, Target::Board("+--/-+-".parse().unwrap())];
    for (rule, target) in rules.iter().flat_map(|rule| targets.iter().map(move |target| (rule, target))) {
        for board in every_board(2, 3) {
            let puzzle = Puzzle::new(board, rule.clone()).unwrap().with_target(target.clone()).unwrap();
            let text = sentences(&puzzle);
            let reached = text.contains("No equation reads 0 = 1");
            match crossflip::solve(&puzzle).unwrap().count() {
                Some(count) => {
                    assert!(reached && text.contains(&format!("shortest solution has {count} press")))
                }
                None => assert!(!reached && text.contains("This puzzle has no solution")),
            }
        }
    }
}

/// Tries the trick on every start, and compares what happens with what the lesson claims.
#[test]
fn claims_about_the_parity_trick_are_true() {
    for (rows, columns) in [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)] {
        let mut failures = 0;
        for board in every_board(rows, columns) {
            let is_even = |axis| board.to_array().sum_axis(Axis(axis)).iter().all(|&sum| sum == Gf2::ZERO);
            let (even_rows, even_columns) = (is_even(1), is_even(0));
            let puzzle = Puzzle::new(board, Rule::row_column()).unwrap();
            let text = sentences(&puzzle);

            let works = text.contains("gets there");
            let claimed = if text.contains("so AA = I") {
                true
            } else if text.contains("AA = A") {
                crossflip::solve(&puzzle).unwrap().count().is_some()
            } else if text.contains("leaves a whole row wrong") {
                even_rows
            } else {
                text.contains("leaves a whole column wrong") && even_columns
            };
            assert_eq!(works, claimed, "{text}");
            failures += usize::from(!works);
        }
        let text = sentences(&all_on(&format!("{rows}x{columns}"), Rule::row_column()));
        assert_eq!(text.contains("Why the parity trick fails"), failures > 0, "{rows}x{columns}");
    }
}

/// The cells that a sentence names as (1, 2).
fn named_cells(text: &str) -> Vec<Cell> {
    let cell = |piece: &str| {
        let (row, column) = piece.split_once(')')?.0.split_once(", ")?;
        Some(Cell { row: row.parse::<usize>().ok()? - 1, column: column.parse::<usize>().ok()? - 1 })
    };
    text.split('(').filter_map(cell).collect()
}

/// The presses of the last picture with this caption, which stands alone on its lines.
fn pictured(text: &str, caption: &str) -> Vec<Cell> {
    let lines =
        text.rsplit_once(&format!("  {caption}\n")).unwrap().1.lines().take_while(|line| !line.is_empty());
    let of_row = |(row, line): (usize, &str)| {
        let pressed = line.split_whitespace().enumerate().filter(|&(_, tile)| tile == "o");
        pressed.map(|(column, _)| Cell { row, column }).collect::<Vec<_>>()
    };
    lines.enumerate().flat_map(of_row).collect()
}

#[test]
fn pressing_what_the_reduced_form_says_solves_the_board() {
    for mut puzzle in [puzzle("-+--/----/----/-+--", Rule::row_column()), all_on("5", Rule::lights_out())] {
        let text = written(Format::Text, &puzzle);
        for line in text.rsplit_once("\nStep").unwrap().1.lines() {
            if let Some((_, unknown)) = line.split_once("| 1  decides x") {
                let [row, column] = [0, 1].map(|at| usize::from(unknown.as_bytes()[at] - b'1'));
                puzzle.press(Cell { row, column }).unwrap();
            }
        }
        assert!(puzzle.is_solved());
    }
}

#[test]
fn the_verdict_names_the_presses_pictured_above_it_and_counts_the_ties() {
    for (puzzle, ties) in [(all_on("5", Rule::lights_out()), 4), (all_on("7", Rule::row_column()), 14)] {
        let said = sentences(&puzzle);
        let verdict =
            said.split_once("A shortest solution has").unwrap().1.split_once(" that tie").unwrap().0;
        assert_eq!(named_cells(verdict), pictured(&written(Format::Text, &puzzle), "shortest solution"));
        assert!(verdict.ends_with(&format!("It is one of {ties}")), "{verdict}");
    }
}

#[test]
fn every_lesson_has_the_words_of_the_syllabus() {
    let terms = ["null space", "kernel", "column space", "span", "basis", "invertible", "inverse", "rank"];
    for puzzle in
        [all_on("2", Rule::row_column()), all_on("4", Rule::lights_out()), all_on("9", Rule::lights_out())]
    {
        // Slides have only the main line.
        for format in FORMATS.into_iter().filter(|&format| format != Format::Beamer) {
            let text = written(format, &puzzle).split_whitespace().collect::<Vec<_>>().join(" ");
            terms.iter().for_each(|term| assert_says(&text, term));
        }
    }
    assert_says(&sentences(&all_on("3", Rule::lights_out())), "(1, 1) x11 + x12 + x21 = 1");
    assert_says(&sentences(&all_on("2x12", Rule::lights_out())), "(1, 1) x1,1 + x1,2 + x2,1 = 1");
}

#[test]
fn the_opening_table_of_lights_out_is_the_one_that_players_know() {
    let text = sentences(&all_on("5", Rule::lights_out()));
    assert_says(&text, "press the cell 1 down from it");
    assert_says(&text, "(1, 1) (5, 2), (5, 3) and (5, 5) (1, 2) (5, 1), (5, 2) and (5, 3)");
}

#[test]
fn breadth_first_search_visits_as_many_boards_as_is_said() {
    // Of the 32 solvable 3x3 boards, 1, 9, 15 and 7 need 0, 1, 2 and 3 presses.
    let visits = |rows: &str| {
        let text = sentences(&puzzle(rows, Rule::row_column()));
        text.split_once("from here ").unwrap().1.split_once(" breadth").unwrap().0.to_owned()
    };
    assert_eq!(visits("---/---/---"), "1 board");
    assert_eq!(visits("+++/+--/+--"), "2 to 10 boards");
    assert_eq!(visits("+++/+++/+++"), "26 to 32 boards");
    assert_eq!(visits("+--/---/---"), "32 boards");
}

#[test]
fn steps_that_move_nothing_are_told_together_and_a_brief_lesson_has_none() {
    assert_says(&sentences(&all_on("1x5", Rule::row_column())), "Steps 2 to 5. Nothing moves.");
    let (sample, mut brief) = (puzzle("-+--/----/----/-+--", Rule::row_column()), Vec::new());
    lesson::write_brief(&mut brief, Format::Text, &sample).unwrap();
    let brief = String::from_utf8(brief).unwrap();
    assert!(brief.lines().count() < 120 && !brief.contains("Step") && !brief.contains("breadth-first"));
    assert_says(&brief, "The shortest solution has 6 presses");
}

#[test]
fn a_key_solves_its_worksheet_which_gives_nothing_away() {
    let exercises: Vec<Puzzle> =
        every_board(2, 3).map(|board| Puzzle::new(board, Rule::lights_out()).unwrap()).collect();
    let (mut sheet, mut key) = (Vec::new(), Vec::new());
    lesson::write_worksheet(&mut sheet, Format::Text, &exercises).unwrap();
    lesson::write_key(&mut key, Format::Text, &exercises).unwrap();
    let (sheet, key) = (String::from_utf8(sheet).unwrap(), String::from_utf8(key).unwrap());
    assert_eq!(sheet.matches("\nExercise ").count(), 64);
    assert!(!sheet.split_once("Exercise 1").unwrap().1.contains(" o "));
    assert_eq!(key.matches("\nExercise ").count(), 64);
    for (mut puzzle, answer) in exercises.into_iter().zip(key.split("\nExercise ").skip(1)) {
        let (cells, fewest) = (named_cells(answer), crossflip::solve(&puzzle).unwrap().count());
        assert_eq!(answer.contains("There is no solution"), fewest.is_none());
        if let Some(fewest) = fewest {
            cells.iter().for_each(|&cell| puzzle.press(cell).unwrap());
            assert!(puzzle.is_solved() && cells.len() == fewest, "{answer}");
        }
    }
}

#[test]
fn a_key_says_which_rules_and_target_each_exercise_has() {
    let knight = puzzle("+--/---", Rule::named("knight").unwrap());
    let aimed = knight.clone().with_target(Target::Board("-+-/---".parse().unwrap())).unwrap();
    let mut key = Vec::new();
    lesson::write_key(&mut key, Format::Text, &[knight.clone(), knight, aimed]).unwrap();
    let key = String::from_utf8(key).unwrap();
    for said in
        ["The knight puzzle: answers", "Rules for exercises 1 to 2.", "Rules for exercise 3.", "  target  "]
    {
        assert_says(&key, said);
    }
}

#[test]
fn a_worksheet_refuses_what_it_cannot_print() {
    let refusal =
        |exercises: &[Puzzle]| lesson::write_worksheet(&mut Vec::new(), Format::Html, exercises).unwrap_err();
    let small = || all_on("2", Rule::lights_out());
    assert!(matches!(refusal(&[]), Error::Invalid(_)));
    assert!(matches!(refusal(&vec![small(); lesson::MOST_EXERCISES + 1]), Error::Limit(_)));
    assert_says(&refusal(&[small(), all_on("26", Rule::lights_out())]).to_string(), "board 2 is too large");
    assert!(matches!(refusal(&[small(), puzzle("+", wiring(&[(None, &[0])]))]), Error::Invalid(_)));
}

#[test]
fn the_parity_trick_is_only_for_row_column_without_holes() {
    for other in [puzzle("+_/-+", Rule::row_column()), puzzle("+-/-+", Rule::lights_out())] {
        assert!(!sentences(&other).contains("parity"));
    }
}

#[test]
fn a_wiring_that_toggles_nothing_has_rank_zero() {
    let idle = || wiring(&[(None, &[]), (None, &[])]);
    let text = sentences(&puzzle("+-", idle()));
    assert_says(&text, "the rank is 0 and the nullity is 2");
    assert_says(&text, "no press toggles the cell, but it must change");
    assert_says(&sentences(&puzzle("--", idle())), "The start is already all off");
}

#[test]
fn many_solutions_are_counted_or_searched_but_not_listed() {
    let text = sentences(&all_on("7", Rule::row_column()));
    assert_says(&text, "4096 solutions in all. The table counts them by weight");
    // Any one whole row or column turns the board off.
    assert_says(&text, "weight solutions ------ --------- 7 14 ");
    let text = sentences(&all_on("1x64", Rule::row_column()));
    assert_says(&text, "2^63 solutions in all. That is too many to list");
    assert_says(&text, "A shortest solution has 1 press: (1, 1). Others may tie with it.");
}

#[test]
fn names_stay_text() {
    let name = "</script>\\|$*@0@é猫\u{1b}";
    let puzzle = puzzle("+-", wiring(&[(Some(name), &[0])]));
    assert_says(&written(Format::Text, &puzzle), "\"</script>\\|$*@0@é猫\u{fffd}\"");
    assert_says(
        &written(Format::Markdown, &puzzle),
        "“&#60;&#47;script&#62;&#92;&#124;&#36;&#42;&#64;0&#64;é猫",
    );

    let latex = written(Format::Latex, &puzzle);
    assert_says(&latex, "\\texttt{\\symbol{92}}");
    assert_says(&latex, "é\\allowbreak{\\scriptsize[U+732B]}");

    let page = written(Format::Html, &puzzle);
    assert_says(&page, "<bdi>&lt;/script&gt;\\|$*@0@é猫");
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
}

#[test]
fn the_largest_full_lesson_fits_a_terminal_and_a_megabyte() {
    let largest = all_on("8", Rule::row_column());
    assert_says(&sentences(&largest), "64. ");
    assert!(written(Format::Text, &largest).lines().all(|line| line.len() <= 80));
    assert!(FORMATS.iter().all(|&format| written(format, &largest).len() < 1 << 20));
}

#[test]
fn larger_puzzles_get_a_short_summary_and_then_a_refusal() {
    for format in FORMATS {
        for size in ["5x13", "100"] {
            let summary = written(format, &all_on(size, Rule::lights_out()));
            assert_says(&summary, "This lesson is a summary");
            assert!(summary.len() < 70_000 && !summary.contains("<script"));
        }
        let mut bytes = Vec::new();
        let refusal = lesson::write(&mut bytes, format, &all_on("100x101", Rule::lights_out()));
        assert!(matches!(refusal, Err(Error::Limit(_))) && bytes.is_empty());
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_exits_0_for_any_lesson_and_2_past_the_limit() {
    let explain = |arguments: &[&str]| {
        assert_cmd::cargo::cargo_bin_cmd!("crossflip").arg("explain").args(arguments).assert()
    };
    let unsolvable = puzzle("+--/---", Rule::row_column());
    for (name, format) in ["text", "markdown", "latex", "html", "beamer"].into_iter().zip(FORMATS) {
        explain(&["--board", "+--/---", "--format", name])
            .success()
            .stdout(written(format, &unsolvable))
            .stderr("");
    }
    explain(&["--all-on", "1000"]).code(2).stdout("");
}

#[test]
fn a_matrix_is_told_truly_and_in_the_words_of_linear_algebra() {
    let is_puzzle_word = |word: &str| {
        ["light", "lights", "press", "presses", "button", "buttons", "cell", "cells", "board", "puzzle"]
            .contains(&word)
    };
    for a in every_board(2, 3).chain(every_board(3, 3).step_by(7)).map(|rows| matrix(&format!("{rows:#}"))) {
        let mut alone = Vec::new();
        lesson::write_matrix(&mut alone, Format::Text, &a, false).unwrap();
        let alone = String::from_utf8(alone).unwrap();
        assert!(!alone.split(|symbol: char| !symbol.is_alphabetic()).any(is_puzzle_word), "{alone}");
        for b in every_board(1, a.rows()) {
            let puzzle = Puzzle::new(b, Rule::matrix(&a).unwrap()).unwrap();
            let (text, outcome) = (sentences(&puzzle), crossflip::solve(&puzzle).unwrap());
            assert!(!text.split(|symbol: char| !symbol.is_alphabetic()).any(is_puzzle_word), "{text}");
            assert_says(
                &text,
                &format!("the rank is {} and the nullity is {}", a.rank(), a.columns() - a.rank()),
            );
            assert_eq!(text.contains("it has no solution"), outcome.count().is_none());
        }
    }
    let hamming = sentences(&puzzle("101", Rule::matrix(&matrix("1010101/0110011/0001111")).unwrap()));
    assert_says(&hamming, "So the code corrects 1 error");
    assert_says(&hamming, "A solution of least weight has 1 at just x5.");
}

#[test]
fn a_graph_is_drawn_and_told_by_its_names_in_every_format() {
    let mut graph = Graph::new(["hall", "```", "<b>cell"]).unwrap();
    graph.add_edge(0, 1).unwrap();
    let puzzle = puzzle("100", Rule::graph(graph, true).unwrap());
    let text = sentences(&puzzle);
    assert_says(&text, "A press on a vertex toggles it and its neighbours");
    assert_says(&text, "the certificate, on b hall ``` <b>cell <#> <.> .");
    assert_says(&text, "The closest that presses can come leaves 1 vertex wrong");
    assert_says(&written(Format::Markdown, &puzzle), "````text");
    assert_says(&written(Format::Latex, &puzzle), "\\edge{");
    assert_says(&written(Format::Html, &puzzle), "&lt;b&gt;cell</bdi>");
}

#[test]
fn slides_have_a_frame_for_each_step_with_the_board_beside_it() {
    let puzzle = all_on("3", Rule::lights_out());
    let (slides, steps) =
        (written(Format::Beamer, &puzzle), written(Format::Text, &puzzle).matches("\nStep").count());
    let frames: Vec<&str> =
        slides.split("\\begin{frame}").filter(|frame| frame.contains("\\textbf{Step")).collect();
    assert_eq!((frames.len(), steps), (9, 9));
    assert!(
        frames.iter().all(|frame| frame.contains("\\begin{board}") && frame.contains("\\begin{equations}"))
    );
}

#[test]
fn a_worksheet_asks_for_the_algebra_and_its_key_shows_the_working() {
    let exercises = [puzzle("+-+/---", Rule::lights_out())];
    let worksheet = Worksheet::new(&exercises).asking([
        Question::QuietPatterns,
        Question::Rank,
        Question::Reduced,
        Question::System,
    ]);
    let (mut sheet, mut key) = (Vec::new(), Vec::new());
    worksheet.write(&mut sheet, Format::Text).unwrap();
    worksheet.write_key(&mut key, Format::Text).unwrap();
    let (sheet, key) = (String::from_utf8(sheet).unwrap(), String::from_utf8(key).unwrap());
    assert_eq!(sheet.matches("_ _ _ _ _ _ | _").count(), 12);
    assert!(!sheet.contains("pivot") && !sheet.contains("shortest"));
    for said in
        ["E1 1 1 . 1 . . | 1", "Step 1. x11 has its pivot in E1", "the rank is 4", "from x22", "from x23"]
    {
        assert_says(&key, said);
    }
    let large = [all_on("9", Rule::lights_out())];
    let refusal = Worksheet::new(&large).asking([Question::Rank]).write(&mut Vec::new(), Format::Text);
    assert!(matches!(refusal, Err(Error::Limit(_))));
}

#[test]
fn a_worksheet_draws_hexagons_and_their_locks() {
    let hexagon =
        Puzzle::new(Polygon::Hexagon.board(2).unwrap().with_all_on(), Rule::named("hex").unwrap()).unwrap();
    let mut sheet = Vec::new();
    lesson::write_worksheet(
        &mut sheet,
        Format::Text,
        &[hexagon.with_locked(&"010/000/000".parse().unwrap()).unwrap()],
    )
    .unwrap();
    let sheet = String::from_utf8(sheet).unwrap();
    let start: Vec<&str> = sheet
        .split_once("  start")
        .unwrap()
        .1
        .lines()
        .skip(1)
        .take(3)
        .map(|line| line[..13].trim_end())
        .collect();
    assert_eq!(start, ["    |#|  #", "   #   #   #", "     #   #"]);
}
