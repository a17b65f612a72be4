//! Puzzle files and links.

use crossflip::report::{self, ExportFormat};
use crossflip::{Board, Cause, Graph, Polygon, Puzzle, Reader, Rule, Target, Wiring};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::size;

fn exported(format: ExportFormat, puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    report::export(&mut text, format, puzzle).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(text: &str) -> Result<Puzzle, crossflip::Error> {
    Reader::new(text.as_bytes()).puzzle()
}

fn random_puzzle(rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    let (kind, count) = (rng.random_range(0..7), rng.random_range(1..7));
    let bits = |size, rng: &mut Xoshiro256PlusPlus| Board::from_fn(size, |_| rng.random_bool(0.4));
    let name = |index: usize| format!("{index}{}", ["", " a&b=c.%", "猫\"\\#", "&on=0)"][index % 4]);
    let mut board = bits(size(if kind < 4 { rng.random_range(1..5) } else { 1 }, count), rng);
    if kind < 3 && count > 1 {
        board.set_hole(board.cells().next().unwrap());
    }
    let rule = match kind {
        0 => Rule::named(Rule::names().nth(rng.random_range(0..6)).unwrap()).unwrap(),
        1 | 2 => {
            let mut pattern = bits(size(3, 2 * rng.random_range(0..6) + 1), rng);
            pattern.set(pattern.cells().next().unwrap(), true);
            let rule = Rule::stencil(&pattern).unwrap();
            if kind == 1 { rule } else { rule.wrapped().unwrap() }
        }
        3 | 4 => {
            let mut wiring = Wiring::new();
            for button in 0..rng.random_range(1..6) {
                let cells: Vec<usize> = (0..board.size().area()).filter(|_| rng.random()).collect();
                wiring
                    .add_button((button % 3 > 0).then(|| format!("b{}", name(button))).as_deref(), cells)
                    .unwrap();
            }
            Rule::wiring(wiring)
        }
        5 => {
            Rule::matrix(&crossflip::gf2::Matrix::from_array(&bits(size(count, 5), rng).to_array()).unwrap())
                .unwrap()
        }
        _ => {
            let mut graph = Graph::new((0..count).map(name)).unwrap();
            (0..rng.random_range(0..9)).for_each(|_| {
                graph.add_edge(rng.random_range(0..count), rng.random_range(0..count)).unwrap()
            });
            Rule::graph(graph, rng.random()).unwrap()
        }
    };
    let goal = Board::from_fn(board.size(), |cell| board.get(cell).map(|_| rng.random::<bool>()));
    let target =
        [Target::Off, Target::On, Target::Either, Target::Board(goal)][rng.random_range(0..4)].clone();
    let mut puzzle = Puzzle::new(board, rule).unwrap().with_target(target).unwrap();
    let (presses, cells) = (puzzle.press_layout(), puzzle.board().size());
    for term in (0..4).filter(|_| rng.random_bool(0.3)).collect::<Vec<_>>() {
        puzzle = match term {
            0 => puzzle.with_locked(&bits(presses, rng)).unwrap(),
            1 => puzzle.with_free(&bits(cells, rng)).unwrap(),
            2 => puzzle.with_costs((0..presses.area()).map(|_| rng.random_range(0..99))).unwrap(),
            _ => puzzle.with_closest(true),
        };
    }
    puzzle
}

#[test]
fn any_puzzle_comes_back_whole_and_none_from_a_part() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..400 {
        let puzzle = random_puzzle(&mut rng);
        for format in [ExportFormat::Json, ExportFormat::Link] {
            let text = exported(format, &puzzle);
            assert_eq!(read(&text).unwrap(), puzzle, "{text}");
            let cut = &text.as_bytes()[..rng.random_range(0..text.len() - 1)];
            assert!(Reader::new(cut).puzzle().is_err(), "{}", String::from_utf8_lossy(cut));
        }
    }
}

#[test]
fn a_garbled_file_or_link_is_read_or_refused() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let pieces = [
        "",
        "0",
        "9",
        "-1",
        "1e999",
        "99999999999999999999",
        "null",
        "[",
        "]",
        "{",
        "\"",
        ",",
        "&",
        "=",
        ".",
        "%",
        "all",
        "\n",
        "é",
    ];
    let mut opened = 0;
    for round in 0..3000 {
        let mut text =
            exported([ExportFormat::Json, ExportFormat::Link][round % 2], &random_puzzle(&mut rng))
                .into_bytes();
        let at = rng.random_range(0..text.len());
        text.splice(
            at..(at + rng.random_range(0..3)).min(text.len()),
            pieces[rng.random_range(0..pieces.len())].bytes(),
        );
        if let Ok(puzzle) = Reader::new(&text[..]).puzzle() {
            report::draw(&mut Vec::new(), report::Format::Svg, &puzzle).unwrap();
            crossflip::solve(&puzzle).unwrap();
            opened += 1;
        }
    }
    assert!((100..2000).contains(&opened), "{opened}");
}

#[test]
fn files_open_as_people_save_and_type_them() {
    let wanted = Puzzle::new("010/111".parse().unwrap(), Rule::lights_out()).unwrap();
    let (line, link) = (exported(ExportFormat::Json, &wanted), exported(ExportFormat::Link, &wanted));
    let spread =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&line).unwrap()).unwrap();
    let spellings = [
        spread.replace('\n', "\r\n"),
        format!("\u{feff}\n# level 1\n```json\n{spread}\n```\n"),
        format!("// exported today\n{spread}"),
        format!("[{line}]"),
        // As release 668a056 stored it, with no version.
        r#"{"board":["010","111"],"rule":{"stencil":{"pattern":["010","111","010"],"wrap":false}},"target":"off"}"#.into(),
        r#"{ "about": {"title": "Level 1"}, "rule": "lights-out", "board": ["-+-", "+++"], "fewest": 9 }"#.into(),
        format!("  <https://example.org/a%20b/{}>.", link.trim()),
        "#v=1&size=2x3&rule=lights-out&wrap=0&target=off&holes=00&moves=1.2&show=1&on=5c".into(),
    ];
    for text in &spellings {
        assert_eq!(read(text).unwrap(), wanted, "{text}");
    }
    let batch = [&*line, &link, &spread, "", &line].join("\n");
    let entries: Vec<_> = Reader::new(batch.as_bytes()).or_puzzles().boards().map(Result::unwrap).collect();
    assert!(entries.len() == 4 && entries.iter().all(|entry| entry.puzzle.as_deref() == Some(&wanted)));
    assert_eq!(
        Reader::new(r#"{"010", "111"}"#.as_bytes()).or_puzzles().board().unwrap().board,
        *wanted.board()
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let file = |rest: &str| format!(r#"{{"board":["01"],"rule":"king",{rest}}}"#);
    let refusals = [
        (file(r#""version":2,"target":7"#), Cause::LaterVersion, "version 2"),
        ("#v=3&size=1x1".into(), Cause::LaterVersion, "version 3"),
        (file(r#""lockd":["10"]"#), Cause::Invalid, "no key 'lockd'"),
        (file(r#""board":["11"]"#), Cause::Malformed, "'board' comes twice"),
        (r#"{"$schema":1,"board":["1"],"rule":"king"}"#.into(), Cause::Invalid, "no key '$schema'"),
        (
            r#"{"board":["1"],"rule":{"wiring":{"buttons":[{"cells":[0],"locked":true}]}}}"#.into(),
            Cause::Invalid,
            "locked",
        ),
        (file(r#""target":"of""#), Cause::Invalid, "'target' is damaged"),
        (file(r#""locked":["1"]"#), Cause::Invalid, "locks are laid out 1x1"),
        (file(r#""layout":"hexagons""#), Cause::Invalid, "does not suit"),
        (file("\n\n'free':1"), Cause::Malformed, "line 3"),
        (r#"{"board":["01"],"ru"#.into(), Cause::Malformed, "cut short"),
        (r#"{"schema":1,"status":"optimal"}"#.into(), Cause::Invalid, "not a puzzle file"),
        (file(r#""version":1"#).repeat(2), Cause::Malformed, "more after the first"),
        ("#v=1&size=1x1&rule=levers&lever=8.a%0Ab&on=8".into(), Cause::Invalid, "cannot be a name"),
        ("#v=1&size=30000x30000&on=all".into(), Cause::OverLimit, "over the limit"),
        ("01/11".into(), Cause::Malformed, "not a puzzle file or a link"),
    ];
    for (text, cause, words) in refusals {
        let error = read(&text).unwrap_err();
        assert!(error.cause() == cause && error.to_string().contains(words), "{text}: {error}");
    }
    // A program that expects only a board must not lose the rest.
    assert!(Reader::new(file(r#""target":"on""#).as_bytes()).board().is_err());
}

#[test]
fn a_file_keeps_its_coordinates() {
    let mut graph = Graph::new(["a", "b"]).unwrap();
    graph.set_places([[37.7712, -122.4134], [40.0, -100.0]]).unwrap();
    let file = exported(
        ExportFormat::Json,
        &Puzzle::new("10".parse().unwrap(), Rule::graph(graph, true).unwrap()).unwrap(),
    );
    assert!(file.contains("[[37.7712,-122.4134],[40.0,-100.0]]"));
    assert_eq!(exported(ExportFormat::Json, &read(&file).unwrap()), file);
}

#[test]
fn a_polygon_may_be_typed_as_it_looks() {
    let hexagon = Polygon::Hexagon.board(2).unwrap();
    let within = |text: &str| Reader::new(text.as_bytes()).within(&hexagon).board().map(|entry| entry.board);
    for text in [
        " 1 0\r\n0 1 1\r\n 0 0\r\n",
        "10/011/00",
        "010/011/000",
        "_10/011/00_",
        "#./.##/..",
        "# Level 1\n1,0\n0,1,1\n0,0",
    ] {
        assert_eq!(within(text).unwrap(), "_10/011/00_".parse().unwrap(), "{text}");
    }
    assert!(within("110/011/000").is_err() && within("10/011/0").is_err());
}

#[cfg(feature = "cli")]
#[test]
fn an_option_may_add_to_a_file_or_repeat_it_but_not_contradict_it() {
    let file = r#"{"board":["110","011"],"rule":{"stencil":{"pattern":["111","111","111"],"wrap":true}},"target":"on","locked":["100","000"]}"#;
    let run = |options: &str| {
        assert_cmd::cargo::cargo_bin_cmd!("crossflip")
            .args(options.split(' '))
            .write_stdin(file)
            .output()
            .unwrap()
    };
    for options in [
        "--rule king",
        "--wrap",
        "--rule king --wrap",
        "--target on",
        "--target 111/111",
        "export --batch --format link",
        "--locked 100/000",
        "--size 2x3",
        "--closest",
    ] {
        assert_ne!(run(options).status.code(), Some(2), "{options}");
    }
    for options in [
        "--rule row-column",
        "--stencil 1",
        "--target off",
        "--target 11?/111",
        "--locked 010/000",
        "generate - --target off",
    ] {
        let output = run(options);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("contradicts"),
            "{options}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_pack_of_levels_rises_evenly_and_holds_true_answers() {
    let options = "generate --rule hex --shape hexagon --size 4 --locked 1000/00000/000000/0001000/000000/00000/0001 --presses 1..10 --count 50 --distinct --seed 1 --format json";
    let output = assert_cmd::cargo::cargo_bin_cmd!("crossflip").args(options.split(' ')).output().unwrap();
    let pack = String::from_utf8(output.stdout).unwrap();
    assert_eq!(pack.lines().count(), 50);
    for (index, line) in pack.lines().enumerate() {
        let (mut puzzle, level) =
            (read(line).unwrap(), serde_json::from_str::<serde_json::Value>(line).unwrap());
        assert_eq!(
            (level["fewest"].as_u64(), crossflip::solve(&puzzle).unwrap().count()),
            (Some(index as u64 / 5 + 1), Some(index / 5 + 1))
        );
        assert_eq!(puzzle.locked().unwrap().count_on(), 3);
        let solution = Reader::new(level["solution"].to_string().as_bytes()).shape().unwrap().board;
        solution
            .cells()
            .filter(|&cell| solution.get(cell) == Some(true))
            .for_each(|cell| puzzle.press(cell).unwrap());
        assert!(puzzle.is_solved() && solution.count_on() == index / 5 + 1);
    }
}
